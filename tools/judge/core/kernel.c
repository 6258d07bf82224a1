// Judges a kernel. The cases run in three rounds, and the first round that shows a fault is the
// last: the small ones, the large ones that have budgets, and the other large ones.
#include "core.h"

typedef enum { SMALL_CASES, COUNTED_LARGE_CASES, OTHER_LARGE_CASES } Round;

Fault fault_of_finding(SimFindingKind kind)
{
    switch (kind) {
    case SIM_TOO_MUCH_MEMORY:
        return FAULT_MEMORY;
    case SIM_INDEX_OUT_OF_BOUNDS:
    case SIM_OUT_OF_BOUNDS:
    case SIM_PIXEL_OUT_OF_BOUNDS:
    case SIM_BAD_POINTER:
        return FAULT_OUT_OF_BOUNDS;
    case SIM_DIVISION_BY_ZERO:
        return FAULT_DIVISION;
    case SIM_UNREACHABLE:
        return FAULT_CRASH;
    case SIM_BARRIER_MISSED:
    case SIM_DIFFERENT_BARRIERS:
    case SIM_DIFFERENT_TURNS:
    case SIM_DIFFERENT_ARGUMENTS:
        return FAULT_DIVERGENCE;
    case SIM_RACE:
    case SIM_SAME_VALUE_RACE:
        return FAULT_RACE;
    case SIM_UNSET:
        return FAULT_UNINITIALISED;
    case SIM_ENDLESS_SWAP:
    case SIM_ENDLESS_LOOP:
    case SIM_TOO_MANY_STEPS:
        return FAULT_TIMEOUT;
    default:
        return FAULT_ACCESS;
    }
}

// Returns FAULT_NONE if nobody is at fault.
static Fault fault_of_refusal(SimRefusalKind kind)
{
    switch (kind) {
    case SIM_NO_SUCH_KERNEL:
    case SIM_BAD_ARGUMENT:
        return FAULT_SIGNATURE;
    case SIM_UNDEFINED:
    case SIM_RECURSION:
        return FAULT_BUILD;
    case SIM_BAD_RANGE:
        return FAULT_API;
    default:
        return FAULT_NONE;
    }
}

static bool is_settled(const KernelVerdict *verdict)
{
    return verdict->fault != FAULT_NONE || verdict->refusal.kind != SIM_ACCEPTED;
}

// ---- loading ----

// Cases with the same options share a kernel. Returns false if the answer does not compile.
static bool load_kernel(const KernelTask *task, KernelVerdict *verdict, size_t index)
{
    const Case *item = &task->plan->cases[index];
    const size_t alike = find_case_built_like(task->plan, item);
    if (alike < index) {
        verdict->kernels[index] = verdict->kernels[alike];
        return true;
    }
    char *ir = task->compile(task->context, item->options);
    if (ir == NULL)
        return false;
    verdict->modules[index] = sim_read(ir, &verdict->refusal);
    if (verdict->modules[index] != NULL)
        verdict->kernels[index] = sim_load(verdict->modules[index], task->name, &verdict->refusal);
    free(ir);
    return true;
}

static bool load_kernels(const KernelTask *task, KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count && !is_settled(verdict); i++) {
        if (!load_kernel(task, verdict, i))
            return false;
        if (verdict->kernels[i] != NULL)
            verdict->misfit =
                check_parameters(sim_signature(verdict->kernels[i]), verdict->results[i].item);
        if (verdict->misfit.kind != FITS)
            verdict->fault = FAULT_SIGNATURE;
    }
    return true;
}

// ---- running ----

static Round round_of(const Case *item)
{
    if (!item->is_large)
        return SMALL_CASES;
    return item->budget_count > 0 ? COUNTED_LARGE_CASES : OTHER_LARGE_CASES;
}

static bool has_timed_out(const SimResult *run)
{
    return find_finding(run, SIM_ENDLESS_SWAP) || find_finding(run, SIM_ENDLESS_LOOP) ||
           find_finding(run, SIM_TOO_MANY_STEPS);
}

// Atomics that collide may make work-items try again, as often as the order of the lanes has it. A
// budget is for the work that the kernel itself asks for. So the counts of single work-items then
// come from a second run, in warps of one.
static void measure_case(const KernelTask *task, KernelVerdict *verdict, size_t index)
{
    const Case *item = verdict->results[index].item;
    const SimKernel *kernel = verdict->kernels[index];
    const Work *together = &verdict->runs[index].counts.work;
    const uint64_t collisions =
        wasted(&together->access[GLOBAL_ATOMIC]) + wasted(&together->access[LOCAL_ATOMIC]);
    if (collisions == 0 || sim_signature(kernel)->uses_sub_groups) {
        add_measures(&verdict->score, item, index, together, together);
        return;
    }
    SimLaunch settings = launch_settings(task, item->is_large);
    settings.warp = 1;
    CaseResult result;
    SimResult in_turn = simulate_case(kernel, item, settings, false, &result);
    const Work *alone = has_timed_out(&in_turn) ? together : &in_turn.counts.work;
    add_measures(&verdict->score, item, index, together, alone);
    verdict->refusal = in_turn.refusal;
    free_outputs(&result);
    sim_free_result(&in_turn);
}

