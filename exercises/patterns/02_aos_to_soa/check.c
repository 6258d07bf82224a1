#include "check.h"

enum { MEMBERS = 7 };

static void add_case(int n, int group)
{
    begin_case("n = %d, groups of %d", n, group);
    const float *structs = input(FLOAT, "structs", n, MEMBERS);
    scalar_int("n", n);
    local_memory(FLOAT, "scratch", MEMBERS * group);
    double *arrays = output(FLOAT, "arrays", MEMBERS, n, 0);
    double *copied =
        mistake("The floats are in the same order as before: each particle's together.");
    range_1d(n, group);
    for (int j = 0; j < n * MEMBERS; j++)
        arrays[j % MEMBERS * n + j / MEMBERS] = copied[j] = structs[j];
}

static void add_real_size(double solution_ms)
{
    const int n = 1 << 21, group = 256;
    begin_real_size(solution_ms, "n = %d", n);
    repeated_input(FLOAT, "structs", n * MEMBERS, 1024, 0);
    scalar_int("n", n);
    local_memory(FLOAT, "scratch", MEMBERS * group);
    blank_output(FLOAT, "arrays", MEMBERS * n);
    range_1d(n, group);
}

void make_cases(void)
{
    add_case(1, 1);
    add_case(2, 6);
    add_case(6, 6);
    add_case(random_int(13, 17), 6);
    add_case(150, 64);
    count_budget(COUNT_SECTORS, 289, 440, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 117, 600, NEEDED_TO_PASS);
    add_case(256, 256);
    count_budget(COUNT_SECTORS, 448, 670, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 117, 600, NEEDED_TO_PASS);
    add_case(random_int(70000, 71000), 256);
    large();
    add_real_size(0.047);
}
