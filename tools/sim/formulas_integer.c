// Arithmetic on integers of any width and either sign.
#include "formulas.h"

static bool is_negative(uint64_t x, NumberType type)
{
    return type.is_signed && (int64_t)x < 0;
}

bool is_less(uint64_t x, uint64_t y, NumberType type)
{
    return type.is_signed ? (int64_t)x < (int64_t)y : x < y;
}

uint64_t minimum(uint64_t x, uint64_t y, NumberType type)
{
    return is_less(y, x, type) ? y : x;
}

uint64_t maximum(uint64_t x, uint64_t y, NumberType type)
{
    return is_less(x, y, type) ? y : x;
}

uint64_t halve(uint64_t x, NumberType type)
{
    return x >> 1 | (is_negative(x, type) ? sign_bit(64) : 0);
}

uint64_t leading_zeros(uint64_t x, unsigned width)
{
    uint64_t zeros = width;
    for (x &= low_bits(width); x != 0; x >>= 1)
        zeros--;
    return zeros;
}

uint64_t rotate_left(uint64_t x, uint64_t distance, unsigned width)
{
    x &= low_bits(width);
    distance %= width;
    return distance == 0 ? x : x << distance | x >> (width - distance);
}

Wide widen(uint64_t x, NumberType type)
{
    return (Wide){is_negative(x, type) ? UINT64_MAX : 0, x};
}

Wide wide_sum(Wide x, Wide y)
{
    const uint64_t low = x.low + y.low, carry = low < x.low;
    return (Wide){x.high + y.high + carry, low};
}

// Long multiplication, with digits of 32 bits.
Wide wide_product(uint64_t x, uint64_t y, NumberType type)
{
    const uint64_t x0 = x & UINT32_MAX, x1 = x >> 32, y0 = y & UINT32_MAX, y1 = y >> 32;
    Wide product = {x1 * y1, x0 * y0};
    product = wide_sum(product, (Wide){x1 * y0 >> 32, x1 * y0 << 32});
    product = wide_sum(product, (Wide){x0 * y1 >> 32, x0 * y1 << 32});
    // As an unsigned number, a negative factor was 2^64 too large.
    product.high -= (is_negative(x, type) ? y : 0) + (is_negative(y, type) ? x : 0);
    return product;
}

uint64_t high_half(uint64_t x, uint64_t y, NumberType type)
{
    const Wide product = wide_product(x, y, type);
    return type.width == 64 ? product.high : product.low >> type.width;
}

uint64_t saturate(Wide x, NumberType type)
{
    const uint64_t most = low_bits(type.width) >> type.is_signed;
    const uint64_t least = type.is_signed ? ~most : 0;
    if (x.high != widen(x.low, type).high)
        return is_negative(x.high, type) ? least : most;
    return minimum(maximum(x.low, least, type), most, type);
}

uint64_t saturating_difference(uint64_t x, uint64_t y, NumberType type)
{
    if (!type.is_signed)
        return x > y ? x - y : 0;
    return saturate(wide_sum(widen(x, type), wide_product(y, UINT64_MAX, type)), type);
}
