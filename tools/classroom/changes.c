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
    for (size_t i = 0; i <= assignment->count; i++) {
        const uint64_t hash = i == assignment->count ? all
                              : row->is_absent       ? 0
                                               : hash_file(EMPTY_HASH, kept_answer(row->record, i));
        set_json(hashes, override_name(assignment, i), json_sprintf("%016" PRIx64, hash));
        all += hash;
    }
    return hashes;
}

static const Line *find_last_line(const Class *class, const char *label)
{
    const Sheet *sheet = &class->last_grades;
    const char *cell = trim(make_text("%s", as_cell(label)));
    for (const Line *line = first_row(sheet); line < sheet->lines + sheet->count; line++)
        if (strcmp(cell_at(line, 0), cell) == 0)
            return line;
    return NULL;
}

void recall_last_run(Class *class)
{
    const char *state = join(class->folder, "/", RUN_STATE);
    class->state = exists(state) ? load_state(state, FORMAT)
                                 : json_pack("{si s{} s{}}", "format", FORMAT, "rows", "cells");
    if (json_unpack(class->state, "{s{} s{}}", "rows", "cells") != 0)
        fail(EXIT_FAILURE, DAMAGED, state);
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        // Someone who had handed in nothing went by the gradebook's name.
        const char *label = find_last_line(class, row->label) == NULL && row->person != NULL
                                ? row->person->label
                                : row->label;
        row->last_line = find_last_line(class, label);
        row->last_state =
            json_incref(json_object_get(json_object_get(class->state, "rows"), label));
        if (row->last_state == NULL && row->last_line != NULL)
            row->last_state = json_pack("{so}", "answers", hash_answers(row));
    }
}

size_t last_column(const Class *class, const char *heading)
{
    return column_named(&class->last_grades, make_text("^%s$", fold(heading)));
}

Points last_points(const Class *class, const Line *line, const char *heading)
{
    return read_signed_points(cell_at(line, last_column(class, heading)));
}

static const char *change_text(Points before, Points now)
{
    return make_text("%s → %s", before != NO_POINTS ? points_text(before) : "no mark",
                     now != NO_POINTS ? points_text(now) : "no mark");
}

static void list_change(Class *class, const Row *row, const json_t *answers)
{
    const json_t *last_answers = json_object_get(row->last_state, "answers");
    const Points total = total_of(row), last_total = last_points(class, row->last_line, "total");
    const char *reasons = NULL;
    Points explained = 0;
    for (size_t i = 0; i < class->assignment->count && row->last_line != NULL; i++) {
        const char *name = override_name(class->assignment, i), *why = row->overrides[i].reason;
        const Points before = last_points(class, row->last_line, name), now = points_of(row, i);
        if (before == now)
            continue;
        const bool is_new = strcmp(json_text(last_answers, name), json_text(answers, name)) != 0;
        why = why != NULL
                  ? "your override"
                  : join(is_new ? "another answer" : "graded anew", ": ", describe_mark(row, i));
        reasons = join(reasons, " ", make_text("%s %s (%s).", name, change_text(before, now), why));
        explained += (now != NO_POINTS ? now : 0) - (before != NO_POINTS ? before : 0);
    }
    if (row->last_line == NULL)
        reasons = "A new row.";
    else if (total != last_total &&
             (reasons == NULL ||
              (total != NO_POINTS && last_total != NO_POINTS && total - last_total != explained)))
        reasons =
            join(reasons, " ",
                 row->adjustments != NULL ? row->adjustments
                                          : "An override, a late penalty or an exercise has gone.");
    if (reasons != NULL)
        add_string(&class->changes, "%s: %s. %s", row->label, change_text(last_total, total),
                   reasons);
}

// An override is for the answer that the teacher had in front of them: that of the run before it.
static json_t *check_overrides(Row *row, const json_t *answers)
{
    const Assignment *assignment = row->record->assignment;
    json_t *bases = json_object();
    for (size_t i = 0; i <= assignment->count + OVERRIDE_TOTAL; i++) {
        const char *name = override_name(assignment, i), *line = row->overrides[i].reason;
        if (line == NULL)
            continue;
        const char *basis = json_text(json_object_get(row->last_state, "overrides"), line);
        basis =
            basis[0] != '\0' ? basis : json_text(json_object_get(row->last_state, "answers"), name);
        basis = basis[0] != '\0' ? basis : json_text(answers, name);
        set_json(bases, line, json_string(basis));
        if (strcmp(basis, json_text(answers, name)) != 0)
            add_warning(&row->notes, make_text("%s: the answer has changed since your override. "
                                               "Delete that, or reword its reason.",
                                               name));
    }
    return bases;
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
