#include "support/support.h"

#include <math.h>
#include <string.h>

#include "tools/bench/check_product.h"

typedef struct {
    size_t m, k, n;
    float *a, *b, *c;
} Product;

// Multiplies in float, one term after the other: the order of summation that rounds worst.
static Product multiply(size_t m, size_t k, size_t n)
{
    const Product p = {
        m, k, n, random_floats(m * k, 1), random_floats(k * n, 2), allocate(m * n, sizeof(float))};
    for (size_t row = 0; row < m; row++)
        for (size_t i = 0; i < k; i++)
            for (size_t col = 0; col < n; col++)
                p.c[row * n + col] += p.a[row * k + i] * p.b[i * n + col];
    return p;
}

static ProductCheck compare(Product p)
{
    return check_product(p.a, p.b, p.c, p.m, p.k, p.n, sum_tolerance(p.k, TYPICAL_PRODUCT));
}

static void release(Product p)
{
    free(p.a);
    free(p.b);
    free(p.c);
}

static void assert_only_wrong_cell(Product p, size_t cell, float change)
{
    const float right = p.c[cell];
    p.c[cell] += change;
    const ProductCheck result = compare(p);
    assert_true(result.is_wrong);
    assert_int_equal(result.index, cell);
    assert_true(fabs(result.expected - right) < 0.01);
    p.c[cell] = right;
}

static void rounding_passes_and_one_dropped_term_fails(void **state)
{
    (void)state;
    const size_t lengths[] = {1, 2, 3, 10, 100, 1000, 10000};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        const Product p = multiply(32, lengths[i], 32);
        assert_false(compare(p).is_wrong);
        for (size_t cell = 0; cell < 1024; cell += 93) // even a term a tenth of the typical size
            assert_only_wrong_cell(p, cell, (float)-TYPICAL_PRODUCT / 10);
        release(p);
    }
}

static void one_wrong_cell_of_a_large_product_is_found(void **state)
{
    (void)state;
    const Product p = multiply(300, 250, 2051); // three strips, the last of three columns
    assert_false(compare(p).is_wrong);
    assert_true(compare(p).error > 1e-8 && compare(p).error < 1e-5);
    const size_t cells[] = {0, 1023, 1024, 2050, 150 * 2051 + 1500, 300 * 2051 - 1};
    for (size_t i = 0; i < COUNT(cells); i++) {
        assert_only_wrong_cell(p, cells[i], 0.01F);
        assert_only_wrong_cell(p, cells[i], NAN);
        assert_only_wrong_cell(p, cells[i], INFINITY);
    }

    const float first = p.c[0]; // two cells swapped leave the sum of the row as it was
    p.c[0] = p.c[1];
    p.c[1] = first;
    assert_true(compare(p).is_wrong);

    memset(p.c, 0xFF, p.m * p.n * sizeof(float));
    assert_true(compare(p).is_wrong);
    release(p);
}

static void a_dropped_term_shows_in_a_large_product_of_long_sums(void **state)
{
    (void)state;
    const Product p = multiply(14, 10000, 1024);
    assert_false(compare(p).is_wrong);
    assert_only_wrong_cell(p, 5000, (float)TYPICAL_PRODUCT);
    assert_only_wrong_cell(p, 14 * 1024 - 1, (float)-TYPICAL_PRODUCT);
    release(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_passes_and_one_dropped_term_fails),
        cmocka_unit_test(one_wrong_cell_of_a_large_product_is_found),
        cmocka_unit_test(a_dropped_term_shows_in_a_large_product_of_long_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
