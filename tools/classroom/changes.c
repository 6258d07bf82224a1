// Says how each mark differs from that in the last run's grades.csv, and why. For the reasons,
// state/.run.json keeps a hash of each row's answers, and of the answer that each override is for.
#include "class.h"

enum { FORMAT = 1 };

// Returns a hash for each exercise, and one for "total".
static json_t *hash_answers(const Row *row)
{
    const Assignment *assignment = row->record->assignment;
    json_t *hashes = json_object();
    uint64_t all = 0;
    for (size_t i = 0; i < assignment->count; i++) {
        const uint64_t hash =
            row->is_absent ? 0 : hash_file(EMPTY_HASH, kept_answer(row->record, i));
        set_json(hashes, override_name(assignment, i), json_sprintf("%016" PRIx64, hash));
        all += hash;
    }
    set_json(hashes, "total", json_sprintf("%016" PRIx64, all));
    return hashes;
}

static const Line *find_last_line(const Class *class, const char *label)
{
    const Sheet *sheet = &class->last_grades;
    const char *cell = trim(format_text("%s", as_cell(label)));
    for (const Line *line = first_row(sheet); line < sheet->lines + sheet->count; line++)
        if (strcmp(cell_at(line, 0), cell) == 0)
            return line;
    return NULL;
}

void recall_last_run(Class *class)
{
    const char *state = join(class->folder, "/", RUN_STATE);
    class->state =
        exists(state) ? load_state(state, FORMAT)
                      : json_pack("{si s{} s{} s{}}", "format", FORMAT, "rows", "cells", "changed");
    if (json_unpack(class->state, "{s{} s{} s{}}", "rows", "cells", "changed") != 0)
        fail(EXIT_FAILURE, DAMAGED, state);
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        // Someone who had handed in nothing went by the gradebook's name.
        const char *label = row->label;
        if (row->person != NULL && find_last_line(class, label) == NULL)
            label = row->person->label;
        row->last_line = find_last_line(class, label);
        row->last_state = json_object_get(json_object_get(class->state, "rows"), label);
        if (row->last_state == NULL && row->last_line != NULL)
            row->last_state = json_pack("{so}", "answers", hash_answers(row));
    }
}

size_t last_column(const Class *class, const char *heading)
{
    const Line *header = class->last_grades.header;
    for (size_t c = 0; header != NULL && c < header->count; c++)
        if (strcmp(cell_at(header, c), heading) == 0)
            return c;
    return NO_COLUMN;
}

Points last_points(const Class *class, const Line *line, const char *heading)
{
    return read_signed_points(cell_at(line, last_column(class, heading)));
}

static const char *change_text(Points before, Points now)
{
    return format_text("%s → %s", before != NO_POINTS ? points_text(before) : "no mark",
                       now != NO_POINTS ? points_text(now) : "no mark");
}

static void list_change(Class *class, const Row *row, const json_t *answers)
{
    const json_t *last_answers = json_object_get(row->last_state, "answers");
    const Points total = total_of(row), last_total = last_points(class, row->last_line, "total");
    const char *reasons = row->last_line == NULL ? "A new row." : NULL;
    for (size_t i = 0; i < class->assignment->count && row->last_line != NULL; i++) {
        const char *name = override_name(class->assignment, i);
        const Points before = last_points(class, row->last_line, name), now = points_of(row, i);
        const bool is_new = strcmp(json_text(last_answers, name), json_text(answers, name)) != 0;
        const char *why =
            join(is_new ? "another answer" : "graded anew", ": ", describe_mark(row, i));
        if (before != now)
            reasons = join(reasons, " ",
                           format_text("%s %s (%s).", name, change_text(before, now),
                                       row->overrides[i].reason != NULL ? "your override" : why));
    }
    if (reasons == NULL && total == last_total)
        return;
    reasons = join(reasons, " ", row->adjustments);
    add_string(&class->changes, "%s: %s. %s", row->label, change_text(last_total, total),
               reasons[0] != '\0' ? reasons
                                  : "An override, a late penalty or an exercise has gone.");
}

// An override is for the answer that the teacher had in front of them: that of the run before it.
static json_t *check_overrides(Row *row, const json_t *answers)
{
    const Assignment *assignment = row->record->assignment;
    const json_t *last_answers = json_object_get(row->last_state, "answers");
    json_t *hashes = json_object();
    for (size_t i = 0; i <= assignment->count + OVERRIDE_TOTAL; i++) {
        const char *name = override_name(assignment, i), *line = row->overrides[i].reason;
        if (line == NULL)
            continue;
        const char *hash = json_text(json_object_get(row->last_state, "overrides"), line);
        if (hash[0] == '\0') // the line is new
            hash = json_text(json_object_get(last_answers, name) != NULL ? last_answers : answers,
                             name);
        set_json(hashes, line, json_string(hash));
        if (strcmp(hash, json_text(answers, name)) != 0)
            add_warning(&row->notes, format_text("%s: the answer has changed since your override. "
                                                 "Delete that, or reword its reason.",
                                                 name));
    }
    return hashes;
}

void list_changes(Class *class)
{
    const Sheet *last = &class->last_grades;
    json_t *rows = json_object();
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        json_t *answers = hash_answers(row);
        if (row->last_line != NULL || (last->count > 0 && !(row->is_absent && total_of(row) == 0)))
            list_change(class, row, answers);
        set_json(
            rows, row->label,
            json_pack("{so so}", "answers", answers, "overrides", check_overrides(row, answers)));
    }
    set_json(class->state, "rows", rows);
    for (const Line *line = first_row(last); line < last->lines + last->count; line++) {
        bool is_gone = last_points(class, line, "total") != 0;
        for (size_t i = 0; i < class->count; i++)
            is_gone &= class->rows[i].last_line != line;
        if (is_gone)
            add_string(&class->changes, "%s: %s. The row has gone.", printable(cell_at(line, 0)),
                       change_text(last_points(class, line, "total"), NO_POINTS));
    }
}
