#include "check.h"

enum { MAX_GROUP = 256 };

static int compare(const void *left, const void *right)
{
    const int x = *(const int *)left, y = *(const int *)right;
    return (x > y) - (x < y);
}

// Sorts each group's elements, with `padding` for the spare work-items.
static void sort_groups(const int *in, int n, int group, int padding, double *out)
{
    for (int first = 0; first < n; first += group) {
        int piece[MAX_GROUP];
        for (int i = 0; i < group; i++)
            piece[i] = first + i < n ? in[first + i] : padding;
        qsort(piece, (size_t)group, sizeof *piece, compare);
        for (int i = 0; i < group && first + i < n; i++)
            out[first + i] = piece[i];
    }
}

static void add_case(int n, int group, int low, int high)
{
    begin_case("n = %d, groups of %d, values from %d to %d", n, group, low, high);
    int *in = input(INT, "in", 1, n);
    for (int i = 0; i < n; i++)
        in[i] = random_int(low, high);
    scalar_int("n", n);
    local_memory(INT, "scratch", group);
    sort_groups(in, n, group, INT32_MAX, output(INT, "out", 1, n, 0));
    sort_groups(in, n, group, 0,
                mistake("The spare work-items' zeros have been sorted in among the elements. They "
                        "need a value that goes to the end."));
    range_1d(n, group);
}

static void add_real_size(double solution_ms)
{
    const int n = 1 << 24, group = 256;
    begin_real_size(solution_ms, "n = %d", n);
    repeated_input(INT, "in", n, 4099, 0);
    redraw_input(INT32_MIN, INT32_MAX);
    scalar_int("n", n);
    local_memory(INT, "scratch", group);
    blank_output(INT, "out", n);
    range_1d(n, group);
}

void make_cases(void)
{
    add_case(1, 1, -9, 9);
    add_case(3, 8, 1, 9);
    add_case(8, 8, -99, 99);
    add_case(13, 8, INT32_MAX - 2, INT32_MAX);
    add_case(16, 8, INT32_MIN, INT32_MIN + 2);
    add_case(random_int(17, 23), 8, INT32_MIN, INT32_MAX);
    add_case(125, 128, -20, 20);
    count_budget(COUNT_STEPS, 361, 1000, NEEDED_TO_PASS);
    add_case(256, 256, INT32_MIN, INT32_MAX);
    large();
    count_budget(COUNT_STEPS, 455, 1200, NEEDED_TO_PASS);
    add_case(50021, 256, INT32_MIN, INT32_MAX);
    large();
    add_real_size(0.33);
}
