// Chooses a product's block and slices: of all that the device allows, the quickest by the model.
#include "choice.h"

#include <math.h>
#include <string.h>

enum { GROUPS_PER_UNIT = 12 }; // cutting the work finer than this never pays

// Returns `trial` with the number of slices that the model finds quickest.
static Tiling with_best_slices(Tiling trial, bool may_slice, const DeviceModel *model)
{
    trial.slices = 1;
    Tiling best = trial;
    const size_t most = divide_up(GROUPS_PER_UNIT * model->compute_units, count_blocks(&trial));
    for (trial.slices = 2; may_slice && trial.slices <= most; trial.slices++) {
        // Each slice needs a tile of its own, and scratch memory for a whole C.
        if (trial.slices > divide_up(trial.k, trial.block.depth) ||
            trial.slices * trial.m * trial.n > SCRATCH_FLOATS)
            break;
        if (estimate_time(&trial, model) < estimate_time(&best, model))
            best = trial;
    }
    return best;
}

// Can the device hold a group of a GPU's candidate, with its two pairs of tiles?
static bool fits_gpu(const Candidate *candidate, const DeviceModel *model)
{
    const Block block = candidate->block;
    const size_t across = block.cols / block.item_cols, down = block.rows / block.item_rows;
    const size_t items = across * down * block.teams;
    size_t floats = 2 * block.depth * (block.rows + 4 + block.cols); // A's tile is padded by 4
    const size_t team_sums = items * 4 * block.item_cols; // 4 rows at a time, where the tiles were
    if (strcmp(candidate->family, "teams") == 0 && team_sums > floats)
        floats = team_sums;
    return items <= model->group_items && across <= model->group_sides[0] &&
           down <= model->group_sides[1] && block.teams <= model->group_sides[2] &&
           floats * sizeof(float) <= model->local_bytes;
}

// Do the sums, a row of the panel and a value of A all fit in a core's vector registers? A CPU
// whose vectors hold 16 floats has 32 registers. Of any other we assume 16.
static bool fits_cpu(Block block, const DeviceModel *model)
{
    const size_t registers = model->vector_width == 16 ? 32 : 16;
    return (block.item_rows + 1) * block.item_cols + 1 <= registers;
}

// Halves a CPU's block, in its columns or its depth, until its panels fit in local memory.
static void shrink_panels(Block *block, size_t local_bytes)
{
    while (block->depth > 1 && (block->depth + 1) * block->cols * sizeof(float) > local_bytes) {
        if (block->cols > block->item_cols && 2 * block->cols > block->depth)
            block->cols = block->cols / block->item_cols / 2 * block->item_cols;
        else
            block->depth /= 2;
    }
}

// Returns `trial` with the vector width, the rows of a block and the slices that suit a CPU best.
static Tiling fitted_to_cpu(Tiling trial, bool may_slice, const DeviceModel *model)
{
    const size_t vectors = trial.block.item_cols;
    while (vectors == 1 && trial.vector_width > 4 && trial.vector_width / 2 >= trial.n)
        trial.vector_width /= 2; // a narrow C would leave most of a wide vector empty
    trial.block.item_cols = vectors * trial.vector_width;
    shrink_panels(&trial.block, model->local_bytes);

    Tiling best = trial;
    double shortest = HUGE_VAL;
    for (size_t down = 1; down <= GROUPS_PER_UNIT * model->compute_units; down++) {
        trial.block.rows = round_up(divide_up(trial.m, down), trial.block.item_rows);
        trial = with_best_slices(trial, may_slice, model);
        if (estimate_time(&trial, model) < shortest) {
            best = trial;
            shortest = estimate_time(&trial, model);
        }
    }
    return best;
}

bool use_candidate(Tiling *tiling, size_t candidate, bool may_slice, const DeviceModel *model)
{
    tiling->candidate = candidate;
    tiling->block = CANDIDATES[candidate].block;
    tiling->vector_width = model->vector_width;
    if (is_for_cpu(tiling) && fits_cpu(tiling->block, model))
        *tiling = fitted_to_cpu(*tiling, may_slice, model);
    else if (!is_for_cpu(tiling) && fits_gpu(&CANDIDATES[candidate], model))
        *tiling = with_best_slices(*tiling, may_slice, model);
    else
        return false;
    return true;
}

bool choose_tiling(Tiling *tiling, const char *family, bool may_slice, const DeviceModel *model)
{
    double shortest = HUGE_VAL;
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        Tiling trial = *tiling;
        if (strcmp(CANDIDATES[i].family, family) != 0 ||
            !use_candidate(&trial, i, may_slice, model))
            continue;
        if (estimate_time(&trial, model) < shortest) {
            *tiling = trial;
            shortest = estimate_time(&trial, model);
        }
    }
    return shortest < HUGE_VAL;
}
