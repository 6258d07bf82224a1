// The operations in which each element of the result comes from the same element of each operand.
// The values of neighbouring lanes lie side by side, so each is one plain loop.
#include <math.h>

#include "machine.h"

typedef struct { // the values of some neighbouring lanes
    Value *out;
    const Value *a, *b, *c;
    size_t count;
} Span;

// Sets each element of the result to the formula, in which x and y are the bits of the operands.
#define FOR_EACH_ELEMENT(span, formula)                                           \
    for (size_t i = 0; i < (span).count; i++) {                                   \
        const uint64_t x = (span).a[i].bits, y = (span).b[i].bits;                \
        (void)y;                                                                  \
        const uint8_t unset = either_unset((span).a[i].unset, (span).b[i].unset); \
        (span).out[i].bits = (formula);                                           \
        (span).out[i].unset = unset;                                              \
    }

static uint8_t any_unset(Span span, size_t i)
{
    return either_unset(either_unset(span.a[i].unset, span.b[i].unset), span.c[i].unset);
}

// ---- integers ----

static unsigned compare(uint64_t x, uint64_t y)
{
    return x < y ? LESS : x == y ? EQUAL : GREATER;
}

// clang makes `c ? a : b` on vectors from masks, so a known 0 must hide an unset value.
static void bitwise_and(Span span)
{
    for (size_t i = 0; i < span.count; i++) {
        const Value a = span.a[i], b = span.b[i];
        const bool is_known = (a.bits == 0 && !a.unset) || (b.bits == 0 && !b.unset);
        span.out[i] = (Value){a.bits & b.bits, is_known ? 0 : either_unset(a.unset, b.unset)};
    }
}

static void select_values(Span span)
{
    for (size_t i = 0; i < span.count; i++) {
        const Value chosen = span.a[i].bits != 0 ? span.b[i] : span.c[i];
        span.out[i] = (Value){chosen.bits, either_unset(chosen.unset, span.a[i].unset)};
    }
}

static void apply_integer_formula(const Op *op, Span span)
{
    const NumberType type = {op->in[0].width, false, op->is_signed};
    for (size_t i = 0; i < span.count; i++) {
        const uint64_t x = extend(span.a[i].bits, type.width, type.is_signed);
        const uint64_t y = extend(span.b[i].bits, type.width, type.is_signed);
        const uint64_t z = extend(span.c[i].bits, type.width, type.is_signed);
        const uint64_t result = op->builtin->integer(x, y, z, type);
        span.out[i] = (Value){result & low_bits(op->out.width), any_unset(span, i)};
    }
}

// ---- reals ----

static unsigned compare_reals(double x, double y)
{
    return x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
}

// Halves are computed as doubles, which gives the same result once it is rounded.
static uint64_t compute_real(Opcode opcode, uint64_t x_bits, uint64_t y_bits, unsigned width)
{
    const double x = real_of(x_bits, width), y = real_of(y_bits, width);
    const double result = opcode == OP_REAL_ADD        ? x + y
                          : opcode == OP_REAL_SUBTRACT ? x - y
                          : opcode == OP_REAL_MULTIPLY ? x * y
                                                       : x / y;
    return bits_of_real(result, width);
}

#define FOR_EACH_REAL(span, op, sign)                                             \
    if ((op)->out.width == 32) {                                                  \
        FOR_EACH_ELEMENT(span, bits_of_float(float_of(x) sign float_of(y)))       \
    } else {                                                                      \
        FOR_EACH_ELEMENT(span, compute_real((op)->opcode, x, y, (op)->out.width)) \
    }

// As on a GPU, the product is not rounded. That of two floats is exact as a double.
static void multiply_add(Span span, unsigned width)
{
    for (size_t i = 0; i < span.count; i++) {
        const double x = real_of(span.a[i].bits, width), y = real_of(span.b[i].bits, width);
        const double z = real_of(span.c[i].bits, width);
        const double result = width == 64 ? fma(x, y, z) : x * y + z;
        span.out[i] = (Value){bits_of_real(result, width), any_unset(span, i)};
    }
}

// Some formulas take or give an int, as ldexp and ilogb do.
static NumberType type_of(Register place)
{
    return (NumberType){place.width, place.is_real, true};
}

static void apply_real_formula(const Op *op, Span span)
{
    const bool gives_masks = op->builtin->variant == TRUTH && op->out.count > 1;
    for (size_t i = 0; i < span.count; i++) {
        const double result =
            op->formula(number_of(span.a[i].bits, type_of(op->in[0])),
                        number_of(span.b[i].bits, type_of(op->in[1])),
                        number_of(span.c[i].bits, type_of(op->in[2])), op->in[0].width);
        span.out[i] = (Value){bits_of_number(gives_masks ? -result : result, type_of(op->out)),
                              any_unset(span, i)};
    }
}

// ---- the operations ----

