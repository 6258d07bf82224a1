// Has the judge try one answer, also on the hidden cases, and records the verdict.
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
    return hidden->outcome > open->outcome ||
           (hidden->score.stars > 0 && hidden->score.stars < open->score.stars) ||
           (hidden->left_out & ~open->left_out & LEFT_OUT_THIS_ANSWER);
}

void judge_if_changed(Record *record, size_t item, Grader *grader, const char *shown, Bytes bytes)
{
    const uint64_t hash =
        add_to_hash(add_to_hash(grader->conditions[item], bytes_of(shown)), bytes);
    const char *key = format_text("%016" PRIx64, hash);
    if (strcmp(key, mark_of(record, item).key) == 0)
        return;
    const Exercise *exercise = record->assignment->items[item].exercise;
    const char *path = format_text("%s/answer-%d", grader->scratch, getpid());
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

    Mark mark = {.outcome = worst->outcome,
                 .key = worst->outcome != OUTCOME_MACHINE_FAULT ? key : "",
                 // Points for a leak are for an answer that is right otherwise.
                 .fault = fault_name(worst->leaks_wrong_values ? FAULT_VALUES : worst->fault),
                 .file = shown,
                 .feedback = open.feedback.chars,
                 .cause = cause,
                 .hidden = worst == &hidden ? hidden.feedback.chars : "",
                 .stars = worst->score.stars,
                 .right = open.right_answers,
                 .questions = open.questions};
    if (worst->outcome != OUTCOME_FAILED && (worst->left_out & LEFT_OUT_THIS_ANSWER) &&
        interruption() == 0) {
        report(cause, "%s: the simulator cannot run this answer, so a person must mark it",
               exercise->name);
        mark.outcome = OUTCOME_MACHINE_FAULT;
        mark.key = key;
    }
    set_mark(record, item, mark);
    record->judged++;
}
