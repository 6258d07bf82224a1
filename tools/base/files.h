// Files and folders. A function that fails leaves the cause in errno.
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "text.h"

#ifdef __APPLE__
extern char **environ; // elsewhere unistd.h declares it
#endif

typedef struct {
    char *data; // NULL if there is none; else followed by a '\0' that `size` does not count
    size_t size;
} Bytes;

void make_path(char path[PATH_SIZE], const char *format, ...) PRINTF_LIKE(2, 3);
const char *base_name(const char *path);
bool exists(const char *path);
bool make_folder(const char *path);  // true also if it is there already
bool make_parents(const char *path); // every folder before its last '/'

// Up to `limit` bytes of a regular file; the caller frees them. For people's text, load_text().
Bytes read_bytes(const char *path, size_t limit);
// The same for a file that an answer may have replaced: a link is not followed.
Bytes read_untrusted(const char *folder, const char *name, size_t limit);
Bytes bytes_of(const char *text); // borrows it

bool create_file(const char *path, Bytes bytes); // never replaces one
bool create_in(const char *folder, const char *name, Bytes bytes, bool is_program);

// A file that appears whole or not at all. Until then it lies beside its place, hidden.
typedef struct {
    FILE *file; // write to this
    char path[PATH_SIZE], hidden[PATH_SIZE];
} TempFile;

bool open_temp_file(TempFile *temp, const char *path);
bool commit_temp_file(TempFile *temp);

Strings
list_folder(const char *folder); // sorted paths, but no hidden one; empty if it is no folder
bool make_scratch(char folder[PATH_SIZE]); // a new private folder in TMPDIR
bool make_scratch_in(const char *parent, char folder[PATH_SIZE]);
void remove_tree(const char *path);    // follows no link
void remove_at_exit(const char *path); // one tree, and not when a forked child exits

const char *clang_name(void); // of the program that compiles kernels; the variable CLANG can set it

// FNV-1a. Progress files hold these, so it cannot change.
#define EMPTY_HASH 0xCBF29CE484222325U
uint64_t add_to_hash(uint64_t hash, Bytes bytes);
uint64_t hash_file(uint64_t hash, const char *path); // of its first 64 MiB; 0 if it cannot be read

#endif
