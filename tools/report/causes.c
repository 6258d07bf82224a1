// Tells which findings repeat another or only follow from it, so that a report leaves them out.
#include "feedback.h"

bool follows_from_another(const SimFinding *finding, const SimFinding *cause)
{
    const Fault earlier = fault_of_finding(cause->kind);
    if (finding->kind == SIM_UNSET)
        return earlier == FAULT_RACE || earlier == FAULT_DIVERGENCE ||
               earlier == FAULT_OUT_OF_BOUNDS;
    if (finding->kind == SIM_OUT_OF_BOUNDS)
        return cause->kind == SIM_INDEX_OUT_OF_BOUNDS && strcmp(finding->name, cause->name) == 0;
    return fault_of_finding(finding->kind) == FAULT_RACE && finding->space == SIM_LOCAL &&
           earlier == FAULT_DIVERGENCE;
}

static bool is_same_line(const SimSite *one, const SimSite *other)
{
    return one->line == other->line && (one->line == 0 || strcmp(one->file, other->file) == 0);
}

bool is_same_fault(const SimFinding *one, const SimFinding *other)
{
    const Fault fault = fault_of_finding(one->kind);
    if (fault != fault_of_finding(other->kind))
        return false;
    // These go on to show at every later barrier, or wherever the value goes.
    if (fault == FAULT_DIVERGENCE || fault == FAULT_UNINITIALISED ||
        (one->kind == SIM_SAME_VALUE_RACE && other->kind == SIM_SAME_VALUE_RACE))
        return true;
    if (fault != FAULT_RACE)
        return is_same_line(&one->sites[0], &other->sites[0]);
    bool share_a_line = false; // as those do that come from one missing barrier
    for (size_t i = 0; i < 4; i++)
        share_a_line |= is_same_line(&one->sites[i / 2], &other->sites[i % 2]);
    return share_a_line && one->space == other->space;
}
