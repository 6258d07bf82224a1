// Marks one submitter, by this download's answers or by the earlier ones.
#include "classroom.h"

static void leave_to_teacher(Record *record, size_t item, const char *cause)
{
    set_mark(record, item,
             (Mark){OUTCOME_MACHINE_FAULT, .feedback = join(cause, "", ".\n"), .cause = cause});
}

void mark_missing(Record *record, size_t item)
{
    const Exercise *exercise = record->assignment->items[item].exercise;
    const char *text = format_text("%s: failed: no usable file %s%s was found\n", exercise->name,
                                   exercise->name, exercise->extension);
    set_mark(record, item, (Mark){OUTCOME_FAILED, .fault = MISSING, .feedback = text});
}

const char *kept_answer(const Record *record, size_t item)
{
    const Exercise *exercise = record->assignment->items[item].exercise;
    return format_text("%s/%s%s", record->answers, exercise->name, exercise->extension);
}

static bool had_answer(const Record *record, size_t item)
{
    return mark_of(record, item).file[0] != '\0' || mark_of(record, item).cause[0] != '\0';
}

static void keep_earlier_answer(Record *record, size_t item, Grader *grader)
{
    const Mark old = mark_of(record, item);
    const Bytes kept = read_bytes(kept_answer(record, item), SIZE_MAX);
    if (kept.data != NULL && old.file[0] != '\0')
        judge_if_changed(record, item, grader, old.file, kept);
    else if (old.outcome == OUTCOME_MACHINE_FAULT && old.cause[0] == '\0')
        leave_to_teacher(record, item,
                         join(record->assignment->items[item].exercise->name, ": ",
                              "not judged; grade this student's download again"));
}

// Notes in the record that the choice has been seen, and returns whether it is older than the
// answer that counts. One that was graded before is older, unless it comes from the same path as
// that answer: then the file there was changed back.
static bool record_answer(Record *record, size_t item, Choice choice, const char *download,
                          bool is_older_download)
{
    const char *name = record->assignment->items[item].exercise->name;
    const Submitter *from = &choice.file->upload->from;
    const uint64_t hash = add_to_hash(EMPTY_HASH, choice.file->bytes);
    const json_int_t attempt = from->layout == LAYOUT_CANVAS ? from->file_id : from->attempt;
    const char *key = format_text("%s %" PRIx64 " %lld %d", name, hash, attempt, choice.is_tie);
    const bool was_seen = json_object_get(record->seen, key) != NULL;
    set_json(record->seen, key, json_true());
    const Bytes kept = read_bytes(kept_answer(record, item), SIZE_MAX);
    const bool differs =
        had_answer(record, item) && (choice.is_tie || !is_same_bytes(choice.file->bytes, kept));
    if (differs && (is_older_download ||
                    (was_seen && strcmp(json_text(record->sources, name), download) != 0)))
        return true;
    set_json(record->sources, name, json_string(download));
    record->replaces_punctual |= differs && record->from.is_late && !record->previous.is_late;
    return false;
}

static void mark_item(Record *record, size_t item, Grader *grader, Choice choice, bool is_older)
{
    const char *name = record->assignment->items[item].exercise->name;
    const File *file = choice.file;
    if (file == NULL && !had_answer(record, item)) {
        mark_missing(record, item);
    } else if (file == NULL || is_older) {
        add_warning(&record->notes,
                    format_text("%s: kept the answer of another download, as this one %s.", name,
                                file == NULL ? "has none" : "seems to be older"));
        keep_earlier_answer(record, item, grader);
    } else if (choice.is_tie) {
        leave_to_teacher(record, item, choice.warning);
    } else {
        add_warning(&record->notes, choice.warning);
        save_bytes(file->bytes, kept_answer(record, item));
        judge_if_changed(record, item, grader, file->path, file->bytes);
    }
}

// Notes in the record where the submission came from and whether it is late, and returns whether it
// is older than the work that counts. One that is an earlier attempt, or has no answers, changes
// nothing. Work that came by hand stays until a class's download has something new.
static bool record_submission(Record *record, const Submission *submission)
{
    const Submitter *old = &record->previous, *latest = &record->uploads.uploads[0].from;
    bool had_any = false, has_any = false, was_punctual = false;
    for (size_t i = 0; i < record->assignment->count; i++) {
        had_any |= had_answer(record, i);
        has_any |= choose_answer(submission, record->assignment->items[i].exercise).file != NULL;
    }
    if (had_any && (!has_any || (latest->layout == old->layout && is_later(old, latest)))) {
        record->from = *old;
        return true;
    }
    for (size_t i = 1; i < record->uploads.count; i++)
        was_punctual |= record->uploads.uploads[i].from.attempt < latest->attempt &&
                        !record->uploads.uploads[i].from.is_late;
    record->replaces_punctual |=
        record->from.is_late &&
        (was_punctual || (had_any && !old->is_late && is_later(latest, old)));
    const bool is_by_hand = old->layout == LAYOUT_PLAIN && old->entry[0] != '\0' &&
                            (latest->layout != LAYOUT_PLAIN ||
                             (old->source[0] != '\0' && !record->was_in_class_download));
    record->was_in_class_download |= latest->source[0] == '\0';
    return is_by_hand && latest->source[0] == '\0';
}

void update_record(Record *record, Grader *grader, const char *download,
                   void (*save)(const Record *))
{
    const Assignment *assignment = record->assignment;
    record->judged = 0;
    if (record->uploads.count == 0) {
        for (size_t i = 0; i < assignment->count && interruption() == 0; i++)
            keep_earlier_answer(record, i, grader);
        save(record);
        return;
    }
    record->notes = (Notes){0};
    const Submission submission =
        read_submission(record->uploads, &assignment->catalog, grader->scratch, &record->notes);
    const bool is_older = record_submission(record, &submission);
    const char *missing = NULL;
    bool has_any = false;
    for (size_t i = 0; i < assignment->count && interruption() == 0; i++) {
        const Exercise *exercise = assignment->items[i].exercise;
        const int judged = record->judged;
        const Choice choice = choose_answer(&submission, exercise);
        const bool is_older_answer =
            choice.file != NULL && record_answer(record, i, choice, download, is_older);
        mark_item(record, i, grader, choice, is_older_answer);
        if (record->judged > judged && !is_older) // or a run that resumes would take it for newer
            save(record);
        has_any |= had_answer(record, i);
        if (!had_answer(record, i))
            missing = join(missing, ", ", join(exercise->name, "", exercise->extension));
    }
    if (!has_any)
        add_warning(&record->notes, "No answer was found: all are missing.");
    else if (missing != NULL)
        add_note(&record->notes, format_text("Missing: %s.", missing));
    if (interruption() == 0)
        save(record);
}
