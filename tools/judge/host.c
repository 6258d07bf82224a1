// The course of a host answer's check: build, run on the device, run under Oclgrind, count.
#include "evidence.h"

enum { SECOND_OPINION_SECONDS = 3 };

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

// Takes the first case in which Oclgrind found something.
static void judge_log(Check *check, const Run *run)
{
    if (run == NULL || run->log.data == NULL)
        return;
    for (size_t c = 0, from = 0; c < run->case_count && c <= run->finished && !is_settled(check);
         c++) {
        const size_t end = run->notes[c].log_end;
        const bool is_last = c == run->finished || c + 1 == run->case_count;
        const size_t to = is_last || end > run->log.size ? run->log.size : end > from ? end : from;
        check->finding = find_cause(run->log.data + from, run->log.data + to);
        check->verdict.fault = check->finding.fault;
        from = to;
        if (is_settled(check)) {
            check->failed = run;
            check->failing = &run->results[c];
        }
    }
}

static void judge_last_rules(Check *check, const Run *run)
{
    for (size_t c = 0; run != NULL && c < run->finished && !is_settled(check); c++)
        if (run->notes[c].rule_if_right.text != NULL) {
            check->verdict.fault = FAULT_RULE;
            check->failed = run;
            check->failing = &run->results[c];
        }
}

// An answer that gave the right values on the device is not to blame if Oclgrind breaks down.
static void judge_simulated(Check *check, const Run *run)
{
    if (run == NULL || is_settled(check))
        return;
    if (!oclgrind_gave_out(run->log.data) || !is_drivers_fault(check, run)) {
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

// A host answer's launches cannot be told apart, so only the first case with a budget is counted.
static void judge_budgets(Check *check)
{
    Verdict *verdict = &check->verdict;
    Job job = empty_job(check, true);
    job.simulation = SIMULATE_COUNTING;
    for (size_t i = 0; i < check->plan->count && job.case_count == 0; i++)
        if (check->plan->cases[i].budget_count > 0)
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
    } else if (!is_settled(check) && !check->counted->counts.is_complete) {
        report(check->problem,
               "Oclgrind's counts were lost. Is the temporary folder (TMPDIR) full?");
        blame_machine(check);
    } else if (!is_settled(check)) {
        const Work work = total_work(&check->counted->counts);
        add_measures(&verdict->score, job.cases[0], 0, &work, &work);
        verdict->fault = give_stars(&verdict->score) ? FAULT_NONE : FAULT_BUDGET;
    }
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
    keep_pictures(check, results_of(main_run));
}

bool judge_host_answer(Check *check)
{
    char path[PATH_SIZE];
    exercise_file(check->exercise, "kernel", ".cl", path);
    check->given_kernel = exists(path) ? load_source(path, path, check->problem) : allocate(1, 1);
    check->kernel = (Source){"the exercise's kernel.cl", check->given_kernel};
    if (check->given_kernel == NULL ||
        !build_host_answer(check->judge, check->exercise, check->answer.text, &check->build,
                           check->problem) ||
        (check->build.program.data == NULL && driver_cannot_link(check)))
        return false;
    if (check->build.program.data == NULL)
        check->verdict.fault = FAULT_BUILD;
    else
        run_and_judge(check);
    return true;
}
