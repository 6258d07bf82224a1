// Checks a matrix product in far less time than it takes to compute one.
#ifndef BENCH_CHECK_PRODUCT_H
#define BENCH_CHECK_PRODUCT_H

#include "common.h"

typedef struct {
    bool is_wrong;
    size_t index;            // of the first wrong cell
    double expected, actual; // its two values
    double error;            // if none is wrong: the length of the error over that of the product
} ProductCheck;

// Checks that every cell of c (m x n) is within `tolerance` of the product of a (m x k) and
// b (k x n). A large product is checked by weighted sums of 1,024 cells, so there a lone cell may
// be off by 32 times the tolerance.
ProductCheck check_product(const float *a, const float *b, const float *c, size_t m, size_t k,
                           size_t n, double tolerance);

#endif
