// Follows a warp's requests through the caches. A group finds only small arrays in the first-level
// cache when it starts. Which bytes the second level holds is decided only from the sizes of the
// arrays.
#include <math.h>

#include "demand.h"

enum { LINE_BYTES = 128, LINES_A_PASS = 4, SEVERAL_RESULTS = 4 };
static const double SCATTERED = 1.5;         // a request with so many times its fewest sectors is
static const double STRIDED_EVENNESS = 0.75; // from this on, its lanes have a stride

typedef struct { // one request, as the card serves it
    Warp *warp;
    const Op *op;
    const Request *request;
    const Region *region;
    ArrayTraffic *traffic;
    double weight;
} TimedRequest;

static void spend_on_array(const TimedRequest *timed, Resource resource, double amount)
{
    const Warp *warp = timed->warp;
    warp->machine->timer->demand.needs[resource] += timed->weight * amount;
    timed->traffic->needs[resource] += timed->weight * amount;
    if (warp->timer->is_repeat)
        could_save(warp, timed->op, REMEDY_VARIABLE, resource, amount);
}

static void note_end(const TimedRequest *timed)
{
    const Request *request = timed->request;
    FOR_EACH_LANE (lane, request->active) {
        const uint64_t end = (uint64_t)offset_of(request->offsets[lane]) + request->size;
        timed->traffic->end = larger(timed->traffic->end, end);
    }
}

static double latency_of(const Region *region)
{
    return (double)region->variable.size > CARD.l2_capacity ? CARD.memory_latency : CARD.l2_latency;
}

// A value that a work-item used for several results would be loaded once for all of them.
static void could_share_load(const TimedRequest *timed, Resource resource, double passes)
{
    could_save(timed->warp, timed->op, REMEDY_SEVERAL_RESULTS, resource,
               passes * (SEVERAL_RESULTS - 1) / SEVERAL_RESULTS);
}

// ---- global memory ----

// The first-level cache has the banks of local memory, and looks up a few lines in each pass.
static double l1_passes(const Request *request, unsigned lines)
{
    if (lines == 1)
        return 1;
    Request in_banks = *request;
    price_request(&in_banks, LOCAL_LOAD);
    return fmax((double)in_banks.cost, ceil((double)lines / LINES_A_PASS));
}

// Returns how many of its sectors the first-level cache does not have.
static unsigned fetch_sectors(const TimedRequest *timed)
{
    const Request *request = timed->request;
    CachedSector *cache = timed->warp->machine->timer->l1_cache;
    uint64_t sectors[MAX_WARP];
    const unsigned count = distinct_pieces(request, request->active, SECTOR_BYTES, sectors);
    const uint64_t owner = timed->region->variable.size <= SMALL_ARRAY_BYTES ? 0 : request->group;
    unsigned misses = 0;
    for (unsigned i = 0; i < count; i++) {
        CachedSector *entry = &cache[hash_pair(0, sectors[i]) % L1_SECTORS];
        misses += entry->sector != sectors[i] || entry->group != owner;
        *entry = (CachedSector){sectors[i], owner};
    }
    return misses;
}

static bool starts_side_by_side(const Request *request)
{
    const uint64_t pairs = request->active & request->active >> 1;
    return pairs != 0 &&
           request->offsets[lowest_one(pairs) + 1] - request->offsets[lowest_one(pairs)] ==
               request->size;
}

// What the request would save if its lanes took neighbouring elements. What it would save in
// memory is known only at the end, as other requests may use the rest of its sectors.
static void could_coalesce(const TimedRequest *timed, double passes, double lines, bool writes)
{
    const double fewest_lines = ceil((double)timed->request->fewest * SECTOR_BYTES / LINE_BYTES);
    could_save(timed->warp, timed->op, REMEDY_COALESCE, L1_PASSES, fmax(passes - fewest_lines, 0));
    if (writes)
        could_save(timed->warp, timed->op, REMEDY_COALESCE, L2_TIME,
                   (lines - fewest_lines) * CARD.l2_store_time);
}

