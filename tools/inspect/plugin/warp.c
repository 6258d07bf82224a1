#include "warp.h"

#include <string.h>

#include "launch.h"

// Oclgrind's buffers lie further apart than this, and none is as large.
#define ARRAY_SPAN (UINT64_C(1) << 40)

// The lanes that go next, all with the same event but for its address.
typedef struct {
    uint64_t active;
    uint32_t rank, size;
    uint64_t addresses[MAX_WARP];
} Turn;

static unsigned first_lane(uint64_t lanes)
{
    return (unsigned)__builtin_ctzll(lanes);
}

static void raise_to(uint64_t *most, uint64_t value)
{
    if (value > *most)
        *most = value;
}

static void count_step(Warp *warp, const Operation *operation, uint64_t active)
{
    LineBody *line = line_record(operation->line);
    const uint64_t lanes = (uint64_t)__builtin_popcountll(active);
    line->warp_steps += operation->steps;
    line->steps += lanes * operation->steps;
    line->flops += lanes * operation->flops;

    const size_t line_count = launch.code.line_count;
    for (; active != 0; active &= active - 1) {
        uint64_t *steps = &warp->steps[(warp->first_item + first_lane(active)) * (line_count + 1)];
        raise_to(&line->busiest_steps, steps[operation->line] += operation->steps);
        raise_to(&launch.kernel->busiest_steps, steps[line_count] += operation->steps);
    }
}

// ---- requests ----

// The array that starts nearest below an address. Of two names for one buffer, the first by name.
static const Array *array_at(const Warp *warp, bool is_local, uint64_t address)
{
    static const Array unknown = {.name = "unnamed"};
    const Array *best = &unknown;
    for (size_t i = 0; i < warp->array_count; i++) {
        const Array *array = &warp->arrays[i];
        if (array->is_local == is_local && address - array->address < ARRAY_SPAN &&
            (array->address > best->address ||
             (array->address == best->address && strcmp(array->name, best->name) < 0)))
            best = array;
    }
    return best;
}

// Groups end in any order, so a tie within a launch goes to the lowest group, as with one thread.
// Between launches it goes to the later, since the first is often a tiny one to warm up.
static bool is_worse(const Request *request, const Request *worst)
{
    const uint64_t waste = request->cost - request->fewest, most = worst->cost - worst->fewest;
    const int lanes = __builtin_popcountll(request->active) - __builtin_popcountll(worst->active);
    if (waste != most || lanes != 0)
        return waste != most ? waste > most : lanes > 0;
    return request->launch != worst->launch || request->group < worst->group;
}

static void keep_examples(const Warp *warp, const OpenUse *open, bool is_local,
                          const Request *request)
{
    Footprint *footprint = open->footprint;
    if (footprint->size == 0 || request->group < footprint->group)
        *footprint = (Footprint){request->launch, request->group, .size = request->size};
    const bool is_in_footprint = footprint->group == request->group;
    const bool is_worst = is_worse(request, &open->use->worst);
    if (!is_worst && !is_in_footprint)
        return;

    Request example = *request;
    for (uint64_t lanes = request->active; lanes != 0; lanes &= lanes - 1) {
        uint64_t *offset = &example.offsets[first_lane(lanes)];
        *offset = (*offset - array_at(warp, is_local, *offset)->address) % ARRAY_SPAN;
        if (is_in_footprint)
            touch_cells(footprint, *offset, request->size, 1);
    }
    if (is_worst)
        open->use->worst = example;
}

static void count_access(const Warp *warp, const Operation *operation, AccessKind kind,
                         const Turn *turn)
{
    const bool is_local = kind == LOCAL_LOAD || kind == LOCAL_STORE || kind == LOCAL_ATOMIC;
    const Array *array = array_at(warp, is_local, turn->addresses[first_lane(turn->active)]);
    if (array->is_hidden)
        return;
    const OpenUse open = use_record(operation->line, kind, array->name);
    Tally *tally = &open.use->tally;

    // Hardware moves only aligned pieces, so a struct or a long vector takes several requests.
    uint64_t bits = operation->alignment | turn->size;
    for (uint64_t lanes = turn->active; lanes != 0; lanes &= lanes - 1)
        bits |= turn->addresses[first_lane(lanes)];
    Request request = {launch.number, warp->group,          warp->first_item,
                       turn->active,  .size = bits & -bits, .whole_size = turn->size};
    const uint64_t bytes = request.size * (uint64_t)__builtin_popcountll(turn->active);

    for (uint64_t start = 0; start < turn->size; start += request.size) {
        for (uint64_t lanes = turn->active; lanes != 0; lanes &= lanes - 1)
            request.offsets[first_lane(lanes)] = turn->addresses[first_lane(lanes)] + start;
        price_request(&request, kind);
        keep_examples(warp, &open, is_local, &request);
        tally->requests++;
        tally->cost += request.cost;
        tally->fewest += request.fewest;
        tally->bytes += kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC ? 2 * bytes : bytes;
    }
}

// ---- lockstep ----

// The lanes that are furthest behind go first, so that the two sides of a branch meet again where
// the source does. Returns false when all traces are used up.
static bool take_turn(const Warp *warp, size_t done[MAX_WARP], Turn *turn)
{
    turn->active = 0;
    for (unsigned lane = 0; lane < launch.warp; lane++) {
        if (done[lane] == warp->lanes[lane].count)
            continue;
        const Event *event = &warp->lanes[lane].events[done[lane]];
        if (turn->active == 0 || event->rank < turn->rank) {
            turn->active = 0;
            turn->rank = event->rank;
            turn->size = event->size;
        }
        if (event->rank == turn->rank && event->size == turn->size) {
            turn->active |= UINT64_C(1) << lane;
            turn->addresses[lane] = event->address;
        }
    }
    for (uint64_t lanes = turn->active; lanes != 0; lanes &= lanes - 1)
        done[first_lane(lanes)]++;
    return turn->active != 0;
}

void run_warp(Warp *warp)
{
    size_t done[MAX_WARP] = {0};
    Turn turn = {0};
    pthread_mutex_lock(&records_lock);
    while (take_turn(warp, done, &turn)) {
        const Operation *operation = &launch.code.operations[turn.rank / EVENT_KINDS];
        const uint32_t kind = turn.rank % EVENT_KINDS;
        if (kind == EVENT_STEP)
            count_step(warp, operation, turn.active);
        else if (kind != EVENT_WAIT)
            count_access(warp, operation, (AccessKind)kind, &turn);
    }
    pthread_mutex_unlock(&records_lock);
    for (unsigned lane = 0; lane < launch.warp; lane++)
        warp->lanes[lane].count = 0;
}
