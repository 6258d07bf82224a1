// Judges what a run in a process of its own has shown: that of a host answer, or a kernel's on a
// device.
#include "evidence.h"

Job empty_job(const Check *check, bool is_simulated)
{
    return (Job){.is_simulated = is_simulated,
                 .program = check->build.program,
                 .kernel_name = check->exercise->name,
                 .kernel_source = check->kernel.text,
                 .cpu_seconds = time_limit(check->judge) * (is_simulated ? 2 : 1)};
}

void run_on_device(Check *check)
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

Results results_of(const Run *run)
{
    return (Results){run->results, run->finished};
}

bool is_faultless(const Run *run)
{
    return run->finished == run->case_count && smallest_wrong_case(results_of(run)) == NULL;
}

static Fault fault_of_unfinished(const Run *run)
{
    static const Fault OF_STOP[] = {[RECORD_STOP_API] = FAULT_API,
                                    [RECORD_STOP_BUILD] = FAULT_BUILD,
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

void judge_results(Check *check, const Run *run)
{
    if (run == NULL || is_settled(check) || is_faultless(run))
        return;
    const CaseResult *wrong = smallest_wrong_case(results_of(run));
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

const CaseNotes *failing_notes(const Check *check)
{
    return &check->failed->notes[check->failing - check->failed->results];
}
