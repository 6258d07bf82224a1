// Finds data races. A shadow remembers who last used each word of memory, and when. Two accesses
// race if one of them writes, they are not both atomic, and nothing orders them.
//
// Only a barrier orders two work-items, and nothing orders two groups. The order in which the
// simulator happens to run them counts for nothing, not even within a warp.
#include "access.h"

// The shadow is made a page at a time, when that is first touched. A page has one cell for each
// word until an access takes only part of a word, and from then on one for each byte.
enum { PAGE_BYTES = 1024, WORD_SHIFT = 2, WORD_BYTES = 1 << WORD_SHIFT };

typedef struct {
    uint32_t item; // see number_item()
    uint32_t time; // 0 if there has been no access
    uint32_t op;
} Record;

// A cell has a record in each layer. Many work-items may read it, or update it atomically, but two
// records are enough for each of those: whoever comes next can be only one of the two.
typedef enum { READS, MORE_READS, WRITES, ATOMICS, MORE_ATOMICS, LAYERS } Layer;

// Where each kind of access is recorded, and the layers that it can race with. Reads do not race
// with reads, nor atomics with atomics.
static const struct {
    Layer own, first_rival, last_rival;
} RULES[] = {[SIM_READ] = {READS, WRITES, MORE_ATOMICS},
             [SIM_WRITE] = {WRITES, READS, MORE_ATOMICS},
             [SIM_ATOMIC] = {ATOMICS, READS, WRITES},
             [SIM_BLIND_SWAP] = {ATOMICS, READS, WRITES}};

struct ShadowPage {
    Record *layers[LAYERS]; // each is NULL until it is needed
    bool is_by_bytes;
};

typedef struct { // the access that is being checked
    const Access *access;
    Lane lane;
    const Region *region;
    uint64_t offset;
    const Value *stored;
    Record record;
} Newcomer;

// ---- the shadow ----

ShadowPage **make_shadow(Machine *machine, uint64_t size)
{
    return arena_allocate(&machine->arena, (size_t)(size / PAGE_BYTES + 1), sizeof(ShadowPage *));
}

static Record *new_layer(Machine *machine, const ShadowPage *page)
{
    const size_t cells = page->is_by_bytes ? PAGE_BYTES : PAGE_BYTES / WORD_BYTES;
    return arena_allocate(&machine->arena, cells, sizeof(Record));
}

static void split_into_bytes(Machine *machine, ShadowPage *page)
{
    page->is_by_bytes = true;
    for (Layer layer = 0; layer < LAYERS; layer++) {
        const Record *by_words = page->layers[layer];
        if (by_words == NULL)
            continue;
        page->layers[layer] = new_layer(machine, page);
        for (size_t byte = 0; byte < PAGE_BYTES; byte++)
            page->layers[layer][byte] = by_words[byte / WORD_BYTES];
    }
}

// ---- what orders two accesses ----

// Each group has a number for each of its work-items, and then one for its asynchronous copies.
static uint32_t numbers_of_group(const Machine *machine)
{
    return machine->group_size + 1;
}

static uint32_t number_item(const Machine *machine, uint32_t local_id)
{
    return (uint32_t)machine->group * numbers_of_group(machine) + local_id;
}

// For a record of another group, this is beyond the group's size.
static uint32_t local_id_of(const Machine *machine, Record record)
{
    return record.item - number_item(machine, 0);
}

static bool is_in_warp(const Warp *warp, Record record)
{
    return local_id_of(warp->machine, record) - warp->first_item < warp->width;
}

static inline bool is_ordered_before(Record old, Record now, const Warp *warp, SimSpace space)
{
    const Machine *machine = warp->machine;
    if (old.time == 0)
        return true;
    const uint32_t local_id = local_id_of(machine, old);
    if (local_id > machine->group_size) // another group, which had local memory of its own
        return space == SIM_LOCAL;
    if (local_id == machine->group_size)
        return old.time == now.time || !is_copy_pending(machine, old.time);
    return old.time <= machine->fences.time[space] || old.item == now.item ||
           (old.time <= warp->fences.time[space] && is_in_warp(warp, old));
}

// ---- findings ----

static SimSite site_of_record(const Machine *machine, Record record, Layer layer)
{
    const Op *op = &machine->kernel->ops[record.op];
    const bool is_copy = op->opcode == OP_ASYNC_COPY;
    const uint32_t group = record.item / numbers_of_group(machine);
    const uint32_t local_id = is_copy ? 0 : record.item % numbers_of_group(machine);
    SimSite site = site_of(machine, group, local_id, op->line);
    site.is_copy = is_copy;
    if (layer >= ATOMICS)
        site.access = op->is_blind ? SIM_BLIND_SWAP : SIM_ATOMIC;
    else
        site.access = layer == WRITES ? SIM_WRITE : SIM_READ;
    return site;
}

