// The operations in which each element of the result comes from the same element of each operand.
// The values of neighbouring lanes lie side by side, so each is a plain loop.
#include <math.h>

#include "machine.h"

// Runs the statement after it for the index of each of the result's values in the active lanes.
#define FOR_EACH_VALUE(i, warp, op)                                                               \
    for (size_t s = 0, count = (op)->out.count, stretches = (warp)->stretch_count; s < stretches; \
         s++)                                                                                     \
        for (size_t i = (warp)->stretches[s].first * count,                                       \
                    end = (warp)->stretches[s].end * count;                                       \
             (i) < end; (i)++)

// Defines an operation whose result is a formula of x and y, which are the bits of its operands.
// `width` is that of the first operand, and `mask` has the bits of the result.
#define BINARY(name, formula)                                                 \
    static void name(Warp *warp, const Op *op)                                \
    {                                                                         \
        const Operands values = operands_of(warp, op);                        \
        const unsigned width = op->in[0].width;                               \
        const uint64_t mask = low_bits(op->out.width);                        \
        FOR_EACH_VALUE (i, warp, op) {                                        \
            const Value a = values.a[i], b = values.b[i];                     \
            const uint64_t x = a.bits, y = b.bits;                            \
            (void)y, (void)width, (void)mask;                                 \
            values.out[i] = (Value){formula, either_unset(a.unset, b.unset)}; \
        }                                                                     \
    }

// Likewise with z too, for the operations that need not be as quick.
#define TERNARY(name, formula)                                                           \
    static void name(Warp *warp, const Op *op)                                           \
    {                                                                                    \
        const Operands values = operands_of(warp, op);                                   \
        FOR_EACH_VALUE (i, warp, op) {                                                   \
            const Value a = values.a[i], b = values.b[i], c = values.c[i];               \
            const uint64_t x = a.bits, y = b.bits, z = c.bits;                           \
            values.out[i] =                                                              \
                (Value){formula, either_unset(either_unset(a.unset, b.unset), c.unset)}; \
        }                                                                                \
    }

typedef struct { // from lane 0 on
    Value *out;
    const Value *a, *b, *c;
} Operands;

static inline Operands operands_of(const Warp *warp, const Op *op)
{
    return (Operands){values_of(warp, op->out, 0), values_of(warp, op->in[0], 0),
                      values_of(warp, op->in[1], 0), values_of(warp, op->in[2], 0)};
}

static void move(Warp *warp, const Op *op)
{
    const Operands values = operands_of(warp, op);
    FOR_EACH_VALUE (i, warp, op)
        values.out[i] = (Value){values.a[i].bits, values.a[i].unset};
}

static void select_values(Warp *warp, const Op *op)
{
    const Operands values = operands_of(warp, op);
    FOR_EACH_VALUE (i, warp, op) {
        const Value chosen = values.a[i].bits != 0 ? values.b[i] : values.c[i];
        values.out[i] = (Value){chosen.bits, either_unset(chosen.unset, values.a[i].unset)};
    }
}

// An operand may be unset if the mask takes none of its bits.
static void select_bits(Warp *warp, const Op *op)
{
    const Operands values = operands_of(warp, op);
    FOR_EACH_VALUE (i, warp, op) {
        const Value a = values.a[i], b = values.b[i], mask = values.c[i];
        const bool uses_a = mask.bits != low_bits(op->out.width), uses_b = mask.bits != 0;
        const uint8_t unset = either_unset(uses_a ? a.unset : 0, uses_b ? b.unset : 0);
        values.out[i] =
            (Value){(a.bits & ~mask.bits) | (b.bits & mask.bits), either_unset(unset, mask.unset)};
    }
}

// ---- integers ----

// With their sign bits flipped, signed numbers compare as unsigned ones.
static unsigned integer_outcome(uint64_t x, uint64_t y, uint64_t flip)
{
    return (x ^ flip) < (y ^ flip) ? LESS : x == y ? EQUAL : GREATER;
}

static uint64_t apply_integer_formula(const Op *op, uint64_t x, uint64_t y, uint64_t z)
{
    const NumberType type = {op->in[0].width, false, op->is_signed};
    const uint64_t result = op->builtin->integer(extend(x, type.width, type.is_signed),
                                                 extend(y, type.width, type.is_signed),
                                                 extend(z, type.width, type.is_signed), type);
    return result & low_bits(op->out.width);
}

// clang has already cut the distance of a shift to the width.
BINARY(add, (x + y) & mask)
BINARY(subtract, (x - y) & mask)
BINARY(multiply, (x * y) & mask)
BINARY(shift_left, (x << y % 64) & mask)
BINARY(shift_right, op->is_signed ? (uint64_t)(signed_of(x, width) >> y % 64) & mask : x >> y % 64)
BINARY(bitwise_or, x | y)
BINARY(bitwise_xor, x ^ y)
BINARY(compare, (integer_outcome(x, y, op->is_signed ? sign_bit(width) : 0) & op->outcomes) != 0)
BINARY(resize, extend(x, width, op->is_signed) & mask)
TERNARY(integer_formula, apply_integer_formula(op, x, y, z))

// clang makes `c ? a : b` on vectors from masks, so a known 0 must hide an unset value.
static void bitwise_and(Warp *warp, const Op *op)
{
    const Operands values = operands_of(warp, op);
    FOR_EACH_VALUE (i, warp, op) {
        const Value a = values.a[i], b = values.b[i];
        const bool is_known = (a.bits == 0 && !a.unset) || (b.bits == 0 && !b.unset);
        values.out[i] = (Value){a.bits & b.bits, is_known ? 0 : either_unset(a.unset, b.unset)};
    }
}

