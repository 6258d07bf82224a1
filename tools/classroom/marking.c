// Marks one submitter: has the judge try their answers, and keeps the files that count.
#include "classroom.h"

// A compiler or linker that is killed from outside looks like a fault of the answer, but only once.
static Verdict judge_file(Judge *judge, const Exercise *exercise, const char *path,
                          const char *shown)
{
    Verdict verdict = judge_answer(judge, exercise, path, shown);
    if (verdict.fault == FAULT_BUILD || verdict.fault == FAULT_CRASH) {
        verdict = judge_answer(judge, exercise, path, shown);
        if (verdict.outcome == OUTCOME_PASSED) {
            verdict = (Verdict){.outcome = OUTCOME_MACHINE_FAULT};
            say_line(&verdict.feedback, "The grading machine gave two verdicts on this answer.");
        }
    }
    return verdict;
}

static bool is_worse(const Verdict *hidden, const Verdict *open)
{
    return hidden->outcome > open->outcome || (hidden->stars > 0 && hidden->stars < open->stars) ||
           (hidden->left_out & ~open->left_out & LEFT_OUT_THIS_ANSWER);
}

// Judges the file, unless the record has its verdict under the same conditions.
static void mark_file(Record *record, size_t item, Grader *grader, const char *shown, Bytes bytes)
{
    const uint64_t hash =
        add_to_hash(add_to_hash(grader->conditions[item], bytes_of(shown)), bytes);
    const char *key = make_text("%016" PRIx64, hash);
    if (strcmp(key, mark_of(record, item).key) == 0)
        return;
    const Exercise *exercise = record->assignment->items[item].exercise;
    const char *path = make_text("%s/answer-%d", grader->scratch, getpid());
    require_written(create_file(path, bytes), path);
    const Verdict open = judge_file(&grader->judge, exercise, path, shown);
    Exercise with_hidden = *exercise;
    with_hidden.uses_hidden_cases = true;
    const bool is_right = open.outcome == OUTCOME_PASSED || open.outcome == OUTCOME_OVER_BUDGET;
    const Verdict hidden = is_right && has_hidden_cases(exercise)
                               ? judge_file(&grader->judge, &with_hidden, path, shown)
                               : open;
    const Verdict *worst = is_worse(&hidden, &open) ? &hidden : &open;
    char cause[PROBLEM_SIZE] = "";
    if (open.fault == FAULT_FILE)
        free(load_source(path, shown, cause));
    require_written(unlink(path) == 0, path);

    Mark mark = {worst->outcome, worst->outcome != OUTCOME_MACHINE_FAULT ? key : "",
                 // Points for a leak are for an answer that is right otherwise.
                 fault_name(worst->leaks_wrong_values ? FAULT_VALUES : worst->fault), shown,
                 open.feedback.chars, cause, worst == &hidden ? hidden.feedback.chars : "",
                 worst->stars, open.right_answers, open.questions};
    if (worst->outcome != OUTCOME_FAILED && (worst->left_out & LEFT_OUT_THIS_ANSWER) &&
        interruption() == 0) {
        report(cause, "%s: Oclgrind broke down on this answer, so a person must mark it",
               exercise->name);
        mark.outcome = OUTCOME_MACHINE_FAULT;
        mark.key = key;
    }
    set_mark(record, item, mark);
    record->judged++;
}

static void leave_to_teacher(Record *record, size_t item, const char *cause)
{
    set_mark(record, item,
             (Mark){OUTCOME_MACHINE_FAULT, .key = "-", .feedback = make_text("%s.\n", cause),
                    .cause = cause});
}

void mark_missing(Record *record, size_t item)
{
    const Exercise *exercise = record->assignment->items[item].exercise;
    const char *text = make_text("%s: failed: no usable file %s%s was found\n", exercise->name,
                                 exercise->name, exercise->extension);
    set_mark(record, item, (Mark){OUTCOME_FAILED, .fault = MISSING, .feedback = text});
}

const char *kept_answer(const Record *record, size_t item)
{
    const Exercise *exercise = record->assignment->items[item].exercise;
    return make_text("%s/%s%s", record->answers, exercise->name, exercise->extension);
}

