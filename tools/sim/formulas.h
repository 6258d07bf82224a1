// The parts of formulas.inc that need more than a line.
#ifndef SIM_FORMULAS_H
#define SIM_FORMULAS_H

#include "bits.h"

#define PI 3.14159265358979323846

// ---- formulas_real.c ----

double sin_pi(double x);
double cos_pi(double x);
double nth_root(double x, double n);
double positive_power(double x, double y);
double smooth_step(double low, double high, double x);
double fraction(double x, unsigned width);
double sign_of_gamma(double x);
double low_quotient(double x, double y);

// ---- formulas_integer.c: each integer comes extended to 64 bits ----

bool is_less(uint64_t x, uint64_t y, NumberType type);
uint64_t minimum(uint64_t x, uint64_t y, NumberType type);
uint64_t maximum(uint64_t x, uint64_t y, NumberType type);
uint64_t halve(uint64_t x, NumberType type); // rounds down
uint64_t leading_zeros(uint64_t x, unsigned width);
uint64_t rotate_left(uint64_t x, uint64_t distance, unsigned width);
uint64_t high_half(uint64_t x, uint64_t y, NumberType type); // of their product
uint64_t saturating_difference(uint64_t x, uint64_t y, NumberType type);

typedef struct { // 128 bits, in which no sum or product of two integers overflows
    uint64_t high, low;
} Wide;

Wide widen(uint64_t x, NumberType type);
Wide wide_sum(Wide x, Wide y);
Wide wide_product(uint64_t x, uint64_t y, NumberType type);
uint64_t saturate(Wide x, NumberType type);

#endif
