// Converts between the kinds of number, in each of OpenCL's rounding modes.
#include <float.h>
#include <math.h>

#include "bits.h"

typedef struct {
    int digits;       // binary ones, with the leading 1
    int min_exponent; // as in <float.h>: the smallest normal number is 2^(min_exponent - 1)
    double largest;
} Format;

enum { HALF_FRACTION_BITS = 10, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00 };

static Format format_of(unsigned width)
{
    if (width == 16)
        return (Format){11, -13, 65504};
    if (width == 32)
        return (Format){FLT_MANT_DIG, FLT_MIN_EXP, FLT_MAX};
    return (Format){DBL_MANT_DIG, DBL_MIN_EXP, DBL_MAX};
}

double smallest_normal(unsigned width)
{
    return ldexp(1, format_of(width).min_exponent - 1);
}

static double round_to_whole(double number, Rounding rounding)
{
    static double (*const round[])(double) = {
        [TO_NEAREST] = rint, [TOWARD_ZERO] = trunc, [UPWARD] = ceil, [DOWNWARD] = floor};
    return round[rounding](number);
}

// Whether a directed rounding makes a number of this sign larger in size.
static bool rounds_outward(Rounding rounding, bool is_negative)
{
    return rounding == (is_negative ? DOWNWARD : UPWARD);
}

// Returns a number that a real of this width can hold exactly.
static double round_to_width(double number, unsigned width, Rounding rounding)
{
    const Format format = format_of(width);
    if (!isfinite(number))
        return number;
    int exponent;
    frexp(number, &exponent);
    const int last_digit =
        (exponent > format.min_exponent ? exponent : format.min_exponent) - format.digits;
    const double rounded = ldexp(round_to_whole(ldexp(number, -last_digit), rounding), last_digit);
    if (fabs(rounded) <= format.largest)
        return rounded;
    const bool overflows = rounding == TO_NEAREST || rounds_outward(rounding, number < 0);
    return copysign(overflows ? INFINITY : format.largest, number);
}

double real_of_half(uint64_t bits)
{
    const int exponent = (int)((bits & HALF_INFINITY) >> HALF_FRACTION_BITS);
    const double fraction = (double)(bits & low_bits(HALF_FRACTION_BITS)) / 1024;
    double size = ldexp(1 + fraction, exponent - 15);
    if (exponent == 0)
        size = fraction * smallest_normal(16);
    else if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits & sign_bit(16) ? -size : size;
}

uint64_t bits_of_half(double number)
{
    const uint64_t sign = signbit(number) ? sign_bit(16) : 0;
    const double size = fabs(round_to_width(number, 16, TO_NEAREST));
    if (!isfinite(size))
        return sign | (isnan(size) ? HALF_NAN : HALF_INFINITY);
    if (size < smallest_normal(16))
        return sign | (uint64_t)(size / smallest_normal(16) * 1024);
    const int exponent = ilogb(size);
    const uint64_t fraction = (uint64_t)((ldexp(size, -exponent) - 1) * 1024);
    return sign | (uint64_t)(exponent + 15) << HALF_FRACTION_BITS | fraction;
}

// Reals of one sign are in the same order as their bits.
double next_real(double from, double toward, unsigned width)
{
    if (isnan(from) || isnan(toward))
        return NAN;
    if (from == toward)
        return toward;
    if (from == 0)
        return copysign(real_of(1, width), toward);
    const uint64_t bits = bits_of_real(from, width);
    return real_of((from < toward) == (from > 0) ? bits + 1 : bits - 1, width);
}

// A long has more digits than a double, so this rounds before it converts.
static double real_of_integer(uint64_t size, bool is_negative, int digits, Rounding rounding)
{
    uint64_t unit = 1; // of the last digit that is kept
    while (size >> digits >= unit)
        unit *= 2;
    const uint64_t rest = size & (unit - 1);
    bool goes_outward = rest > 0 && rounds_outward(rounding, is_negative);
    if (rounding == TO_NEAREST)
        goes_outward = 2 * rest > unit || (2 * rest == unit && (size & unit) != 0);
    const double rounded = (double)(size - rest) + (goes_outward ? (double)unit : 0);
    return is_negative ? -rounded : rounded;
}

static uint64_t clamp_to_type(uint64_t size, bool is_negative, NumberType to)
{
    if (!to.is_signed)
        return is_negative ? 0 : smaller(size, low_bits(to.width));
    if (!is_negative)
        return smaller(size, sign_bit(to.width) - 1);
    return -smaller(size, sign_bit(to.width)) & low_bits(to.width);
}

static uint64_t convert_real(double number, NumberType to, Rounding rounding)
{
    if (to.is_real && rounding != TO_NEAREST)
        number = round_to_width(number, to.width, rounding);
    if (to.is_real)
        return bits_of_real(number, to.width);
    if (isnan(number))
        return 0;
    const double size = fabs(round_to_whole(number, rounding));
    return clamp_to_type(size < 0x1p64 ? (uint64_t)size : UINT64_MAX, number < 0, to);
}

double number_of(uint64_t bits, NumberType type)
{
    if (type.is_real)
        return real_of(bits, type.width);
    return type.is_signed ? (double)signed_of(bits, type.width) : (double)bits;
}

uint64_t bits_of_number(double number, NumberType type)
{
    return convert_real(number, type, TO_NEAREST);
}

uint64_t convert_number(uint64_t bits, NumberType from, NumberType to, Rounding rounding,
                        bool saturates)
{
    if (from.is_real)
        return convert_real(real_of(bits, from.width), to, rounding);
    const uint64_t extended = extend(bits, from.width, from.is_signed);
    const bool is_negative = from.is_signed && (int64_t)extended < 0;
    const uint64_t size = is_negative ? -extended : extended;
    if (to.is_real)
        return convert_real(
            real_of_integer(size, is_negative, format_of(to.width).digits, rounding), to, rounding);
    return saturates ? clamp_to_type(size, is_negative, to) : extended & low_bits(to.width);
}