static void compute(const Op *op, Span span)
{
    const unsigned width = op->in[0].width;
    const uint64_t mask = low_bits(op->out.width);
    const bool is_signed = op->is_signed;
    switch (op->opcode) {
    case OP_MOVE:
        for (size_t i = 0; i < span.count; i++)
            span.out[i] = span.a[i];
        break;
    case OP_ADD:
        FOR_EACH_ELEMENT(span, (x + y) & mask)
        break;
    case OP_SUBTRACT:
        FOR_EACH_ELEMENT(span, (x - y) & mask)
        break;
    case OP_MULTIPLY:
        FOR_EACH_ELEMENT(span, (x * y) & mask)
        break;
    case OP_SHIFT_LEFT: // clang has already cut the distance to the width
        FOR_EACH_ELEMENT(span, (x << y % 64) & mask)
        break;
    case OP_SHIFT_RIGHT:
        FOR_EACH_ELEMENT(span,
                         is_signed ? (uint64_t)(signed_of(x, width) >> y % 64) & mask : x >> y % 64)
        break;
    case OP_AND:
        bitwise_and(span);
        break;
    case OP_OR:
        FOR_EACH_ELEMENT(span, x | y)
        break;
    case OP_XOR:
        FOR_EACH_ELEMENT(span, x ^ y)
        break;
    case OP_COMPARE: { // with their sign bits flipped, signed numbers compare as unsigned ones
        const uint64_t flip = is_signed ? sign_bit(width) : 0;
        const unsigned outcomes = op->outcomes;
        FOR_EACH_ELEMENT(span, (compare(x ^ flip, y ^ flip) & outcomes) != 0)
        break;
    }
    case OP_RESIZE:
        FOR_EACH_ELEMENT(span, extend(x, width, is_signed) & mask)
        break;
    case OP_OFFSET: {
        const uint64_t step = op->size;
        const unsigned index_width = op->in[1].width;
        FOR_EACH_ELEMENT(span, move_pointer(x, extend(y, index_width, true) * step))
        break;
    }
    case OP_SELECT:
        select_values(span);
        break;
    case OP_REAL_ADD:
        FOR_EACH_REAL(span, op, +)
        break;
    case OP_REAL_SUBTRACT:
        FOR_EACH_REAL(span, op, -)
        break;
    case OP_REAL_MULTIPLY:
        FOR_EACH_REAL(span, op, *)
        break;
    case OP_REAL_DIVIDE:
        FOR_EACH_REAL(span, op, /)
        break;
    case OP_MULTIPLY_ADD:
        multiply_add(span, op->out.width);
        break;
    case OP_REAL_COMPARE:
        FOR_EACH_ELEMENT(span,
                         (compare_reals(real_of(x, width), real_of(y, width)) & op->outcomes) != 0)
        break;
    case OP_CONVERT: {
        const NumberType from = {width, op->in[0].is_real, is_signed};
        const NumberType to = {op->out.width, op->out.is_real, op->gives_signed};
        FOR_EACH_ELEMENT(span, convert_number(x, from, to, op->rounding, op->saturates))
        break;
    }
    case OP_REAL_FORMULA:
        apply_real_formula(op, span);
        break;
    default:
        apply_integer_formula(op, span);
    }
}

// No lane depends on another here, so each stretch of active lanes runs all the operations in turn.
const Op *run_elementwise(const Warp *warp, const Op *first)
{
    const size_t width = warp->machine->width;
    const Op *op = first;
    for (Lanes left = warp->active; left != 0;) {
        const size_t lane = lowest_one(left);
        const Lanes beyond = left + lane_bit(lane); // the carry clears the stretch
        const size_t lane_count = (beyond != 0 ? lowest_one(beyond) : MAX_WARP) - lane;
        left &= beyond;
        for (op = first; op->opcode <= LAST_ELEMENTWISE; op++) {
            Value *start = warp->values + lane * op->out.count;
            compute(op, (Span){start + op->out.first * width, start + op->in[0].first * width,
                               start + op->in[1].first * width, start + op->in[2].first * width,
                               lane_count * op->out.count});
        }
    }
    return op;
}

// ---- division, which is apart because it can be at fault ----

static uint64_t divide(const Op *op, uint64_t x, uint64_t y)
{
    const bool wants_quotient = op->opcode == OP_DIVIDE;
    if (!op->is_signed)
        return wants_quotient ? x / y : x % y;
    const int64_t dividend = signed_of(x, op->out.width), divisor = signed_of(y, op->out.width);
    if (divisor == -1) // C may trap on the lowest number over -1
        return wants_quotient ? -x : 0;
    return (uint64_t)(wants_quotient ? dividend / divisor : dividend % divisor);
}

// An unsigned number this close to the top is far more often a small negative one than a large one.
static bool has_wrapped(const Op *op, uint64_t x)
{
    enum { NEAR_THE_TOP = 4096 };
    return !op->is_signed && op->out.width >= 32 && x > low_bits(op->out.width) - NEAR_THE_TOP;
}

void run_division(const Warp *warp, const Op *op)
{
    FOR_EACH_LANE (lane, warp->active) {
        Value *out = values_of(warp, op->out, lane);
        const Value *a = values_of(warp, op->in[0], lane), *b = values_of(warp, op->in[1], lane);
        for (size_t i = 0; i < op->out.count; i++) {
            const uint64_t x = a[i].bits, y = b[i].bits & low_bits(op->out.width);
            if (y == 0 && !b[i].unset)
                add_lane_finding(warp, lane, op, SIM_DIVISION_BY_ZERO);
            if (has_wrapped(op, x))
                add_lane_finding(warp, lane, op, SIM_WRAPPED_UNSIGNED);
            const uint64_t result = y != 0 ? divide(op, x, y) & low_bits(op->out.width) : 0;
            out[i] = (Value){result, either_unset(a[i].unset, b[i].unset)};
        }
    }
}
