// How numbers and pointers are held in 64 bits. An integer or a float of fewer bits lies in the low
// ones, and the rest are 0.
#ifndef SIM_BITS_H
#define SIM_BITS_H

#include "support.h"

// A width is from 1 to 64. That of an operand which is not there is 0, and counts as 64.
static inline uint64_t low_bits(unsigned width)
{
    return UINT64_MAX >> (64 - width) % 64;
}

static inline uint64_t sign_bit(unsigned width)
{
    return UINT64_C(1) << (width - 1) % 64;
}

static inline int64_t signed_of(uint64_t bits, unsigned width)
{
    return (int64_t)((bits ^ sign_bit(width)) - sign_bit(width));
}

static inline uint64_t extend(uint64_t bits, unsigned width, bool is_signed) // to 64 bits
{
    return is_signed ? (uint64_t)signed_of(bits, width) : bits;
}

// C11 has no name for these two instructions, but gcc and clang do.
static inline unsigned count_ones(uint64_t bits)
{
    // The built-in may be a slow call, and a mask of lane 0 alone is common.
    return bits == 1 ? 1 : (unsigned)__builtin_popcountll(bits);
}

static inline unsigned lowest_one(uint64_t bits) // its place; there must be one
{
    return (unsigned)__builtin_ctzll(bits);
}

static inline uint64_t hash_pair(uint64_t one, uint64_t other)
{
    const uint64_t product = ((one << 5 | one >> 59) ^ other) * 0x9E3779B97F4A7C15U;
    return product ^ product >> 32;
}

static inline float float_of(uint64_t bits)
{
    const uint32_t low = (uint32_t)bits;
    float number;
    memcpy(&number, &low, sizeof number);
    return number;
}

static inline uint64_t bits_of_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// The simulated device is little-endian, and so must be the machine that runs it. Copies of a fixed
// size become single instructions.
static inline uint64_t load_bits(const uint8_t *bytes, size_t size)
{
    if (size == 4) {
        uint32_t word;
        memcpy(&word, bytes, 4);
        return word;
    }
    uint64_t bits = 0;
    if (size == 8)
        memcpy(&bits, bytes, 8);
    else
        for (size_t i = 0; i < size; i++)
            bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

static inline void store_bits(uint8_t *bytes, size_t size, uint64_t bits)
{
    if (size == 4)
        memcpy(bytes, &bits, 4);
    else
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)(bits >> 8 * i);
}

// ---- numbers.c: a real is a half, a float or a double, told apart by its width ----

typedef enum { TO_NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD } Rounding;

double real_of_half(uint64_t bits);
uint64_t bits_of_half(double number);

static inline double real_of(uint64_t bits, unsigned width)
{
    if (width == 32)
        return float_of(bits);
    if (width == 16)
        return real_of_half(bits);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline uint64_t bits_of_real(double number, unsigned width) // rounds to the nearest
{
    if (width == 32)
        return bits_of_float((float)number);
    if (width == 16)
        return bits_of_half(number);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

double smallest_normal(unsigned width);
double next_real(double from, double toward, unsigned width);

typedef struct {
    unsigned width;
    bool is_real, is_signed;
} NumberType;

double number_of(uint64_t bits, NumberType type);
uint64_t bits_of_number(double number, NumberType type); // the nearest that the type has

// An integer that does not fit wraps round unless `saturates`. A real always saturates, as on a
// GPU.
uint64_t convert_number(uint64_t bits, NumberType from, NumberType to, Rounding rounding,
                        bool saturates);

// ---- pointers ----

// A region is one variable, or what one argument points to. A pointer is the region's number times
// 2^48, plus an offset that may be below 0. So however wrong an index is, its array is known.
// Region 0 is empty, for the null pointer.
enum { OFFSET_BITS = 48, MAX_REGIONS = 1 << 15 };

static inline uint64_t start_of_region(size_t region)
{
    return (uint64_t)region << OFFSET_BITS;
}

static inline size_t region_of(uint64_t pointer)
{
    return (size_t)((pointer + sign_bit(OFFSET_BITS)) >> OFFSET_BITS);
}

static inline int64_t offset_of(uint64_t pointer)
{
    return signed_of(pointer & low_bits(OFFSET_BITS), OFFSET_BITS);
}

// A step that is so long that it would reach another region stops far outside its own.
static inline uint64_t move_pointer(uint64_t pointer, uint64_t bytes)
{
    const size_t region = region_of(pointer);
    if (region_of(pointer + bytes) == region)
        return pointer + bytes;
    const uint64_t far = sign_bit(OFFSET_BITS) / 2;
    return (int64_t)bytes < 0 ? start_of_region(region) - far : start_of_region(region) + far;
}

#endif
