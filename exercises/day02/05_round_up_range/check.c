#include "check.h"

static void add_case(int n, int group_size)
{
    begin_case("n = %d, group_size = %d", n, group_size);
    const int kept = n < 40000 ? n : 100; // of a huge range, the kernel fills only the start
    double *values = output(INT, "values", 1, kept, 0);
    scalar_int("kept", kept);
    scalar_int("n", n);
    scalar_int("group_size", group_size);
    for (int i = 0; i < kept; i++)
        values[i] = i * i;
}

void make_cases(void)
{
    add_case(5, 4);
    add_case(8, 4);
    add_case(1, 8);
    add_case(13, 6);
    add_case(random_int(65, 127), 64);
    add_case(random_int(10000, 30000), 48);
    large();
    add_case((1 << 24) + 1, 64); // the first number that no float holds
    large();
}
