// Looks for the cause behind a kernel's fault, in what its runs have shown.
#include "core.h"

// In every case that has run: in one alone, the right result may happen to be 0.
static bool is_cured_by_zeros(const KernelTask *task, const KernelVerdict *verdict)
{
    bool is_cured = true;
    for (size_t i = 0; i < verdict->count && is_cured; i++) {
        const Case *item = verdict->results[i].item;
        if (verdict->results[i].is_left_out)
            continue;
        CaseResult result;
        SimResult run = simulate_case(verdict->kernels[i], item,
                                      launch_settings(task, item->is_large), true, &result);
        is_cured = first_fault(&run) == NULL && compare_case(&result).wrong == 0;
        free_outputs(&result);
        sim_free_result(&run);
    }
    return is_cured;
}

static bool wraps_whenever_wrong(const KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count; i++)
        if (compare_case(&verdict->results[i]).wrong > 0 &&
            find_finding(&verdict->runs[i], SIM_WRAPPED_UNSIGNED) == NULL)
            return false;
    return true;
}

static bool waits_but_shares_nothing(const Work *work)
{
    return work->barriers > 0 && work->access[LOCAL_STORE].requests == 0 &&
           work->access[LOCAL_LOAD].requests == 0 && work->access[LOCAL_ATOMIC].requests == 0;
}

// Work-items that update one place read it too. Those that only store there have a wrong index, or
// should not store at all.
static bool only_stores_collide(const SimResult *run)
{
    for (const SimFinding *race = run->findings; race < run->findings + run->finding_count; race++)
        if ((race->kind == SIM_RACE || race->kind == SIM_SAME_VALUE_RACE) &&
            (race->space != SIM_GLOBAL || race->sites[0].access != SIM_WRITE ||
             race->sites[1].access != SIM_WRITE))
            return false;
    return true;
}

Clue find_clue(const KernelTask *task, const KernelVerdict *verdict)
{
    const SimResult *run = failing_run(verdict);
    const bool lacks_dimension_0 = run->dimensions_asked != 0 && !(run->dimensions_asked & 1);
    switch (verdict->fault) {
    case FAULT_VALUES:
        if (is_cured_by_zeros(task, verdict))
            return CLUE_OUTPUT_NOT_ZERO;
        return wraps_whenever_wrong(verdict) ? CLUE_WRAPPED_UNSIGNED : CLUE_NONE;
    case FAULT_RACE:
        if (verdict->failing->item->dimensions == 1 && lacks_dimension_0)
            return CLUE_NO_SUCH_DIMENSION;
        return only_stores_collide(run) && compare_case(verdict->failing).wrong > 0
                   ? CLUE_SHARED_OUTPUT
                   : CLUE_NONE;
    case FAULT_UNINITIALISED:
        return waits_but_shares_nothing(&run->counts.work) ? CLUE_NOT_LOCAL : CLUE_NONE;
    default:
        return CLUE_NONE;
    }
}
