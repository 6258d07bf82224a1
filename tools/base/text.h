// Makes text, and keeps lists of it.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "common.h"
#include "scan.h"

void *reallocate(void *memory, size_t size); // realloc that stops the program rather than fail
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2); // the caller frees it
bool report(char problem[PROBLEM_SIZE], const char *format, ...) PRINTF_LIKE(2, 3); // returns false

// Adds a zeroed element to an array that has `count` of them, and points to it.
#define NEW_ELEMENT(array, count)                                  \
    ((array) = reallocate(array, ((count) + 1) * sizeof *(array)), \
     memset(&(array)[count], 0, sizeof *(array)), &(array)[(count)++])

typedef struct {  // start from {0}
    char **items; // followed by a NULL, so it can serve as an argv
    size_t count;
} Strings;

void add_string(Strings *list, const char *format, ...) PRINTF_LIKE(2, 3);
void add_words(Strings *list, const char *words); // each of those between its spaces
void free_strings(Strings *list);

bool ends_with(const char *text, const char *ending); // in any letter case
bool read_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number);
// An option's value, or `usual` if it is NULL. One that is out of range ends the program.
uint64_t number_option(const char *option, const char *text, uint64_t usual, uint64_t least,
                       uint64_t most);

bool use_colour(FILE *stream); // only on a terminal, and never with NO_COLOR

#endif
