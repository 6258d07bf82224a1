// The simulator runs a kernel as it is written, but a GPU runs what a compiler has made of it. This
// file follows the values of each warp, to tell which operations a compiler would leave out, and
// where the warp would have to wait for a load.
//
// It uses value numbering, as compilers do. An operation is needless if its operands are all known
// when compiling, or if the warp has recently done the same to the same operands. That covers work
// that is moved out of a loop, the counters of an unrolled loop, and repeated loads.
#include <math.h>

#include "demand.h"

enum { MOST_UNROLLED_TURNS = 64 }; // a longer loop stays a loop, even if its length is known

static uint64_t new_number(const Machine *machine)
{
    return hash_pair(0, ++machine->timer->last_number);
}

void begin_facts(const Machine *machine, WarpTimer *timer)
{
    const SimKernel *kernel = machine->kernel;
    for (size_t i = 0; i < kernel->constant_count; i++) {
        const Constant constant = kernel->constants[i];
        Fact *fact = &timer->facts[constant.place.first];
        for (size_t e = 0; e < constant.place.count; e++)
            fact->number = hash_pair(fact->number + 1, constant.values[e].bits);
    }
    for (size_t i = 0; i < kernel->signature.parameter_count; i++)
        timer->facts[kernel->parameters[i].place.first] =
            (Fact){new_number(machine), 0, UNIFORM, 0};
}

// Returns the entry that this number has from now on.
static RecentValue *remember(WarpTimer *timer, uint64_t number, bool *was_there)
{
    RecentValue *entry = &timer->recent[number % RECENT_VALUES];
    *was_there = entry->number == number + timer->epoch;
    entry->number = number + timer->epoch;
    return entry;
}

static Fact combine_operands(const Warp *warp, const Op *op)
{
    Fact result = {.number = warp->machine->timer->operations[op->index].number};
    for (size_t i = 0; i < MAX_OPERANDS && op->in[i].count > 0; i++) {
        const Fact operand = fact_of(warp, op->in[i]);
        result.number = hash_pair(result.number, operand.number);
        result.arrival = operand.arrival > result.arrival ? operand.arrival : result.arrival;
        result.knowledge =
            operand.knowledge > result.knowledge ? operand.knowledge : result.knowledge;
    }
    return result;
}

// ---- values ----

// An assignment may stand under an `if`. The lanes that skip it keep what they had, and even if
// none does, a compiler could not know that a variable has become a constant.
static void set_result(Warp *warp, const Op *op, Fact result)
{
    Fact *old = &warp->timer->facts[op->out.first];
    const bool is_unset =
        op->opcode == OP_MOVE && values_of(warp, op->in[0], lowest_one(warp->active))->unset;
    result.lanes = is_unset ? 0 : warp->active;
    if (op->is_assignment && old->number != result.number) {
        const uint64_t either = hash_pair(old->number, result.number);
        if ((old->lanes & ~warp->active) != 0)
            result = (Fact){either, fmax(old->arrival, result.arrival), VARYING,
                            old->lanes | warp->active};
        else if (result.knowledge == CONSTANT && old->knowledge != CONSTANT)
            result = (Fact){either, result.arrival, UNIFORM, result.lanes};
    }
    *old = result;
}

static bool differs_by_lane(const Op *op)
{
    if (op->opcode != OP_ID_QUERY)
        return false;
    const Variant id = op->builtin->variant;
    return id == GLOBAL_ID || id == LOCAL_ID || id == SUB_GROUP_LOCAL_ID;
}

// A compiler can work out how long a loop is from a counter whose step is a constant, or from a
// signed one, since that may not overflow.
static bool steps_counter(const Warp *warp, const Op *op)
{
    const Knowledge step = fact_of(warp, op->in[1]).knowledge;
    return (op->opcode == OP_ADD || op->opcode == OP_SUBTRACT) &&
           (step == CONSTANT || (step == UNIFORM && op->is_signed));
}

static void follow_value(Warp *warp, const Op *op, LoopShape *loop)
{
    Fact result = combine_operands(warp, op);
    const bool updates_variable = op->out.first == op->in[0].first;
    loop->has_counter |= updates_variable && steps_counter(warp, op);
    const bool changes_each_turn = updates_variable && loop->cannot_unroll;
    if (changes_each_turn)
        result.number = new_number(warp->machine);
    if (result.knowledge == CONSTANT && (changes_each_turn || op->opcode == OP_ID_QUERY))
        result.knowledge = UNIFORM;
    if (differs_by_lane(op))
        result.knowledge = VARYING;

    bool is_recent = false;
    if (result.knowledge != CONSTANT)
        remember(warp->timer, result.number, &is_recent);
    if (result.knowledge != CONSTANT && !is_recent)
        spend_instructions(warp, op);
    set_result(warp, op, result);
}

// ---- memory ----

static bool may_alias(const Warp *warp, const Op *op)
{
    return op->space != SIM_GLOBAL || !warp->machine->timer->has_restrict;
}

