// output.c: files that appear whole or not at all. A failure ends the program, with its cause.
#ifndef CLASSROOM_OUTPUT_H
#define CLASSROOM_OUTPUT_H

#include <jansson.h>

#include "files.h"

void require_written(bool is_written, const char *path); // else errno has the cause
FILE *begin_file(TempFile *temp, const char *path);      // makes its folders too
void finish_file(TempFile *temp);
bool is_same_bytes(Bytes one, Bytes other);
void save_bytes(Bytes bytes, const char *path); // leaves a file alone that holds them already
void save_json(json_t *json, const char *path); // and frees it
void set_json(json_t *object, const char *key, json_t *value); // which then owns the value
const char *json_text(const json_t *object, const char *key);  // "" if it has no such string
// Reads a file of state/. It stays in memory. One that is damaged or of another format ends the
// run.
json_t *load_state(const char *path, int format);
#define DAMAGED "%s is damaged, so nothing was graded. Restore it, or delete it to start it anew."
// Packs each of `paths` under its entry of `names`. The ending of `path` gives the format.
void save_archive(const char *path, const Strings *names, const Strings *paths);

#endif
