// The ladder of kernels for C = A B. A is m x k, B is k x n, and all are stored row after row.
#ifndef DAY03_LADDER_H
#define DAY03_LADDER_H

#include "common.h"

// One kernel and its sizes. They give both its -D options and its range.
typedef struct {
    const char *name;
    char file[PATH_SIZE];
    size_t local[2];             // the work-items of a group, in dimensions 0 and 1
    size_t item_rows, item_cols; // the cells of C that one work-item computes
    bool rows_first;             // true if dimension 0 counts the rows, and not the columns
    bool is_simd;                // true if the table gives item_cols in vectors, not floats
    bool is_own;                 // true for the kernel that --file names
} MatmulRung;

enum { MATMUL_MAX_RUNGS = 16, MATMUL_OPTIONS_SIZE = 512 };
#define MATMUL_ODD_SIZE "19x23x41" // where the kernel of --file is checked first

// Copies the rung called `name` to `chosen`, or all rungs if that is NULL, with sizes that suit
// the device. The kernel of --file comes last. Returns how many there are. A bad option exits.
size_t matmul_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           MatmulRung chosen[MATMUL_MAX_RUNGS]);

// Halves a rung's group until it has at most `limit` work-items. Returns whether it changed.
// The kernel of --file keeps the size that was asked for.
bool matmul_shrink_group(MatmulRung *rung, cl_device_id device, size_t limit);

// Writes the options for clBuildProgram, which hand the rung's sizes to its kernel as macros.
void matmul_options(const MatmulRung *rung, cl_device_id device, char options[MATMUL_OPTIONS_SIZE]);

// Works out the global size for a C of m x n cells.
void matmul_global_size(const MatmulRung *rung, size_t m, size_t n, size_t global[2]);

#endif
