// Finds data races. A shadow remembers who last used each word of memory, and when. Two accesses
// race if one of them writes, they are not both atomic, and nothing orders them.
//
// Only a barrier orders two work-items, and nothing orders two groups. The order in which the
// simulator happens to run them counts for nothing, not even within a warp.
#include "machine.h"

// The shadow is made a page at a time, when that is first touched. A page has one cell for each
// word until an access takes only part of a word, and from then on one for each byte.
enum { PAGE_BYTES = 1024, WORD_SHIFT = 2, WORD_BYTES = 1 << WORD_SHIFT };

typedef struct {
    uint32_t item; // group * (group_size + 1) + local id; the last id of a group is its copies'
    uint32_t time; // 0 if there has been no access
    uint32_t op;
} Record;

// A cell has one record of writes. Many work-items may read it, or update it atomically, but two
// records are enough for each of those: whoever comes next can be only one of the two.
typedef enum { WRITES, READS, ATOMICS, LAYERS } Layer;

struct ShadowPage {
    Record *layers[LAYERS]; // each is NULL until it is needed
    bool is_by_bytes;
};

typedef struct { // the access that is being checked
    const Access *access;
    const Region *region;
    Lane lane;
    uint64_t offset;
    const uint8_t *stored;
    Record record;
    uint32_t group_start, warp_start; // their first items
    uint32_t group_fence, warp_fence; // up to these times, their accesses are ordered before it

} Newcomer;

static size_t records_a_cell(Layer layer)
{
    return layer == WRITES ? 1 : 2;
}

ShadowPage *make_shadow(Machine *machine, uint64_t size)
{
    return arena_allocate(&machine->arena, (size_t)(size / PAGE_BYTES + 1), sizeof(ShadowPage));
}

static Record *new_layer(Machine *machine, const ShadowPage *page, Layer layer)
{
    const size_t cells = page->is_by_bytes ? PAGE_BYTES : PAGE_BYTES / WORD_BYTES;
    return arena_allocate(&machine->arena, cells * records_a_cell(layer), sizeof(Record));
}

static void split_into_bytes(Machine *machine, ShadowPage *page)
{
    page->is_by_bytes = true;
    for (Layer layer = 0; layer < LAYERS; layer++) {
        const Record *by_words = page->layers[layer];
        if (by_words == NULL)
            continue;
        const size_t records = records_a_cell(layer);
        page->layers[layer] = new_layer(machine, page, layer);
        for (size_t byte = 0; byte < PAGE_BYTES; byte++)
            memcpy(&page->layers[layer][byte * records], &by_words[byte / WORD_BYTES * records],
                   records * sizeof(Record));
    }
}

static inline bool is_ordered_before(Record old, const Newcomer *now)
{
    const Machine *machine = now->access->warp->machine;
    const uint32_t local_id = old.item - now->group_start;
    if (old.time == 0)
        return true;
    if (local_id > machine->group_size) // another group, which had local memory of its own
        return now->region->variable.space == SIM_LOCAL;
    if (local_id == machine->group_size)
        return old.time == now->record.time || !is_copy_pending(machine, old.time);
    return old.time <= now->group_fence || old.item == now->record.item ||
           (old.time <= now->warp_fence && old.item - now->warp_start < machine->width);
}

// ---- findings ----

static SimAccess kind_of_record(const Op *op, Layer layer)
{
    if (layer == ATOMICS)
        return op->opcode == OP_SWAP ? SIM_SWAP : SIM_ATOMIC;
    return layer == READS ? SIM_READ : SIM_WRITE;
}

static SimBetween find_what_is_between(Record old, const Newcomer *now)
{
    const Warp *warp = now->access->warp;
    const Machine *machine = warp->machine;
    if (old.item - now->group_start > machine->group_size)
        return SIM_OTHER_GROUP;
    if (old.time <= machine->barrier_time)
        return SIM_WRONG_FLAG_BETWEEN;
    // Only within a warp does the order of the run say which of the two the source has first.
    if (old.time <= warp->mem_fence_time && old.item - now->warp_start < machine->width)
        return SIM_FENCE_BETWEEN;
    return SIM_NOTHING_BETWEEN;
}

