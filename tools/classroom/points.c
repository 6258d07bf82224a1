// What a row is worth once overrides and lateness are counted, and why.
#include "class.h"

const Override *other_override(const Row *row, size_t which)
{
    return &row->overrides[row->record->assignment->count + which];
}

Points points_of(const Row *row, size_t item)
{
    return row->overrides[item].reason != NULL ? row->overrides[item].points
                                               : points_earned(row->record, item);
}

// The members of a team may have deadlines of their own in Moodle.
bool is_late(const Row *row)
{
    const char *status = row->person != NULL ? row->person->status : "";
    return status[0] != '\0' ? has_match(status, " late( |$)", NULL) : row->record->from.is_late;
}

Points late_penalty(const Row *row)
{
    if (other_override(row, OVERRIDE_TOTAL)->reason != NULL)
        return 0;
    if (other_override(row, OVERRIDE_LATE)->reason != NULL)
        return other_override(row, OVERRIDE_LATE)->points;
    return is_late(row) ? row->record->assignment->late_penalty : 0;
}

Points total_of(const Row *row)
{
    const Override *by_hand = other_override(row, OVERRIDE_TOTAL);
    Points total = by_hand->points;
    for (size_t i = 0; i < row->record->assignment->count && by_hand->reason == NULL; i++) {
        if (points_of(row, i) == NO_POINTS)
            return NO_POINTS;
        total += points_of(row, i);
    }
    total += other_override(row, OVERRIDE_EXTRA)->points - late_penalty(row);
    return total > 0 ? total : 0;
}

const char *describe_mark(const Row *row, size_t item)
{
    const Mark mark = mark_of(row->record, item);
    if (mark.outcome == OUTCOME_MACHINE_FAULT)
        return mark.cause[0] == '\0' ? "not judged, by a fault of the grading machine"
                                     : "not judged";
    if (strcmp(mark.fault, MISSING) == 0)
        return MISSING;
    if (mark.questions > 0)
        return format_text("%d of %d questions right", mark.right, mark.questions);
    if (mark.outcome == OUTCOME_PASSED)
        return mark.stars > 0 ? format_text("%d of 3 stars", mark.stars) : "passed";
    return join(fault_phrase(fault_named(mark.fault)), ", ",
                mark.hidden[0] != '\0' ? "in a hidden case" : "");
}

void note_adjustments(Row *row)
{
    if (late_penalty(row) > 0 && other_override(row, OVERRIDE_LATE)->reason == NULL)
        add_note(&row->notes, format_text("Late, which costs %s.", points_text(late_penalty(row))));
    row->adjustments = row->notes.all; // so far, only overrides have left notes
}

void note_marks(Row *row)
{
    for (size_t i = 0; i < row->record->assignment->count; i++) {
        const Item *item = &row->record->assignment->items[i];
        const Mark mark = mark_of(row->record, i);
        const char *note = mark.cause[0] != '\0'
                               ? mark.cause
                               : join(item->exercise->name, ": ", describe_mark(row, i));
        const bool lacks_points =
            mark.outcome == OUTCOME_OVER_BUDGET && item->parts[FAULT_BUDGET] == NO_POINTS;
        note = format_text("%s%s.", note,
                           lacks_points ? ", for which [over_budget] names no points" : "");
        const bool is_decided =
            row->overrides[i].reason != NULL || other_override(row, OVERRIDE_TOTAL)->reason != NULL;
        if (!is_decided &&
            (mark.outcome == OUTCOME_MACHINE_FAULT || mark.cause[0] != '\0' || lacks_points))
            add_warning(&row->notes, note);
        else if (strcmp(mark.fault, MISSING) != 0 &&
                 (mark.outcome != OUTCOME_PASSED || points_earned(row->record, i) < item->points))
            add_note(&row->notes, note);
    }
    if (is_late(row) && row->record->replaces_punctual)
        add_warning(&row->notes, "A late attempt has replaced one that was on time.");
}