// Returns whether it has finished. If not, it stays left out.
static bool run_case(KernelVerdict *verdict, size_t index, SimLaunch settings)
{
    CaseResult *result = &verdict->results[index];
    SimResult *run = &verdict->runs[index];
    *run = simulate_case(verdict->kernels[index], result->item, settings, false, result);
    verdict->refusal = run->refusal;
    result->is_left_out = run->refusal.kind != SIM_ACCEPTED || has_timed_out(run);
    return !result->is_left_out;
}

// A case that runs out of steps ends the round, since the others would take as long.
static void run_round(KernelVerdict *verdict, Round round, SimLaunch settings)
{
    for (size_t i = 0; i < verdict->count; i++) {
        if (round_of(verdict->results[i].item) == round && !run_case(verdict, i, settings))
            return;
    }
}

static bool has_run(const KernelVerdict *verdict, size_t index)
{
    return verdict->runs[index].findings != NULL;
}

// A picture of a wrong result says much, so a fault in an earlier round does not leave it out.
static void run_pictures(const KernelTask *task, KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count && verdict->fault != FAULT_TIMEOUT; i++)
        if (verdict->results[i].item->is_picture && !has_run(verdict, i))
            run_case(verdict, i, launch_settings(task, false));
}

// ---- deciding ----

static void blame_finding(KernelVerdict *verdict, size_t index)
{
    verdict->failing = &verdict->results[index];
    verdict->finding = first_fault(&verdict->runs[index]);
    verdict->fault = fault_of_finding(verdict->finding->kind);
}

// What the simulator finds is the cause, and wrong values only follow from it. But both say more
// than a launch that took too long, which is left to find_timeout().
static void find_fault(KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count && !is_settled(verdict); i++) {
        const SimFinding *finding = first_fault(&verdict->runs[i]);
        if (finding != NULL && fault_of_finding(finding->kind) != FAULT_TIMEOUT)
            blame_finding(verdict, i);
    }
    if (is_settled(verdict))
        return;
    verdict->failing = smallest_wrong_case((Results){verdict->results, verdict->count});
    if (verdict->failing != NULL)
        verdict->fault = FAULT_VALUES;
}

static void find_timeout(KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count && !is_settled(verdict); i++)
        if (has_timed_out(&verdict->runs[i]))
            blame_finding(verdict, i);
}

// An answer that is over its budget is known to be slow. In the last round it gets only as many
// steps as a small case does, and is not blamed again if they run out.
static void judge_cases(const KernelTask *task, KernelVerdict *verdict)
{
    for (Round round = SMALL_CASES; round <= COUNTED_LARGE_CASES && !is_settled(verdict); round++) {
        run_round(verdict, round, launch_settings(task, round != SMALL_CASES));
        find_fault(verdict);
        find_timeout(verdict);
    }
    for (size_t i = 0; i < verdict->count && !is_settled(verdict); i++)
        if (verdict->results[i].item->budget_count > 0)
            measure_case(task, verdict, i);
    if (is_settled(verdict))
        return;
    const bool is_within_budget = give_stars(&verdict->score);
    run_round(verdict, OTHER_LARGE_CASES, launch_settings(task, is_within_budget));
    find_fault(verdict);
    if (is_within_budget)
        find_timeout(verdict);
    else if (!is_settled(verdict))
        verdict->fault = FAULT_BUDGET;
}

// A pointer of another type is no fault in itself, but it is the first cause of any that follows.
static void explain_fault(const KernelTask *task, KernelVerdict *verdict)
{
    const SimKernel *kernel = verdict->kernels[verdict->failing - verdict->results];
    verdict->misfit =
        check_pointees(sim_signature(kernel), verdict->failing->item, task->signature);
    if (verdict->misfit.kind != FITS)
        verdict->fault = FAULT_SIGNATURE;
    else
        verdict->clue = find_clue(task, verdict);
}

KernelVerdict *judge_kernel(const KernelTask *task)
{
    KernelVerdict *verdict = sim_allocate(1, sizeof *verdict);
    verdict->count = task->plan->count;
    for (size_t i = 0; i < verdict->count; i++)
        verdict->results[i] = (CaseResult){&task->plan->cases[i], .is_left_out = true};
    if (!load_kernels(task, verdict)) {
        free_kernel_verdict(verdict);
        return NULL;
    }
    judge_cases(task, verdict);

    if (verdict->failing != NULL) {
        explain_fault(task, verdict);
        run_pictures(task, verdict);
    }
    if (verdict->refusal.kind != SIM_ACCEPTED)
        verdict->fault = fault_of_refusal(verdict->refusal.kind);
    if (verdict->fault == FAULT_BUDGET) {
        verdict->outcome = OUTCOME_OVER_BUDGET;
    } else if (is_settled(verdict)) {
        verdict->score = (Score){0};
        verdict->outcome = verdict->fault != FAULT_NONE ? OUTCOME_FAILED : OUTCOME_MACHINE_FAULT;
        return verdict;
    }
    if (task->wants_estimate && task->plan->real_size.is_real_size)
        estimate_real_size(task, verdict);
    return verdict;
}

void free_kernel_verdict(KernelVerdict *verdict)
{
    if (verdict == NULL)
        return;
    for (size_t i = 0; i < MAX_CASES; i++) {
        free_outputs(&verdict->results[i]);
        sim_free_result(&verdict->runs[i]);
        if (verdict->modules[i] != NULL)
            sim_free_kernel(verdict->kernels[i]);
        sim_free_module(verdict->modules[i]);
    }
    free(verdict);
}
