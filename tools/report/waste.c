#include "waste.h"

#include <inttypes.h>
#include <math.h>

#include "request_picture.h"

#define SAY(...) snprintf(sentence, SENTENCE_SIZE, __VA_ARGS__)

// A use counts as wasteful from this multiple of its fewest, and this share of its kernel's costs.
static const double WASTEFUL = 1.5, NOTICEABLE = 0.1;
static const double FEW_LANES = 0.6; // a line with fewer active lanes than this wastes them
static const double UNEVEN = 8;      // the busiest item's steps over the mean
static const double REUSED = 8;      // how often a group or an item uses one cell

double mean_steps(const Work *work, const KernelCounts *kernel)
{
    return kernel->items > 0 ? (double)work->steps / (double)kernel->items : 0;
}

static bool is_worse(const Waste *waste, const Waste *other)
{
    return waste->kind != other->kind ? waste->kind > other->kind : waste->amount > other->amount;
}

Waste waste_of_line(const KernelCounts *kernel, const LineCounts *line, unsigned warp)
{
    double all_costs = 0;
    for (size_t kind = 0; kind < ACCESS_KINDS; kind++)
        all_costs += (double)kernel->work.access[kind].cost;

    Waste worst = {WASTE_NONE, 0, kernel, line, NULL};
    for (size_t i = 0; i < line->use_count; i++) {
        const Tally *tally = &line->uses[i].tally;
        const Tally *of_its_kind = &kernel->work.access[line->uses[i].kind];
        const Waste waste = {WASTE_MEMORY, wasted(tally), kernel, line, &line->uses[i]};
        if ((double)tally->cost >= WASTEFUL * (double)tally->fewest && waste.amount > 0 &&
            (double)wasted(of_its_kind) >= NOTICEABLE * all_costs && is_worse(&waste, &worst))
            worst = waste;
    }
    const double idle = (double)line->work.warp_steps * (1 - active_share(&line->work, warp));
    if (worst.kind == WASTE_NONE && active_share(&line->work, warp) < FEW_LANES &&
        idle >= NOTICEABLE * (double)kernel->work.warp_steps)
        worst = (Waste){WASTE_LANES, (uint64_t)idle, kernel, line, NULL};
    return worst;
}

Waste worst_of_kernel(const KernelCounts *kernel, unsigned warp)
{
    Waste worst = {.kernel = kernel};
    for (size_t i = 0; i < kernel->line_count; i++) {
        const Waste waste = waste_of_line(kernel, &kernel->lines[i], warp);
        if (is_worse(&waste, &worst))
            worst = waste;
    }
    return worst;
}

void state_waste(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE])
{
    const ArrayUse *use = waste->use;
    if (waste->kind == WASTE_NONE)
        sentence[0] = '\0';
    else if (waste->kind == WASTE_LANES)
        SAY("Only %.0f%% of a warp's lanes are active on this line, and %.0f%% in the whole "
            "kernel.",
            100 * active_share(&waste->line->work, warp),
            100 * active_share(&waste->kernel->work, warp));
    else if (use->kind == GLOBAL_ATOMIC || use->kind == LOCAL_ATOMIC)
        SAY("Of its %" PRIu64 " atomics on %s[], %" PRIu64 " collide with another of their warp.",
            use->tally.cost, use->array, wasted(&use->tally));
    else
        SAY("It %s %s[] in %" PRIu64 " %s, where %" PRIu64 " could carry the same bytes.",
            access_words((AccessKind)use->kind)->verb, use->array, use->tally.cost,
            access_words((AccessKind)use->kind)->unit, use->tally.fewest);
}

// ---- advice ----

// The distance in bytes from one active lane to the next, if three quarters of them agree; else 0.
// A long one may be off by an element.
static uint64_t usual_stride(const Request *request)
{
    uint64_t strides[MAX_WARP];
    size_t count = 0;
    for (unsigned lane = 0; lane + 1 < MAX_WARP; lane++) {
        const uint64_t here = request->offsets[lane], next = request->offsets[lane + 1];
        if ((request->active >> lane & 3) == 3)
            strides[count++] = next > here ? next - here : here - next;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t slack = strides[i] > SECTOR_BYTES ? request->whole_size : 0;
        size_t alike = 0;
        for (size_t j = 0; j < count; j++)
            alike += strides[j] + slack >= strides[i] && strides[j] <= strides[i] + slack;
        if (4 * alike >= 3 * count)
            return strides[i];
    }
    return 0;
}

// How often a group touches each of its cells, on average.
static double reuse(const Footprint *footprint)
{
    double touches = 0;
    for (size_t i = 0; i < footprint->count; i++)
        touches += footprint->cells[i].touches;
    return footprint->count > 0 ? touches / (double)footprint->count : 0;
}

