// The calls that output.c needs and that differ between POSIX and Windows.
#ifndef FILES_PLATFORM_H
#define FILES_PLATFORM_H

#include <sys/stat.h>

#include "common.h"

void catch_signals(void (*handler)(int));               // those that would end the program
size_t folder_length(const char *path);                 // up to and including the last separator
bool read_link(const char *path, char link[PATH_SIZE]); // false if it is not a symbolic link
bool is_standard_output(const struct stat *file);
bool sync_to_disk(FILE *file);
bool replace_file(const char *from, const char *to); // on failure, it sets errno

#endif