static bool is_swap_loop(SimAccess one, SimAccess other, const Op *others_op)
{
    return one == SIM_READ && other == SIM_SWAP && !others_op->is_blind;
}

static void report_race(Record old, Layer layer, const Newcomer *now, uint64_t offset)
{
    const Access *access = now->access;
    Machine *machine = access->warp->machine;
    const Op *old_op = &machine->kernel->ops[old.op];
    const SimAccess old_kind = kind_of_record(old_op, layer);
    if (is_swap_loop(access->kind, old_kind, old_op) ||
        is_swap_loop(old_kind, access->kind, access->op))
        return;

    const uint32_t stride = machine->group_size + 1;
    SimSite site = lane_site(access->warp, now->lane, access->op);
    SimSite old_site =
        site_of(machine, old.item / stride, old.item % stride % machine->group_size, old_op->line);
    site.access = access->kind;
    old_site.access = old_kind;
    old_site.is_copy = old_op->opcode == OP_ASYNC_COPY;
    const bool is_same =
        layer == WRITES && now->stored != NULL &&
        memcmp(now->stored, now->region->data + now->offset, (size_t)access->size) == 0;
    SimFinding *finding =
        add_finding(machine, is_same ? SIM_SAME_VALUE_RACE : SIM_RACE, site, old_site);
    if (finding == NULL)
        return;
    describe_array(finding, access, now->region, (int64_t)(offset - now->region->shadow_offset));
    finding->between = find_what_is_between(old, now);
}

// ---- checking ----

static inline void check_cell(ShadowPage *page, size_t cell, Layer own, const Newcomer *now,
                              uint64_t offset)
{
    for (Layer layer = 0; layer < LAYERS; layer++) {
        if (page->layers[layer] == NULL || (layer == own && own != WRITES))
            continue;
        const Record *records = &page->layers[layer][cell * records_a_cell(layer)];
        for (size_t i = 0; i < records_a_cell(layer); i++)
            if (!is_ordered_before(records[i], now))
                report_race(records[i], layer, now, offset);
    }
    // The first record stays until something is ordered after it. The second takes all others.
    Record *records = &page->layers[own][cell * records_a_cell(own)];
    records[own == WRITES || is_ordered_before(records[0], now) ? 0 : 1] = now->record;
}

void check_races(const Access *access, Lane lane, const Region *region, uint64_t offset,
                 const uint8_t *stored)
{
    const Warp *warp = access->warp;
    Machine *machine = warp->machine;
    const SimSpace space = region->variable.space;
    const bool is_copy = access->op->opcode == OP_ASYNC_COPY;
    Newcomer now = {access,
                    region,
                    lane,
                    offset,
                    stored,
                    .group_start = (uint32_t)machine->group * (machine->group_size + 1),
                    .group_fence = machine->fences.time[space],
                    .warp_fence = is_copy ? 0 : warp->fences.time[space]};
    now.warp_start = now.group_start + warp->first_item;
    now.record =
        (Record){is_copy ? now.group_start + machine->group_size : now.warp_start + (uint32_t)lane,
                 machine->time, (uint32_t)(access->op - machine->kernel->ops)};
    const Layer own = access->kind == SIM_READ    ? READS
                      : access->kind == SIM_WRITE ? WRITES
                                                  : ATOMICS;

    const uint64_t start = region->shadow_offset + offset, end = start + access->size;
    const bool takes_whole_words = (start | end) % WORD_BYTES == 0;
    for (uint64_t at = start; at < end;) {
        ShadowPage *page = &region->shadow[at / PAGE_BYTES];
        if (!takes_whole_words && !page->is_by_bytes)
            split_into_bytes(machine, page);
        if (page->layers[own] == NULL)
            page->layers[own] = new_layer(machine, page, own);
        const unsigned shift = page->is_by_bytes ? 0 : WORD_SHIFT;
        check_cell(page, (size_t)(at % PAGE_BYTES) >> shift, own, &now, at);
        at += 1U << shift;
    }
}
