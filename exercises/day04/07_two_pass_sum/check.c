#include "check.h"

static void add_case(int n)
{
    begin_case("n = %d", n);
    const int *in = input(INT, "in", 1, n);
    scalar_int("n", n);
    double *sum = output(INT, "sum", 1, 1, 0);
    double *first_group = mistake("That is the sum of the first group alone.");
    for (int i = 0; i < n; i++) {
        *sum += in[i];
        *first_group += i < 64 ? in[i] : 0;
    }
}

void make_cases(void)
{
    add_case(1);
    add_case(64);
    add_case(65);
    add_case(random_int(130, 190));
    add_case(random_int(1000, 4000));
    large();
    add_case(4096);
    large();
}
