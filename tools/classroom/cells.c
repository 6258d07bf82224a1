// Decides what goes into each person's cell of the gradebook.
#include "class.h"

#define UNGRADED "Needs Grading|In Progress"
#define DRAFT "Draft|Entwurf|Brouillon|Borrador"

// Returns the marks from here that the LMS may hold: the last one seen there, and all written
// since.
static json_t *our_marks(const Class *class, const Row *row)
{
    json_t *cells = json_object_get(class->state, "cells");
    const Points last = last_points(class, row->last_line, "total");
    if (json_object_get(cells, row->person->identity) == NULL)
        set_json(cells, row->person->identity,
                 last != NO_POINTS ? json_pack("[I]", (json_int_t)last) : json_array());
    return json_object_get(cells, row->person->identity);
}

// Returns what someone else has put into the row's cell, or NULL. Where that has replaced one of
// our marks, the state's "changed" keeps it, since a later run may be given an older export.
static const char *find_foreign_mark(const Class *class, Row *row)
{
    json_t *ours = our_marks(class, row), *changed = json_object_get(class->state, "changed");
    const char *cell = cell_at(row->person->line, class->book.column);
    const char *known = json_string_value(json_object_get(changed, row->person->identity));
    if (has_match(cell, "^(|-|" UNGRADED ")$", NULL))
        return known;
    const Points points = read_signed_points(cell);
    const bool was_ours = json_array_size(ours) > 0;
    while (json_array_size(ours) > 0 && json_integer_value(json_array_get(ours, 0)) != points)
        json_array_remove(ours, 0);
    const bool is_current = points != NO_POINTS && points == total_of(row);
    if (json_array_size(ours) == 0 && !is_current) {
        if (was_ours || known != NULL)
            set_json(changed, row->person->identity, json_string(cell));
        return cell;
    }
    if (known != NULL && read_signed_points(known) != points)
        add_warning(&row->notes, format_text("Another export had '%s'.", printable(known)));
    if (json_array_size(ours) > 1 && !is_current)
        add_warning(
            &row->notes,
            format_text("The gradebook has an earlier run's %s, which import.csv replaces.", cell));
    json_object_del(changed, row->person->identity);
    return NULL;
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
    const char *status = row->person->status;
    const bool has_work_in_moodle = row->record->from.layout == LAYOUT_MOODLE;
    if (has_work_in_moodle && has_match(status, "^(No submission|" DRAFT ")", NULL))
        return format_text("Moodle says '%s'", status);
    if (!row->is_absent)
        return NULL;
    const bool has_time =
        has_match(status, "Extension", NULL) && !has_match(status, "overdue", NULL);
    if (status[0] != '\0' && (!starts_with(status, "No submission") || has_time))
        return format_text("Moodle says '%s'", status);
    const char *cell = cell_at(row->person->line, class->book.column);
    if (has_match(cell, UNGRADED, NULL))
        return format_text("Blackboard says '%s'", cell);
    return class->has_unmatched ? "a submission that matches nobody may be theirs" : NULL;
}

const char *fill_cell(Class *class, Row *row, bool has_commas)
{
    const Gradebook *book = &class->book;
    const char *foreign = row->person != NULL ? find_foreign_mark(class, row) : NULL;
    const char *obstacle =
        foreign != NULL
            ? format_text("it keeps the gradebook's '%s', which is not from here", foreign)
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
    json_t *ours = our_marks(class, row);
    if (!json_equal(json_array_get(ours, json_array_size(ours) - 1), json_integer(points)))
        append_json(ours, json_integer(points));
    char *text = points_text(points);
    if (has_commas && strchr(text, '.') != NULL)
        *strchr(text, '.') = ',';
    return text;
}