static void time_global_access(const TimedRequest *timed, bool writes)
{
    const Request *request = timed->request;
    uint64_t pieces[MAX_WARP];
    const unsigned lines = distinct_pieces(request, request->active, LINE_BYTES, pieces);
    const double passes = l1_passes(request, lines);
    const double sectors = writes ? (double)request->cost : fetch_sectors(timed);
    const double l2_time = writes ? lines * CARD.l2_store_time : sectors / CARD.l2_sectors_per_ns;
    note_end(timed);
    spend_on_array(timed, L1_PASSES, passes);
    spend_on_array(timed, L2_TIME, l2_time);
    if (!writes)
        note_latency(timed->warp, timed->op,
                     sectors > 0 ? latency_of(timed->region) : CARD.l1_latency);

    const bool is_scattered = (double)request->cost >= SCATTERED * (double)request->fewest &&
                              request->cost > LINE_BYTES / SECTOR_BYTES &&
                              !starts_side_by_side(request);
    const bool is_strided = is_scattered && evenness(request) >= STRIDED_EVENNESS;
    const bool is_random = is_scattered && !is_strided && 2 * lines > count_ones(request->active);
    ArrayTraffic *traffic = timed->traffic;
    traffic->passes += timed->weight * passes;
    traffic->scattered_passes += is_scattered ? timed->weight * passes : 0;
    traffic->sectors += timed->weight * sectors;
    traffic->spare_sectors += is_strided ? timed->weight * (sectors - (double)request->fewest) : 0;
    traffic->random_lines += is_random ? timed->weight * fmin(lines, sectors) : 0;
    if (is_strided) {
        could_coalesce(timed, passes, lines, writes);
    } else if (!writes && !is_scattered) {
        could_share_load(timed, L1_PASSES, passes);
        could_share_load(timed, L2_TIME, l2_time);
    }
}

// ---- atomics ----

// For each lane: how many lanes before it have the same address.
static void count_same_before(const Request *request, unsigned same_before[MAX_WARP])
{
    FOR_EACH_LANE (lane, request->active) {
        same_before[lane] = 0;
        FOR_EACH_LANE (earlier, request->active & (lane_bit(lane) - 1))
            same_before[lane] += request->offsets[earlier] == request->offsets[lane];
    }
}

// If it can see that all lanes have one address, the compiler combines their atomics into one.
static bool is_combined(const TimedRequest *timed)
{
    return timed->op->opcode == OP_ATOMIC &&
           fact_of(timed->warp, timed->op->in[0]).knowledge != VARYING;
}

// The simulator shows the swaps that fail within a warp. On the card they also fail because of all
// the other warps that are running.
static double retries_of(const TimedRequest *timed)
{
    const Demand *demand = &timed->warp->machine->timer->demand;
    const double items = fmin(demand->groups, resident_groups(demand)) * demand->group_size;
    const double cells = (double)timed->region->variable.size / (double)timed->request->size;
    return timed->op->opcode == OP_SWAP ? 1 + CARD.swap_retries * items / fmax(cells, DEFAULT_WARP)
                                        : 1;
}

// In one turn, a slice of the second-level cache updates different places of one sector.
static void time_global_atomic(const TimedRequest *timed)
{
    const Request *request = timed->request;
    LaunchTimer *timer = timed->warp->machine->timer;
    const Lanes lanes =
        is_combined(timed) ? lane_bit(lowest_one(request->active)) : request->active;
    const double retries = retries_of(timed);
    double turns = 0;
    unsigned same_before[MAX_WARP];
    count_same_before(request, same_before);
    FOR_EACH_LANE (lane, lanes) {
        const uint64_t address = request->offsets[lane];
        bool shares_turn = false;
        FOR_EACH_LANE (earlier, lanes & (lane_bit(lane) - 1))
            shares_turn |= same_before[earlier] == same_before[lane] &&
                           request->offsets[earlier] / SECTOR_BYTES == address / SECTOR_BYTES;
        if (shares_turn)
            continue;
        timer->atomic_turns[(address / SLICE_BYTES + region_of(address)) % L2_SLICES] +=
            timed->weight * retries;
        turns += retries;
        timed->traffic->sectors += timed->weight;
    }
    note_end(timed);
    spend_on_array(timed, ATOMIC_TURNS, turns);
    note_latency(timed->warp, timed->op, latency_of(timed->region));
    if (timed->region->variable.size <= SMALL_ARRAY_BYTES) // so a group could have its own copy
        could_save(timed->warp, timed->op, REMEDY_GLOBAL_ATOMICS, ATOMIC_TURNS, turns);
}

// Unlike loads, atomics on one address take a pass each.
static void time_local_atomic(const TimedRequest *timed)
{
    unsigned in_bank[BANKS] = {0}, passes = 1;
    FOR_EACH_LANE (lane, is_combined(timed) ? 0 : timed->request->active)
        passes =
            (unsigned)larger(passes, ++in_bank[timed->request->offsets[lane] / BANK_BYTES % BANKS]);
    spend_on_array(timed, LOCAL_PASSES, passes);
    if (timed->request->fewest == 1)
        could_save(timed->warp, timed->op, REMEDY_LOCAL_ATOMICS, LOCAL_PASSES, passes - 1);
    note_latency(timed->warp, timed->op, CARD.l1_latency);
}

// ---- the other kinds of memory ----

static void time_local_access(const TimedRequest *timed, bool writes)
{
    const Request *request = timed->request;
    const double extra = (double)request->cost - (double)request->fewest;
    spend_on_array(timed, LOCAL_PASSES, (double)request->cost);
    timed->traffic->passes += timed->weight * (double)request->cost;
    timed->traffic->scattered_passes += timed->weight * extra;
    if (extra > 0)
        could_save(timed->warp, timed->op, REMEDY_BANKS, LOCAL_PASSES, extra);
    else if (!writes)
        could_share_load(timed, LOCAL_PASSES, (double)request->cost);
    if (!writes)
        note_latency(timed->warp, timed->op, CARD.l1_latency);
}

