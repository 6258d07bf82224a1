// Counts what a warp's accesses ask of memory, and keeps examples for the pictures.
#include <stdio.h>

#include "machine.h"

enum { WIDEST_PIECE = 16 };

static AccessKind kind_of_request(SimAccess access, SimSpace space)
{
    const bool is_local = space == SIM_LOCAL;
    if (access == SIM_READ)
        return is_local ? LOCAL_LOAD : space == SIM_CONSTANT ? CONSTANT_LOAD : GLOBAL_LOAD;
    if (access == SIM_WRITE)
        return is_local ? LOCAL_STORE : GLOBAL_STORE;
    return is_local ? LOCAL_ATOMIC : GLOBAL_ATOMIC;
}

static ArrayUse *find_use(Machine *machine, LineState *line, const Region *region, AccessKind kind)
{
    for (size_t i = 0; i < line->use_count; i++)
        if (line->uses[i].region == region && line->uses[i].counts->kind == kind)
            return line->uses[i].counts;
    const RegionUse use = {region, arena_allocate(&machine->arena, 1, sizeof(ArrayUse))};
    APPEND(&machine->arena, line->uses, line->use_count, use);
    use.counts->kind = kind;
    snprintf(use.counts->array, sizeof use.counts->array, "%s", region->variable.name);
    return use.counts;
}

static void touch_cell(Footprint *footprint, uint64_t offset)
{
    size_t low = 0, high = (size_t)footprint->count;
    if (high > 0 && offset > footprint->cells[high - 1].offset) // the usual case needs no search
        low = high;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (footprint->cells[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    Cell *cell = &footprint->cells[low];
    if (low < footprint->count && cell->offset == offset) {
        cell->touches += cell->touches < UINT32_MAX;
    } else if (footprint->count == MAX_CELLS || offset > UINT32_MAX) {
        footprint->dropped++;
    } else {
        memmove(cell + 1, cell, ((size_t)footprint->count++ - low) * sizeof *cell);
        *cell = (Cell){(uint32_t)offset, 1};
    }
}

static bool wastes_more(const Request *request, const Request *worst)
{
    const uint64_t waste = request->cost - request->fewest, most = worst->cost - worst->fewest;
    if (waste != most)
        return waste > most;
    return request->active != worst->active &&
           count_ones(request->active) > count_ones(worst->active);
}

// The request holds whole pointers, and the examples only offsets.
static void keep_examples(ArrayUse *use, const Request *request)
{
    Footprint *footprint = &use->footprint;
    if (footprint->size == 0) {
        footprint->group = request->group;
        footprint->size = request->size;
    }
    if (footprint->group == request->group)
        FOR_EACH_LANE (lane, request->active)
            touch_cell(footprint, (uint64_t)offset_of(request->offsets[lane]));
    if (wastes_more(request, &use->worst)) {
        use->worst = *request;
        for (Lane lane = 0; lane < MAX_WARP; lane++)
            use->worst.offsets[lane] =
                request->active & lane_bit(lane) ? (uint64_t)offset_of(request->offsets[lane]) : 0;
    }
}

// Hardware moves only aligned pieces, so a struct or a long vector takes several requests.
void count_access(Access *access)
{
    Request *request = &access->request;
    if (request->active == 0)
        return;
    Machine *machine = access->warp->machine;
    const Region *region = region_at(machine, request->offsets[lowest_one(request->active)]);
    if (region->variable.is_generated)
        return;
    const AccessKind kind = kind_of_request(access->kind, region->variable.space);
    ArrayUse *use = find_use(machine, &machine->lines[access->op->line], region, kind);

    request->launch = 0;
    request->group = machine->group;
    request->first_item = access->warp->first_item;
    request->whole_size = access->size;
    request->size = UINT64_C(1) << lowest_one(access->op->alignment | access->size | WIDEST_PIECE);
    const bool is_atomic = kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC;
    use->tally.bytes += access->size * count_ones(request->active) * (is_atomic ? 2 : 1);
    for (uint64_t start = 0; start < access->size; start += request->size) {
        if (start > 0)
            FOR_EACH_LANE (lane, request->active)
                request->offsets[lane] += request->size;
        price_request(request, kind);
        keep_examples(use, request);
        use->tally.requests++;
        use->tally.cost += request->cost;
        use->tally.fewest += request->fewest;
    }
}
