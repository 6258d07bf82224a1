// The ladder of kernels that find the largest of n unsigned integers.
#ifndef DAY04_LADDER_H
#define DAY04_LADDER_H

#include "common.h"

// One kernel and its sizes. They give both its -D options and its range.
typedef struct {
    const char *name, *meant_for; // it is meant for "any" device, a "GPU" or a "CPU"
    char file[PATH_SIZE];
    size_t group_size;      // the largest group; a small device gets less
    size_t item_share;      // a work-item is worth starting for this many elements
    size_t groups_per_unit; // the most groups for each compute unit, or 0 for no limit
    bool is_own;            // true for the kernel that --file names
} ReduceRung;

// A rung that is built, and ready to run at one length.
typedef struct {
    cl_kernel kernel;
    size_t n;
    size_t group_size;  // work-items in a group
    size_t group_share; // a pass starts one group for this many elements,
    size_t most_groups; // but no more groups than this
    cl_mem partial[2];  // the passes before the last write to these in turn; NULL if not needed
} ReducePlan;

enum { REDUCE_MAX_RUNGS = 16 };
#define REDUCE_ODD_SIZE "601" // where the kernel of --file is checked first
#define NO_ROOM_FOR_A_TREE "a tree needs 2 work-items in a group, and this device allows 1"

// The input and the right answer. Numbers from VALUE_LIMIT up are left for tests and for poison.
#define VALUE_LIMIT 4000000000U
cl_uint *random_uints(size_t count, cl_uint limit); // from 1 to limit - 1; the caller frees them
cl_uint max_on_host(const cl_uint *values, size_t count);

// Copies the rung called `name` to `chosen`, or all rungs if that is NULL. The kernel of --file
// comes last. Returns how many there are. A bad option exits.
size_t reduce_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           ReduceRung chosen[REDUCE_MAX_RUNGS]);

// Returns false if the device has no room for the rung's tree. There is then nothing to release.
bool reduce_prepare(ReducePlan *plan, cl_context context, cl_device_id device,
                    const ReduceRung *rung, size_t n);
// Enqueues every pass, and does not wait. The maximum of the n elements of `in` goes to out[0].
void reduce_launch(const ReducePlan *plan, cl_command_queue queue, cl_mem in, cl_mem out);
void reduce_release(const ReducePlan *plan);

#endif
