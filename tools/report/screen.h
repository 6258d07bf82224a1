// A screenful of text for a person, which may quote anything.
#ifndef REPORT_SCREEN_H
#define REPORT_SCREEN_H

#include "scan.h"

#define FORMATS_TEXT __attribute__((format(printf, 2, 3))) // the compiler checks it as printf

enum { TEXT_SIZE = 8192, SCREEN_COLUMNS = 80, ROW_SIZE = 256, MAX_QUOTED_LINES = 16 };

// Whatever goes in, it holds valid UTF-8 with no control character but '\n'. Start from {0}.
typedef struct {
    char chars[TEXT_SIZE];
    size_t length;
    long quoted_lines[MAX_QUOTED_LINES]; // the numbers of the first source lines that it quotes
    size_t quoted_count;
} Text;

typedef struct {
    const char *shown, *text; // what the reader calls the file, and what it holds
} Source;

typedef struct { // one line of a file; all 0 if there is none
    const char *file;
    long line;
    const char *text; // up to its '\n', if it has one
} Spot;

typedef struct { // a few words, returned by value so that they can go straight into a sentence
    char text[ROW_SIZE];
} Phrase;

Spot spot_of(Source source, long number);

// For a line that is put together piece by piece, before it is said.
void add_to_row(char row[ROW_SIZE], const char *format, ...) FORMATS_TEXT;

void say(Text *text, const char *format, ...) FORMATS_TEXT;      // a paragraph, wrapped
void say_line(Text *text, const char *format, ...) FORMATS_TEXT; // one line, cut if very long
void quote_line(Text *text, Source source, long number); // "FILE:LINE:" and that line, if it exists
void quote_spot(Text *text, Spot spot);
size_t line_count(const Text *text);
void keep_lines(Text *text, size_t count);

#endif
