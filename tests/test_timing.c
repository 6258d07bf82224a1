#include "support/support.h"

static void an_outlier_moves_neither_median_nor_spread(void **state)
{
    (void)state;
    const Timing odd = summarise_times((double[]){900, 2, 4, 1, 3}, 5);
    assert_true(odd.median == 3 && odd.low == 2 && odd.high == 4 && odd.runs == 5);
    assert_true(summarise_times((double[]){4, 1, 2, 9}, 4).median == 3);
    const Timing one = summarise_times((double[]){7}, 1);
    assert_true(one.median == 7 && one.low == 7 && one.high == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outlier_moves_neither_median_nor_spread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
