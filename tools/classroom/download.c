// Finds the class in a folder or an archive.
#include "download.h"

enum { CLASS_FILES = 500000, CLASS_GIB = 8 };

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
    return entries;
}

// Whether it is one student's answers/, and not a class that has been given that name.
static bool is_answers_folder(const char *folder, const Strings *entries)
{
    bool has_loose_file = false;
    for (size_t i = 0; i < entries->count; i++)
        has_loose_file |= !is_folder(entries->items[i]) && archive_ending(entries->items[i]) == 0;
    return has_loose_file && strcasecmp(base_name(folder), "answers") == 0;
}

Strings find_class(const char *place, const char *scratch, const char *const *own,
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
    Strings entries = list_entries(folder, own);
    if (entries.count == 1 && detect_layout(&entries) == LAYOUT_PLAIN) {
        const Strings inner = list_entries(entries.items[0], own);
        const bool is_named_by_lms = inner.count > 0 && detect_layout(&inner) != LAYOUT_PLAIN;
        if (is_named_by_lms ||
            (is_packed && inner.count > 0 && !is_answers_folder(entries.items[0], &inner))) {
            printf("The class is in %s/\n", printable(base_name(entries.items[0])));
            entries = inner;
        }
    }
    if (entries.count == 0)
        fail(EXIT_USAGE, "%s holds no submission; it needs a folder or archive for each student",
             place);
    return entries;
}
