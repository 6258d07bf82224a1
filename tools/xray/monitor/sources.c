// A driver gets only text. This looks for the file that it came from, below the working directory
// and the folders of the command line's files. If two files hold that very text, nobody can tell
// which it was.
#include <sys/stat.h>

#include "monitor.h"

enum { MAX_PATHS = 20000 };

typedef struct {
    const char *path;
    size_t size;
    dev_t device;
    ino_t inode;
} File;

static Strings paths;
static File *files;
static size_t file_count;

// The nearest come first, so those that are left out are the deepest.
static void list_files(void)
{
    char folder[PATH_SIZE];
    if (realpath(".", folder) != NULL)
        add_string(&paths, "%s", folder);
    char **folders = read_list(FOLDERS_FILE);
    for (char **next = folders; *next != NULL; next++) {
        add_string(&paths, "%s", *next);
        free(*next);
    }
    free(folders);
    for (size_t i = 0; i < paths.count; i++) {
        struct stat facts;
        if (stat(paths.items[i], &facts) != 0)
            continue;
        if (S_ISREG(facts.st_mode)) {
            *NEW_ELEMENT(files, file_count) =
                (File){paths.items[i], (size_t)facts.st_size, facts.st_dev, facts.st_ino};
        } else if (paths.count < MAX_PATHS) {
            Strings inside = list_folder(paths.items[i]);
            for (size_t j = 0; j < inside.count; j++)
                add_string(&paths, "%s", inside.items[j]);
            free_strings(&inside);
        }
    }
}

static bool holds(const File *file, const char *text, size_t length)
{
    const Bytes bytes = file->size == length ? read_bytes(file->path, length + 1) : (Bytes){0};
    const bool is_same =
        bytes.data != NULL && bytes.size == length && memcmp(bytes.data, text, length) == 0;
    free(bytes.data);
    return is_same;
}

const char *find_source_file(const char *text, size_t length)
{
    if (device_settings.folder == NULL || starts_with(text, "#line ")) // which names its file
        return NULL;
    if (paths.count == 0)
        list_files();
    const File *found = NULL;
    for (const File *file = files; file < files + file_count; file++) {
        if (!holds(file, text, length))
            continue;
        if (found != NULL && (found->device != file->device || found->inode != file->inode))
            return NULL;
        found = found != NULL ? found : file;
    }
    return found != NULL ? found->path : NULL;
}
