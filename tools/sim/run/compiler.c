// The simulator runs a kernel as it is written, but a GPU runs what a compiler has made of it. This
// file follows the values of each warp, to tell which operations a compiler would leave out, and
// where the warp would have to wait for a load.
//
// It uses value numbering, as compilers do. An operation is needless if its operands are all known
// when compiling, or if the warp has recently done the same to the same operands. That covers work
// that is moved out of a loop, the counters of an unrolled loop, and repeated loads.
#include <math.h>

#include "demand.h"

enum {
    MOST_UNROLLED_TURNS = 64, // a longer loop stays a loop, even if its length is known
    TURNS_AT_ONCE = 4,        // of a loop that has a counter
};

static uint64_t new_number(const Machine *machine)
{
    return mix(0, ++machine->timer->last_number);
}

void begin_facts(const Machine *machine, WarpTimer *timer)
{
    const SimKernel *kernel = machine->kernel;
    for (size_t i = 0; i < kernel->constant_count; i++) {
        const Constant constant = kernel->constants[i];
        Fact *fact = &timer->facts[constant.place.first];
        for (size_t e = 0; e < constant.place.count; e++)
            fact->number = mix(fact->number + 1, constant.values[e].bits);
    }
    for (size_t i = 0; i < kernel->signature.parameter_count; i++)
        timer->facts[kernel->parameters[i].place.first] = (Fact){new_number(machine), 0, UNIFORM};
}

// Returns the entry that this number has from now on.
static RecentValue *remember(WarpTimer *timer, uint64_t number, bool *was_there)
{
    RecentValue *entry = &timer->recent[number % RECENT_VALUES];
    *was_there = entry->number == number + timer->salt;
    entry->number = number + timer->salt;
    return entry;
}

static Fact combine_operands(const Warp *warp, const Op *op)
{
    Fact result = {.number = warp->machine->timer->operations[op->index].number};
    for (size_t i = 0; i < MAX_OPERANDS && op->in[i].count > 0; i++) {
        const Fact operand = fact_of(warp, op->in[i]);
        result.number = mix(result.number, operand.number);
        result.arrival = operand.arrival > result.arrival ? operand.arrival : result.arrival;
        result.knowledge =
            operand.knowledge > result.knowledge ? operand.knowledge : result.knowledge;
    }
    return result;
}

// ---- values ----

static bool differs_by_lane(const Op *op)
{
    if (op->opcode != OP_ID_QUERY)
        return false;
    const Variant id = op->builtin->variant;
    return id == GLOBAL_ID || id == LOCAL_ID || id == SUB_GROUP_LOCAL_ID;
}

static void follow_value(Warp *warp, const Op *op, LoopShape *loop)
{
    Fact result = combine_operands(warp, op);
    const bool updates_variable = op->out.first == op->in[0].first;
    if (updates_variable && (op->opcode == OP_ADD || op->opcode == OP_SUBTRACT))
        loop->has_counter |= fact_of(warp, op->in[1]).knowledge == KNOWN;
    if (updates_variable && loop->is_rolled)
        result.number = new_number(warp->machine);
    if (result.knowledge == KNOWN &&
        (op->opcode == OP_ID_QUERY || (updates_variable && loop->is_rolled)))
        result.knowledge = UNIFORM;
    if (differs_by_lane(op))
        result.knowledge = VARYING;

    bool is_recent = false;
    if (result.knowledge != KNOWN)
        remember(warp->timer, result.number, &is_recent);
    if (result.knowledge != KNOWN && !is_recent)
        spend_instructions(warp, op);
    warp->timer->facts[op->out.first] = result;
}

// ---- memory ----

// A load is needless if the same address has been loaded or stored, with no other store since then.
// Any store might have changed that place, for all that a compiler knows.
static void follow_access(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    const Fact address = fact_of(warp, op->in[0]);
    const Register value = op->opcode == OP_LOAD ? op->out : op->in[1];
    const uint64_t place = mix(address.number + timer->barriers, value.count * value.width);
    const bool is_store = op->opcode == OP_STORE;
    bool was_used;
    RecentValue *entry = remember(timer, place, &was_used);
    const bool was_stored = was_used && entry->is_stored;
    timer->is_repeat = is_store ? was_stored : was_used;
    timer->is_needless = !is_store && was_used && entry->stores == timer->stores[op->space];
    timer->stores[op->space] += is_store;
    entry->stores = timer->stores[op->space];
    entry->is_stored = is_store || was_stored;
    if (is_store)
        return;
    const bool varies = address.knowledge == VARYING || op->space == SIM_PRIVATE;
    timer->facts[op->out.first] =
        (Fact){mix(place, entry->stores), timer->now, varies ? VARYING : UNIFORM};
}

