// What several experiments share: steps of main.c that they all repeat, timing, and pinned memory.
#ifndef DAY05_HELPERS_H
#define DAY05_HELPERS_H

#include "common.h"

enum { MAX_MONTHS = 1024 }; // far beyond this, rounding could hide a missing month from the check

typedef struct {
    size_t count;
    float *opening, *closing; // the balances on the host
    cl_mem in, out;           // the same on the device
} Accounts;

typedef struct {
    cl_mem buffer; // owns the memory, and is never given to a kernel
    float *floats; // the host uses this like any array
} Pinned;

cl_command_queue create_profiling_queue(cl_context context, cl_device_id device);
// Returns random accounts, with `in` filled and `out` poisoned.
Accounts create_accounts(cl_context context, cl_command_queue queue, size_t count);
void release_accounts(const Accounts *accounts);
Pinned create_pinned(cl_context context, cl_command_queue queue, size_t count);
void release_pinned(cl_command_queue queue, Pinned pinned);

// Builds kernels/NAME.cl and returns its kernel NAME.
cl_kernel build_kernel(cl_context context, cl_device_id device, const char *name,
                       const char *options);
void set_buffers(cl_kernel kernel, cl_mem in, cl_mem out, size_t count); // arguments 0 to 2
void set_months(cl_kernel kernel, cl_int months);                        // arguments 3 to 5
size_t default_local_size(cl_kernel kernel, cl_device_id device); // 256, or the limit if lower

// Exits unless every closing balance is right. The message begins with `what`.
void check_balances(const char *what, const float *opening, const float *closing, size_t count,
                    int months);
// Reads the first `count` balances back, checks them, and poisons `out` for the next launch.
void check_accounts(const char *what, cl_command_queue queue, const Accounts *accounts,
                    size_t count, int months);

// Returns end - start of a finished command, in seconds.
double event_seconds(cl_event event);
// Launches a kernel once, waits for it, and returns its seconds. A `local` of 0 stands for NULL.
double time_kernel(cl_command_queue queue, cl_kernel kernel, size_t items, size_t local,
                   bool use_events);
// Prints whether `after` is faster than `before`, slower, or too close to tell.
void print_speedup(const char *what, Timing before, Timing after);

#endif
