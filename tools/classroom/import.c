// Writes import.csv: the gradebook with the marks filled in, in a form that an LMS takes.
#include "class.h"

// As its own numbers have it, or else as a spreadsheet would that parts cells in this way.
static bool has_decimal_commas(const Sheet *sheet)
{
    const bool has_commas =
        has_match(sheet->bytes.data, "(^|[;\t\"])[0-9]+,[0-9]{1,2}([;\t\"\r\n]|$)", NULL);
    const bool has_points =
        has_match(sheet->bytes.data, "(^|[,;\t\"])[0-9]+\\.[0-9]{1,2}([,;\t\"\r\n]|$)", NULL);
    return !has_points && (has_commas || sheet->delimiter == ';');
}

// A cell may be filled if it has no mark, or one from an earlier run. The state's "cells" has what
// was written for each person. The same export, given again, cannot hold a newer change.
static bool is_changed_in_lms(const Class *class, const Row *row, const char *cell,
                              bool is_same_export)
{
    const json_t *written =
        json_object_get(json_object_get(class->state, "cells"), row->person->label);
    if (has_match(cell, "^(|-|Needs Grading|In Progress)$", NULL) ||
        (written != NULL && is_same_export))
        return false;
    const Points points = read_signed_points(cell);
    const Points ours =
        written != NULL ? json_integer_value(written) : last_points(class, row->last_line, "total");
    return points == NO_POINTS || (points != ours && points != total_of(row));
}

// Returns why the row's cell must stay as it is, or NULL.
static const char *find_obstacle(const Class *class, const Row *row)
{
    const char *status = moodle_status(&class->book, row->person);
    bool is_decided = false;
    for (size_t i = 0; i <= class->assignment->count + OVERRIDE_TOTAL; i++)
        is_decided |= row->overrides[i].reason != NULL;
    if (row->person->submissions > 1)
        return "another submission is this person's too";
    if (is_decided)
        return NULL;
    if (row->is_absent && class->has_unmatched)
        return "a submission that matches nobody may be theirs";
    const bool is_overdue =
        has_match(status, "^$|^No submission", NULL) &&
        (!has_match(status, "Extension", NULL) || has_match(status, "overdue", NULL));
    if (row->is_absent ? !is_overdue : has_match(status, "^Draft", NULL))
        return make_text("Moodle says '%s'", printable(status));
    return NULL;
}

// Returns what goes into the row's cell, or NO_POINTS.
static Points points_for_cell(Class *class, Row *row, bool is_same_export)
{
    const Gradebook *book = &class->book;
    const char *cell = row->person != NULL ? cell_at(row->person->line, book->column) : "";
    const char *obstacle = row->person != NULL
                               ? find_obstacle(class, row)
                               : "it matches no one person or team in the gradebook";
    json_t *cells = json_object_get(class->state, "cells");
    if (row->person != NULL && is_changed_in_lms(class, row, cell, is_same_export)) {
        json_object_del(cells, row->person->label);
        obstacle = make_text("it keeps the gradebook's '%s', which did not come from here",
                             printable(cell));
    }
    Points total = total_of(row);
    // Moodle skips a mark above the maximum.
    const Points full = full_marks(class->assignment),
                 most = book->maximum != NO_POINTS ? book->maximum : full;
    if (obstacle == NULL && total > most &&
        (book->is_worksheet || has_match(book->heading, "\\((Real|Punkte)\\)$", NULL) ||
         row->record->from.layout == LAYOUT_MOODLE)) {
        if (full > most)
            obstacle = make_text("Moodle takes no more than %s", points_text(most));
        else
            add_warning(&row->notes, make_text("import.csv has %s, as Moodle takes no more.",
                                               points_text(total = most)));
    }
    if (obstacle != NULL)
        add_warning(&row->notes, make_text("Not in import.csv: %s.", obstacle));
    if (obstacle != NULL || total == NO_POINTS)
        return NO_POINTS;
    set_json(cells, row->person->label, json_integer(total));
    return total;
}

// Copies the cells as they were saved, but for `text` in the assignment's column unless it is NULL.
static void print_line(FILE *stream, const Gradebook *book, const Line *line, const char *text,
                       char delimiter)
{
    const char *bytes = book->sheet.bytes.data;
    for (size_t c = 0; c < line->count || (text != NULL && c <= book->column); c++) {
        const Cell cell = c < line->count ? line->cells[c] : (Cell){"", 0, 0};
        const bool is_new = c == book->column && text != NULL;
        const bool is_quoted = c < line->count && bytes[cell.start] == '"';
        if (c > 0)
            fputc(delimiter, stream);
        if (is_new && line != book->sheet.header)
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
    const char *path = make_text("%s/import.csv", class->folder);
    if (sheet->path == NULL) { // an earlier run's would be out of date
        require_written(unlink(path) == 0 || errno == ENOENT, path);
        return;
    }
    const char *export =
        make_text("%016" PRIx64 "-%zu", add_to_hash(EMPTY_HASH, sheet->bytes), book->column);
    const bool is_same_export = strcmp(export, json_text(class->state, "export")) == 0;
    set_json(class->state, "export", json_string(export));
    const bool has_commas = has_decimal_commas(sheet);
    const char **texts = allocate(sheet->count, sizeof *texts);
    if (book->is_new_column)
        texts[sheet->header - sheet->lines] = book->heading;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        const Points points = points_for_cell(class, row, is_same_export);
        char *text = points != NO_POINTS ? points_text(points) : NULL;
        if (text != NULL && has_commas && strchr(text, '.') != NULL)
            *strchr(text, '.') = ',';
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
    free(texts);
}
