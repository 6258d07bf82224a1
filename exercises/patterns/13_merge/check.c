#include "check.h"

static int compare(const void *left, const void *right)
{
    const int x = *(const int *)left, y = *(const int *)right;
    return (x > y) - (x < y);
}

typedef struct {
    int count, low, high;
} Shape;

static const int *sorted_input(const char *name, const char *count_name, Shape shape)
{
    int *values =
        input(INT, name, 1, shape.count > 0 ? shape.count : 1); // a buffer cannot be empty
    for (int i = 0; i < shape.count; i++)
        values[i] = random_int(shape.low, shape.high);
    qsort(values, (size_t)shape.count, sizeof *values, compare);
    scalar_int(count_name, shape.count);
    return values;
}

static void add_case(Shape of_a, Shape of_b, int group)
{
    const int n = of_a.count + of_b.count;
    begin_case("a_count = %d, b_count = %d, groups of %d", of_a.count, of_b.count, group);
    const int *a = sorted_input("a", "a_count", of_a), *b = sorted_input("b", "b_count", of_b);
    double *out = output(INT, "out", 1, n, 0);
    double *appended = mistake("out is all of a and then all of b. They have to be mixed.");
    range_1d(n, group);
    for (int i = 0, j = 0, place = 0; place < n; place++) {
        out[place] = j == of_b.count || (i < of_a.count && a[i] <= b[j]) ? a[i++] : b[j++];
        appended[place] = place < of_a.count ? a[place] : b[place - of_a.count];
    }
}

// Each repeat lies above the one before, so the whole is sorted too.
static void repeat_sorted(const char *name, const char *count_name, int count)
{
    const int period = 1024, step = 16 * period;
    int *values = repeated_input(INT, name, count, period, step);
    redraw_input(0, step - 1);
    qsort(values, (size_t)period, sizeof *values, compare);
    scalar_int(count_name, count);
}

static void add_real_size(double solution_ms)
{
    const int count = 1 << 22;
    begin_real_size(solution_ms, "a_count = b_count = %d", count);
    repeat_sorted("a", "a_count", count);
    repeat_sorted("b", "b_count", count);
    blank_output(INT, "out", 2 * count);
    range_1d(2 * count, 256);
}

void make_cases(void)
{
    add_case((Shape){1, 0, 9}, (Shape){0}, 1);
    add_case((Shape){0}, (Shape){2, -9, 0}, 8);
    add_case((Shape){1, 6, 6}, (Shape){1, 6, 6}, 8);
    add_case((Shape){2, 5, 9}, (Shape){3, -9, 4}, 8);
    add_case((Shape){4, -9, 9}, (Shape){4, -9, 9}, 8);
    add_case((Shape){3, INT32_MIN, INT32_MIN}, (Shape){2, INT32_MAX, INT32_MAX}, 8);
    add_case((Shape){9, INT32_MAX - 1, INT32_MAX}, (Shape){12, INT32_MAX - 2, INT32_MAX}, 8);
    add_case((Shape){12, INT32_MIN, INT32_MIN + 2}, (Shape){9, INT32_MIN, INT32_MIN + 1}, 8);
    add_case((Shape){random_int(20, 29), INT32_MIN, INT32_MAX}, (Shape){17, INT32_MIN, INT32_MAX},
             8);
    // A walk from either end is long for some element here; below, so is one along a run of ties.
    add_case((Shape){300, -999, 999}, (Shape){20, -999, 999}, 64);
    large();
    count_budget(COUNT_STEPS, 73, 400, NEEDED_TO_PASS);
    add_case((Shape){20, 0, 1}, (Shape){400, 0, 1}, 64);
    large();
    count_budget(COUNT_STEPS, 60, 400, NEEDED_TO_PASS);
    add_case((Shape){random_int(5000, 6000), -3000, 3000}, (Shape){4099, -3000, 3000}, 256);
    large();
    add_case((Shape){70001, INT32_MIN, INT32_MAX}, (Shape){50, INT32_MIN, INT32_MAX}, 256);
    large();
    add_real_size(0.11);
}
