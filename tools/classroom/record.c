// A submitter's record as JSON, and what its verdicts are worth.
#include "classroom.h"

enum { FORMAT = 1 };

static const char *const OUTCOMES[] = {[OUTCOME_PASSED] = "passed",
                                       [OUTCOME_OVER_BUDGET] = "over-budget",
                                       [OUTCOME_FAILED] = "failed",
                                       [OUTCOME_MACHINE_FAULT] = "not-judged"};

#define SUBMITTER "{ss ss ss ss ss ss sb sI sI}"

Record new_record(const Assignment *assignment, const char *student, const char *path,
                  const char *answers)
{
    const Submitter from = {
        .student = student, .name = student, .id = "", .entry = "", .source = ""};
    return (Record){assignment,
                    path,
                    answers,
                    .from = from,
                    .previous = from,
                    .marks = json_object(),
                    .seen = json_object(),
                    .sources = json_object()};
}

static bool read_mark(json_t *stored, Mark *mark)
{
    const char *outcome;
    *mark = (Mark){.cause = "", .hidden = ""};
    if (json_unpack(stored, "{ss ss ss ss ss s?s s?s s?i s?i s?i}", "key", &mark->key, "outcome",
                    &outcome, "fault", &mark->fault, "file", &mark->file, "feedback",
                    &mark->feedback, "cause", &mark->cause, "hidden", &mark->hidden, "stars",
                    &mark->stars, "right", &mark->right, "questions", &mark->questions) != 0)
        return false;
    while (mark->outcome < COUNT(OUTCOMES) && strcmp(outcome, OUTCOMES[mark->outcome]) != 0)
        mark->outcome++;
    return mark->outcome < COUNT(OUTCOMES);
}

static bool read_submitter(json_t *stored, Submitter *from)
{
    const char *layout;
    return json_unpack(stored, SUBMITTER, "student", &from->student, "name", &from->name, "id",
                       &from->id, "entry", &from->entry, "source", &from->source, "layout", &layout,
                       "late", &from->is_late, "attempt", &from->attempt, "upload",
                       &from->file_id) == 0 &&
           (from->layout = layout_named(layout)) < LAYOUTS;
}

void load_record(Record *record)
{
    json_t *from = NULL;
    bool is_whole =
        json_unpack(load_state(record->path, FORMAT), "{ss s?s si so s?o s?o s?o s?b s?b}", "notes",
                    &record->notes.all, "doubts", &record->notes.warnings, "judged",
                    &record->judged, "answers", &record->marks, "sender", &from, "seen",
                    &record->seen, "sources", &record->sources, "in_class",
                    &record->was_in_class_download, "replaces_punctual",
                    &record->replaces_punctual) == 0 &&
        json_is_object(record->marks) && json_is_object(record->seen) &&
        json_is_object(record->sources) && (from == NULL || read_submitter(from, &record->from));
    const char *exercise;
    json_t *mark;
    json_object_foreach (record->marks, exercise, mark) {
        is_whole &= read_mark(mark, &(Mark){0});
    }
    if (!is_whole)
        fail(EXIT_FAILURE, DAMAGED, record->path);
    record->previous = record->from;
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

void save_record(const Record *record)
{
    const Submitter *from = &record->from;
    json_t *sender =
        json_pack(SUBMITTER, "student", from->student, "name", from->name, "id", from->id, "entry",
                  from->entry, "source", from->source, "layout", layout_name(from->layout), "late",
                  from->is_late, "attempt", from->attempt, "upload", from->file_id);
    save_json(json_pack("{si so ss ss si sO sO sO sb sb}", "format", FORMAT, "sender", sender,
                        "notes", or_empty(record->notes.all), "doubts",
                        or_empty(record->notes.warnings), "judged", record->judged, "answers",
                        record->marks, "seen", record->seen, "sources", record->sources, "in_class",
                        record->was_in_class_download, "replaces_punctual",
                        record->replaces_punctual),
              record->path);
}

Mark mark_of(const Record *record, size_t item)
{
    Mark mark;
    if (read_mark(json_object_get(record->marks, record->assignment->items[item].exercise->name),
                  &mark))
        return mark;
    const char *feedback = "The grading machine did not get as far as this answer.\n";
    return (Mark){OUTCOME_MACHINE_FAULT, .key = "",   .fault = "", .file = "",
                  .feedback = feedback,  .cause = "", .hidden = ""};
}

void set_mark(Record *record, size_t item, Mark mark)
{
    json_t *stored = json_pack("{ss ss ss ss ss ss* ss* si si si}", "key", or_empty(mark.key),
                               "outcome", OUTCOMES[mark.outcome], "fault", or_empty(mark.fault),
                               "file", or_empty(mark.file), "feedback", mark.feedback, "cause",
                               mark.cause, "hidden", mark.hidden, "stars", mark.stars, "right",
                               mark.right, "questions", mark.questions);
    set_json(record->marks, record->assignment->items[item].exercise->name, stored);
}

Points points_earned(const Record *record, size_t item)
{
    const Item *worth = &record->assignment->items[item];
    const Mark mark = mark_of(record, item);
    if (mark.outcome == OUTCOME_MACHINE_FAULT)
        return NO_POINTS;
    if (mark.stars == 1 && worth->parts[ONE_STAR] != NO_POINTS)
        return worth->parts[ONE_STAR];
    if ((mark.stars == 1 || mark.stars == 2) && worth->parts[TWO_STARS] != NO_POINTS)
        return worth->parts[TWO_STARS];
    if (mark.outcome == OUTCOME_PASSED)
        return worth->points;
    if (worth->parts[fault_named(mark.fault)] != NO_POINTS)
        return worth->parts[fault_named(mark.fault)];
    return mark.questions > 0 ? divide_points(worth->points * mark.right, mark.questions) : 0;
}
