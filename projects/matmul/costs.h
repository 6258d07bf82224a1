// The blocks that the rungs choose from, and what each one costs. All times are in nanoseconds.
#ifndef MATMUL_COSTS_H
#define MATMUL_COSTS_H

#include "common.h"

// How a kernel divides the work. These numbers give both its -D options and its range.
typedef struct {
    size_t rows, cols;           // the cells of C that one group computes
    size_t item_rows, item_cols; // the cells that one work-item computes
    size_t depth;                // how many terms of the sums a group takes in one step
    size_t teams;                // how many teams of items share the block; 1 except in rung 9
} Block;

// On a GPU these are for one group, and a step is a pair of tiles. On a CPU they are for one
// register block, and a step is a term.
typedef struct {
    double wait;     // GPU: one step of a group that runs alone. CPU: packing one step's data
    double step;     // one step, on a compute unit that is kept busy
    double overhead; // starting, and storing the sums
    double resident; // how many groups a compute unit seems to hold at once, by the fit
} BlockCost;

// A block that a kernel can be built for. In a CPU's candidate, item_cols counts vectors, and
// rows is 0, because it is chosen for each product.
typedef struct {
    const char *family; // the kernel that it was measured with
    Block block;
    BlockCost aligned, unaligned; // if every row starts on 16 bytes, and if not; a CPU has one
} Candidate;

// The top rungs' candidates come first. Only those are tuned, and the tuning file lists them all.
enum { TUNED_COUNT = 35, CANDIDATE_COUNT = 49 };
extern const Candidate CANDIDATES[CANDIDATE_COUNT];

// All that the model knows about a device's speed.
typedef struct {
    double launch;        // a kernel that does nothing, from the call until it has finished
    double second_launch; // one more kernel behind it
    double slice, part;   // add_slices: for each slice, and for each float on one compute unit
    double byte;          // a byte from memory, at one compute unit's share of the bandwidth
    double scale;         // multiplies the times of all blocks
    BlockCost blocks[CANDIDATE_COUNT][2]; // each candidate's aligned and unaligned cost
} Costs;

Costs built_in_costs(bool on_cpu);

#endif
