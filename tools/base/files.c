// Files and folders.
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

void make_path(char path[PATH_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, PATH_SIZE, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_SIZE)
        fail(EXIT_FAILURE, "a path is longer than %d bytes: %.100s...", PATH_SIZE - 1, path);
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool make_folder(const char *path)
{
    return exists(path) || mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool make_parents(const char *path)
{
    char parent[PATH_SIZE];
    for (const char *gap = strchr(path + 1, '/'); gap != NULL; gap = strchr(gap + 1, '/')) {
        make_path(parent, "%.*s", (int)(gap - path), path);
        if (!make_folder(parent))
            return false;
    }
    return true;
}

static Bytes read_regular(const char *path, size_t limit, int flags)
{
    Bytes bytes = {0};
    const int file = open(path, O_RDONLY | O_NONBLOCK | flags); // a FIFO must not block us
    if (file < 0)
        return bytes;
    struct stat facts;
    ssize_t got = -1;
    errno = EINVAL;
    if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)) {
        const size_t wanted = (uint64_t)facts.st_size < limit ? (size_t)facts.st_size : limit;
        bytes.data = allocate(wanted + 1, 1);
        while ((got = read(file, bytes.data + bytes.size, wanted - bytes.size)) > 0)
            bytes.size += (size_t)got;
    }
    if (close(file) == 0 && got == 0)
        return bytes;
    free(bytes.data);
    return (Bytes){0};
}

Bytes read_bytes(const char *path, size_t limit)
{
    return read_regular(path, limit, 0);
}

Bytes read_untrusted(const char *folder, const char *name, size_t limit)
{
    char path[PATH_SIZE];
    make_path(path, "%s/%s", folder, name);
    return read_regular(path, limit, O_NOFOLLOW);
}

Bytes bytes_of(const char *text)
{
    return (Bytes){(char *)text, strlen(text)};
}

static bool discard(const char *path)
{
    const int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

bool create_file(const char *path, Bytes bytes)
{
    FILE *file = bytes.data != NULL ? fopen(path, "wbx") : NULL;
    if (file == NULL)
        return false;
    const bool is_written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return (fclose(file) == 0 && is_written) || discard(path);
}

bool create_in(const char *folder, const char *name, Bytes bytes, bool is_program)
{
    char path[PATH_SIZE];
    make_path(path, "%s/%s", folder, name);
    // Whatever the umask: a sandbox may run the step as another user. The folder is private.
    return create_file(path, bytes) && chmod(path, is_program ? 0755 : 0644) == 0;
}

bool open_temp_file(TempFile *temp, const char *path)
{
    make_path(temp->path, "%s", path);
    make_path(temp->hidden, "%.*s.draft-%ld", (int)(base_name(path) - path), path, (long)getpid());
    unlink(temp->hidden);
    temp->file = fopen(temp->hidden, "wbx");
    return temp->file != NULL;
}

bool commit_temp_file(TempFile *temp)
{
    const bool is_written =
        fflush(temp->file) == 0 && !ferror(temp->file) && fsync(fileno(temp->file)) == 0;
    return (fclose(temp->file) == 0 && is_written && rename(temp->hidden, temp->path) == 0) ||
           discard(temp->hidden);
}

Strings list_folder(const char *folder)
{
    Strings paths = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            add_string(&paths, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

bool make_scratch(char folder[PATH_SIZE])
{
    const char *wanted = getenv("TMPDIR");
    char parent[PATH_SIZE];
    return realpath(wanted != NULL && wanted[0] != '\0' ? wanted : "/tmp", parent) != NULL &&
           make_scratch_in(parent, folder);
}

// A relative path stays one, since a sandbox's user may not enter the folders above its own.
bool make_scratch_in(const char *parent, char folder[PATH_SIZE])
{
    make_path(folder, "%s/coach-XXXXXX", parent);
    return mkdtemp(folder) != NULL;
}

// Unlike nftw(), fts shows a folder before it reads it, in time to open up one that was locked.
void remove_tree(const char *path)
{
    FTS *tree = fts_open((char *const[]){(char *)path, NULL}, FTS_PHYSICAL, NULL);
    if (tree == NULL)
        return;
    for (FTSENT *entry; (entry = fts_read(tree)) != NULL;)
        if (entry->fts_info != FTS_D || chmod(entry->fts_accpath, S_IRWXU) != 0)
            remove(entry->fts_accpath);
    fts_close(tree);
}

static char doomed[PATH_SIZE];
static pid_t owner;

static void remove_doomed(void)
{
    if (getpid() == owner)
        remove_tree(doomed);
}

void remove_at_exit(const char *path)
{
    make_path(doomed, "%s", path);
    owner = getpid();
    if (atexit(remove_doomed) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
}

uint64_t add_to_hash(uint64_t hash, Bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * 0x100000001B3U;
    return hash;
}

uint64_t hash_file(uint64_t hash, const char *path)
{
    const Bytes bytes = read_bytes(path, 64 << 20);
    hash = bytes.data != NULL ? add_to_hash(hash, bytes) : 0;
    free(bytes.data);
    return hash;
}

const char *clang_name(void)
{
    const char *chosen = getenv("CLANG");
    return chosen != NULL && chosen[0] != '\0' ? chosen : "clang";
}
