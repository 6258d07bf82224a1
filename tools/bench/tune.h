// What tune.c measures, and fit.c makes of it.
#ifndef BENCH_TUNE_H
#define BENCH_TUNE_H

#include "projects/matmul/ladder.h"

typedef struct {
    Tiling tiling;
    double nanoseconds;
    double weight; // 1 for its product's quickest tiling; a slow one's estimate matters less
} Sample;

// Moves model->costs, from where they are, to where the estimates come nearest to the samples.
void fit_costs(DeviceModel *model, Costs built_in, const Sample *samples, size_t count);
double typical_miss(const DeviceModel *model, const Sample *samples, size_t count); // 0.1 is 10%

#endif
