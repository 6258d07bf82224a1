// Advises on a kernel's fault. The coach knows that the host is right; here it may be the cause.
#include <inttypes.h>

#include "xray.h"

static void name_buffer(Text *text, Trace *trace, const KernelFinding *found)
{
    const HostCall made = locate_call(trace, found->buffer);
    if (made.spot.line != 0)
        say(text, "%s was made here:", found->finding.name);
    quote_call(text, made);
}

// A guard helps if the range was rounded up: the work-items are a little more than the elements,
// and the one at fault is among those that are left over.
static bool is_spare(const KernelFinding *found, uint64_t elements)
{
    const Range *range = &found->launch.range;
    const uint64_t *item = found->finding.sites[0].item;
    uint64_t items = 1, fewest = 1;
    bool is_in_last_group = false;
    for (unsigned d = 0; d < range->dimensions; d++) {
        const uint64_t end = range->offset[d] + range->global[d];
        items *= end;
        fewest *= end - range->local[d] + 1;
        is_in_last_group |= item[d] + range->local[d] >= end;
    }
    const bool takes_own_element =
        range->dimensions > 1 || (int64_t)item[0] == found->finding.index;
    return !range->has_chosen_groups && takes_own_element && is_in_last_group &&
           fewest <= elements && elements < items;
}

// Returns false if it knows no more than the coach does.
static bool advise_on_buffer_overrun(Text *text, const KernelFinding *found)
{
    const SimFinding *finding = &found->finding;
    const size_t *global = found->launch.range.global;
    const uint64_t items = (uint64_t)global[0] * global[1] * global[2];
    const uint64_t elements = finding->size / finding->element_size;
    if (finding->is_three_wide || finding->sites[0].is_copy || finding->index < 0)
        return false;
    const bool takes_own_element = (int64_t)finding->sites[0].item[0] == finding->index;
    if (finding->size == items && finding->element_size > 1)
        say(text, "It has as many bytes as the range has work-items. If its size was given in "
                  "elements, multiply that by the sizeof one element.");
    else if (is_spare(found, elements))
        say(text, "That is one of the spare work-items of a range that was rounded up. Guard the "
                  "access: compare the id with the number of elements first.");
    else if (takes_own_element && elements < items)
        say(text,
            "The range has %" PRIu64
            " work-items, and each takes an element. Check the buffer's size, which counts bytes, "
            "and the global size, which counts work-items.",
            items);
    else
        return false;
    return true;
}

void advise_on_kernel(Text *text, Trace *trace, const KernelFinding *found)
{
    const SimFinding *finding = &found->finding;
    const Range *range = &found->launch.range;
    const bool is_buffer = found->buffer.place != 0;
    const unsigned unasked = find_unasked_dimension(range, found->dimensions_asked);
    const Fault fault = fault_of_finding(finding->kind);
    if (is_buffer && fault != FAULT_RACE)
        name_buffer(text, trace, found);

    if (finding->kind == SIM_OUT_OF_BOUNDS && is_buffer && advise_on_buffer_overrun(text, found))
        return;
    if (finding->kind == SIM_OUT_OF_BOUNDS && found->is_argument && finding->space == SIM_LOCAL)
        say(text, "A __local argument has the size that clSetKernelArg gave it, in bytes: is that "
                  "enough for the whole group?");
    else if (finding->kind == SIM_WRITE_TO_READ_ONLY || finding->kind == SIM_READ_FROM_WRITE_ONLY)
        say(text,
            "A buffer's flags say what kernels may do with it, not what the host may. If this "
            "access is meant, make the buffer with CL_MEM_READ_WRITE.");
    else if (finding->kind == SIM_UNSET && is_buffer)
        say(text, "A new buffer holds no values: was all of it copied in? Sizes count bytes.");
    else if (fault == FAULT_RACE && unasked < range->dimensions)
        say(text,
            "The kernel never asks for an id in dimension %u, so the work-items along it take the "
            "same places. Launch it with fewer dimensions, or use get_global_id(%u).",
            unasked, unasked);
    else
        say_cure(text, finding);
}
