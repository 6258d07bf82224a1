// Measures the device's two ceilings, memory bandwidth and peak arithmetic. Then compares the
// savings kernel with the best speed that they allow, at several arithmetic intensities.
#include "experiments.h"
#include "helpers.h"

#include <math.h>

enum {
    BYTES = 8,             // moved for each account: one float in, one out
    FLOPS_PER_MONTH = 2,   // a multiplication and an addition
    CHAINS = 12,           // see peak.cl; enough to keep a CPU busy, and they fit in 16 registers
    FIRST_COUNT = 1 << 16, // accounts in the first launch of each kernel
    RUNS = 7,
};

#define LONG_ENOUGH 0.05 // seconds; a longer launch would not measure any better

// Returns the accounts per second of a kernel whose work-items handle `per_item` accounts each.
// The launch grows until it takes long enough to time, so a slow kernel gets fewer accounts.
static double measure_rate(const char *what, cl_command_queue queue, cl_device_id device,
                           cl_kernel kernel, const Accounts *accounts, size_t per_item, int months,
                           bool use_events)
{
    const size_t local = default_local_size(kernel, device);
    const size_t max_items = accounts->count / per_item;
    size_t items = FIRST_COUNT / per_item < max_items ? FIRST_COUNT / per_item : max_items;
    for (;;) {
        set_buffers(kernel, accounts->in, accounts->out, items);
        double seconds[1 + RUNS]; // the first run is a warm-up
        for (size_t run = 0; run < COUNT(seconds); run++)
            seconds[run] = time_kernel(queue, kernel, items, local, use_events);
        const double median = summarise_times(seconds + 1, RUNS).median;
        if (items == max_items || median > LONG_ENOUGH) {
            check_accounts(what, queue, accounts, items * per_item, months);
            return (double)(items * per_item) / median;
        }
        // Aim for twice the time that we need, so that the next size is usually the last.
        items = (size_t)fmin((double)max_items, (double)items * 2 * LONG_ENOUGH / median);
    }
}

// Builds a kernel in which VECTOR is a vector of `width` floats, or a plain float if that is 1.
static cl_kernel build_for_width(cl_context context, cl_device_id device, const char *name,
                                 size_t width)
{
    char options[64];
    if (width == 1)
        snprintf(options, sizeof options, "-D CHAINS=%d -D VECTOR=float", CHAINS);
    else
        snprintf(options, sizeof options, "-D CHAINS=%d -D VECTOR=float%zu", CHAINS, width);
    return build_kernel(context, device, name, options);
}

// Returns how many floats one instruction of the device works on, which is 1 on most GPUs.
static size_t native_width(cl_device_id device)
{
    const cl_ulong native = device_number(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    size_t width = 1;
    while (width < 16 && 2 * width <= native)
        width *= 2;
    return width;
}

void run_roofline(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    const size_t width = native_width(device);
    const size_t copy_width = width > 4 ? width : 4; // even a GPU loads four floats at once
    const size_t min_count = copy_width > width * CHAINS ? copy_width : width * CHAINS;
    cl_command_queue queue = create_profiling_queue(context, device);
    const Accounts accounts =
        create_accounts(context, queue, count > min_count ? count : min_count);
    printf("Up to %zu accounts; medians, timed by %s.\n", accounts.count,
           use_events ? "events" : "the host's clock");
    const cl_ulong cache = device_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    if (accounts.count < (1 << 24) || accounts.count * BYTES < 4 * cache)
        printf("This size measures the cache and the launch overhead, not the true ceilings.\n");

    cl_kernel copy = build_for_width(context, device, "copy", copy_width);
    const double copy_rate =
        measure_rate("roofline, copy", queue, device, copy, &accounts, copy_width, 0, use_events);
    const double bandwidth = copy_rate * BYTES;
    printf("\n  memory ceiling     %10.1f GB/s\n", 1e-9 * bandwidth);

    cl_kernel peak = build_for_width(context, device, "peak", width);
    set_months(peak, MAX_MONTHS);
    const double peak_rate = measure_rate("roofline, peak", queue, device, peak, &accounts,
                                          width * CHAINS, MAX_MONTHS, use_events);
    const double peak_flops = peak_rate * MAX_MONTHS * FLOPS_PER_MONTH;
    printf("  arithmetic ceiling %10.1f GFLOP/s\n", 1e-9 * peak_flops);
    printf("  they meet at       %10.1f FLOP/byte\n", peak_flops / bandwidth);

    cl_kernel savings = build_kernel(context, device, "savings", "");
    printf("\n  %6s %10s %10s %10s  %-10s  %s\n", "months", "FLOP/byte", "GFLOP/s", "roof",
           "set by", "share of the roof");
    bool above_roof = false;
    for (int months = 1; months <= MAX_MONTHS; months *= 4) {
        set_months(savings, months);
        const double rate =
            measure_rate("roofline", queue, device, savings, &accounts, 1, months, use_events);
        const double operations = months * FLOPS_PER_MONTH; // for each account
        const double speed = operations * rate, intensity = operations / BYTES;
        const double roof = fmin(peak_flops, intensity * bandwidth);
        printf("  %6d %10.2f %10.1f %10.1f  %-10s  %3.0f%%\n", months, intensity, 1e-9 * speed,
               1e-9 * roof, roof < peak_flops ? "memory" : "arithmetic", 100 * speed / roof);
        above_roof = above_roof || speed > 1.05 * roof;
    }
    if (above_roof)
        printf("\nThe kernel beat its roof, so the ceilings were measured too low.\n");

    CHECK(clReleaseKernel(savings));
    CHECK(clReleaseKernel(peak));
    CHECK(clReleaseKernel(copy));
    release_accounts(&accounts);
    CHECK(clReleaseCommandQueue(queue));
}
