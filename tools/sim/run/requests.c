// Counts what a warp's accesses ask of memory, and keeps examples for the pictures.
#include <stdio.h>

#include "access.h"

enum { WIDEST_PIECE = 16, MAX_USES = 20000 }; // a use takes 9 KB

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
    if (++machine->use_total > MAX_USES)
        give_up(machine, SIM_TOO_LARGE, "lines that use memory");
    const RegionUse use = {region, arena_allocate(&machine->arena, 1, sizeof(ArrayUse))};
    APPEND(&machine->arena, line->uses, line->use_count, use);
    use.counts->kind = kind;
    snprintf(use.counts->array, sizeof use.counts->array, "%s", region->variable.name);
    return use.counts;
}

// The request holds whole pointers, and the examples only offsets. A lane that has reached another
// array than the first one is shown beyond that one's end.
static void keep_if_worst(ArrayUse *use, const Request *request, const Machine *machine)
{
    if (!wastes_more(request, &use->worst))
        return;
    use->worst = *request;
    memset(use->worst.offsets, 0, sizeof use->worst.offsets);
    const Region *first = region_at(machine, request->offsets[lowest_one(request->active)]);
    const uint64_t beyond = (first->variable.size / SECTOR_BYTES + 1) * SECTOR_BYTES;
    FOR_EACH_LANE (lane, request->active) {
        const bool is_elsewhere = region_at(machine, request->offsets[lane]) != first;
        use->worst.offsets[lane] =
            (uint64_t)offset_of(request->offsets[lane]) + (is_elsewhere ? beyond : 0);
    }
}

// Goes down through the variable's arrays and structs to the rows that hold this offset. The rows
// of tiles[2][16][17] count as 32.
static Rows find_rows(const Type *type, uint64_t offset)
{
    uint64_t start = 0, spacing = type->size;
    while (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT) {
        const Type *row = type;
        while (row->kind == TYPE_ARRAY && row->element->kind == TYPE_ARRAY)
            row = row->element;
        if (row->size == 0)
            break;
        if (row != type)
            return (Rows){row->size, type->size / row->size, start, spacing};
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            spacing = type->size;
            offset %= larger(spacing, 1);
        } else {
            const Member *member = type->members;
            while (member + 1 < type->members + type->count && member[1].offset <= offset)
                member++;
            type = member->type;
            start += member->offset;
            offset -= member->offset;
        }
    }
    return (Rows){0};
}

static void begin_footprint(Footprint *footprint, const Request *request, const Variable *variable)
{
    const Lane lane = lowest_one(request->active);
    footprint->group = request->group;
    footprint->size = request->size;
    if (variable->type != NULL)
        footprint->rows = find_rows(variable->type, (uint64_t)offset_of(request->offsets[lane]));
}

static void add_to_footprint(Footprint *footprint, const Request *request, uint64_t pieces)
{
    if (footprint->group != request->group)
        return;
    FOR_EACH_LANE (lane, request->active) {
        const uint64_t start = (uint64_t)offset_of(request->offsets[lane]);
        if (footprint->count == MAX_CELLS && start > footprint->cells[MAX_CELLS - 1].offset)
            footprint->dropped += pieces;
        else
            touch_cells(footprint, start, request->size, pieces);
    }
}

// Moving all lanes on by one piece changes the cost only if just some of them enter a new sector.
static bool do_pieces_cost_alike(const Request *request, AccessKind kind)
{
    const uint64_t first = request->offsets[lowest_one(request->active)];
    uint64_t differences = 0;
    FOR_EACH_LANE (lane, request->active)
        differences |= request->offsets[lane] ^ first;
    return (kind != GLOBAL_LOAD && kind != GLOBAL_STORE) || differences % SECTOR_BYTES == 0;
}

static void count_pieces(ArrayUse *use, Request *request, AccessKind kind, uint64_t pieces,
                         const Access *access)
{
    const Machine *machine = access->warp->machine;
    const uint64_t alike =
        pieces > 1 && machine->timer == NULL && do_pieces_cost_alike(request, kind) ? pieces : 1;
    for (uint64_t piece = 0; piece < pieces; piece += alike) {
        if (piece > 0)
            FOR_EACH_LANE (lane, request->active)
                request->offsets[lane] += request->size;
        price_request(request, kind);
        keep_if_worst(use, request, machine);
        use->tally.requests += machine->weight * alike;
        use->tally.cost += machine->weight * alike * request->cost;
        use->tally.fewest += machine->weight * alike * request->fewest;
        if (machine->timer != NULL && time_request(access->warp, access->op, request, kind))
            use->tally.repeats += machine->weight;
    }
}

// Hardware moves only aligned pieces, so a struct or a long vector takes several requests.
static void count_for_warp(const Access *access, Request *request)
{
    Machine *machine = access->warp->machine;
    const Region *region = region_at(machine, request->offsets[lowest_one(request->active)]);
    if (region->variable.is_generated)
        return;
    const AccessKind kind = kind_of_request(access->kind, region->variable.space);
    ArrayUse *use = find_use(machine, &machine->lines[access->op->line], region, kind);
    const bool is_atomic = kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC;
    use->tally.bytes +=
        machine->weight * access->size * count_ones(request->active) * (is_atomic ? 2 : 1);
    const uint64_t pieces = access->size >> lowest_one(request->size);
    if (use->footprint.size == 0)
        begin_footprint(&use->footprint, request, &region->variable);
    add_to_footprint(&use->footprint, request, pieces);
    count_pieces(use, request, kind, pieces, access);
}

// The largest power of two that divides both the size and the alignment, up to the widest.
static uint64_t piece_size(const Access *access)
{
    return UINT64_C(1) << lowest_one(access->op->alignment | access->size | WIDEST_PIECE);
}

void count_request(Access *access)
{
    const Machine *machine = access->warp->machine;
    Request *request = &access->request;
    request->launch = 0;
    request->group = machine->group;
    request->first_item = access->warp->first_item;
    request->whole_size = access->size;
    request->size = piece_size(access);
    if (!machine->lanes_are_groups) {
        count_for_warp(access, request);
        return;
    }
    FOR_EACH_LANE (lane, request->active) { // on a GPU, each would be lane 0 of a warp of its own
        request->group = machine->group * machine->group_size + lane;
        request->active = 1;
        request->offsets[0] = request->offsets[lane];
        count_for_warp(access, request);
    }
}
