// Sums up the times of many runs, since one run proves little.
#include "common.h"

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

Timing summarise_times(double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, ascending);
    return (Timing){.median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2,
                    .low = seconds[count / 4],
                    .high = seconds[count - 1 - count / 4],
                    .runs = count};
}
