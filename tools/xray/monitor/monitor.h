// What the files of xray's monitor share. It runs inside the program, as a part of device.so.
#ifndef MONITOR_MONITOR_H
#define MONITOR_MONITOR_H

#include "records.h"

// monitor.c: the texts in one of the files that xray has left, and then NULL.
char **read_list(const char *name);

// system.c: the program or library that holds this code, and the code's address in that file.
bool find_module(const void *code, char path[PATH_SIZE], uint64_t *address);

// sources.c: the one file near the program that holds exactly this text, or NULL.
const char *find_source_file(const char *text, size_t length);

#endif
