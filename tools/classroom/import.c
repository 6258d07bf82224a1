// Writes import.csv: the gradebook with the marks filled in, in a form that an LMS takes.
#include "class.h"

// Its own numbers tell. Without any, semicolons between the cells suggest decimal commas.
static bool has_decimal_commas(const Sheet *sheet)
{
    const bool has_commas =
        has_match(sheet->bytes.data, "(^|[;\t\"])[0-9]+,[0-9]{1,2}([;\t\"\r\n]|$)", NULL);
    const bool has_points =
        has_match(sheet->bytes.data, "(^|[,;\t\"])[0-9]+\\.[0-9]{1,2}([,;\t\"\r\n]|$)", NULL);
    return !has_points && (has_commas || sheet->delimiter == ';');
}

// Copies the cells as they were saved, but for `text` in the assignment's column unless it is NULL.
static void print_line(FILE *stream, const Gradebook *book, const Line *line, const char *text,
                       char delimiter)
{
    const char *bytes = book->sheet.bytes.data;
    for (size_t c = 0; c < line->count || (text != NULL && c <= book->column); c++) {
        const Cell cell = c < line->count ? line->cells[c] : (Cell){"", 0, 0};
        const bool is_new = c == book->column && text != NULL && strcmp(text, cell.text) != 0;
        const bool is_quoted = c < line->count && bytes[cell.start] == '"';
        if (c > 0)
            fputc(delimiter, stream);
        if (is_new && read_signed_points(text) != NO_POINTS)
            fprintf(stream, is_quoted || strchr(text, delimiter) != NULL ? "\"%s\"" : "%s", text);
        else if (is_new || (!is_quoted && strchr(cell.text, delimiter) != NULL))
            print_cell(stream, is_new ? as_cell(text) : cell.text);
        else
            fwrite(bytes + cell.start, 1, cell.end - cell.start, stream);
    }
    const char *end = bytes + line->cells[line->count - 1].end;
    fputs(*end == '\r' ? "\r\n" : *end == '\n' ? "\n" : "", stream);
}

// Canvas and Moodle need UTF-8 and the headings on the first line. Canvas takes semicolons or
// commas between the cells, and Moodle's worksheet and Blackboard take commas.
void write_import(Class *class)
{
    const Gradebook *book = &class->book;
    const Sheet *sheet = &book->sheet;
    const char *path = format_text("%s/import.csv", class->folder);
    if (sheet->path == NULL) { // an earlier run's would be out of date
        require_written(unlink(path) == 0 || errno == ENOENT, path);
        return;
    }
    const bool has_commas = has_decimal_commas(sheet);
    const char **texts = allocate(sheet->count, sizeof *texts);
    if (book->is_new_column)
        texts[sheet->header - sheet->lines] = book->heading;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        const char *text = fill_cell(class, row, has_commas);
        if (text != NULL)
            texts[row->person->line - sheet->lines] = text;
    }
    const bool needs_commas = book->is_worksheet || strchr(book->heading, '|') != NULL;
    TempFile temp;
    FILE *stream = begin_file(&temp, path);
    fputs(starts_with(sheet->bytes.data, BOM) ? BOM : "", stream);
    for (const Line *line = sheet->header; line < sheet->lines + sheet->count; line++)
        print_line(stream, book, line, texts[line - sheet->lines],
                   sheet->delimiter == ';' && !needs_commas ? ';' : ',');
    finish_file(&temp);
}
