// The course of one check: build, run on the device, run under Oclgrind, count, give the verdict.
#include "evidence.h"

enum { SECOND_OPINION_SECONDS = 3 };

// The reason must be in check->problem.
static void blame_machine(Check *check)
{
    check->verdict.outcome = OUTCOME_MACHINE_FAULT;
    check->verdict.fault = FAULT_NONE;
}

static bool is_settled(const Check *check)
{
    return check->verdict.fault != FAULT_NONE || check->verdict.outcome == OUTCOME_MACHINE_FAULT;
}

Job empty_job(const Check *check, bool is_simulated)
{
    const int given = check->judge->options.cpu_seconds;
    return (Job){.is_simulated = is_simulated,
                 .program = check->build.program,
                 .kernel_name = check->exercise->name,
                 .kernel_source = check->kernel.text,
                 .cpu_seconds = (given > 0 ? given : DEFAULT_CPU_SECONDS) * (is_simulated ? 2 : 1)};
}

static void run_on_device(Check *check)
{
    Job job = empty_job(check, false);
    for (size_t i = 0; i < check->plan->count; i++)
        job.cases[job.case_count++] = &check->plan->cases[i];
    check->on_device = run_job(check->judge, &job);
    if (check->exercise->kind == KIND_HOST && check->on_device->left_out_count > 0 &&
        !is_truly_left_out(check, check->on_device)) {
        job.leaves_nothing_out = true;
        free_run(check->on_device);
        check->on_device = run_job(check->judge, &job);
    }
    if (check->on_device->left_out_count > 0)
        check->verdict.left_out |= LEFT_OUT_LARGE_GROUPS;
    if (check->on_device->left_out_count == job.case_count) {
        free_run(check->on_device);
        check->on_device = NULL;
    }
}

static bool broke_oclgrind(const Run *run)
{
    return run->process.ending == ENDED_SIGNAL || uninitialised_check_gave_out(run->log.data);
}

static void run_simulated(Check *check)
{
    Job job = empty_job(check, true);
    for (size_t i = 0; i < check->plan->count; i++)
        if (!check->plan->cases[i].is_large)
            job.cases[job.case_count++] = &check->plan->cases[i];
    const Run *first = check->on_device;
    if (first != NULL && first->stop.record.kind == RECORD_STOP_BUILD)
        return;
    // A device hangs on some mistakes that Oclgrind can name; it finds those at once or not at all.
    if (first != NULL && first->process.ending == ENDED_TIMEOUT &&
        job.cpu_seconds > SECOND_OPINION_SECONDS)
        job.cpu_seconds = SECOND_OPINION_SECONDS;
    check->simulated = run_job(check->judge, &job);
    if (!broke_oclgrind(check->simulated))
        return;
    job.simulation = SIMULATE_WITHOUT_UNINITIALISED;
    free_run(check->simulated);
    check->simulated = run_job(check->judge, &job);
    if (!broke_oclgrind(check->simulated))
        check->verdict.left_out |= LEFT_OUT_UNINITIALISED;
}

bool is_faultless(const Run *run)
{
    return run->finished == run->case_count && smallest_wrong_case(run) == NULL;
}

// Takes the first case in which Oclgrind found something.
static void judge_log(Check *check, const Run *run)
{
    if (run == NULL || run->log.data == NULL)
        return;
    for (size_t c = 0, from = 0; c < run->case_count && c <= run->finished && !is_settled(check);
         c++) {
        const size_t end = run->results[c].log_end;
        const bool is_last = c == run->finished || c + 1 == run->case_count;
        const size_t to = is_last || end > run->log.size ? run->log.size : end > from ? end : from;
        check->verdict.finding = find_cause(run->log.data + from, run->log.data + to);
        check->verdict.fault = check->verdict.finding.fault;
        from = to;
        if (is_settled(check)) {
            check->failed = run;
            check->failing = &run->results[c];
        }
    }
}

static Fault fault_of_unfinished(const Run *run)
{
    static const Fault OF_STOP[] = {[RECORD_STOP_API] = FAULT_API,
                                    [RECORD_STOP_BUILD] = FAULT_BUILD,
                                    [RECORD_STOP_KERNEL_NAME] = FAULT_SIGNATURE,
                                    [RECORD_STOP_SIGNATURE] = FAULT_SIGNATURE,
                                    [RECORD_STOP_OVERRUN] = FAULT_OUT_OF_BOUNDS,
                                    [RECORD_STOP_ACCESS] = FAULT_ACCESS,
                                    [RECORD_STOP_DRIVER] = FAULT_EXIT,
                                    [RECORD_STOP_LEAK] = FAULT_LEAK,
                                    [RECORD_STOP_ORDER] = FAULT_ORDER,
                                    [RECORD_STOP_RULE] = FAULT_RULE};
    static const Fault OF_ENDING[] = {
        [ENDED_EXIT] = FAULT_EXIT,       [ENDED_SIGNAL] = FAULT_CRASH,
        [ENDED_TIMEOUT] = FAULT_TIMEOUT, [ENDED_FLOOD] = FAULT_OUTPUT,
        [ENDED_MEMORY] = FAULT_MEMORY,   [ENDED_NOT_STARTED] = FAULT_EXIT};
    return run->stop.text != NULL ? OF_STOP[run->stop.record.kind] : OF_ENDING[run->process.ending];
}

