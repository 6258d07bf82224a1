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

enum { MAX_TEMP_FILES = 8, MAX_LINKS = 40 };

typedef struct TempFile {
    volatile sig_atomic_t exists;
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
        if (temp_files[i].exists)
            unlink(temp_files[i].name);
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

    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = on_signal};
    for (size_t i = 0; i < COUNT(signals); i++) {
        struct sigaction before; // a signal that is ignored, as under nohup, must stay ignored
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // a write past `ulimit -f` then fails as on a full disk
}

// Replaces the last part of `path` with `name`, or all of it if `name` is absolute.
static void replace_name(char path[PATH_SIZE], const char *name, const char *output)
{
    const char *slash = strrchr(path, '/');
    const size_t kept = slash == NULL || name[0] == '/' ? 0 : (size_t)(slash + 1 - path);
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
        char link[PATH_SIZE] = "";
        if (readlink(target, link, sizeof link - 1) < 0)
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
    const int descriptor = mkstemp(temp->name);
    if (descriptor < 0)
        return;
    temp->exists = true;
    (void)fchmod(descriptor, permissions); // fails on a memory card, which has no permissions
    output->temp = temp;
    output->file = fdopen(descriptor, "wb");
}

static bool is_standard_output(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

OutputFile open_output(const char *path)
{
    OutputFile output = {.path = path};
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || path[0] == '\0')
            cannot_write(path, errno);
        const mode_t mask = umask(0); // the only way to read it is to set it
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
    // Without fsync, a power cut could leave the renamed file empty.
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (temp != NULL && fsync(fileno(output->file)) != 0) ||
        (output->file != stdout && fclose(output->file) != 0))
        cannot_write(output->path, errno != 0 ? errno : EIO);
    output->file = NULL;
    if (temp == NULL)
        return;
    if (rename(temp->name, temp->target) != 0)
        cannot_write(output->path, errno);
    temp->exists = false;
}
