// CSV as spreadsheets save it. Not through load_text(), whose tidying would reach import.csv.
#include "class.h"

#include <csv.h>
#include <iconv.h>

enum { MAX_MIB = 16, HEADER_WITHIN = 20 };

typedef struct {
    Sheet sheet;
    Line line;        // the one that is being read
    size_t start, at; // where its next cell starts, and the byte that the parser has
    int number;
    bool has_text;
} Reader;

static void end_cell(void *text, size_t size, void *context)
{
    Reader *reader = context;
    Line *line = &reader->line;
    const char *trimmed = trim(format_text("%.*s", (int)size, size > 0 ? (char *)text : ""));
    reader->has_text |= trimmed[0] != '\0';
    line->number = line->count == 0 ? reader->number : line->number;
    line->cells = reallocate(line->cells, (line->count + 1) * sizeof(Cell));
    line->cells[line->count++] = (Cell){trimmed, reader->start, reader->at};
    reader->start = reader->at + 1;
}

static void end_line(int terminator, void *context)
{
    (void)terminator;
    Reader *reader = context;
    Sheet *sheet = &reader->sheet;
    if (reader->has_text && !starts_with(cell_at(&reader->line, 0), "sep=")) {
        sheet->lines = reallocate(sheet->lines, (sheet->count + 1) * sizeof(Line));
        sheet->lines[sheet->count++] = reader->line;
    }
    reader->line = (Line){0};
    reader->has_text = false;
    reader->start = reader->at + 1;
}

// A byte at a time, since libcsv does not say where a cell lies.
static Sheet parse(const char *path, Bytes bytes, char delimiter)
{
    Reader reader = {{path, bytes, delimiter, NULL, 0, NULL}, .number = 1};
    struct csv_parser parser;
    bool is_fine = csv_init(&parser, CSV_REPALL_NL) == 0;
    csv_set_delim(&parser, (unsigned char)delimiter);
    reader.start = starts_with(bytes.data, BOM) ? strlen(BOM) : 0;
    for (reader.at = reader.start; is_fine && reader.at < bytes.size; reader.at++) {
        const char *c = bytes.data + reader.at;
        is_fine = csv_parse(&parser, c, 1, end_cell, end_line, &reader) == 1;
        reader.number += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    if (!is_fine || csv_fini(&parser, end_cell, end_line, &reader) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
    csv_free(&parser);
    return reader.sheet;
}

// Returns how well the delimiter fits: by the headings that it finds, and then by the cells.
static size_t find_header(Sheet *sheet, const char *headings)
{
    size_t most = 0;
    sheet->header = sheet->lines;
    for (size_t i = 0; i < sheet->count && i < HEADER_WITHIN; i++) {
        size_t known = 0;
        for (size_t c = 0; c < sheet->lines[i].count; c++)
            known += has_match(normalise(cell_at(&sheet->lines[i], c)), headings, NULL);
        sheet->header = known > most ? &sheet->lines[i] : sheet->header;
        most = known > most ? known : most;
    }
    return most * sheet->bytes.size + (sheet->count > 0 ? sheet->header->count : 0);
}

Sheet read_sheet(const char *path, const char *headings)
{
    Bytes bytes = read_bytes(path, (MAX_MIB << 20) + 1), saved = bytes;
    if (bytes.data == NULL)
        fail(EXIT_USAGE, "%s: %s", path, errno == EINVAL ? "this is no file" : strerror(errno));
    if (bytes.size > MAX_MIB << 20)
        fail(EXIT_USAGE, "%s: the file is larger than %d MiB", path, MAX_MIB);
    bool is_text = true;
    if (starts_with(saved.data, "\xFF\xFE") || starts_with(saved.data, "\xFE\xFF")) {
        size_t room = 2 * saved.size;
        char *from = saved.data, *to = bytes.data = allocate(room + 1, 1);
        iconv_t converter = iconv_open("UTF-8", from[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
        is_text = (intptr_t)converter != -1 &&
                  iconv(converter, &from, &saved.size, &to, &room) == 0 &&
                  iconv_close(converter) == 0;
        bytes.size = (size_t)(to - bytes.data);
    }
    if (!is_text || strlen(bytes.data) != bytes.size)
        fail(EXIT_USAGE, "%s: the file is not plain text; save it as CSV", path);
    Sheet best = parse(path, bytes, ',');
    size_t best_fit = find_header(&best, headings);
    for (const char *delimiter = ";\t"; *delimiter != '\0'; delimiter++) {
        Sheet sheet = parse(path, bytes, *delimiter);
        const size_t fit = find_header(&sheet, headings);
        best = fit > best_fit ? sheet : best;
        best_fit = fit > best_fit ? fit : best_fit;
    }
    return best;
}

const Line *first_row(const Sheet *sheet)
{
    return sheet->count > 0 ? sheet->header + 1 : NULL;
}

size_t column_named(const Sheet *sheet, const char *pattern)
{
    for (size_t c = 0; sheet->header != NULL && c < sheet->header->count; c++)
        if (has_match(normalise(cell_at(sheet->header, c)), pattern, NULL))
            return c;
    return NO_COLUMN;
}

const char *cell_at(const Line *line, size_t column)
{
    return line != NULL && column < line->count ? line->cells[column].text : "";
}

// Where lists are separated by semicolons, a spreadsheet starts a new cell at each, quoted or not.
const char *as_cell(const char *text)
{
    const char *cell = "";
    for (regmatch_t groups[MAX_GROUPS];
         has_match(text, "(^|;)[ \"]*([-=+@\t\r]|＝|＋|－|＠)", groups); text += groups[0].rm_eo) {
        const int start = groups[1].rm_eo;
        cell = format_text("%s%.*s'%.*s", cell, start, text, groups[0].rm_eo - start, text + start);
    }
    return format_text("%s%s", cell, text);
}

void print_cell(FILE *stream, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\r\n\t ") != NULL ? "\"" : "";
    fputs(quote, stream);
    for (const char *c = text; *c != '\0'; c++)
        fprintf(stream, *c == '"' ? "\"\"" : "%c", *c);
    fputs(quote, stream);
}
