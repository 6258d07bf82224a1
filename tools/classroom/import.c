// Writes import.csv: the gradebook with the marks filled in, in a form that an LMS takes.
#include "class.h"

#define UNGRADED "Needs Grading|In Progress"
#define DRAFT "Draft|Entwurf|Brouillon|Borrador"

// Its own numbers tell. Without any, semicolons between the cells suggest decimal commas.
static bool has_decimal_commas(const Sheet *sheet)
{
    const bool has_commas =
        has_match(sheet->bytes.data, "(^|[;\t\"])[0-9]+,[0-9]{1,2}([;\t\"\r\n]|$)", NULL);
    const bool has_points =
        has_match(sheet->bytes.data, "(^|[,;\t\"])[0-9]+\\.[0-9]{1,2}([,;\t\"\r\n]|$)", NULL);
    return !has_points && (has_commas || sheet->delimiter == ';');
}

// Returns what someone else has put into the row's cell, or NULL. The state's "cells" has for each
// person the points that were last written, or the text that someone has put in their place. The
// same export, given again, cannot hold a newer change.
static const char *find_foreign_mark(const Class *class, const Row *row, bool is_same_export)
{
    json_t *cells = json_object_get(class->state, "cells");
    const json_t *last = json_object_get(cells, row->person->identity);
    const char *cell = cell_at(row->person->line, class->book.column);
    if (has_match(cell, "^(|-|" UNGRADED ")$", NULL))
        return json_string_value(last); // the export may be older than the change
    const Points points = read_signed_points(cell);
    const Points ours =
        last != NULL ? json_integer_value(last) : last_points(class, row->last_line, "total");
    if (points != NO_POINTS && points == total_of(row))
        return NULL;
    if (!json_is_string(last) &&
        ((last != NULL && is_same_export) || (points != NO_POINTS && points == ours)))
        return NULL;
    if (last != NULL)
        set_json(cells, row->person->identity, json_string(cell));
    return cell;
}

// Returns why the row has no mark for the LMS, or NULL.
static const char *find_obstacle(const Class *class, const Row *row)
{
    if (row->person == NULL)
        return "it matches no one person or team in the gradebook";
    if (row->person->submissions > 1)
        return "another submission is this person's too; delete the file of one in state/";
    for (size_t i = 0; i <= class->assignment->count + OVERRIDE_TOTAL; i++)
        if (row->overrides[i].reason != NULL)
            return NULL;
    const char *status = row->person->status,
               *cell = cell_at(row->person->line, class->book.column);
    const bool is_unsubmitted = has_match(status, "^(No submission|" DRAFT ")", NULL);
    if (!row->is_absent)
        return is_unsubmitted && row->record->from.layout == LAYOUT_MOODLE
                   ? format_text("Moodle says '%s'", status)
                   : NULL;
    const bool has_time =
        has_match(status, "Extension", NULL) && !has_match(status, "overdue", NULL);
    if (status[0] != '\0' && (!starts_with(status, "No submission") || has_time))
        return format_text("Moodle says '%s'", status);
    if (has_match(cell, UNGRADED, NULL))
        return format_text("Blackboard says '%s'", cell);
    return class->has_unmatched ? "a submission that matches nobody may be theirs" : NULL;
}

// Returns the new text of the row's cell, or NULL to leave it.
static const char *fill_cell(Class *class, Row *row, bool is_same_export, bool has_commas)
{
    const Gradebook *book = &class->book;
    const char *foreign =
        row->person != NULL ? find_foreign_mark(class, row, is_same_export) : NULL;
    const char *obstacle =
        foreign != NULL
            ? format_text("it keeps the gradebook's '%s', which was not the last mark from here",
                          foreign)
            : find_obstacle(class, row);
    const Points full = full_marks(class->assignment);
    const Points most = book->maximum != NO_POINTS ? book->maximum : full;
    const bool is_moodle = book->is_worksheet || row->record->from.layout == LAYOUT_MOODLE;
    const bool is_too_high = is_moodle && total_of(row) > most; // Moodle would skip it
    if (obstacle == NULL && is_too_high && full > most)
        obstacle = format_text("Moodle takes no more than %s", points_text(most));
    if (obstacle != NULL)
        add_warning(&row->notes, format_text("Not in import.csv: %s.", printable(obstacle)));
    else if (is_too_high)
        add_warning(&row->notes,
                    format_text("import.csv has %s, as Moodle takes no more.", points_text(most)));
    row->is_withheld = obstacle != NULL || total_of(row) == NO_POINTS;
    if (row->is_withheld)
        return foreign;
    const Points points = is_too_high ? most : total_of(row);
    set_json(json_object_get(class->state, "cells"), row->person->identity, json_integer(points));
    char *text = points_text(points);
    if (has_commas && strchr(text, '.') != NULL)
        *strchr(text, '.') = ',';
    return text;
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
    const char *export =
        format_text("%016" PRIx64 "-%zu", add_to_hash(EMPTY_HASH, sheet->bytes), book->column);
    const bool is_same_export = strcmp(export, json_text(class->state, "export")) == 0;
    set_json(class->state, "export", json_string(export));
    const bool has_commas = has_decimal_commas(sheet);
    const char **texts = allocate(sheet->count, sizeof *texts);
    if (book->is_new_column)
        texts[sheet->header - sheet->lines] = book->heading;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        const char *text = fill_cell(class, row, is_same_export, has_commas);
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
