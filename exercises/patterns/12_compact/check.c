#include "check.h"

// The values are eighths from -2 to 2, so that some equal the limit.
static void add_case(int n, float limit, int group)
{
    begin_case("n = %d, limit = %g, groups of %d", n, limit, group);
    float *in = input(FLOAT, "in", 1, n);
    scalar_int("n", n);
    scalar_float("limit", limit);
    int *before_group = input(INT, "before_group", 1, group_count(n, group));
    local_memory(INT, "scratch", group);
    float *start = input(FLOAT, "kept", 1, n);
    for (int i = 0; i < n; i++)
        start[i] = 99;
    double *kept = updated(0);
    double *with_gaps =
        mistake("The right elements are kept, but in their old places. Close the gaps.");
    double *with_equals =
        mistake("Elements that equal the limit are kept too. Keep only those above it.");
    range_1d(n, group);
    for (int i = 0; i < n; i++)
        with_equals[i] = start[i];
    for (int i = 0, count = 0, place = 0; i < n; i++) {
        if (i % group == 0)
            place = before_group[i / group] = count;
        in[i] = (float)random_int(-16, 16) / 8;
        with_gaps[i] = in[i] > limit ? in[i] : start[i];
        if (in[i] >= limit)
            with_equals[place++] = in[i];
        if (in[i] > limit)
            kept[count++] = in[i];
    }
}

// Every group has the same elements and keeps about half, so before_group rises in even steps.
static void add_real_size(double solution_ms)
{
    const int n = 1 << 24, group = 256;
    begin_real_size(solution_ms, "n = %d", n);
    const float *in = repeated_input(FLOAT, "in", n, group, 0);
    int count = 0;
    for (int i = 0; i < group; i++)
        count += in[i] > 0;
    scalar_int("n", n);
    scalar_float("limit", 0);
    int *before_group = repeated_input(INT, "before_group", n / group, 1, count);
    before_group[0] = 0;
    local_memory(INT, "scratch", group);
    blank_output(FLOAT, "kept", n);
    range_1d(n, group);
}

void make_cases(void)
{
    add_case(1, -3, 1); // all are kept
    add_case(3, -3, 8);
    add_case(5, 2, 8); // none is
    add_case(8, 0, 8);
    add_case(random_int(17, 23), -0.5F, 8);
    add_case(random_int(41, 47), 1.75F, 8); // so few that some groups keep nothing
    add_case(3, -INFINITY, 1);
    add_case(256, 0.25F, 256);
    count_budget(COUNT_STEPS, 94, 500, NEEDED_TO_PASS);
    count_budget(COUNT_BYTES, 1912, 8000, NEEDED_TO_PASS);
    count_budget(COUNT_COLLISIONS, 0, 0, NEEDED_TO_PASS);
    add_case(300, -1.5F, 128);
    large();
    count_budget(COUNT_STEPS, 84, 400, NEEDED_TO_PASS);
    count_budget(COUNT_BYTES, 3184, 9500, NEEDED_TO_PASS);
    count_budget(COUNT_COLLISIONS, 0, 0, NEEDED_TO_PASS);
    add_case(random_int(100000, 110000), -1, 256);
    large();
    add_real_size(0.11);
}