static uint64_t quotient_or_remainder(const Op *op, uint64_t x, uint64_t y)
{
    const bool wants_quotient = op->opcode == OP_DIVIDE;
    if (!op->is_signed)
        return wants_quotient ? x / y : x % y;
    const int64_t dividend = signed_of(x, op->out.width), divisor = signed_of(y, op->out.width);
    if (divisor == -1) // C may trap on the lowest number over -1
        return wants_quotient ? -x : 0;
    return (uint64_t)(wants_quotient ? dividend / divisor : dividend % divisor);
}

static void divide(Warp *warp, const Op *op)
{
    enum { NEAR_THE_TOP = 4096 }; // an unsigned number there is mostly a small negative one
    const Operands values = operands_of(warp, op);
    const uint64_t mask = low_bits(op->out.width);
    FOR_EACH_VALUE (i, warp, op) {
        const Value a = values.a[i], b = values.b[i];
        const uint64_t x = a.bits, y = b.bits & mask;
        if (y == 0 && !b.unset)
            add_lane_finding(warp, i / op->out.count, op, SIM_DIVISION_BY_ZERO);
        if (!op->is_signed && op->out.width >= 32 && x > mask - NEAR_THE_TOP)
            add_lane_finding(warp, i / op->out.count, op, SIM_WRAPPED_UNSIGNED);
        values.out[i] = (Value){y != 0 ? quotient_or_remainder(op, x, y) & mask : 0,
                                either_unset(a.unset, b.unset)};
    }
}

// ---- reals ----

static unsigned real_outcome(double x, double y)
{
    return x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
}

// As on a GPU, the product is not rounded: that of two floats or two halves is exact as a double.
// Their sum is rounded twice, which a * b + c allows and fma() does not.
static uint64_t fused(uint64_t x_bits, uint64_t y_bits, uint64_t z_bits, unsigned width)
{
    const double x = real_of(x_bits, width), y = real_of(y_bits, width), z = real_of(z_bits, width);
    return bits_of_real(width == 64 ? fma(x, y, z) : x * y + z, width);
}

static NumberType type_of(Register place, bool is_signed)
{
    return (NumberType){place.width, place.is_real, is_signed};
}

// Some formulas take or give an int, as ldexp and ilogb do.
static uint64_t apply_real_formula(const Op *op, uint64_t x, uint64_t y, uint64_t z)
{
    const double result =
        op->formula(number_of(x, type_of(op->in[0], true)), number_of(y, type_of(op->in[1], true)),
                    number_of(z, type_of(op->in[2], true)), op->in[0].width);
    const bool gives_mask = op->builtin->variant == TRUTH && op->out.count > 1;
    return bits_of_number(gives_mask ? -result : result, type_of(op->out, true));
}

// Computing as a double and then rounding gives a float or a half the result that it should have.
BINARY(real_add, bits_of_real(real_of(x, width) + real_of(y, width), width))
BINARY(real_subtract, bits_of_real(real_of(x, width) - real_of(y, width), width))
BINARY(real_multiply, bits_of_real(real_of(x, width) * real_of(y, width), width))
BINARY(real_divide, bits_of_real(real_of(x, width) / real_of(y, width), width))
BINARY(real_compare, (real_outcome(real_of(x, width), real_of(y, width)) & op->outcomes) != 0)
BINARY(convert, convert_number(x, type_of(op->in[0], op->is_signed),
                               type_of(op->out, op->gives_signed), op->rounding, op->saturates))
TERNARY(multiply_add, fused(x, y, z, op->out.width))
TERNARY(multiply_add_floats, fused(x, y, z, 32))
TERNARY(real_formula, apply_real_formula(op, x, y, z))

Runner *arithmetic_runner(const Op *op)
{
    static Runner *const runners[] = {
        [OP_MOVE] = move,
        [OP_SELECT] = select_values,
        [OP_BIT_SELECT] = select_bits,
        [OP_ADD] = add,
        [OP_SUBTRACT] = subtract,
        [OP_MULTIPLY] = multiply,
        [OP_DIVIDE] = divide,
        [OP_REMAINDER] = divide,
        [OP_SHIFT_LEFT] = shift_left,
        [OP_SHIFT_RIGHT] = shift_right,
        [OP_AND] = bitwise_and,
        [OP_OR] = bitwise_or,
        [OP_XOR] = bitwise_xor,
        [OP_COMPARE] = compare,
        [OP_RESIZE] = resize,
        [OP_INTEGER_FORMULA] = integer_formula,
        [OP_REAL_ADD] = real_add,
        [OP_REAL_SUBTRACT] = real_subtract,
        [OP_REAL_MULTIPLY] = real_multiply,
        [OP_REAL_DIVIDE] = real_divide,
        [OP_REAL_COMPARE] = real_compare,
        [OP_CONVERT] = convert,
        [OP_MULTIPLY_ADD] = multiply_add,
        [OP_REAL_FORMULA] = real_formula,
    };
    return op->opcode == OP_MULTIPLY_ADD && op->out.width == 32 ? multiply_add_floats
                                                                : runners[op->opcode];
}

void run_and_flush(Warp *warp, const Op *op)
{
    const uint64_t sign = UINT64_C(1) << 31, exponent = UINT64_C(0xFF) << 23;
    arithmetic_runner(op)(warp, op);
    Value *results = values_of(warp, op->out, 0);
    FOR_EACH_VALUE (i, warp, op)
        if ((results[i].bits & exponent) == 0)
            results[i].bits &= sign;
}
