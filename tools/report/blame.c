// Finds the line, and the array on it, that is most to blame for a count.
#include "feedback.h"

// The share of a group's accesses that go to a cell that it has had already.
static double repeated_share(const Footprint *footprint)
{
    double touches = 0;
    for (size_t i = 0; i < footprint->count; i++)
        touches += footprint->cells[i].touches;
    return touches > 0 ? 1 - (double)footprint->count / touches : 0;
}

// How much of the blame this use, or a line without one, bears. Waste comes before mere bulk.
static double blame_of(CountKind count, const LineCounts *line, const ArrayUse *use)
{
    const Work *work = &line->work;
    if (count == COUNT_STEPS) // a line that touches memory says more than the loop's own
        return (double)work->busiest_steps * (use != NULL ? 4 : 1);
    if (count == COUNT_WARP_STEPS)
        return (double)work->warp_steps * (1.01 - active_share(work, DEFAULT_WARP));
    const uint64_t share = use != NULL ? share_of(count, (AccessKind)use->kind, &use->tally) : 0;
    if (count == COUNT_BYTES && share > 0) // __constant memory is there to be read again and again
        return use->kind == CONSTANT_LOAD
                   ? 0.01
                   : (double)share * (0.01 + repeated_share(&use->footprint));
    const bool counts_waste = share > 0 && (count == COUNT_SECTORS || count == COUNT_PASSES);
    if (!counts_waste)
        return (double)share;
    // Lanes that are scattered, as in x[columns[j]], mostly follow the data, which nobody can
    // change. Lanes that are evenly but too far apart follow from how the kernel shares out its
    // work.
    const double weight = evenness(&use->worst) >= 0.5 ? 4 : 1;
    return (double)share + weight * (double)wasted(&use->tally);
}

Waste find_waste(const KernelCounts *kernel, CountKind count)
{
    Waste worst = {.kind = count <= COUNT_WARP_STEPS ? WASTE_LANES : WASTE_MEMORY,
                   .kernel = kernel};
    double most = 0;
    for (const LineCounts *line = kernel->lines; line < kernel->lines + kernel->line_count; line++)
        for (size_t i = 0; i == 0 || i < line->use_count; i++) {
            const ArrayUse *use = line->use_count > 0 ? &line->uses[i] : NULL;
            if (blame_of(count, line, use) > most) {
                most = blame_of(count, line, use);
                worst.line = line;
                worst.use = use;
            }
        }
    return worst;
}
