// Freivalds' check: if C = A B, then C x = A (B x) for any vector x, and that is cheap to compute.
// With a random x, every cell of C affects the outcome.
#include "check_product.h"

#include <float.h>
#include <math.h>

enum {
    DIRECT_LIMIT = 1 << 27, // a product of up to so many multiplications is checked cell by cell
    STRIP_WIDTH = 1024,     // columns checked together beyond that; more would blunt the check
};

static double dot(const float *x, const double *y, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

// Each strip of columns gets its own x. Only where a row of a strip fails are cells recomputed.
ProductCheck check_product(const float *a, const float *b, const float *c, size_t m, size_t k,
                           size_t n, double tolerance)
{
    const size_t width = (double)m * (double)k * (double)n <= DIRECT_LIMIT ? 1 : STRIP_WIDTH;
    const size_t strips = round_up(n, width) / width;

    uint64_t seed = 1;
    double *x = allocate(n, sizeof *x);
    for (size_t col = 0; col < n; col++) { // from 1 to 1.5, so that no cell is weighted away
        const uint32_t bits = next_random(&seed);
        x[col] = (bits & 1 ? 1 : -1) * (1 + 0.5 * bits / UINT32_MAX);
    }
    double *bx = allocate(strips * k, sizeof *bx); // strips x k
    for (size_t i = 0; i < k; i++)
        for (size_t col = 0; col < n; col += width)
            bx[col / width * k + i] =
                dot(b + i * n + col, x + col, n - col < width ? n - col : width);

    ProductCheck check = {0};
    double difference = 0, length = DBL_MIN; // both squared; DBL_MIN avoids 0 / 0
    for (size_t row = 0; row < m && !check.is_wrong; row++) {
        for (size_t col = 0; col < n; col += width) {
            const size_t cells = n - col < width ? n - col : width;
            const double actual = dot(c + row * n + col, x + col, cells);
            const double expected = dot(a + row * k, bx + col / width * k, k);
            difference += (actual - expected) * (actual - expected);
            length += expected * expected;
            if (fabs(actual - expected) <= tolerance * sqrt((double)cells))
                continue;
            for (size_t j = col; j < col + cells && !check.is_wrong; j++) {
                check = (ProductCheck){.index = row * n + j, .actual = c[row * n + j]};
                for (size_t i = 0; i < k; i++)
                    check.expected += (double)a[row * k + i] * b[i * n + j];
                check.is_wrong = !(fabs(check.actual - check.expected) <= tolerance); // or NaN
            }
        }
    }
    check.error = sqrt(difference / length);
    free(bx);
    free(x);
    return check;
}
