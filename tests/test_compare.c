#include "support/support.h"

#include <math.h>

static void a_mismatch_gives_first_index_values_and_count(void **state)
{
    (void)state;
    const double expected[] = {3, 4, 0, 0};
    Comparison result = compare_floats((float[]){3, 4, 0.25F, -0.25F}, expected, 4, 0.25);
    assert_int_equal(result.wrong, 0);
    result = compare_floats((float[]){3, 4, 0.5F, -0.5F}, expected, 4, 0.25);
    assert_int_equal(result.wrong, 2);
    assert_int_equal(result.first, 2);
    assert_true(result.expected == 0 && result.actual == 0.5);
}

static void nan_and_infinity_never_match(void **state)
{
    (void)state;
    const float actual[] = {NAN, INFINITY, -INFINITY, NAN, 1};
    const double expected[] = {1, 1, 1, NAN, NAN};
    assert_int_equal(compare_floats(actual, expected, 5, 1e30).wrong, 5);
}

static void require(const void *comparison)
{
    require_match("tiled", *(const Comparison *)comparison);
}

static void a_mismatch_is_shown_and_exits_with_1(void **state)
{
    (void)state;
    assert_int_equal(run_in_child(require, &(Comparison){0}).status, 0);
    const Comparison wrong = {.wrong = 3, .first = 17, .expected = 1.5, .actual = NAN};
    const ChildResult result = run_in_child(require, &wrong);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "tiled: wrong result at index 17: expected 1.5, got nan (3 wrong)");
    assert_contains(result.err, "never have been written, or only added to");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mismatch_gives_first_index_values_and_count),
        cmocka_unit_test(nan_and_infinity_never_match),
        cmocka_unit_test(a_mismatch_is_shown_and_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
