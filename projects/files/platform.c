// Each function of platform.h twice: for Windows, and for POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: asks the C library for POSIX
#include "platform.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

void catch_signals(void (*handler)(int))
{
    if (signal(SIGINT, handler) == SIG_ERR)
        fail(EXIT_FAILURE, "cannot catch Ctrl-C: %s", strerror(errno));
}

size_t folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && strchr("/\\:", path[length - 1]) == NULL)
        length--;
    return length;
}

bool read_link(const char *path, char link[PATH_SIZE])
{
    (void)path;
    (void)link;
    return false; // Windows's C library knows no links
}

bool is_standard_output(const struct stat *file)
{
    (void)file;
    return false; // Windows has no /dev/stdout
}

bool sync_to_disk(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

// Windows's rename() refuses to replace a file.
bool replace_file(const char *from, const char *to)
{
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = EACCES; // the usual cause is that another program has the file open
    return false;
}

#else
#include <unistd.h>

void catch_signals(void (*handler)(int))
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = handler};
    for (size_t i = 0; i < COUNT(signals); i++) {
        struct sigaction before; // a signal that is ignored, as under nohup, must stay ignored
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // a write past `ulimit -f` then fails as on a full disk
}

size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

bool read_link(const char *path, char link[PATH_SIZE])
{
    const ssize_t length = readlink(path, link, PATH_SIZE - 1);
    if (length < 0)
        return false;
    link[length] = '\0';
    return true;
}

bool is_standard_output(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

bool sync_to_disk(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

#endif
