// Reads an LMS's export or a class list, and finds the assignment's column in it.
#include "class.h"

// Canvas has "TITLE (123)", Blackboard "TITLE [Total Pts: 100 Score] |123", and Moodle
// "Assignment: TITLE (Real)".
#define DECORATION \
    " *(\\([0-9]+\\)|(\\[[^]]*\\] *)?\\|[0-9]+|\\[Total Pts[^]]*\\]|\\((Real|Punkte)\\))$"

static bool is_named(const char *heading, const char *name)
{
    regmatch_t groups[MAX_GROUPS];
    const char *title = heading;
    if (has_match(heading, DECORATION, groups))
        title = format_text("%.*s", groups[0].rm_so, heading);
    const char *after_colon = title != heading && groups[3].rm_so >= 0 ? after(title, ":") : NULL;
    const char *wanted = normalise(name);
    return wanted[0] != '\0' &&
           (strcmp(normalise(heading), wanted) == 0 || strcmp(normalise(title), wanted) == 0 ||
            (after_colon != NULL && strcmp(normalise(after_colon), wanted) == 0));
}

// A plain list gets a new column if it has none. An LMS would take that for a new assignment.
static void find_column(Gradebook *book, const char *name, bool is_given)
{
    const Sheet *sheet = &book->sheet;
    const char *choices = "";
    size_t matches = 0;
    bool is_from_lms =
        column_named(sheet, "^(sisloginid|lastaccess|lastdownloaded.*)$") != NO_COLUMN ||
        book->is_worksheet;
    for (size_t c = 0; c < sheet->header->count; c++) {
        const char *heading = cell_at(sheet->header, c);
        is_from_lms |= has_match(heading, DECORATION, NULL);
        if (has_match(normalise(heading), IDENTITY, NULL))
            continue;
        choices = format_text("%s\n  %s", choices, printable(heading));
        if (is_named(heading, name) ||
            (book->is_worksheet && !is_given && strcmp(normalise(heading), "grade") == 0)) {
            book->column = c;
            book->heading = heading;
            matches++;
            if (is_given && strcmp(heading, name) == 0)
                return;
        }
    }
    const bool has_marks =
        column_named(sheet, "^(grade|mark|point|score|bewertung|nota|calificacion)s?$") !=
        NO_COLUMN;
    if (matches == 0 && column_named(sheet, IDENTITY) == NO_COLUMN)
        fail(EXIT_USAGE,
             "%s needs a heading such as 'name' or 'id', or else --column and one of:%s",
             sheet->path, choices);
    if (matches > 1 || (matches == 0 && (is_from_lms || (has_marks && !is_given))))
        fail(EXIT_USAGE,
             "%s has %s named like '%s'. Say which to fill in, with --column and one of:%s",
             sheet->path, matches > 1 ? "several columns" : "no column", name, choices);
    if (matches == 1)
        return;
    for (size_t i = 0; i < sheet->count; i++)
        book->column = sheet->lines[i].count > book->column ? sheet->lines[i].count : book->column;
    book->heading = name;
    book->is_new_column = true;
}

static Points find_maximum(const Gradebook *book)
{
    const Sheet *sheet = &book->sheet;
    const char *text = after(book->heading, "[Total Pts: ");
    if (text == NULL)
        text = cell_at(book->people.all->line, column_named(sheet, MOODLE_MAXIMUM));
    for (const Line *line = sheet->lines; line < book->people.all->line; line++)
        text = strcmp(normalise(cell_at(line, 0)), "pointspossible") == 0
                   ? cell_at(line, book->column)
                   : text;
    const Points maximum = read_signed_points(format_text("%.*s", (int)strcspn(text, " ]"), text));
    return maximum > 0 ? maximum : NO_POINTS;
}

void read_gradebook(Class *class, const char *path, const char *column)
{
    Gradebook *book = &class->book;
    Sheet *sheet = &book->sheet;
    const char *name = column != NULL ? column : class->assignment->title;
    *sheet = read_sheet(path, IDENTITY);
    if (sheet->count == 0)
        fail(EXIT_USAGE, "%s is empty", path);
    if (mbstowcs(NULL, sheet->bytes.data, 0) == SIZE_MAX)
        fail(EXIT_USAGE, "%s is not UTF-8, which an LMS needs; save it as \"CSV UTF-8\"", path);
    book->is_worksheet = column_named(sheet, MOODLE_MAXIMUM) != NO_COLUMN;
    find_column(book, name, column != NULL);
    book->people = read_people(sheet, book->column);
    book->maximum = find_maximum(book);
    const Points full = full_marks(class->assignment);
    if (book->maximum != NO_POINTS && book->maximum != full)
        add_string(&class->warnings,
                   "The gradebook's column is out of %s, and the assignment out of %s. The marks "
                   "are not scaled.",
                   points_text(book->maximum), points_text(full));
    printf("Gradebook: %zu student%s; %s '%s'\n", book->people.count,
           book->people.count == 1 ? "" : "s", book->is_new_column ? "a new column" : "the column",
           printable(book->heading));
}
