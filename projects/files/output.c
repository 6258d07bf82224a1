// Writes an output to a temporary file in the same folder, and renames it once it is complete.
// Renaming is atomic, so the old file stays intact until the new one replaces it.
#define _XOPEN_SOURCE 700 // NOLINT: asks the C library for POSIX
#include "files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform.h"

enum { MAX_TEMP_FILES = 8, MAX_LINKS = 40 };

typedef struct TempFile {
    volatile sig_atomic_t exists;
    int descriptor;
    char name[PATH_SIZE], target[PATH_SIZE];
} TempFile;

static TempFile temp_files[MAX_TEMP_FILES]; // global, so that a signal handler can use it

static _Noreturn void cannot_write(const char *path, int error)
{
    fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(error));
}

static void remove_temp_files(void)
{
    for (size_t i = 0; i < MAX_TEMP_FILES; i++)
        if (temp_files[i].exists) {
            close(temp_files[i].descriptor); // Windows cannot remove a file that is open
            unlink(temp_files[i].name);
        }
}

static void on_signal(int number)
{
    remove_temp_files();
    signal(number, SIG_DFL);
    raise(number);
}

// Makes sure that the temporary files are removed when the program exits or a signal ends it.
static void install_cleanup(void)
{
    static bool is_installed;
    if (!is_installed && atexit(remove_temp_files) != 0)
        fail(EXIT_FAILURE, "atexit failed");
    is_installed = true;
    catch_signals(on_signal);
}

// Replaces the last part of `path` with `name`, or all of it if `name` is absolute.
static void replace_name(char path[PATH_SIZE], const char *name, const char *output)
{
    const size_t kept = name[0] == '/' ? 0 : folder_length(path);
    if (kept + strlen(name) >= PATH_SIZE)
        cannot_write(output, ENAMETOOLONG);
    strcpy(path + kept, name);
}

// Stores in `target` the file that `path` leads to. Renaming onto a symbolic link would replace the
// link instead of that file.
static void follow_links(const char *path, char target[PATH_SIZE])
{
    target[0] = '\0';
    replace_name(target, path, path);
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_SIZE];
        if (!read_link(target, link))
            return;
        replace_name(target, link, path);
    }
    cannot_write(path, ELOOP);
}

// Opens a temporary file beside the output's target. On failure, output->file stays NULL.
static void open_temp_file(OutputFile *output, mode_t permissions)
{
    TempFile *temp = temp_files;
    while (temp->exists)
        if (++temp == temp_files + MAX_TEMP_FILES)
            cannot_write(output->path, EMFILE);
    follow_links(output->path, temp->target);
    strcpy(temp->name, temp->target);
    replace_name(temp->name, ".tmp-XXXXXX", output->path);

    install_cleanup();
    temp->descriptor = mkstemp(temp->name);
    if (temp->descriptor < 0)
        return;
    temp->exists = true;
    (void)chmod(temp->name, permissions); // fails on a memory card, which has no permissions
    output->temp = temp;
    output->file = fdopen(temp->descriptor, "wb");
}

OutputFile open_output(const char *path)
{
    OutputFile output = {.path = path};
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || path[0] == '\0')
            cannot_write(path, errno);
        const mode_t mask = (mode_t)umask(0); // the only way to read it is to set it
        umask(mask);
        open_temp_file(&output, 0666 & ~mask);
    } else if (is_standard_output(&old)) {
        output.file = stdout;
    } else if (!S_ISREG(old.st_mode)) {
        output.file = fopen(path, "wb"); // a pipe or a device; for a folder, this fails
    } else if (access(path, W_OK) == 0) {
        open_temp_file(&output, old.st_mode & 0777);
    }
    if (output.file == NULL)
        cannot_write(path, errno);
    return output;
}

void close_output(OutputFile *output)
{
    TempFile *temp = output->temp;
    // Without the sync, a power cut could leave the renamed file empty.
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (temp != NULL && !sync_to_disk(output->file)) ||
        (output->file != stdout && fclose(output->file) != 0))
        cannot_write(output->path, errno != 0 ? errno : EIO);
    output->file = NULL;
    if (temp == NULL)
        return;
    if (!replace_file(temp->name, temp->target))
        cannot_write(output->path, errno);
    temp->exists = false;
}