bool time_request(Warp *warp, const Op *op, const Request *request, AccessKind kind)
{
    const Machine *machine = warp->machine;
    const size_t number = region_of(request->offsets[lowest_one(request->active)]);
    const bool writes = kind != GLOBAL_LOAD && kind != LOCAL_LOAD && kind != CONSTANT_LOAD;
    Request as_global; // NVIDIA's driver reads __constant memory as it does any buffer
    if (kind == CONSTANT_LOAD) {
        as_global = *request;
        price_request(&as_global, GLOBAL_LOAD);
        request = &as_global;
    }
    const TimedRequest timed = {warp,
                                op,
                                request,
                                &machine->regions[number],
                                &machine->timer->arrays[number][writes],
                                (double)machine->weight};
    if (warp->timer->is_needless)
        return warp->timer->is_repeat;
    warp->timer->weight = timed.weight; // if lanes are groups, each makes its own request
    spend(warp, INSTRUCTIONS, 1);
    if (kind == GLOBAL_ATOMIC) {
        time_global_atomic(&timed);
    } else if (kind == LOCAL_ATOMIC) {
        time_local_atomic(&timed);
    } else if (kind == LOCAL_LOAD || kind == LOCAL_STORE) {
        time_local_access(&timed, writes);
    } else {
        time_global_access(&timed, writes);
    }
    return warp->timer->is_repeat;
}

// An array stays in registers only if its indexes are known when compiling.
void time_private_access(Warp *warp, const Op *op)
{
    const Knowledge index = fact_of(warp, op->in[0]).knowledge;
    if (op->opcode == OP_LOAD)
        warp->timer->facts[op->out.first].arrival = warp->timer->private_arrival;
    if (index == CONSTANT || warp->timer->is_needless)
        return;
    spend(warp, INSTRUCTIONS, 1);
    spend(warp, L1_PASSES, index == VARYING ? CARD.private_passes : 1);
    if (op->opcode == OP_LOAD)
        note_latency(warp, op, CARD.l1_latency);
}

void time_image_access(Warp *warp, const Op *op)
{
    const Machine *machine = warp->machine;
    const Region *region =
        region_at(machine, values_of(warp, op->in[0], lowest_one(warp->active))->bits);
    if (region->image == NULL)
        return;
    const bool writes = op->opcode == OP_WRITE_IMAGE;
    ArrayTraffic *traffic = &machine->timer->arrays[region - machine->regions][writes];
    const double bytes =
        (double)(machine->weight * count_ones(warp->active) * sim_pixel_size(region->image));
    traffic->sectors += bytes / SECTOR_BYTES;
    traffic->end = region->variable.size;
    spend(warp, L1_PASSES, CARD.image_passes);
    if (!writes)
        note_latency(warp, op, CARD.l2_latency);
}

// ---- the whole launch ----

// Each byte of an array moves to or from memory at most once, since the groups that share it mostly
// run at the same time. But a random place is in the second-level cache only by chance.
static void add_array_traffic(Demand *demand, ArrayTraffic *traffic, bool writes)
{
    const double size = (double)larger(traffic->end, 1);
    const double missed = fmax(1 - CARD.l2_capacity / size, 0);
    const double bytes = fmin(traffic->sectors * SECTOR_BYTES, size);
    const double random_bytes = writes ? CARD.random_write_bytes : CARD.random_read_bytes;
    traffic->needs[MEMORY_BYTES] = bytes + traffic->random_lines * missed * random_bytes;
    demand->needs[MEMORY_BYTES] += traffic->needs[MEMORY_BYTES];

    const double spare = fmax(traffic->spare_sectors, 0);
    double *savings = demand->savings[REMEDY_COALESCE];
    savings[MEMORY_BYTES] += bytes - fmin((traffic->sectors - spare) * SECTOR_BYTES, size);
    savings[L2_TIME] += writes ? 0 : spare / CARD.l2_sectors_per_ns;
}

void add_memory_traffic(Machine *machine)
{
    LaunchTimer *timer = machine->timer;
    Demand *demand = &timer->demand;
    for (size_t i = 0; i < machine->kernel->variable_count; i++) {
        add_array_traffic(demand, &timer->arrays[i][false], false);
        add_array_traffic(demand, &timer->arrays[i][true], true);
    }

    // So far these are the turns of all slices, but they work at once.
    double busiest = 0;
    for (size_t i = 0; i < L2_SLICES; i++)
        busiest = fmax(busiest, timer->atomic_turns[i]);
    demand->savings[REMEDY_GLOBAL_ATOMICS][ATOMIC_TURNS] *=
        busiest / fmax(demand->needs[ATOMIC_TURNS], 1);
    demand->needs[ATOMIC_TURNS] = busiest;
}