// A store to local or private memory cannot change a buffer, so later loads need not wait for it.
static void follow_store(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    const double arrival = combine_operands(warp, op).arrival;
    if (op->space == SIM_PRIVATE)
        timer->private_arrival = fmax(timer->private_arrival, arrival);
    if (op->space != SIM_GLOBAL)
        return;
    const double wait = wait_until(warp, arrival);
    if (timer->is_repeat)
        could_save(warp, op, REMEDY_VARIABLE, WARP_TIME,
                   wait * (TURNS_AT_ONCE - 1) / TURNS_AT_ONCE);
}

static void follow_memory(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE) {
        follow_access(warp, op);
    } else {
        timer->is_needless = timer->is_repeat = false;
        timer->stores[op->space]++;
        if (op->out.count > 0)
            timer->facts[op->out.first] = (Fact){new_number(warp->machine), timer->now, VARYING};
    }
    if (op->opcode == OP_STORE)
        follow_store(warp, op);
    else if (!timer->is_needless)
        wait_until(warp, combine_operands(warp, op).arrival);

    if (op->opcode == OP_READ_IMAGE || op->opcode == OP_WRITE_IMAGE)
        time_image_access(warp, op);
    else if (op->space == SIM_PRIVATE && op->opcode <= OP_STORE)
        time_private_access(warp, op);
}

void note_latency(Warp *warp, const Op *op, double latency)
{
    WarpTimer *timer = warp->timer;
    const double arrival = timer->now + latency;
    if (op->out.count > 0)
        timer->facts[op->out.first].arrival = fmax(fact_of(warp, op->out).arrival, arrival);
    // An atomic whose result nobody uses is sent off and forgotten.
    if (op->opcode != OP_ATOMIC)
        timer->last_arrival = fmax(timer->last_arrival, arrival);
}

// ---- jumps ----

// Loads overlap within the turns that the compiler has written out, but no further.
static void end_turn(Warp *warp, const Op *op, uint32_t number)
{
    Machine *machine = warp->machine;
    LoopShape *loop = &machine->timer->loops[number];
    LoopVisit *visit = &warp->timer->loops[number];
    visit->turns++;
    loop->is_rolled |= visit->turns > MOST_UNROLLED_TURNS;
    if (loop->is_rolled && (!loop->has_counter || visit->turns % TURNS_AT_ONCE == 1))
        wait_until(warp, warp->timer->last_arrival);
    // A loop that one work-item runs alone could be shared among the rest.
    if (count_ones(warp->active) == 1 && visit->lanes == 1 && warp->all != 1 &&
        !machine->lanes_are_groups && machine->kernel->loops[number].outer == 0)
        could_save(warp, op, REMEDY_BUSY_LANES, WARP_TIME,
                   (warp->timer->now - visit->start) * (1 - 1.0 / count_ones(warp->all)));
    visit->start = warp->timer->now;

    Work *work = &machine->lines[machine->kernel->loops[number].line].work;
    work->turns += machine->weight * count_ones(warp->active);
    work->lane_turns +=
        machine->weight * (machine->lanes_are_groups ? count_ones(warp->active) : visit->lanes);
}

static void follow_jump(Warp *warp, const Op *op, const Block *block)
{
    const Machine *machine = warp->machine;
    const Block *blocks = machine->kernel->blocks;
    if (op->opcode == OP_JUMP && &blocks[op->targets[0]] <= block) {
        end_turn(warp, op, block->loop);
    } else if (op->opcode == OP_BRANCH && fact_of(warp, op->in[0]).knowledge != KNOWN) {
        wait_until(warp, fact_of(warp, op->in[0]).arrival);
        if (fact_of(warp, op->in[0]).knowledge == VARYING)
            spend_instructions(warp, op);
        if (block->loop != 0 && blocks[op->targets[1]].loop != block->loop)
            machine->timer->loops[block->loop].is_rolled = true;
    }
}

void time_operation(Warp *warp, const Op *op, const Block *block)
{
    WarpTimer *timer = warp->timer;
    switch (op->opcode) {
    case OP_MOVE:
        timer->facts[op->out.first] = fact_of(warp, op->in[0]);
        break;
    case OP_ENTER_LOOP:
        timer->loops[op->loop] = (LoopVisit){0, count_ones(warp->active), timer->now};
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_COPY:
    case OP_FILL:
    case OP_ATOMIC:
    case OP_SWAP:
    case OP_READ_IMAGE:
    case OP_WRITE_IMAGE:
        follow_memory(warp, op);
        break;
    case OP_JUMP:
    case OP_BRANCH:
        follow_jump(warp, op, block);
        break;
    default:
        timer->is_needless = timer->is_repeat = false; // for an asynchronous copy
        if (op->out.count > 0)
            follow_value(warp, op, &warp->machine->timer->loops[block->loop]);
    }
}
