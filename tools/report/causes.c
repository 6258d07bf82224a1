// Tells which findings only follow from another, so that a report can leave them out.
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
