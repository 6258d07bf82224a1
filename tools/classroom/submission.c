// Searches a student's folders and archives for files that could be answers. It follows no link.
#include "download.h"

enum { ANSWER_BYTES = (1 << 20) + 1 }; // one more than the judge takes, so that it can say so
enum { MAX_MIB = 100, MAX_FILES = 10000, MAX_HIDDEN_GIB = 4 };
enum { MAX_NESTING = 3, LONGEST_PATH = 1024, MAX_WARNINGS = 5 };

typedef struct {
    const Catalog *catalog;
    const Upload *upload; // the one that is being searched
    Submission found;
    Quota quota;
    Notes *notes;
    const char *scratch;
    size_t warnings;
} Search;

static void warn(Search *search, const char *name, const char *what)
{
    if (search->warnings++ < MAX_WARNINGS)
        add_warning(search->notes, format_text("%s %s.", printable(name), what));
}

static void add_file(Search *search, const char *name, Bytes bytes)
{
    Submission *found = &search->found;
    found->files = reallocate(found->files, (found->count + 1) * sizeof(File));
    found->files[found->count++] =
        (File){search->upload, printable(name), bytes, names_any_answer(search->catalog, name)};
}

// `name` is what the student knows the path as, and `nesting` the number of archives round it.
// NOLINTNEXTLINE(misc-no-recursion): LONGEST_PATH bounds it
static void search_path(Search *search, const char *path, const char *name, int nesting)
{
    struct stat facts;
    if (lstat(path, &facts) != 0 || (!S_ISLNK(facts.st_mode) && access(path, R_OK) != 0))
        fail(EXIT_FAILURE, "cannot read %s: %s", printable(path), strerror(errno));
    search->quota.files -= nesting == 0; // unpack() has counted the others
    const bool is_archive = S_ISREG(facts.st_mode) && archive_ending(name) > 0;
    if (strlen(name) > LONGEST_PATH || (is_archive && nesting == MAX_NESTING)) {
        warn(search, name, "lies too deep and was ignored");
    } else if (S_ISDIR(facts.st_mode)) {
        Strings listing = list_folder(path);
        for (size_t i = 0; i < listing.count && !is_over(&search->quota); i++) {
            const char *inner = base_name(listing.items[i]);
            if (!is_junk(inner))
                search_path(search, listing.items[i], join(name, "/", inner), nesting);
        }
    } else if (!S_ISREG(facts.st_mode)) {
        warn(search, name, "is a link or a special file and was ignored");
    } else if (is_archive) {
        const char *folder = format_text("%s/unpacked-%d-%d", search->scratch, getpid(), nesting);
        size_t left_out = 0;
        const char *fault = facts.st_size == 0 ? "the file is empty"
                                               : unpack(path, folder, &search->quota, &left_out);
        if (left_out > 0)
            warn(search, name, "has entries that were ignored: " LEFT_OUT);
        if (fault != NULL)
            warn(search, name, format_text("is a broken archive: %s", fault));
        else
            search_path(search, folder, name, nesting + 1);
        remove_tree(folder);
    } else if (is_worth_reading(search->catalog, name, facts.st_size)) {
        const Bytes bytes = read_bytes(path, ANSWER_BYTES);
        if (bytes.data == NULL)
            fail(EXIT_FAILURE, "cannot read %s: %s", printable(path), strerror(errno));
        search->quota.bytes -= nesting == 0 ? (int64_t)bytes.size : 0;
        add_file(search, name, bytes);
    } else if (has_match(name, "\\.(rar|7z)$", NULL)) {
        warn(search, name, "was not opened: only zip and tar archives are");
    } else if (has_match(name, "^(link|text|onlinetext)\\.html$", NULL)) {
        warn(search, name, "is a link or a text typed into the LMS, and was not judged");
    }
}

Submission read_submission(Uploads uploads, const Catalog *catalog, const char *scratch,
                           Notes *notes)
{
    Search search = {.catalog = catalog,
                     .notes = notes,
                     .scratch = scratch,
                     .quota = {MAX_MIB << 20, MAX_FILES, (int64_t)MAX_HIDDEN_GIB << 30}};
    for (size_t i = 0; i < uploads.count; i++) {
        const Upload *upload = search.upload = &uploads.uploads[i];
        search_path(&search, upload->path, is_folder(upload->path) ? "" : upload->own_name, 0);
    }
    if (is_over(&search.quota)) {
        add_warning(notes, format_text("The submission is too large: more than %d MiB or %d files.",
                                       MAX_MIB, MAX_FILES));
        search.found.count = 0;
    }
    return search.found;
}
