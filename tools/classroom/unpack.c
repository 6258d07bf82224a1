// Unpacks zip and tar archives that nobody has vouched for. libarchive itself never writes here.
#include <archive.h>
#include <archive_entry.h>

#include "download.h"

enum { CHUNK = 1 << 16, LONGEST_PATH = 1024, TAR_BLOCK = 512 };

bool is_over(const Quota *quota)
{
    return quota->bytes < 0 || quota->files < 0 || quota->hidden_bytes < 0;
}

bool is_junk(const char *name)
{
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 || strcasecmp(name, "Thumbs.db") == 0 ||
           strcasecmp(name, "desktop.ini") == 0 || strcmp(name, "index.html") == 0 ||
           ends_with(name, ":Zone.Identifier");
}

size_t archive_ending(const char *name)
{
    regmatch_t groups[MAX_GROUPS]; // Canvas calls a second upload x.tar-1.gz
    const char *pattern = "\\.(zip|tgz|tar(-[0-9]+)?(\\.gz|\\.xz|\\.bz2)?)$";
    return has_match(name, pattern, groups) ? strlen(name + groups[0].rm_so) : 0;
}

// Some Windows programs put backslashes between the parts of a path. But in GBK, Big5 and Shift
// JIS, that byte can be the second of a character.
static size_t part_length(const char *part, bool is_utf8)
{
    size_t length = 0;
    while (strchr("/\\", part[length]) == NULL)
        length += !is_utf8 && (part[length] & 0x80) && !strchr("/", part[length + 1]) ? 2 : 1;
    return length;
}

// Copies the path with '/' between its parts, or gives "" for junk. Returns false if it is unsafe.
static bool clean_path(const char *given, char path[LONGEST_PATH])
{
    if (given == NULL || strspn(given, "/\\") > 0 || strlen(given) >= LONGEST_PATH)
        return false;
    const bool is_utf8 = mbstowcs(NULL, given, 0) != SIZE_MAX;
    char *end = path;
    for (const char *part = given; *part != '\0'; part += strspn(part, "/\\")) {
        const size_t length = part_length(part, is_utf8);
        if (length >= NAME_SIZE || (length == 2 && starts_with(part, "..")))
            return false;
        if (length > 1 || part[0] != '.')
            end += sprintf(end, "%s%.*s", end > path ? "/" : "", (int)length, part);
        if (is_junk(base_name(path))) {
            path[0] = '\0';
            break;
        }
        part += length;
    }
    return true;
}

// Returns false if the archive is damaged.
static bool unpack_entry(struct archive *archive, struct archive_entry *entry, const char *folder,
                         Quota *quota, size_t *left_out)
{
    char name[LONGEST_PATH] = "", path[PATH_SIZE], chunk[CHUNK];
    const unsigned type = archive_entry_hardlink(entry) == NULL ? archive_entry_filetype(entry) : 0;
    const bool is_safe = clean_path(archive_entry_pathname(entry), name);
    if (!is_safe || name[0] == '\0' || (type != AE_IFREG && type != AE_IFDIR)) {
        *left_out += !is_safe || name[0] != '\0';
        // Getting past an entry of a tar archive takes as long as unpacking it.
        const int64_t size = archive_entry_size(entry);
        const bool fits = size >= 0 && size <= quota->hidden_bytes;
        quota->hidden_bytes = fits ? quota->hidden_bytes - size - TAR_BLOCK : -1;
        return true;
    }
    quota->files--;
    make_path(path, "%s/%s%s", folder, name, type == AE_IFDIR ? "/" : "");
    const bool has_folder = make_parents(path);
    FILE *file = has_folder && type == AE_IFREG ? fopen(path, "wbx") : NULL;
    if (file == NULL) {
        const bool is_done = has_folder && type == AE_IFDIR;
        require_written(is_done || errno == EEXIST || errno == ENOTDIR, path);
        *left_out += !is_done;
        return true;
    }
    la_ssize_t size = 0;
    while (!is_over(quota) && (size = archive_read_data(archive, chunk, CHUNK)) > 0) {
        require_written(fwrite(chunk, 1, (size_t)size, file) == (size_t)size, path);
        quota->bytes -= size;
    }
    require_written(fclose(file) == 0, path);
    return size >= 0;
}

const char *unpack(const char *path, const char *folder, Quota *quota, size_t *left_out)
{
    struct archive *archive = archive_read_new();
    // Zip is read by its table of contents only, so that one that was cut short is noticed.
    if (archive == NULL || archive_read_support_format_zip_seekable(archive) < ARCHIVE_WARN ||
        archive_read_support_format_tar(archive) < ARCHIVE_WARN ||
        archive_read_support_filter_gzip(archive) < ARCHIVE_WARN ||
        archive_read_support_filter_bzip2(archive) < ARCHIVE_WARN ||
        archive_read_support_filter_xz(archive) < ARCHIVE_WARN)
        fail(EXIT_FAILURE, "libarchive cannot be set up to read zip and tar");
    require_written(make_folder(folder), folder);
    bool is_whole = archive_read_open_filename(archive, path, CHUNK) == ARCHIVE_OK;
    while (is_whole && !is_over(quota)) {
        struct archive_entry *entry;
        const int status = archive_read_next_header(archive, &entry);
        if (interruption() != 0)
            exit(EXIT_FAILURE);
        if (status == ARCHIVE_EOF)
            break;
        is_whole = (status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
                   unpack_entry(archive, entry, folder, quota, left_out);
    }
    const char *cause = archive_error_string(archive);
    cause = is_whole ? NULL : printable(cause != NULL ? cause : "it is damaged");
    archive_read_free(archive);
    return cause;
}
