// Fits the costs to the timings: each cost in turn goes up or down while that helps, in ever
// smaller steps.
#include "tune.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    DeviceModel *model;
    const Sample *samples;
    size_t count;
} Fit;

// Absolute misses, not squares, so that a run that the system interrupted has little say.
static double total_miss(Fit fit)
{
    double total = 0;
    for (const Sample *sample = fit.samples; sample < fit.samples + fit.count; sample++)
        total += sample->weight *
                 fabs(log(estimate_time(&sample->tiling, fit.model) / sample->nanoseconds));
    return total;
}

double typical_miss(const DeviceModel *model, const Sample *samples, size_t count)
{
    DeviceModel copy = *model;
    double weights = 0;
    for (size_t i = 0; i < count; i++)
        weights += samples[i].weight;
    return expm1(total_miss((Fit){&copy, samples, count}) / weights);
}

// A cost that the samples say little about stays near its built-in value.
static double badness(Fit fit, double cost, double built_in)
{
    return total_miss(fit) + 0.1 * pow(log(cost / built_in), 2);
}

static void adjust(Fit fit, double *cost, double built_in, double factor)
{
    const double factors[] = {factor, 1 / factor};
    double least = badness(fit, *cost, built_in);
    for (size_t i = 0; i < COUNT(factors); i++) {
        for (;;) {
            const double before = *cost;
            *cost *= factors[i];
            const double now = badness(fit, *cost, built_in);
            if (!(now < least)) {
                *cost = before;
                break;
            }
            least = now;
        }
    }
}

// `own` has room for all the samples.
static void adjust_block(Fit all, const Costs *built_in, size_t candidate, size_t column,
                         double factor, Sample *own)
{
    Fit fit = {all.model, own, 0};
    for (const Sample *sample = all.samples; sample < all.samples + all.count; sample++)
        if (sample->tiling.candidate == candidate && cost_column(&sample->tiling) == column)
            own[fit.count++] = *sample;
    if (fit.count == 0)
        return;
    BlockCost *cost = &all.model->costs.blocks[candidate][column];
    const BlockCost *usual = &built_in->blocks[candidate][column];
    adjust(fit, &cost->step, usual->step, factor);
    adjust(fit, &cost->wait, usual->wait, factor);
    adjust(fit, &cost->overhead, usual->overhead, factor);
    adjust(fit, &cost->resident, usual->resident, factor);
}

void fit_costs(DeviceModel *model, Costs built_in, const Sample *samples, size_t count)
{
    static const double FACTORS[] = {2, 1.4, 1.2, 1.1, 1.05, 1.2, 1.05, 1.02, 1.01};
    const Fit fit = {model, samples, count};
    Costs *costs = &model->costs;
    Sample *own = allocate(count + 1, sizeof *own);
    for (const double *factor = FACTORS; factor < FACTORS + COUNT(FACTORS); factor++) {
        adjust(fit, &costs->scale, built_in.scale, *factor);
        adjust(fit, &costs->launch, built_in.launch, *factor);
        adjust(fit, &costs->byte, built_in.byte, *factor);
        adjust(fit, &costs->second_launch, built_in.second_launch, *factor);
        adjust(fit, &costs->slice, built_in.slice, *factor);
        adjust(fit, &costs->part, built_in.part, *factor);
        for (size_t candidate = 0; candidate < TUNED_COUNT; candidate++)
            for (size_t column = 0; column < 2; column++)
                adjust_block(fit, &built_in, candidate, column, *factor, own);
    }
    free(own);
}
