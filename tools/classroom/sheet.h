// sheet.c: CSV as spreadsheets save it.
#ifndef CLASSROOM_SHEET_H
#define CLASSROOM_SHEET_H

#include "names.h"

#define BOM "\xEF\xBB\xBF"
#define NO_COLUMN SIZE_MAX

typedef struct {
    const char *text;  // without its quotes and the spaces round it
    size_t start, end; // in the sheet's bytes, with both
} Cell;

typedef struct {
    Cell *cells;
    size_t count;
    int number; // in the file
} Line;

typedef struct {
    const char *path;
    Bytes bytes; // of the file; as UTF-8 if that was UTF-16
    char delimiter;
    Line *lines; // those that are not empty
    size_t count;
    const Line *header; // NULL if it has none
} Sheet;

// The header is the line with the most cells whose fold() matches `headings`, and the delimiter is
// the one that gives it the most. A file that cannot be read ends the program.
Sheet read_sheet(const char *path, const char *headings);
const Line *first_row(const Sheet *sheet);                    // the line below the header
size_t column_named(const Sheet *sheet, const char *pattern); // by its heading's fold()
const char *cell_at(const Line *line, size_t column);         // "" if the line is NULL or too short

const char *as_cell(const char *text); // with a ' wherever a spreadsheet would start a formula
void print_cell(FILE *stream, const char *text); // in quotes if need be

#endif
