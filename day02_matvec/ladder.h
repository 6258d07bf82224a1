// The ladder of kernels that multiply an m x n matrix, stored row after row, by a vector.
#ifndef DAY02_LADDER_H
#define DAY02_LADDER_H

#include "common.h"

typedef enum {
    WHOLE_ROWS,     // each work-item reads whole rows
    SHARED_ROWS,    // the items of a group take turns along a row
    PIECES_OF_ROWS, // each item reads a contiguous piece of its rows
    FIXED_GROUP,    // like SHARED_ROWS, but with the group that --local XxY gives
} MatvecLayout;

// One kernel and its sizes. They give both its -D options and its range.
typedef struct {
    const char *name, *meant_for; // it is meant for "any" device, a "GPU" or a "CPU"
    char file[PATH_SIZE];
    size_t local[2];        // the largest group; its shape follows from the layout and the matrix
    size_t item_rows;       // the rows that one item reads, which the kernel knows as ROWS
    size_t item_columns;    // an item is worth starting for this many columns
    size_t groups_per_unit; // rows are sliced if a compute unit would get fewer groups than this
    MatvecLayout layout;    // how the items share the matrix
    bool unrolls;           // true if the kernel is built for the exact length of short rows
    bool is_own;            // true for the kernel that --file names
} MatvecRung;

// The sizes of one launch.
typedef struct {
    cl_uint dimensions;
    size_t global[2], local[2];
    size_t n;      // the length of the rows that it reads
    size_t slices; // how many sums it leaves for each row
} MatvecRange;

// A rung that is built, and ready to run at one size.
typedef struct {
    cl_kernel kernel;
    size_t m;
    MatvecRange first, second; // the second launch adds up the slices, if the first leaves several
    cl_mem partial, ones;      // the second launch's matrix and vector
} MatvecPlan;

enum { MATVEC_MAX_RUNGS = 16 };
#define MATVEC_ODD_SIZE "131x37" // where the kernel of --file is checked first

// Copies the rung called `name` to `chosen`, or all rungs if that is NULL or "all". The kernel of
// --file comes last. Returns how many there are. A bad option exits.
size_t matvec_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           MatvecRung chosen[MATVEC_MAX_RUNGS]);

MatvecPlan matvec_prepare(cl_context context, cl_device_id device, const MatvecRung *rung, size_t m,
                          size_t n);
// Enqueues the product, and does not wait for it.
void matvec_launch(const MatvecPlan *plan, cl_command_queue queue, cl_mem matrix, cl_mem vector,
                   cl_mem result);
void matvec_release(const MatvecPlan *plan);

#endif