static void judge_results(Check *check, const Run *run)
{
    if (run == NULL || is_settled(check) || is_faultless(run))
        return;
    const CaseResult *wrong = smallest_wrong_case(run);
    check->failed = run;
    check->failing = wrong != NULL ? wrong : &run->results[run->finished];
    check->verdict.fault = wrong != NULL ? FAULT_VALUES : fault_of_unfinished(run);
    check->verdict.leaks_wrong_values =
        check->verdict.fault == FAULT_LEAK && compare_case(check->failing).argument != NULL;
    if (wrong != NULL || run->process.ending == ENDED_NOT_STARTED) // for has_lost_step()
        return;
    // A step that broke off may have done so for want of a driver or a sandbox.
    const bool is_explained = run->stop.record.kind > RECORD_STOP_BUILD;
    if ((!is_explained && !kernel_works(check->judge, run->is_simulated, check->problem)) ||
        (check->exercise->kind == KIND_HOST && is_drivers_fault(check, run)))
        blame_machine(check);
}

static void judge_last_rules(Check *check, const Run *run)
{
    for (size_t c = 0; run != NULL && c < run->finished && !is_settled(check); c++)
        if (run->results[c].rule_if_right.text != NULL) {
            check->verdict.fault = FAULT_RULE;
            check->failed = run;
            check->failing = &run->results[c];
        }
}

// A kernel that gave the right values on the device is not to blame if Oclgrind breaks down on it.
static void judge_simulated(Check *check, const Run *run)
{
    if (run == NULL || is_settled(check))
        return;
    const bool has_crashed =
        run->process.ending == ENDED_SIGNAL && check->exercise->kind == KIND_KERNEL;
    char name[NAME_SIZE]; // it refuses to make a kernel that it has, for a call that it lacks
    const bool has_refused = run->stop.record.kind == RECORD_STOP_KERNEL_NAME &&
                             find_closest(check->exercise->name, run->stop.text, name) &&
                             strcmp(name, check->exercise->name) == 0;
    const bool gave_out = oclgrind_gave_out(run->log.data) &&
                          (check->exercise->kind == KIND_KERNEL || is_drivers_fault(check, run));
    if (!has_crashed && !has_refused && !gave_out) {
        judge_results(check, run);
    } else if (!kernel_works(check->judge, true, check->problem)) {
        blame_machine(check);
    } else if (check->on_device != NULL) {
        check->verdict.left_out |= LEFT_OUT_SIMULATOR | LEFT_OUT_THIS_ANSWER;
    } else {
        report(check->problem,
               "Oclgrind broke down on this answer, and there is no device to run it.");
        check->verdict.left_out |= LEFT_OUT_THIS_ANSWER;
        blame_machine(check);
    }
}

static void judge_budgets(Check *check)
{
    Verdict *verdict = &check->verdict;
    const bool is_host = check->exercise->kind == KIND_HOST;
    Job job = empty_job(check, true);
    job.simulation = SIMULATE_COUNTING;
    for (size_t i = 0; i < check->plan->count; i++) // a host answer's launches cannot be told apart
        if (check->plan->cases[i].budget_count > 0 && (!is_host || job.case_count == 0))
            job.cases[job.case_count++] = &check->plan->cases[i];
    if (job.case_count == 0 || is_settled(check))
        return;
    if (!(check->judge->left_out & LEFT_OUT_BUDGET) && !(verdict->left_out & LEFT_OUT_SIMULATOR)) {
        check->counted = run_job(check->judge, &job);
        judge_log(check, check->counted);
        judge_simulated(check, check->counted);
    }
    if (check->counted == NULL || (verdict->left_out & LEFT_OUT_SIMULATOR)) {
        verdict->left_out |= LEFT_OUT_BUDGET;
    } else if (!is_settled(check) && !weigh_counts(check->counted, is_host, verdict)) {
        report(check->problem,
               "Oclgrind's counts were lost. Is the temporary folder (TMPDIR) full?");
        blame_machine(check);
    }
}

