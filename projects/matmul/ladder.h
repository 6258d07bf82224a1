// The upper rungs of the matrix product, which libraries call GEMM. ./bench runs them.
// C = A B, where A is m x k, B is k x n, and all are stored row after row.
#ifndef MATMUL_LADDER_H
#define MATMUL_LADDER_H

#include "choice.h"

typedef struct {
    const char *name, *file;
    const char *meant_for; // a "GPU" or a "CPU"
    const char *family;    // the candidates in costs.c that it chooses its block from
    bool may_slice;        // true if it can cut the sums into slices
    bool needs_nvidia;     // true if it is vendor-specific
} GemmRung;

extern const GemmRung GEMM_RUNGS[];
extern const size_t GEMM_RUNG_COUNT;

// A rung that is built, and ready to run one product.
typedef struct {
    Tiling tiling;
    cl_kernel kernel;
    cl_kernel add_slices; // NULL if the rung cannot slice
    size_t add_local;     // the local size of add_slices
    cl_mem parts;         // a C for each slice; NULL if there is only one
} GemmPlan;

// Asks a device for its limits, and loads its costs: the tuned ones, if there are any.
DeviceModel describe_device(cl_device_id device);

const GemmRung *gemm_find_rung(const char *name); // NULL if there is none of this name
// Returns the portable rung that should be the quickest, or NULL if the device is too small.
const GemmRung *gemm_best_rung(cl_device_id device, size_t m, size_t k, size_t n);

// Chooses a tiling, and builds the rung for it. Returns NULL, or why the device cannot run it.
const char *gemm_prepare(GemmPlan *plan, cl_context context, cl_device_id device, DeviceModel model,
                         const GemmRung *rung, size_t m, size_t k, size_t n);
// Builds a rung for the given tiling. The kernel may turn out to allow only smaller groups.
GemmPlan gemm_build(cl_context context, cl_device_id device, const GemmRung *rung, Tiling tiling);
bool gemm_can_launch(const GemmPlan *plan, cl_device_id device);
// Enqueues the product, and does not wait. All of a plan's launches need one in-order queue.
void gemm_launch(const GemmPlan *plan, cl_command_queue queue, cl_mem a, cl_mem b, cl_mem c);
void gemm_release(const GemmPlan *plan);

#endif
