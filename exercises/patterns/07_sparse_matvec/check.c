#include "check.h"

// A row's columns rise in random steps of up to `spread`.
static void add_case(int rows, const int *lengths, int spread, int group)
{
    int entries = 0, longest = 0;
    for (int row = 0; row < rows; row++) {
        entries += lengths[row];
        longest = lengths[row] > longest ? lengths[row] : longest;
    }
    begin_case("rows = %d, entries = %d, groups of %d", rows, entries, group);
    const int room = entries > 0 ? entries : 1; // a buffer cannot be empty
    int *starts = input(INT, "starts", 1, rows + 1), *columns = input(INT, "columns", 1, room);
    const float *values = input(FLOAT, "values", 1, room);
    const float *x = input(FLOAT, "x", 1, longest * spread + 1);
    local_memory(FLOAT, "scratch", group);
    double *y = output(FLOAT, "y", 1, rows, sum_error(longest));
    double *cut_short =
        mistake("Each work-item has taken one entry only, but a row may be longer than the group.");
    range_1d(rows * group, group);

    starts[0] = columns[0] = 0;
    for (int row = 0; row < rows; row++) {
        starts[row + 1] = starts[row] + lengths[row];
        for (int j = starts[row], column = -1; j < starts[row + 1]; j++) {
            columns[j] = column += random_int(1, spread);
            y[row] += (double)values[j] * x[column];
            if (j - starts[row] < group)
                cut_short[row] = y[row];
        }
    }
}

// A band along the diagonal: four rows repeat, each time four columns further right.
static void add_real_size(double solution_ms)
{
    enum { ROWS = 4096, LENGTH = 2048, PERIOD = 4, SPREAD = 4, GROUP = 64 };
    const int lengths[PERIOD] = {LENGTH - 700, LENGTH + 1000, LENGTH - 300, LENGTH};
    const int entries = ROWS * LENGTH, block = PERIOD * LENGTH;
    begin_real_size(solution_ms, "%d rows of about %d entries", ROWS, LENGTH);
    int *starts = repeated_input(INT, "starts", ROWS + 1, PERIOD, block);
    int *columns = repeated_input(INT, "columns", entries, block, PERIOD);
    repeated_input(FLOAT, "values", entries, 1024, 0);
    repeated_input(FLOAT, "x", ROWS + 2 * LENGTH * SPREAD, 1024, 0);
    local_memory(FLOAT, "scratch", GROUP);
    blank_output(FLOAT, "y", ROWS);
    range_1d(ROWS * GROUP, GROUP);
    for (int row = 0, j = 0; row < PERIOD; row++) {
        starts[row] = j;
        for (int column = row; j < starts[row] + lengths[row]; j++)
            columns[j] = column += random_int(1, SPREAD);
    }
}

void make_cases(void)
{
    add_case(1, (const int[]){1}, 3, 1);
    add_case(1, (const int[]){0}, 3, 4);
    add_case(3, (const int[]){2, 0, 3}, 3, 4);
    add_case(5, (const int[]){0, 4, 5, random_int(9, 15), 0}, 3, 4);
    add_case(3, (const int[]){3, 1000, 40}, 2, 32);
    large();
    count_budget(COUNT_STEPS, 251, 1500, NEEDED_TO_PASS);
    count_budget(COUNT_SECTORS, 565, 1500, NEEDED_TO_PASS);
    add_case(1, (const int[]){300}, 2, 256);
    add_case(2, (const int[]){2100, 0}, 2, 256);
    large();
    count_budget(COUNT_STEPS, 140, 2500, NEEDED_TO_PASS);
    count_budget(COUNT_SECTORS, 1009, 3000, NEEDED_TO_PASS);

    int lengths[500];
    for (int row = 0; row < 500; row++)
        lengths[row] = random_int(0, row % 50 == 7 ? 3000 : 70);
    add_case(500, lengths, 100, 32);
    large();
    add_real_size(0.038);
}
