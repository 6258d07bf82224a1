// What all of classroom uses. Each part names the file that holds its code. classroom is a short
// command, so it frees neither its strings nor what it has read about a class.
#ifndef CLASSROOM_SUPPORT_H
#define CLASSROOM_SUPPORT_H

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <jansson.h>
#include <regex.h>
#include <sys/stat.h>
#include <unistd.h>

#include "process.h"

// ---- names.c: strings, names and notes ----

enum { MAX_GROUPS = 6 };

const char *join(const char *start, const char *separator, const char *end); // either may be empty
// Searches bytes for an extended regular expression, in any letter case. `groups` may be NULL.
bool has_match(const char *text, const char *pattern, regmatch_t groups[MAX_GROUPS]);
const char *group_text(const char *text, regmatch_t group); // "" if the group took no part

const char *printable(const char *name);    // valid UTF-8 on one line; any other byte becomes %XX
const char *normalise(const char *name);    // letters and digits, without case, accents or first 0s
const char *file_stem(const char *student); // fits any file system, and is no other student's

typedef struct {          // sentences; each field is NULL until it has one
    const char *all;      // for grades.csv and the feedback
    const char *warnings; // those that the teacher should look into
} Notes;

void add_note(Notes *notes, const char *sentence);
void add_warning(Notes *notes, const char *sentence);

// ---- files.c: reads and writes whole files. A failure ends the program, with its cause. ----

const char *read_whole(const char *path);
char *output_of(const Command *command, const char *purpose); // "cc cannot PURPOSE: ..."
void require_written(bool is_written, const char *path);      // else errno has the cause
FILE *begin_file(TempFile *temp, const char *path);           // makes its folders too
void finish_file(TempFile *temp);
bool is_same_bytes(Bytes one, Bytes other);
void save_bytes(Bytes bytes, const char *path); // leaves a file alone that holds them already
void save_json(json_t *json, const char *path); // and frees it
void set_json(json_t *object, const char *key, json_t *value); // which then owns the value
void append_json(json_t *array, json_t *value);
const char *json_text(const json_t *object, const char *key); // "" if it has no such string
// Reads a file of state/. One that is damaged or of another format ends the run.
json_t *load_state(const char *path, int format);
#define DAMAGED "%s is damaged, so nothing was graded. Restore it, or delete it to start it anew."
// Packs the files of `folder` that are listed. The ending of `path` gives the format.
void save_archive(const char *path, const char *folder, Strings names);

#endif
