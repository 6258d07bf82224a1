// The cost model: estimates how long a product takes, from its shape and the device's costs.
#ifndef MATMUL_MODEL_H
#define MATMUL_MODEL_H

#include "costs.h"

// What the model and the choice of a block need to know about a device.
typedef struct {
    size_t compute_units, vector_width, local_bytes;
    size_t group_items, group_sides[3]; // the largest group, in all and in each dimension
    size_t nvidia_capability;           // NVIDIA's generation number, 9 for an H100; otherwise 0
    Costs costs;
} DeviceModel;

// One way to divide a product of A (m x k) and B (k x n) among groups.
typedef struct {
    size_t m, k, n;
    size_t candidate;    // its row in CANDIDATES
    Block block;         // that row's block, fitted to the product and the device
    size_t vector_width; // the floats in a vector of a CPU's kernel
    size_t slices;       // how many parts each sum is cut into
} Tiling;

size_t divide_up(size_t value, size_t step);
size_t count_blocks(const Tiling *tiling);
bool is_for_cpu(const Tiling *tiling);
bool is_aligned(const Tiling *tiling);    // does every row of A, B and C start on 16 bytes?
size_t cost_column(const Tiling *tiling); // 0 if its candidate's aligned cost applies, else 1
double estimate_time(const Tiling *tiling, const DeviceModel *model); // in nanoseconds

#endif
