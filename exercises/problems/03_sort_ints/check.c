#include <limits.h>
#include <string.h>

#include "check.h"

static int compare(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static int compare_unsigned(const void *a, const void *b)
{
    const unsigned first = (unsigned)(int)*(const double *)a;
    const unsigned second = (unsigned)(int)*(const double *)b;
    return (first > second) - (first < second);
}

// Returns random values, which the caller may change before it calls end_case().
static int *start_case(int n, int low, int high, const char *kind)
{
    begin_case("n = %d, %s", n, kind);
    scalar_int("n", n);
    int *values = input(INT, "values", 1, n);
    redraw_input(low, high);
    return values;
}

static void end_case(int n)
{
    double *sorted = updated(0);
    qsort(sorted, (size_t)n, sizeof(double), compare);
    double *without_sign =
        mistake("That is their order as unsigned numbers. The highest bit of an int is its sign.");
    memcpy(without_sign, sorted, (size_t)n * sizeof(double));
    qsort(without_sign, (size_t)n, sizeof(double), compare_unsigned);
}

static void add_case(int n, int low, int high, const char *kind)
{
    start_case(n, low, high, kind);
    end_case(n);
}

// The smallest and the largest int come twice each, and far from their places.
static void add_extremes(int n)
{
    int *values = start_case(n, INT_MIN, INT_MAX, "with INT_MIN and INT_MAX");
    values[0] = values[n / 3] = INT_MAX;
    values[n / 2] = values[n - 1] = INT_MIN;
    end_case(n);
}

static void add_falling(int n)
{
    int *values = start_case(n, 0, 0, "in falling order");
    for (int i = 0; i < n; i++)
        values[i] = n / 2 - i;
    end_case(n);
}

// From 1000 values on, the driver relies on their order being random.
void make_cases(void)
{
    add_case(1, -99, 99, "a single value");
    add_falling(2);
    add_case(7, -2, 2, "with equal values");
    add_extremes(11);
    add_falling(512);
    add_case(random_int(1300, 1500), -20, 20, "with equal values");
    add_extremes(random_int(1030, 1270));

    add_case(6000, INT_MIN, INT_MAX, "any ints");
    count_budget(COUNT_STEPS, 1551, 100000, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, -1, 5000, FOR_TWO_STARS);
    count_budget(COUNT_COPIED_BYTES, 48000, 100000, FOR_TWO_STARS);
    count_budget(COUNT_LAUNCHES, -1, 200, FOR_TWO_STARS);
    count_budget(COUNT_LAUNCHES, 6, 30, FOR_THREE_STARS);
    count_budget(COUNT_SECTORS, 38021, 100000, FOR_THREE_STARS);
    program_estimate(0.082);
}