static double uses_by_one_item(const ArrayUse *use)
{
    const Tally *tally = &use->tally;
    return (double)tally->requests / fmax((double)tally->requests - (double)tally->repeats, 1);
}

bool is_repeated(const ArrayUse *use)
{
    return uses_by_one_item(use) >= REUSED;
}

bool is_shared(const ArrayUse *use)
{
    return reuse(&use->footprint) >= REUSED * uses_by_one_item(use);
}

void advise_variable(const ArrayUse *use, char sentence[SENTENCE_SIZE])
{
    SAY("A work-item %s the same element of %s[] again and again: try to keep it in a variable.",
        access_words((AccessKind)use->kind)->verb, use->array);
}

static void advise_on_sectors(const ArrayUse *use, char sentence[SENTENCE_SIZE])
{
    const Request *request = &use->worst;
    const uint64_t stride = usual_stride(request);
    if (is_repeated(use))
        advise_variable(use, sentence);
    else if (request->whole_size > request->size && stride == request->whole_size)
        SAY("Each item's %" PRIu64 " bytes move in pieces of %" PRIu64 ": try a float4 pointer, "
            "if the address is a multiple of 16, or one array for each member of a struct.",
            request->whole_size, request->size);
    else if (stride > request->whole_size && stride <= SECTOR_BYTES)
        SAY("Neighbouring items are %" PRIu64 " bytes apart in %s[]: try to store the values that "
            "this line uses side by side, or let neighbouring items take neighbouring elements.",
            stride, use->array);
    else if (stride > request->whole_size)
        SAY("Neighbouring items are %" PRIu64 " bytes apart in %s[]: try to let items that are "
            "neighbours in dimension 0 take neighbouring elements, through local memory if need "
            "be.",
            stride, use->array);
    else if (use->kind == GLOBAL_LOAD && is_shared(use))
        SAY("A group reads each of its cells of %s[] %.0f times: try to load them once, into local "
            "memory.",
            use->array, reuse(&use->footprint));
}

static void advise_on_memory(const ArrayUse *use, char sentence[SENTENCE_SIZE])
{
    const Request *request = &use->worst;
    const uint64_t stride = usual_stride(request);
    const uint64_t width = request->size > BANK_BYTES ? request->size : BANK_BYTES;
    // An odd stride reaches every bank, so conflicts then have some other cause.
    const bool skips_banks = stride > request->whole_size && stride % (2 * width) == 0;
    if (use->kind == GLOBAL_LOAD || use->kind == GLOBAL_STORE)
        advise_on_sectors(use, sentence);
    else if ((use->kind == LOCAL_LOAD || use->kind == LOCAL_STORE) && skips_banks)
        SAY("Neighbouring items are %" PRIu64
            " bytes apart in %s[], so they share banks: try to let "
            "them take neighbouring elements or, if that is a row's length, add one element to "
            "each row.",
            stride, use->array);
    else if (use->kind == GLOBAL_ATOMIC)
        SAY("Try to combine each group's values in local memory first, and to update %s[] once a "
            "group.",
            use->array);
    else if (use->kind == LOCAL_ATOMIC && request->fewest == 1)
        SAY("All lanes update one cell: try to let each item combine several values in a variable "
            "first.");
}

// Whether the active lanes come in more than two runs.
static bool are_scattered(uint64_t lanes)
{
    return __builtin_popcountll(lanes & ~(lanes << 1)) > 2;
}

static void advise_on_lanes(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE])
{
    const KernelCounts *kernel = waste->kernel;
    const double group_size = (double)kernel->items / (double)(kernel->groups + !kernel->groups);
    const double mean = mean_steps(&kernel->work, kernel);
    if (kernel->groups_done == kernel->groups && group_size < FEW_LANES * warp)
        SAY("A group of %.0f leaves most of a warp of %u empty: on a GPU, try groups of a multiple "
            "of %u items.",
            group_size, warp, warp);
    else if (kernel->launches == 1 && (double)kernel->work.busiest_steps > UNEVEN * mean)
        SAY("The busiest item takes %" PRIu64 " steps, and the mean is %.0f: try to share its work "
            "among the items.",
            kernel->work.busiest_steps, mean);
    else if (waste->line->use_count > 0 && are_scattered(waste->line->uses[0].worst.active))
        SAY("Busy and idle items alternate: try to give the work to neighbouring items, so that "
            "whole warps can rest.");
}

void advise(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE])
{
    sentence[0] = '\0';
    if (waste->kind == WASTE_MEMORY)
        advise_on_memory(waste->use, sentence);
    else if (waste->kind == WASTE_LANES)
        advise_on_lanes(waste, warp, sentence);
}
