// A teacher's corrections and manual points. No run writes to their file once it is there.
#include "class.h"

enum { STUDENT, EXERCISE, VALUE, REASON, COLUMNS };

static const char *const HEADINGS[] = {"^student$", "^exercise$", "^points$", "^reason$"};

const char *override_name(const Assignment *assignment, size_t index)
{
    static const char *const OTHERS[] = {"total", "extra", "late"};
    return index < assignment->count ? assignment->items[index].exercise->name
                                     : OTHERS[index - assignment->count];
}

Points read_signed_points(const char *text)
{
    regmatch_t groups[MAX_GROUPS];
    if (!has_match(text, "^(\\+|(-|−))?([0-9]*)([.,]([0-9]{1,2})0*)?$", groups))
        return NO_POINTS;
    const Points points =
        read_points(format_text("%s.%s", group_text(text, groups[3]), group_text(text, groups[5])));
    return groups[2].rm_so >= 0 && points != NO_POINTS ? -points : points;
}

// A team's name stands for all its members. Canvas's id for a team is one member's.
static bool is_known_as(const Row *row, const char *name, const Person *person)
{
    const Submitter *from = &row->record->from;
    return strcasecmp(from->student, name) == 0 || strcasecmp(from->name, name) == 0 ||
           (!row->is_in_team && strcmp(from->id, name) == 0) ||
           (person != NULL && row->person == person);
}

static bool set_override(Row *row, size_t index, Points points, const char *reason,
                         char cause[PROBLEM_SIZE])
{
    const Assignment *assignment = row->record->assignment;
    const char *name = override_name(assignment, index);
    Override *override = &row->overrides[index];
    const Points most =
        index < assignment->count ? assignment->items[index].points : full_marks(assignment);
    if (index != assignment->count + OVERRIDE_EXTRA && (points < 0 || points > most))
        return report(cause, "%s must be from 0 to %s; give or take other points with 'extra'",
                      name, points_text(most));
    if (index != assignment->count + OVERRIDE_EXTRA && override->reason != NULL)
        return report(cause, "this student's %s is set on an earlier line already", name);
    override->points += points;
    override->reason = format_text("%s: %s by the teacher: %s%s", name, points_text(points), reason,
                                   ends_with(reason, ".") ? "" : ".");
    add_note(&row->notes, override->reason);
    return true;
}

static bool apply_line(const Class *class, const char *cells[COLUMNS], char cause[PROBLEM_SIZE])
{
    size_t index = 0;
    while (strcasecmp(cells[EXERCISE], override_name(class->assignment, index)) != 0)
        if (++index == class->assignment->count + OTHER_OVERRIDES)
            return report(cause,
                          "bad exercise '%s'; allowed: one of the assignment's, total, extra, late",
                          cells[EXERCISE]);
    const Points points = read_signed_points(cells[VALUE]);
    if (points == NO_POINTS)
        return report(cause, "bad points '%s'; allowed: a number such as 10, 2.25 or -5",
                      cells[VALUE]);
    if (cells[REASON][0] == '\0')
        return report(cause, "the reason is missing");

    const char *name = cells[STUDENT] + (cells[STUDENT][0] == '\'');
    Row *end = class->rows + class->count, *exact = class->rows, *found = NULL;
    while (exact < end && strcmp(exact->label, name) != 0)
        exact++;
    const Person *person = find_person(&class->book.people, name);
    for (Row *row = class->rows; row < end && name[0] != '\0'; row++) {
        if (exact < end ? row != exact : !is_known_as(row, name, person))
            continue;
        if (found != NULL && found->record != row->record)
            return report(cause, "several students are called '%s'; take the name from grades.csv",
                          name);
        if (!set_override(row, index, points, cells[REASON], cause))
            return false;
        row->has_own_override |= exact < end || row->person == person;
        found = row;
    }
    if (found == NULL)
        return report(cause, "no student is called '%s'; take the name from grades.csv%s", name,
                      class->book.people.count == 0
                          ? ", and give the --gradebook again if it came from there"
                          : "");
    return true;
}

void read_overrides(Class *class)
{
    char cause[PROBLEM_SIZE];
    const char *path = format_text("%s/overrides.csv", class->folder);
    require_written(
        exists(path) || create_file(path, bytes_of("student,exercise,points,reason\r\n")), path);
    const Sheet sheet = read_sheet(path, "^(student|exercise|points|reason)$");
    size_t columns[COLUMNS];
    for (size_t c = 0; c < COLUMNS; c++)
        if ((columns[c] = column_named(&sheet, HEADINGS[c])) == NO_COLUMN && sheet.count > 0)
            fail(EXIT_USAGE, "%s needs the headings student, exercise, points and reason", path);
    for (const Line *line = first_row(&sheet); line < sheet.lines + sheet.count; line++) {
        const char *cells[COLUMNS];
        for (size_t c = 0; c < COLUMNS; c++)
            cells[c] = printable(cell_at(line, columns[c]));
        if (cell_at(line, sheet.header->count)[0] != '\0')
            fail(EXIT_USAGE, "%s:%d: too many cells; put quotes round one that holds a '%c'", path,
                 line->number, sheet.delimiter);
        if (!apply_line(class, cells, cause))
            fail(EXIT_USAGE, "%s:%d: %s", path, line->number, cause);
    }
}
