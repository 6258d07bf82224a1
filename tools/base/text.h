// Takes text apart, and keeps lists of it.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdlib.h>
#include <string.h>

#include "common.h"

void *reallocate(void *memory, size_t size); // realloc that stops the program rather than fail
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2); // the caller frees it
bool report(char problem[PROBLEM_SIZE], const char *format, ...) PRINTF_LIKE(2, 3); // returns false

typedef struct {  // start from {0}
    char **items; // followed by a NULL, so it can serve as an argv
    size_t count;
} Strings;

void add_string(Strings *list, const char *format, ...) PRINTF_LIKE(2, 3);
void add_words(Strings *list, const char *words); // each of those between its spaces
void free_strings(Strings *list);

char *take_line(char **rest); // cuts the next line off *rest; NULL after the last
const char *find_line(const char *text, long number); // its start, or NULL; the first is 1
int line_length(const char *line);                    // without its '\n'; for "%.*s"
char *trim(char *text);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *ending);    // in any letter case
const char *after(const char *text, const char *marker); // what follows its first use, or NULL
// The one of `names`, which spaces or commas part, that `name` may be a slip for. False if none is.
bool find_closest(const char *name, const char *names, char closest[NAME_SIZE]);
bool read_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number);
// An option's value, or `usual` if it is NULL. One that is out of range ends the program.
uint64_t number_option(const char *option, const char *text, uint64_t usual, uint64_t least,
                       uint64_t most);

// How many bytes the UTF-8 character at `text` has, if it is valid and safe to show; else 0. Its
// code point goes to *point, which may be NULL.
size_t printable_length(const char *text, uint32_t *point);

#endif
