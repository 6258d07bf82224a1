// Times one kernel at many work-group sizes. The device's limits say which sizes are allowed, but
// only a measurement says which is fastest.
#include "experiments.h"
#include "helpers.h"

#include <math.h>

enum { MONTHS = 24, RUNS = 9, MAX_SIZES = 40 };

// Fills sizes[] with 0 (for NULL), each power of two below the limit, and the limit itself. It also
// adds the preferred multiple plus one, to see if an odd size costs anything. Returns how many.
static size_t choose_sizes(size_t limit, size_t multiple, size_t sizes[MAX_SIZES])
{
    const size_t odd = multiple + 1;
    size_t count = 0;
    sizes[count++] = 0;
    for (size_t size = 1; size < limit && count + 3 <= MAX_SIZES; size *= 2) {
        sizes[count++] = size;
        if (size < odd && odd < 2 * size && odd < limit)
            sizes[count++] = odd;
    }
    sizes[count++] = limit;
    return count;
}

// Prints each size's time, with a bar for its speed, and compares the best size with NULL.
static void print_sweep(const size_t *sizes, const Timing *times, size_t count)
{
    size_t best = 1; // sizes[0] is NULL, which lets the driver choose
    for (size_t i = 1; i < count; i++)
        if (times[i].median < times[best].median)
            best = i;
    const double shortest = fmin(times[0].median, times[best].median);

    const char bar[] = "##############################";
    printf("\n  %6s %10s   speed\n", "local", "ms");
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] == 0)
            printf("  %6s", "NULL");
        else
            printf("  %6zu", sizes[i]);
        const int length = (int)ceil((sizeof bar - 1) * shortest / times[i].median);
        printf(" %10.3f   %.*s\n", 1e3 * times[i].median, length, bar);
    }
    printf("\nThe best size, %zu, against ", sizes[best]);
    print_speedup("NULL", times[0], times[best]);
}

void run_groups(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    cl_command_queue queue = create_profiling_queue(context, device);
    const Accounts accounts = create_accounts(context, queue, count);
    cl_kernel kernel = build_kernel(context, device, "savings", "");
    set_buffers(kernel, accounts.in, accounts.out, count);
    set_months(kernel, MONTHS);

    size_t multiple;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                   sizeof multiple, &multiple, NULL));
    const size_t limit = group_limit(kernel, device); // asks for CL_KERNEL_WORK_GROUP_SIZE
    printf("%zu accounts, %d months; medians, timed by %s.\n", count, MONTHS,
           use_events ? "events" : "the host's clock");
    printf(
        "The device allows groups of %zu. This kernel allows %zu, and prefers multiples of %zu.\n",
        (size_t)device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), limit, multiple);

    // Check the result at each size. These runs are also the warm-up.
    size_t sizes[MAX_SIZES];
    const size_t size_count = choose_sizes(limit, multiple, sizes);
    for (size_t i = 0; i < size_count; i++) {
        time_kernel(queue, kernel, count, sizes[i], use_events);
        check_accounts("groups", queue, &accounts, count, MONTHS);
    }

    // Interleave the runs, so that if the machine is busy for a while, every size is slowed alike.
    double seconds[MAX_SIZES][RUNS];
    for (size_t run = 0; run < RUNS; run++)
        for (size_t i = 0; i < size_count; i++)
            seconds[i][run] = time_kernel(queue, kernel, count, sizes[i], use_events);
    Timing times[MAX_SIZES];
    for (size_t i = 0; i < size_count; i++)
        times[i] = summarise_times(seconds[i], RUNS);

    print_sweep(sizes, times, size_count);
    CHECK(clReleaseKernel(kernel));
    release_accounts(&accounts);
    CHECK(clReleaseCommandQueue(queue));
}
