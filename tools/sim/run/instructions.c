// The instructions that an operation costs a warp, by the card's table.
#include "demand.h"

static const FunctionCost *find_function(const Op *op)
{
    if (op->opcode != OP_REAL_FORMULA)
        return NULL;
    for (const FunctionCost *row = CARD.functions; row->name != NULL; row++)
        if (same_text(row->name, op->builtin->name))
            return row;
    return NULL;
}

// For one element of 32 bits.
static double plain_instructions(const Op *op)
{
    switch (op->opcode) {
    case OP_RESIZE:
    case OP_SHUFFLE:
    case OP_INSERT:
    case OP_REINTERPRET:
    case OP_IMAGE_QUERY:
        return 0;
    case OP_ADD: // most of these are merged with another, or become part of an address
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_SHIFT_LEFT:
    case OP_COMPARE:
    case OP_OFFSET:
        return CARD.simple_integer;
    case OP_BRANCH: // if the lanes might part
        return CARD.branch;
    case OP_DIVIDE:
    case OP_REMAINDER:
        return CARD.division;
    case OP_REAL_DIVIDE:
        return CARD.float_division;
    case OP_CONVERT:
    case OP_LANE_SHUFFLE:
    case OP_COLLECTIVE:
        return CARD.conversion;
    default:
        return 1;
    }
}

// length, distance and normalize take a square root of a dot product.
static double geometry_instructions(const Op *op)
{
    const Variant variant = op->builtin->variant;
    const bool takes_root = variant == LENGTH || variant == DISTANCE || variant == NORMALIZE;
    return op->in[0].count + (takes_root ? CARD.float_division + op->out.count : 0);
}

static uint64_t number_of_operation(const Op *op)
{
    uint64_t number = hash_pair(hash_pair(op->opcode, op->size + op->outcomes), op->out.width);
    for (const char *letter = op->builtin != NULL ? op->builtin->name : ""; *letter; letter++)
        number = hash_pair(number, (uint8_t)*letter);
    return number;
}

OperationCost price_operation(const Machine *machine, const Op *op)
{
    const FunctionCost *function = find_function(op);
    const double elements = (double)larger(op->out.count, 1);
    OperationCost cost = {.number = number_of_operation(op),
                          .instructions = elements * plain_instructions(op)};
    if (op->opcode == OP_GEOMETRY)
        cost.instructions = geometry_instructions(op);
    if (function != NULL) {
        cost.instructions = elements * function->instructions;
        cost.function = (size_t)(function - CARD.functions) + 1;
    }

    const Register in = op->in[0], out = op->out;
    const bool is_double = (in.is_real && in.width == 64) || (out.is_real && out.width == 64);
    const bool is_costly = cost.instructions >= elements * CARD.float_division;
    const bool is_wide = is_double || (in.width == 64 && op->opcode != OP_OFFSET);
    const double as_float =
        op->opcode == OP_CONVERT && in.is_real && out.is_real ? 0 : cost.instructions;
    if (is_wide)
        cost.instructions *= is_costly ? CARD.wide_function_factor : CARD.wide_factor;

    if (is_double) {
        cost.remedy = REMEDY_FLOAT;
        cost.saving = cost.instructions - as_float;
    } else if (function != NULL && function->native > 0) {
        const double native = elements * function->native;
        if (op->is_native || machine->launch->has_fast_math)
            cost.instructions = native;
        cost.remedy = REMEDY_NATIVE;
        cost.saving = cost.instructions - native;
    }
    return cost;
}

// A compiler multiplies in place of dividing by a constant, or shifts.
static void price_division(const Warp *warp, const Op *op, OperationCost *cost)
{
    const double by_constant = cost->instructions * CARD.division_by_constant / CARD.division;
    const Knowledge divisor = fact_of(warp, op->in[1]).knowledge;
    if (divisor == CONSTANT) {
        const uint64_t bits = values_of(warp, op->in[1], lowest_one(warp->active))->bits;
        cost->instructions = count_ones(bits) == 1 ? op->out.count : by_constant;
    } else if (divisor == UNIFORM) {
        cost->remedy = REMEDY_CONSTANT_DIVISOR;
        cost->saving = cost->instructions - by_constant;
    }
}

void spend_instructions(Warp *warp, const Op *op)
{
    const Machine *machine = warp->machine;
    OperationCost cost = machine->timer->operations[op->index];
    if (op->opcode == OP_DIVIDE || op->opcode == OP_REMAINDER)
        price_division(warp, op, &cost);
    spend(warp, INSTRUCTIONS, cost.instructions);
    wait_until(warp, warp->timer->now + cost.instructions * CARD.instruction_latency);
    if (cost.saving > 0) {
        note_function(&machine->lines[op->line].work, cost.function);
        could_save(warp, op, cost.remedy, INSTRUCTIONS, cost.saving);
        could_save(warp, op, cost.remedy, WARP_TIME, cost.saving * CARD.instruction_latency);
    }
    if (warp->active != warp->all && !machine->lanes_are_groups) {
        const double idle = 1 - (double)count_ones(warp->active) / count_ones(warp->all);
        could_save(warp, op, REMEDY_BUSY_LANES, INSTRUCTIONS, idle * cost.instructions);
    }
}