// A parameter of another type is no fault in itself, but it is the first cause of any that follows.
static void explain_kernel(Check *check)
{
    const Fault fault = check->verdict.fault;
    check->has_misfit =
        fault != FAULT_BUILD && fault != FAULT_SIGNATURE && find_misfit(check, &check->misfit);
    if (check->has_misfit)
        check->verdict.fault = FAULT_SIGNATURE;
    else
        check->clue = find_clue(check);
}

static void run_and_judge(Check *check)
{
    const Judge *judge = check->judge;
    check->verdict.left_out = judge->left_out & ~(unsigned)LEFT_OUT_BUDGET;
    if (!(judge->left_out & LEFT_OUT_DEVICE))
        run_on_device(check);
    if (!(judge->left_out & LEFT_OUT_SIMULATOR))
        run_simulated(check);
    const Run *main_run = check->on_device != NULL ? check->on_device : check->simulated;
    if (main_run == NULL) {
        report(check->problem, "The device cannot hold this exercise's work-groups, and Oclgrind "
                               "is not there to stand in.");
        blame_machine(check);
        return;
    }
    // What Oclgrind finds is the cause; wrong values and crashes are only what follows from it.
    judge_log(check, check->simulated);
    judge_results(check, check->on_device);
    judge_simulated(check, check->simulated);
    judge_last_rules(check, check->on_device);
    judge_last_rules(check, check->simulated);
    judge_budgets(check);
    if (check->failed != NULL && check->verdict.fault != FAULT_NONE &&
        check->exercise->kind == KIND_KERNEL)
        explain_kernel(check);
    const char *folder = judge->options.picture_folder;
    for (size_t i = 0; i < main_run->finished && folder != NULL && !check->has_pictures; i++) {
        check->has_pictures =
            main_run->results[i].item->is_picture && !main_run->results[i].is_left_out;
        if (check->has_pictures)
            check->picture_error =
                save_pictures(&main_run->results[i], folder, check->exercise->name);
    }
}

// Returns false for a fault of the machine, or of the exercise.
static bool judge_code(Check *check, char **given_kernel)
{
    const char *unfit = judge_prepare(check->judge);
    if (unfit != NULL)
        return report(check->problem, "%s", unfit);
    check->plan = make_plan(check->exercise, check->judge->options.seed, check->problem);
    if (check->plan == NULL)
        return false;
    if (check->exercise->kind == KIND_HOST) {
        char path[PATH_SIZE];
        exercise_file(check->exercise, "kernel", ".cl", path);
        *given_kernel = exists(path) ? load_source(path, path, check->problem) : allocate(1, 1);
        check->kernel = (Source){"the exercise's kernel.cl", *given_kernel};
        if (*given_kernel == NULL ||
            !build_host_answer(check->judge, check->exercise, check->answer.text, &check->build,
                               check->problem) ||
            (check->build.program.data == NULL && driver_cannot_link(check)))
            return false;
        check->verdict.fault = check->build.program.data == NULL ? FAULT_BUILD : FAULT_NONE;
    }
    if (!is_settled(check))
        run_and_judge(check);
    return !has_lost_step(check);
}

Verdict judge_answer(Judge *judge, const Exercise *exercise, const char *path, const char *shown)
{
    Check check = {.judge = judge, .exercise = exercise};
    Verdict *verdict = &check.verdict;
    char *answer = load_source(path, shown, check.problem), *given_kernel = NULL;
    check.answer = check.kernel = (Source){shown, answer};
    if (answer == NULL)
        verdict->fault = FAULT_FILE;
    else if (exercise->kind == KIND_QUIZ ? !mark_quiz(exercise, answer, &check.quiz, check.problem)
                                         : !judge_code(&check, &given_kernel))
        blame_machine(&check);
    else if (check.quiz.wrong + check.quiz.open > 0)
        verdict->fault = FAULT_VALUES;
    verdict->right_answers = (int)check.quiz.right;
    verdict->questions = (int)(check.quiz.right + check.quiz.wrong + check.quiz.open);
    if (interruption() != 0) {
        report(check.problem, "The check was interrupted.");
        blame_machine(&check);
    }
    if (verdict->fault != FAULT_NONE)
        verdict->outcome = verdict->fault == FAULT_BUDGET ? OUTCOME_OVER_BUDGET : OUTCOME_FAILED;
    write_feedback(&check, &verdict->feedback);

    free_run(check.on_device);
    free_run(check.simulated);
    free_run(check.counted);
    free_plan(check.plan);
    free_host_build(&check.build);
    free(check.quiz.key);
    free(given_kernel);
    free(answer);
    return check.verdict;
}
