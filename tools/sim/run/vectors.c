// The operations that move the elements of a vector about, or combine them.
#include <math.h>

#include "machine.h"

enum { MAX_GEOMETRIC = 4 }; // elements

// The elements of b are numbered on from those of a. A number beyond both wraps round.
static void shuffle(const Op *op, Value *out, const Value *a, const Value *b, const Value *numbers)
{
    const size_t a_count = op->in[0].count, total = larger(a_count + op->in[1].count, 1);
    for (size_t i = 0; i < op->out.count; i++) {
        const size_t n =
            (size_t)(numbers[i].bits < total ? numbers[i].bits : numbers[i].bits % total);
        const Value chosen = n < a_count ? a[n] : b[n - a_count];
        out[i] = (Value){chosen.bits, either_unset(chosen.unset, numbers[i].unset)};
    }
}

static void insert(const Op *op, Value *out, const Value *vector, Value element, Value index)
{
    for (size_t i = 0; i < op->out.count; i++) {
        const Value chosen = i == index.bits ? element : vector[i];
        out[i] = (Value){chosen.bits, either_unset(chosen.unset, index.unset)};
    }
}

// as_int(char4) and the like: the same bytes, cut into other elements.
static void reinterpret(const Op *op, Value *out, const Value *in)
{
    uint8_t bytes[MAX_ELEMENTS_OF_VECTOR * sizeof(uint64_t)] = {0}, unset[sizeof bytes] = {0};
    const size_t in_size = op->in[0].width / 8U, out_size = op->out.width / 8U;
    for (size_t i = 0; i < op->in[0].count; i++) {
        store_bits(bytes + i * in_size, in_size, in[i].bits);
        memset(unset + i * in_size, in[i].unset, in_size);
    }
    for (size_t i = 0; i < op->out.count; i++) {
        const size_t start = i * out_size;
        const bool is_partly_set = memchr(unset + start, 0, out_size) != NULL; // see unset_at()
        out[i] = (Value){load_bits(bytes + start, out_size), is_partly_set ? 0 : unset[start]};
    }
}

// ---- geometry ----

static double length_of(const double v[MAX_GEOMETRIC])
{
    return hypot(hypot(v[0], v[1]), hypot(v[2], v[3]));
}

// A vector with infinite elements points along just those, and a vector of zeros stays as it is.
static void normalize(double v[MAX_GEOMETRIC])
{
    double largest = 0;
    for (size_t i = 0; i < MAX_GEOMETRIC; i++)
        largest = fmax(largest, fabs(v[i]));
    for (size_t i = 0; i < MAX_GEOMETRIC && largest > 0; i++)
        v[i] = isinf(v[i]) ? copysign(1, v[i]) : v[i] / largest;
    const double length = length_of(v);
    for (size_t i = 0; i < MAX_GEOMETRIC && length != 0; i++)
        v[i] /= length;
}

static void compute_geometry(Variant variant, double result[MAX_GEOMETRIC],
                             const double a[MAX_GEOMETRIC], const double b[MAX_GEOMETRIC])
{
    switch (variant) {
    case DOT:
        result[0] = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
        break;
    case CROSS:
        for (size_t i = 0; i < 3; i++)
            result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        break;
    case NORMALIZE:
        memcpy(result, a, MAX_GEOMETRIC * sizeof *a);
        normalize(result);
        break;
    default: // a length is the distance from the b that is not there
        for (size_t i = 0; i < MAX_GEOMETRIC; i++)
            result[i] = a[i] - b[i];
        result[0] = length_of(result);
    }
}

static void geometry(const Op *op, Value *out, const Value *a, const Value *b)
{
    const Variant variant = op->builtin->variant;
    const unsigned width = op->in[0].width;
    double x[MAX_GEOMETRIC] = {0}, y[MAX_GEOMETRIC] = {0}, result[MAX_GEOMETRIC] = {0};
    uint8_t unset = 0;
    for (size_t i = 0; i < smaller(op->in[0].count, variant == CROSS ? 3 : MAX_GEOMETRIC); i++) {
        x[i] = real_of(a[i].bits, width);
        y[i] = real_of(b[i].bits, width);
        unset = either_unset(unset, either_unset(a[i].unset, b[i].unset));
    }
    compute_geometry(variant, result, x, y);
    for (size_t i = 0; i < smaller(op->out.count, MAX_GEOMETRIC); i++)
        out[i] = (Value){bits_of_real(result[i], width), unset};
}

// any() and all() look at the top bit of each element.
static Value any_or_all(const Op *op, const Value *in)
{
    size_t negatives = 0;
    uint8_t unset = 0;
    for (size_t i = 0; i < op->in[0].count; i++) {
        negatives += (in[i].bits & sign_bit(op->in[0].width)) != 0;
        unset = either_unset(unset, in[i].unset);
    }
    return (Value){op->builtin->variant == ANY ? negatives > 0 : negatives == op->in[0].count,
                   unset};
}

void run_vector_operation(Warp *warp, const Op *op)
{
    FOR_EACH_LANE (lane, warp->active) {
        Value *out = values_of(warp, op->out, lane);
        const Value *a = values_of(warp, op->in[0], lane), *b = values_of(warp, op->in[1], lane);
        const Value *c = values_of(warp, op->in[2], lane);
        if (op->opcode == OP_SHUFFLE)
            shuffle(op, out, a, b, c);
        else if (op->opcode == OP_INSERT)
            insert(op, out, a, *b, *c);
        else if (op->opcode == OP_REINTERPRET)
            reinterpret(op, out, a);
        else if (op->builtin->variant == ANY || op->builtin->variant == ALL)
            *out = any_or_all(op, a);
        else
            geometry(op, out, a, b);
    }
}
