#include "check.h"

enum { PER_ITEM = 4 };

static void add_case(int n, int group)
{
    const int piece = PER_ITEM * group;
    const int largest = n < 10 ? 9 : INT32_MAX / n; // small cases are easy to read
    begin_case("n = %d, groups of %d", n, group);
    int *in = input(INT, "in", 1, n);
    scalar_int("n", n);
    int *before_group = input(INT, "before_group", 1, group_count(n, piece));
    local_memory(INT, "scratch", piece);
    double *out = output(INT, "out", 1, n, 0);
    double *inclusive = mistake("Each total includes the element itself. It should be left out.");
    double *alone =
        mistake("Each group starts again at 0. It should start at its number in before_group.");
    range_1d(group_count(n, PER_ITEM), group);
    for (int i = 0, total = 0; i < n; i++) {
        const int g = i / piece;
        if (i % piece == 0)
            before_group[g] = total;
        out[i] = total;
        alone[i] = total - before_group[g];
        in[i] = random_int(-largest / 2, largest);
        inclusive[i] = total += in[i];
    }
}

// Every piece holds the same numbers, so before_group rises in even steps.
static void add_real_size(double solution_ms)
{
    const int n = 1 << 24, group = 256, piece = PER_ITEM * group;
    begin_real_size(solution_ms, "n = %d", n);
    const int *in = repeated_input(INT, "in", n, piece, 0);
    redraw_input(-50, 100);
    int sum = 0;
    for (int i = 0; i < piece; i++)
        sum += in[i];
    scalar_int("n", n);
    int *before_group = repeated_input(INT, "before_group", n / piece, 1, sum);
    before_group[0] = 0;
    local_memory(INT, "scratch", piece);
    blank_output(INT, "out", n);
    range_1d(n / PER_ITEM, group);
}

void make_cases(void)
{
    add_case(1, 1);
    add_case(6, 1);
    add_case(9, 4);
    add_case(32, 4);
    add_case(4 * random_int(9, 11) + 3, 4);
    add_case(random_int(900, 1000), 256);
    // In a smaller group, a loop over the group costs little more than a wordy scan does.
    add_case(2048, 512);
    large();
    count_budget(COUNT_STEPS, 159, 1500, NEEDED_TO_PASS);
    count_budget(COUNT_BYTES, 18432, 40000, NEEDED_TO_PASS);
    add_case(1100, 256);
    large();
    count_budget(COUNT_STEPS, 149, 1500, NEEDED_TO_PASS);
    count_budget(COUNT_BYTES, 10848, 24000, NEEDED_TO_PASS);
    add_case(random_int(100000, 110000), 256);
    large();
    add_real_size(0.057);
}
