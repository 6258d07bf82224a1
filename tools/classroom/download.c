// Finds the class in a folder or an archive.
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "download.h"

enum { MAX_DEPTH = 4, CLASS_FILES = 500000, CLASS_GIB = 8 };

bool is_folder(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return lstat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static Strings list_entries(const char *folder, const char *const *own)
{
    Strings listing = list_folder(folder), entries = {0};
    for (size_t i = 0; i < listing.count; i++) {
        bool is_skipped = is_junk(base_name(listing.items[i]));
        for (const char *const *path = own; *path != NULL; path++)
            is_skipped |= is_same_file(listing.items[i], *path);
        if (!is_skipped)
            add_string(&entries, "%s", listing.items[i]);
    }
    free_strings(&listing);
    return entries;
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it
static bool holds_work(const char *path, int depth)
{
    Strings listing = depth <= MAX_DEPTH && is_folder(path) ? list_folder(path) : (Strings){0};
    bool holds = archive_ending(path) > 0 || (depth > 0 && has_match(path, "\\.(cl?|txt)$", NULL));
    for (size_t i = 0; i < listing.count && !holds; i++)
        holds = holds_work(listing.items[i], depth + 1);
    free_strings(&listing);
    return holds;
}

// Lists the class in `folder`, which may lie deeper if it has just one folder. Unless an LMS named
// its entries, a class has at least `least` folders or archives with work, outnumbering the loose
// sources, and none of them is answers/. Returns an empty list if there is no such class.
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static Strings list_class(const char *folder, size_t least, bool is_packed, const char *const *own)
{
    Strings entries = list_entries(folder, own);
    if (detect_layout(&entries) != LAYOUT_PLAIN)
        return entries;
    size_t students = 0, sources = 0;
    const char *last = NULL;
    for (size_t i = 0; i < entries.count; i++) {
        sources += has_match(entries.items[i], "\\.cl?$", NULL);
        if (holds_work(entries.items[i], 0)) {
            last = entries.items[i];
            students++;
        }
    }
    Strings inner = students == 1 && sources == 0 && is_folder(last)
                        ? list_class(last, is_packed ? 1 : 2, false, own)
                        : (Strings){0};
    const bool is_class = least == 0 || (students >= least && students > sources &&
                                         !is_folder(make_text("%s/answers", folder)));
    if (inner.count == 0 && is_class)
        return entries;
    if (inner.count > 0)
        printf("The class is in %s/\n", printable(base_name(last)));
    free_strings(&entries);
    return inner;
}

Strings find_class(const char *place, bool is_as_given, const char *scratch, const char *const *own,
                   Strings *warnings)
{
    char folder[PATH_SIZE];
    if (realpath(place, folder) == NULL || access(folder, R_OK) != 0)
        fail(EXIT_USAGE, "%s: %s", place, strerror(errno));
    const bool is_packed = !is_folder(folder);
    if (is_packed) {
        Quota quota = {(int64_t)CLASS_GIB << 30, CLASS_FILES, (int64_t)CLASS_GIB << 30};
        size_t left_out = 0;
        make_path(folder, "%s/class", scratch);
        const char *fault = unpack(place, folder, &quota, &left_out);
        if (fault != NULL)
            fail(EXIT_USAGE, "%s is neither a folder nor a whole zip or tar archive: %s", place,
                 fault);
        if (is_over(&quota))
            fail(EXIT_USAGE, "%s holds more than %d files or %d GiB; unpack it yourself", place,
                 CLASS_FILES, CLASS_GIB);
        if (left_out > 0)
            add_string(warnings, "Left out %zu of the download's entries: " LEFT_OUT ".", left_out);
    }
    const Strings entries = is_as_given && !is_packed ? list_entries(folder, own)
                                                      : list_class(folder, 0, is_packed, own);
    if (entries.count == 0)
        fail(EXIT_USAGE, "%s holds no submission; it needs a folder or archive for each student",
             place);
    return entries;
}
