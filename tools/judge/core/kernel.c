// Judges a kernel. The cases run in three rounds, and the first round that shows a fault is the
// last: the small ones, the large ones that have budgets, and the other large ones.
#include "core.h"

typedef enum { SMALL_CASES, COUNTED_LARGE_CASES, OTHER_LARGE_CASES, ROUNDS } Round;

static Fault fault_of_finding(SimFindingKind kind)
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

// Returns the first case that was compiled as this one was. Only that one holds the kernel.
static size_t first_alike(const KernelTask *task, size_t index)
{
    size_t first = 0;
    while (task->ir[first] != task->ir[index])
        first++;
    return first;
}

const SimKernel *kernel_for(const KernelTask *task, const KernelVerdict *verdict, const Case *item)
{
    return verdict->kernels[first_alike(task, (size_t)(item - task->plan->cases))];
}

static void load_kernels(const KernelTask *task, KernelVerdict *verdict)
{
    for (size_t i = 0; i < task->plan->count && !is_settled(verdict); i++) {
        if (first_alike(task, i) == i) {
            verdict->modules[i] = sim_read(task->ir[i], &verdict->refusal);
            if (verdict->modules[i] != NULL)
                verdict->kernels[i] = sim_load(verdict->modules[i], task->name, &verdict->refusal);
        }
        const Case *item = &task->plan->cases[i];
        if (!is_settled(verdict))
            verdict->misfit =
                check_parameters(sim_signature(kernel_for(task, verdict, item)), item);
        if (verdict->misfit.kind != FITS)
            verdict->fault = FAULT_SIGNATURE;
    }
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
    const SimKernel *kernel = kernel_for(task, verdict, item);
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
    add_measures(&verdict->score, item, index, together, &in_turn.counts.work);
    verdict->refusal = in_turn.refusal;
    free_outputs(&result);
    sim_free_result(&in_turn);
}

// A case that runs out of steps ends the round, since the others would take as long. An answer that
// is over its budget gets only a small case's steps, and is not blamed again if they run out.
static void run_round(const KernelTask *task, KernelVerdict *verdict, Round round)
{
    const bool is_lenient = round == OTHER_LARGE_CASES && !give_stars(&verdict->score);
    const SimLaunch settings = launch_settings(task, round != SMALL_CASES && !is_lenient);
    for (const Case *item = task->plan->cases; item < task->plan->cases + task->plan->count;
         item++) {
        if (round_of(item) != round)
            continue;
        CaseResult *result = &verdict->results[verdict->count];
        SimResult *run = &verdict->runs[verdict->count];
        *run = simulate_case(kernel_for(task, verdict, item), item, settings, false, result);
        verdict->count++;
        verdict->refusal = run->refusal;
        result->is_left_out = run->refusal.kind != SIM_ACCEPTED || has_timed_out(run);
        verdict->is_too_slow_for_large = is_lenient && result->is_left_out;
        if (result->is_left_out)
            return;
    }
}

// ---- deciding ----

static void blame_finding(KernelVerdict *verdict, size_t index)
{
    verdict->failing = &verdict->results[index];
    verdict->finding = first_fault(&verdict->runs[index]);
    verdict->fault = fault_of_finding(verdict->finding->kind);
}

// What the simulator finds is the cause, and wrong values only follow from it. But a wrong value
// says more than a launch that took too long.
static void find_fault(KernelVerdict *verdict, size_t first)
{
    for (size_t i = first; i < verdict->count; i++) {
        const SimFinding *finding = first_fault(&verdict->runs[i]);
        if (finding != NULL && fault_of_finding(finding->kind) != FAULT_TIMEOUT) {
            blame_finding(verdict, i);
            return;
        }
    }
    verdict->failing =
        smallest_wrong_case((Results){verdict->results + first, verdict->count - first});
    if (verdict->failing != NULL)
        verdict->fault = FAULT_VALUES;
    else if (has_timed_out(&verdict->runs[verdict->count - 1]) && !verdict->is_too_slow_for_large)
        blame_finding(verdict, verdict->count - 1);
}

static void judge_round(const KernelTask *task, KernelVerdict *verdict, Round round)
{
    const size_t first = verdict->count;
    run_round(task, verdict, round);
    if (verdict->count > first && !is_settled(verdict))
        find_fault(verdict, first);
    for (size_t i = first; i < verdict->count && !is_settled(verdict); i++)
        if (verdict->results[i].item->budget_count > 0)
            measure_case(task, verdict, i);
}

// A pointer of another type is no fault in itself, but it is the first cause of any that follows.
static void explain_fault(const KernelTask *task, KernelVerdict *verdict)
{
    const SimKernel *kernel = kernel_for(task, verdict, verdict->failing->item);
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
    load_kernels(task, verdict);
    for (Round round = 0; round < ROUNDS && !is_settled(verdict); round++)
        judge_round(task, verdict, round);

    if (verdict->failing != NULL)
        explain_fault(task, verdict);
    if (verdict->refusal.kind != SIM_ACCEPTED)
        verdict->fault = fault_of_refusal(verdict->refusal.kind);
    if (is_settled(verdict)) {
        verdict->score = (Score){0};
        verdict->outcome = verdict->fault != FAULT_NONE ? OUTCOME_FAILED : OUTCOME_MACHINE_FAULT;
    } else if (!give_stars(&verdict->score)) {
        verdict->fault = FAULT_BUDGET;
        verdict->outcome = OUTCOME_OVER_BUDGET;
    }
    return verdict;
}

void free_kernel_verdict(KernelVerdict *verdict)
{
    if (verdict == NULL)
        return;
    for (size_t i = 0; i < MAX_CASES; i++) {
        free_outputs(&verdict->results[i]);
        sim_free_result(&verdict->runs[i]);
        sim_free_kernel(verdict->kernels[i]);
        sim_free_module(verdict->modules[i]);
    }
    free(verdict);
}
