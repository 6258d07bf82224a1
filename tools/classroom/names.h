// Strings, names and notes. The strings that these functions return last until the program ends.
#ifndef CLASSROOM_NAMES_H
#define CLASSROOM_NAMES_H

#include <regex.h>

#include "files.h"

enum { MAX_GROUPS = 6 };

char *make_text(const char *format, ...) PRINTF_LIKE(1, 2);
const char *join(const char *start, const char *separator, const char *end); // either may be empty
// Searches bytes for an extended regular expression, in any letter case. `groups` may be NULL.
bool has_match(const char *text, const char *pattern, regmatch_t groups[MAX_GROUPS]);
const char *group_text(const char *text, regmatch_t group); // "" if the group took no part

const char *printable(const char *name);    // valid UTF-8 on one line; any other byte becomes %XX
const char *fold(const char *name);         // letters and digits, without case, accents or first 0s
const char *file_stem(const char *student); // fits any file system, and is no other student's

typedef struct {          // sentences; each field is NULL until it has one
    const char *all;      // for grades.csv and the feedback
    const char *warnings; // those that the teacher should look into
} Notes;

void add_note(Notes *notes, const char *sentence);
void add_warning(Notes *notes, const char *sentence);

#endif