static SimBetween find_what_is_between(Record old, const Warp *warp)
{
    const Machine *machine = warp->machine;
    if (local_id_of(machine, old) > machine->group_size || machine->lanes_are_groups)
        return SIM_OTHER_GROUP;
    if (old.time <= machine->barrier_time)
        return SIM_WRONG_FLAG_BETWEEN;
    // Only within a warp does the order of the run say which of the two the source has first.
    if (old.time <= warp->mem_fence_time && is_in_warp(warp, old))
        return SIM_FENCE_BETWEEN;
    return SIM_NOTHING_BETWEEN;
}

static bool is_swap_loop(const Op *load, const Op *swap)
{
    return load->is_guess && swap->opcode == OP_SWAP;
}

static bool stores_what_is_there(const Newcomer *now)
{
    const Register place = now->access->op->in[1];
    const uint8_t *bytes = now->region->data + now->offset;
    for (size_t i = 0; now->stored != NULL && i < place.count; i++, bytes += element_bytes(place))
        if (load_bits(bytes, element_bytes(place)) != now->stored[i].bits)
            return false;
    return now->stored != NULL;
}

static void report_race(Newcomer now, Record old, Layer layer, uint64_t shadow_offset)
{
    const Access *access = now.access;
    Machine *machine = access->warp->machine;
    const Op *old_op = &machine->kernel->ops[old.op];
    if (is_swap_loop(access->op, old_op) || is_swap_loop(old_op, access->op))
        return;

    SimSite site = lane_site(access->warp, now.lane, access->op);
    site.access = access->kind;
    const SimSite old_site = site_of_record(machine, old, layer);
    const bool is_same = layer == WRITES && stores_what_is_there(&now);
    SimFinding *finding =
        add_finding(machine, is_same ? SIM_SAME_VALUE_RACE : SIM_RACE, site, old_site);
    if (finding == NULL)
        return;
    describe_array(finding, access, now.region,
                   (int64_t)(shadow_offset - now.region->shadow_offset));
    finding->between = find_what_is_between(old, access->warp);
}

// ---- checking ----

__attribute__((always_inline)) static inline void check_cell(Newcomer now, ShadowPage *page,
                                                             uint64_t shadow_offset)
{
    const Warp *warp = now.access->warp;
    const SimSpace space = now.region->variable.space;
    const SimAccess kind = now.access->kind;
    const size_t cell =
        (size_t)(shadow_offset % PAGE_BYTES) >> (page->is_by_bytes ? 0 : WORD_SHIFT);

    for (Layer layer = RULES[kind].first_rival; layer <= RULES[kind].last_rival; layer++)
        if (page->layers[layer] != NULL &&
            !is_ordered_before(page->layers[layer][cell], now.record, warp, space))
            report_race(now, page->layers[layer][cell], layer, shadow_offset);

    // The first record of two stays until something is ordered after it.
    Layer own = RULES[kind].own;
    if (own != WRITES && page->layers[own] != NULL &&
        !is_ordered_before(page->layers[own][cell], now.record, warp, space))
        own++;
    if (page->layers[own] == NULL)
        page->layers[own] = new_layer(warp->machine, page);
    page->layers[own][cell] = now.record;
}

static void check_bytes(Newcomer now, uint64_t start, uint64_t size)
{
    Machine *machine = now.access->warp->machine;
    const bool takes_whole_words = start % WORD_BYTES == 0 && size % WORD_BYTES == 0;
    for (uint64_t at = start; at < start + size;) {
        ShadowPage **slot = &now.region->shadow[at / PAGE_BYTES];
        if (*slot == NULL)
            *slot = arena_allocate(&machine->arena, 1, sizeof **slot);
        ShadowPage *page = *slot;
        if (!takes_whole_words && !page->is_by_bytes)
            split_into_bytes(machine, page);
        check_cell(now, page, at);
        at += page->is_by_bytes ? 1 : WORD_BYTES;
    }
}

void check_races(const Access *access, Lane lane, const Region *region, uint64_t offset,
                 const Value *stored)
{
    const Warp *warp = access->warp;
    const Machine *machine = warp->machine;
    const Op *op = access->op;
    const bool is_copy = op->opcode == OP_ASYNC_COPY;
    const uint32_t local_id = is_copy ? machine->group_size : warp->first_item + (uint32_t)lane;
    const Record record = {number_item(machine, local_id), machine->time, op->index};
    const Newcomer now = {access, lane, region, offset, stored, record};
    const uint64_t start = region->shadow_offset + offset;
    ShadowPage *page = region->shadow[start / PAGE_BYTES];
    const bool is_one_cell =
        access->size == WORD_BYTES && start % WORD_BYTES == 0 && page != NULL && !page->is_by_bytes;

    if (op->used_elements != 0) {
        const uint64_t size = element_bytes(op->out);
        for (uint64_t left = op->used_elements; left != 0; left &= left - 1)
            check_bytes(now, start + lowest_one(left) * size, size);
    } else if (is_one_cell) { // the usual case, which needs no loop
        check_cell(now, page, start);
    } else {
        check_bytes(now, start, access->size);
    }
}
