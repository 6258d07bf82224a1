// Linked with an exercise's check.c. `PROGRAM FILE SEED` writes the cases, with what is expected.
#include "wire.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const Plan *plan = plan_cases(strtoull(argv[2], NULL, 10));
    FILE *file = fopen(argv[1], "wb");
    bool is_written = file != NULL;
    for (size_t c = 0; is_written && c < plan->count; c++)
        is_written = write_case(file, &plan->cases[c], true);
    if (is_written && plan->real_size.is_real_size)
        is_written = write_case(file, &plan->real_size, false);
    if (is_written && fclose(file) == 0)
        return EXIT_SUCCESS;
    fputs("check.c needs room for its cases in the temporary folder\n", stderr);
    return EXIT_FAILURE;
}
