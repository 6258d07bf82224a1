// Takes text apart. This file alone of base/ also builds as WebAssembly, so the judge's core and
// report/ use it.
#ifndef BASE_SCAN_H
#define BASE_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
enum { WORD_SIZE = 256 };

const char *find_line(const char *text, long number); // its start, or NULL; the first is 1
int line_length(const char *line);                    // without its '\n'; for "%.*s"
char *take_line(char **rest); // cuts the next line off *rest; NULL after the last
char *trim(char *text);
bool starts_with(const char *text, const char *start);
const char *after(const char *text, const char *marker); // what follows its first use, or NULL
// The one of `names`, which spaces or commas part, that `name` may be a slip for. False if none is.
bool find_closest(const char *name, const char *names, char closest[WORD_SIZE]);

// How many bytes the UTF-8 character at `text` has, if it is valid and safe to show; else 0. Its
// code point goes to *point, which may be NULL. As WebAssembly, the program must first call
// setlocale(LC_CTYPE, "C.UTF-8"): without that, iconv there takes each byte for a character.
size_t printable_length(const char *text, uint32_t *point);

#endif
