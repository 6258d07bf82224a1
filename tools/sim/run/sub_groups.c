// The functions by which the lanes of a warp pass values to each other.
#include <math.h>

#include "machine.h"

// What a lane takes from one that is not there, or not taking part, is undefined.
static Value value_of_lane(const Warp *warp, const Op *op, Lanes present, Value source)
{
    if (source.bits >= MAX_WARP || !(present & lane_bit(source.bits)))
        return (Value){0, op->origin};
    const Value value = *values_of(warp, op->in[0], source.bits);
    return (Value){value.bits, either_unset(value.unset, source.unset)};
}

void run_lane_shuffle(Warp *warp, const Op *op)
{
    FOR_EACH_LANE (lane, warp->active) {
        Value source = *values_of(warp, op->in[1], lane);
        source.bits = op->builtin->integer(lane, source.bits, 0, (NumberType){0});
        *values_of(warp, op->out, lane) = value_of_lane(warp, op, warp->active, source);
    }
}

// Returns the value that leaves any other as it is, with which an exclusive scan starts.
static uint64_t identity(const Op *op)
{
    const Combination combination = op->builtin->combination;
    const unsigned width = op->out.width;
    if (combination == COMBINE_ADD)
        return 0;
    if (op->out.is_real)
        return bits_of_real(combination == COMBINE_MIN ? INFINITY : -INFINITY, width);
    const uint64_t least = op->is_signed ? sign_bit(width) : 0;
    return combination == COMBINE_MAX ? least : (least - 1) & low_bits(width);
}

static uint64_t combine(const Op *op, uint64_t x, uint64_t y)
{
    const Combination combination = op->builtin->combination;
    const unsigned width = op->out.width;
    if (op->out.is_real) {
        const double a = real_of(x, width), b = real_of(y, width);
        if (combination == COMBINE_ADD)
            return bits_of_real(a + b, width);
        return bits_of_real(combination == COMBINE_MIN ? fmin(a, b) : fmax(a, b), width);
    }
    if (combination == COMBINE_ADD)
        return (x + y) & low_bits(width);
    const bool is_x_less = op->is_signed ? signed_of(x, width) < signed_of(y, width) : x < y;
    return is_x_less == (combination == COMBINE_MIN) ? x : y;
}

// Leaves the scan in the result, and returns the total.
static Value scan(const Warp *warp, const Op *op)
{
    Value total = {identity(op), 0};
    FOR_EACH_LANE (lane, warp->all) {
        const Value before = total, own = *values_of(warp, op->in[0], lane);
        total = (Value){combine(op, before.bits, own.bits), either_unset(before.unset, own.unset)};
        *values_of(warp, op->out, lane) = op->builtin->variant == EXCLUSIVE_SCAN ? before : total;
    }
    return total;
}

static Value vote(const Warp *warp, const Op *op)
{
    Lanes in_favour = 0;
    uint8_t unset = 0;
    FOR_EACH_LANE (lane, warp->all) {
        const Value own = *values_of(warp, op->in[0], lane);
        in_favour |= own.bits != 0 ? lane_bit(lane) : 0;
        unset = either_unset(unset, own.unset);
    }
    return (Value){op->builtin->variant == ANY ? in_favour != 0 : in_favour == warp->all, unset};
}

void run_collective(Warp *warp, const Op *op)
{
    const Variant variant = op->builtin->variant;
    Value for_all;
    if (variant == ANY || variant == ALL)
        for_all = vote(warp, op);
    else if (variant == BROADCAST)
        for_all = value_of_lane(warp, op, warp->all, *values_of(warp, op->in[1], 0));
    else
        for_all = scan(warp, op);
    if (variant != INCLUSIVE_SCAN && variant != EXCLUSIVE_SCAN)
        FOR_EACH_LANE (lane, warp->all)
            *values_of(warp, op->out, lane) = for_all;
}
