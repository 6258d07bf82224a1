// The cost model: estimates how long a product takes, from its shape and the device's costs.
#include "model.h"

#include <math.h>

size_t divide_up(size_t value, size_t step)
{
    return round_up(value, step) / step;
}

size_t count_blocks(const Tiling *tiling)
{
    return divide_up(tiling->m, tiling->block.rows) * divide_up(tiling->n, tiling->block.cols);
}

bool is_for_cpu(const Tiling *tiling)
{
    return CANDIDATES[tiling->candidate].block.rows == 0; // see Candidate
}

bool is_aligned(const Tiling *tiling)
{
    return tiling->k % 4 == 0 && tiling->n % 4 == 0;
}

size_t cost_column(const Tiling *tiling)
{
    return is_for_cpu(tiling) || is_aligned(tiling) ? 0 : 1;
}

// Returns the time of two things that happen at once. That is the longer of the two times, and a
// little more if they are similar, because they never overlap perfectly.
static double overlap(double one, double other)
{
    return cbrt(one * one * one + other * other * other);
}

// Returns the time of a GPU's compute unit that gets this many groups. A few groups mostly wait
// for their data. Many groups hide each other's waits, and keep the unit busy.
static double gpu_unit_time(const Tiling *tiling, BlockCost cost, double groups)
{
    const double first_fetch = 1350; // nothing hides this wait
    const size_t tiles = divide_up(tiling->k, tiling->block.depth);
    const double steps = (double)divide_up(tiles, tiling->slices);
    const double resident = fmax(1, round(cost.resident));
    if (groups > resident) { // the last wave leaves places empty, and a third of that time is lost
        const double empty_places = ceil(groups / resident) * resident - groups;
        groups += empty_places / 3;
    }
    const double waiting = first_fetch + cost.overhead + steps * cost.wait;
    const double working = groups * (cost.overhead + steps * cost.step);
    return overlap(waiting, working);
}

// Returns the same for a CPU's core. It packs each panel once and uses it for all its rows, but
// reads its rows of A again for each block.
static double cpu_unit_time(const Tiling *tiling, BlockCost cost, double byte, double groups)
{
    const double lag = 0.1; // one core may finish this much of a group after the others
    const Block block = tiling->block;
    const size_t length = divide_up(tiling->k, tiling->slices);
    const size_t blocks_across = divide_up(tiling->n, block.cols);
    const double terms = (double)length, tiles = (double)divide_up(length, block.depth);
    const double panels = (double)divide_up(divide_up(tiling->n, block.item_cols), blocks_across);
    const double strips = (double)divide_up(block.rows, block.item_rows);

    // Each tile stores the sums, and each but the first has to read them back before that.
    const double overhead = (2 * tiles - 1) * cost.overhead;
    const double panel = terms * cost.wait + strips * (terms * cost.step + overhead);
    const double rows_of_a = (double)block.rows * terms * sizeof(float) * byte;
    return (groups + lag) * (panels * panel + rows_of_a);
}

// The product is done when the busiest compute unit is, and memory has moved all three matrices.
double estimate_time(const Tiling *tiling, const DeviceModel *model)
{
    const Costs *costs = &model->costs;
    const BlockCost cost = costs->blocks[tiling->candidate][cost_column(tiling)];
    const double m = (double)tiling->m, k = (double)tiling->k, n = (double)tiling->n;
    const double units = (double)model->compute_units, slices = (double)tiling->slices;

    const double groups = ceil((double)count_blocks(tiling) * slices / units);
    const double busiest = is_for_cpu(tiling) ? cpu_unit_time(tiling, cost, costs->byte, groups)
                                              : gpu_unit_time(tiling, cost, groups);
    const double memory = (m * k + k * n + m * n) * sizeof(float) * costs->byte / units;
    const double adding =
        costs->second_launch + slices * (costs->slice + m * n * costs->part / units);
    return costs->launch + overlap(costs->scale * busiest, memory) + (slices > 1 ? adding : 0);
}
