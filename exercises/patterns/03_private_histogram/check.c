#include "check.h"

enum { BINS = 256 };

static void add_case(int n, int groups, int group, int low, int high)
{
    begin_case("n = %d, a range of %d in groups of %d, bytes from %d to %d", n, groups * group,
               group, low, high);
    unsigned char *data = input(UCHAR, "data", 1, n);
    scalar_int("n", n);
    const unsigned *before = input(UINT, "bins", 1, BINS);
    double *bins = updated(0);
    double *one_each = mistake(
        "Each work-item has counted one byte only, but there are more bytes than work-items.");
    range_1d(groups * group, group);
    for (int bin = 0; bin < BINS; bin++)
        one_each[bin] = before[bin];
    for (int i = 0; i < n; i++) {
        data[i] = (unsigned char)random_int(low, high);
        bins[data[i]]++;
        one_each[data[i]] += i < groups * group;
    }
}

// The period is no divisor of the range, so a work-item does not meet the same byte each time.
static void add_real_size(double solution_ms)
{
    const int n = 1 << 24;
    begin_real_size(solution_ms, "n = %d", n);
    repeated_input(UCHAR, "data", n, 4099, 0);
    scalar_int("n", n);
    input(UINT, "bins", 1, BINS);
    updated(0);
    range_1d(1024 * 256, 256);
}

void make_cases(void)
{
    add_case(1, 1, 1, 0, 0);
    add_case(2, 1, 6, 255, 255);
    add_case(5, 2, 6, 0, 1);
    add_case(random_int(40, 47), 3, 6, 126, 129);
    add_case(random_int(300, 400), 1, 256, 0, 255);
    add_case(4096, 2, 64, 0, 255);
    large();
    count_budget(COUNT_GLOBAL_ATOMICS, 512, 1500, NEEDED_TO_PASS);
    count_budget(COUNT_SECTORS, 128, 1200, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 204, 4500, NEEDED_TO_PASS);
    add_case(3001, 1, 256, 200, 203);
    large();
    count_budget(COUNT_GLOBAL_ATOMICS, 4, 750, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 75, 4500, NEEDED_TO_PASS);
    add_case(random_int(100000, 110000), 37, 64, 0, 255);
    large();
    add_case(140001, 2, 256, 7, 7); // a group's count needs more than 16 bits
    large();
    add_real_size(0.017);
}
