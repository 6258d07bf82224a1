// The course of one check, whatever the kind of exercise.
#include "evidence.h"

void blame_machine(Check *check)
{
    check->verdict.outcome = OUTCOME_MACHINE_FAULT;
    check->verdict.fault = FAULT_NONE;
}

bool is_settled(const Check *check)
{
    return check->verdict.fault != FAULT_NONE || check->verdict.outcome == OUTCOME_MACHINE_FAULT;
}

void keep_pictures(Check *check, Results results)
{
    const char *folder = check->judge->options.picture_folder;
    const CaseResult *picture_case = find_picture_case(results);
    if (folder == NULL || picture_case == NULL || check->has_pictures)
        return;
    check->has_pictures = true;
    check->picture_error = save_pictures(picture_case, folder, check->exercise->name);
}

// Returns false for a fault of the machine, or of the exercise.
static bool judge_code(Check *check)
{
    const ExerciseKind kind = check->exercise->kind;
    const char *unfit = judge_prepare(check->judge, kind);
    if (unfit != NULL)
        return report(check->problem, "%s", unfit);
    check->plan = make_plan(check->exercise, check->judge->options.seed, check->problem);
    return check->plan != NULL &&
           (kind == KIND_KERNEL ? judge_kernel_answer(check) : judge_host_answer(check)) &&
           !has_lost_step(check);
}

// Returns false if the key cannot be read.
static bool judge_quiz(Check *check)
{
    char path[PATH_SIZE];
    exercise_file(check->exercise, "key", ".txt", path);
    check->key = load_text(path, path, check->problem);
    if (check->key == NULL)
        return false;
    if (!mark_quiz(check->key, check->answer.text, &check->quiz))
        return report(check->problem, "%s: each line must be QUESTION SUM NUDGE", path);
    check->verdict.fault = check->quiz.fault;
    return true;
}

Verdict judge_answer(Judge *judge, const Exercise *exercise, const char *path, const char *shown)
{
    Check check = {.judge = judge, .exercise = exercise};
    Verdict *verdict = &check.verdict;
    char *answer = load_source(path, shown, check.problem);
    check.answer = (Source){shown, answer};
    if (answer == NULL)
        verdict->fault = FAULT_FILE;
    else if (exercise->kind == KIND_QUIZ ? !judge_quiz(&check) : !judge_code(&check))
        blame_machine(&check);
    verdict->right_answers = (int)check.quiz.right;
    verdict->questions = (int)(check.quiz.right + check.quiz.wrong + check.quiz.open);
    if (interruption() != 0) {
        report(check.problem, "The check was interrupted.");
        blame_machine(&check);
    }
    if (verdict->fault != FAULT_NONE)
        verdict->outcome = verdict->fault == FAULT_BUDGET ? OUTCOME_OVER_BUDGET : OUTCOME_FAILED;
    write_feedback(&check, &verdict->feedback);

    free_run(check.run);
    free(check.clang.output.data);
    free_kernel_verdict(check.of_kernel);
    free_plan(check.plan);
    free_host_build(&check.build);
    free(check.key);
    free(check.given_kernel);
    free(answer);
    return check.verdict;
}