// A load is needless if the same address has been loaded or stored, with no store since then that
// might have changed it. Only `restrict` lets a compiler put off a store until its loop has ended.
static void follow_access(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    const bool is_store = op->opcode == OP_STORE;
    const Fact address = fact_of(warp, op->in[0]);
    const Register value = is_store ? op->in[1] : op->out;
    const uint64_t place =
        hash_pair(address.number + timer->barriers, (uint64_t)value.count * value.width);
    timer->is_repeat = timer->last_places[op->index] == place + timer->epoch;
    timer->last_places[op->index] = place + timer->epoch;

    bool is_recent;
    RecentValue *entry = remember(timer, place, &is_recent);
    if (is_store)
        timer->is_needless = timer->is_repeat && !may_alias(warp, op);
    else
        timer->is_needless = is_recent && entry->stores == timer->stores[op->space];
    timer->stores[op->space] += is_store && may_alias(warp, op);
    if (!timer->is_needless || is_store)
        entry->content = new_number(warp->machine);
    entry->stores = timer->stores[op->space];

    const bool varies = address.knowledge == VARYING || op->space == SIM_PRIVATE;
    if (!is_store)
        timer->facts[op->out.first] =
            (Fact){entry->content, timer->now, varies ? VARYING : UNIFORM, 0};
}

// Later loads have to wait for a store only if it might change their buffer.
static void follow_store(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    const double arrival = combine_operands(warp, op).arrival;
    if (op->space == SIM_PRIVATE)
        timer->private_arrival = fmax(timer->private_arrival, arrival);
    if (op->space != SIM_GLOBAL || !may_alias(warp, op))
        return;
    const double wait = wait_until(warp, arrival);
    if (timer->is_repeat)
        could_save(warp, op, REMEDY_VARIABLE, WARP_TIME, wait - wait / CARD.turns_at_once);
}

static void follow_memory(Warp *warp, const Op *op)
{
    WarpTimer *timer = warp->timer;
    const bool is_load_or_store = op->opcode == OP_LOAD || op->opcode == OP_STORE;
    if (is_load_or_store) {
        follow_access(warp, op);
    } else {
        timer->is_needless = timer->is_repeat = false;
        timer->stores[op->space]++;
        if (op->out.count > 0)
            timer->facts[op->out.first] = (Fact){new_number(warp->machine), timer->now, VARYING, 0};
    }
    if (op->opcode == OP_STORE)
        follow_store(warp, op);
    else if (!timer->is_needless)
        wait_until(warp, combine_operands(warp, op).arrival);

    if (op->opcode == OP_READ_IMAGE || op->opcode == OP_WRITE_IMAGE)
        time_image_access(warp, op);
    else if (is_load_or_store && op->space == SIM_PRIVATE)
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

// Counts the lanes that have left the loop and wait. An outermost loop that one work-item runs
// alone could be shared among the rest.
static void count_turn(const Warp *warp, const Op *op, const Loop *loop, const LoopVisit *visit)
{
    const Machine *machine = warp->machine;
    Work *work = &machine->lines[loop->line].work;
    work->turns += machine->weight * count_ones(warp->active);
    work->lane_turns += machine->weight * larger(visit->lanes, count_ones(warp->active));
    const double time = warp->timer->now - visit->start;
    if (visit->lanes == 1 && loop->outer == 0)
        could_save(warp, op, REMEDY_BUSY_LANES, WARP_TIME, time - time / count_ones(warp->all));
}

// Loads overlap within the turns that the compiler has written out, but no further.
static void end_turn(Warp *warp, const Op *op, uint32_t number)
{
    Machine *machine = warp->machine;
    LoopShape *loop = &machine->timer->loops[number];
    LoopVisit *visit = &warp->timer->loops[number];
    visit->turns++;
    loop->cannot_unroll |= visit->turns > MOST_UNROLLED_TURNS;
    if (loop->cannot_unroll && (!loop->has_counter || visit->turns % CARD.turns_at_once == 1))
        wait_until(warp, warp->timer->last_arrival);
    if (!machine->lanes_are_groups)
        count_turn(warp, op, &machine->kernel->loops[number], visit);
    visit->start = warp->timer->now;
}

static void follow_jump(Warp *warp, const Op *op, const Block *block)
{
    const Machine *machine = warp->machine;
    const Block *blocks = machine->kernel->blocks;
    if (op->opcode == OP_JUMP && &blocks[op->targets[0]] <= block) {
        end_turn(warp, op, block->loop);
    } else if (op->opcode == OP_BRANCH && fact_of(warp, op->in[0]).knowledge != CONSTANT) {
        wait_until(warp, fact_of(warp, op->in[0]).arrival);
        if (fact_of(warp, op->in[0]).knowledge == VARYING)
            spend_instructions(warp, op);
        if (block->loop != 0 && blocks[op->targets[1]].loop != block->loop)
            machine->timer->loops[block->loop].cannot_unroll = true;
    }
}

void time_operation(Warp *warp, const Op *op, const Block *block)
{
    WarpTimer *timer = warp->timer;
    const Machine *machine = warp->machine;
    timer->weight =
        (double)(machine->weight * (machine->lanes_are_groups ? count_ones(warp->active) : 1));
    switch (op->opcode) {
    case OP_MOVE:
        set_result(warp, op, fact_of(warp, op->in[0]));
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