// `choice` is NULL for someone who is not in the download.
static void mark_item(Record *record, size_t item, Grader *grader, const Choice *choice)
{
    const char *name = record->assignment->items[item].exercise->name;
    const Mark old = mark_of(record, item);
    const File *file = choice != NULL ? choice->file : NULL;
    const bool had_answer = old.file[0] != '\0' || old.cause[0] != '\0';
    if (choice == NULL || (had_answer && (file == NULL || record->is_outdated))) {
        const Bytes kept =
            old.file[0] != '\0' ? read_bytes(kept_answer(record, item), SIZE_MAX) : (Bytes){0};
        if (choice != NULL && (file == NULL || !is_same_bytes(file->bytes, kept)))
            add_warning(&record->notes,
                        make_text("%s: kept the answer of another download, as this one %s.", name,
                                  file == NULL ? "has none" : "is of an earlier attempt"));
        if (kept.data != NULL)
            mark_file(record, item, grader, old.file, kept);
        else if (old.outcome == OUTCOME_MACHINE_FAULT && old.cause[0] == '\0')
            leave_to_teacher(
                record, item,
                make_text("%s: not judged; grade this student's download again", name));
        free(kept.data);
    } else if (file == NULL) {
        mark_missing(record, item);
    } else if (choice->is_tie) {
        leave_to_teacher(record, item, choice->warning);
    } else {
        if (choice->warning != NULL)
            add_warning(&record->notes, choice->warning);
        if (record->answers != NULL)
            save_bytes(file->bytes, kept_answer(record, item));
        mark_file(record, item, grader, file->path, file->bytes);
    }
}

// A submission that was graded before does not replace a newer one, unless it comes from the same
// path: then the files there were changed back. The history has each one's hash as a key.
static void update_history(Record *record, const Submission *submission, const char *download)
{
    const Upload *latest = record->uploads.uploads;
    const json_int_t attempt =
        latest->from.file_id > 0 ? latest->from.file_id : latest->from.attempt;
    const char *hash = make_text("%016" PRIx64 "-%lld", submission->hash, attempt);
    const char *current = json_text(record->history, "current");
    const bool is_other = strcmp(hash, current) != 0;
    if (is_other && json_object_get(record->history, hash) != NULL &&
        strcmp(json_text(record->history, "download"), download) != 0)
        record->is_outdated = true;
    set_json(record->history, hash, json_true());
    if (record->is_outdated)
        return;
    const Upload *first = latest + record->uploads.count - 1;
    if (record->from.is_late &&
        ((is_other && current[0] != '\0' && !record->was_late) ||
         (first->from.attempt < latest->from.attempt && !first->from.is_late)))
        set_json(record->history, "replaces_punctual", json_true());
    set_json(record->history, "current", json_string(hash));
    set_json(record->history, "download", json_string(download));
}

void update_record(Record *record, Grader *grader, const char *download,
                   void (*save)(const Record *))
{
    const Assignment *assignment = record->assignment;
    const bool is_in_download = record->uploads.count > 0;
    Submission submission = {0};
    record->judged = 0;
    if (is_in_download) {
        record->notes = (Notes){0};
        submission =
            read_submission(record->uploads, &assignment->catalog, grader->scratch, &record->notes);
        update_history(record, &submission, download);
    }
    const char *missing = NULL;
    size_t answered = 0;
    for (size_t i = 0; i < assignment->count && interruption() == 0; i++) {
        const Exercise *exercise = assignment->items[i].exercise;
        const Choice choice = choose_answer(&submission, exercise);
        const int judged = record->judged;
        mark_item(record, i, grader, is_in_download ? &choice : NULL);
        if (record->judged > judged)
            save(record);
        if (strcmp(mark_of(record, i).fault, MISSING) == 0)
            missing = join(missing, ", ", make_text("%s%s", exercise->name, exercise->extension));
        else
            answered++;
    }
    if (is_in_download && answered == 0)
        add_warning(&record->notes, "No answer was found: all are missing.");
    else if (is_in_download && missing != NULL)
        add_note(&record->notes, make_text("Missing: %s.", missing));
    save(record);
}
