#include "check.h"

// With is_exact, the amounts are small multiples of 1/4. No sum is then rounded, in any order, so a
// single lost update shows.
static void add_case(int n, int key_count, int items, int group, bool is_exact)
{
    begin_case("n = %d, keys below %d, a range of %d in groups of %d", n, key_count, items, group);
    int *keys = input(INT, "keys", 1, n);
    float *amounts = input(FLOAT, "amounts", 1, n);
    scalar_int("n", n);
    float *before = input(FLOAT, "totals", 1, key_count);
    for (int key = 0; key < key_count && is_exact; key++)
        before[key] = (float)random_int(-8, 8);
    double *totals = updated(is_exact ? 0 : sum_error(n));
    double *one_each = mistake(
        "Each work-item has added one amount only, but there are more amounts than work-items.");
    range_1d(items, group);

    for (int key = 0; key < key_count; key++)
        one_each[key] = before[key];
    for (int i = 0; i < n; i++) {
        keys[i] = random_int(0, key_count - 1);
        if (is_exact)
            amounts[i] = (float)random_int(-7, 8) / 4;
        totals[keys[i]] += amounts[i];
        one_each[keys[i]] += i < items ? amounts[i] : 0;
    }
}

// The periods are no divisors of the range, so a work-item does not meet the same key each time.
static void add_real_size(double solution_ms)
{
    const int n = 1 << 22, key_count = 4096;
    begin_real_size(solution_ms, "n = %d and %d keys", n, key_count);
    repeated_input(INT, "keys", n, 16411, 0);
    redraw_input(0, key_count - 1);
    repeated_input(FLOAT, "amounts", n, 1021, 0);
    scalar_int("n", n);
    input(FLOAT, "totals", 1, key_count);
    updated(0);
    range_1d(1024 * 256, 256);
}

void make_cases(void)
{
    add_case(1, 1, 1, 1, false);
    add_case(2, 1, 2, 1, false);
    add_case(5, 2, 8, 8, false);
    add_case(random_int(40, 47), 30, 16, 8, false);
    add_case(512, 8, 128, 64, true);
    count_budget(COUNT_STEPS, 38, 500, NEEDED_TO_PASS);
    add_case(500, 100, 256, 256, false);
    large();
    count_budget(COUNT_STEPS, 20, 500, NEEDED_TO_PASS);
    // Nearly every swap collides here. There are too few work-items to make a GPU retry for
    // seconds.
    add_case(100003, 2, 256, 8, true);
    large();
    add_real_size(2.3);
}
