// Times writes and reads of several sizes, with ordinary (pageable) memory and with pinned memory.
#include "experiments.h"
#include "helpers.h"

#include <string.h>

enum { MONTHS = 24, RUNS = 15, FIRST_LENGTH = 1024, GROWTH = 16 };
enum { PAGEABLE, PINNED, KINDS };

// Copies an array to the device, and returns the seconds that it took.
static double time_write(cl_command_queue queue, cl_mem buffer, const float *array, size_t bytes)
{
    const double before = now_seconds();
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes, array, 0, NULL, NULL));
    CHECK(clFinish(queue)); // CL_TRUE would only wait until the array may be used again
    return now_seconds() - before;
}

// Copies a buffer to the host, and returns the seconds that it took.
static double time_read(cl_command_queue queue, cl_mem buffer, float *array, size_t bytes)
{
    const double before = now_seconds();
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, array, 0, NULL, NULL));
    return now_seconds() - before;
}

void run_transfers(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    (void)use_events; // an event may leave out the copying that the driver does on the host
    cl_command_queue queue = create_profiling_queue(context, device);
    const Accounts accounts = create_accounts(context, queue, count);
    const Pinned pinned = create_pinned(context, queue, count);
    float *const arrays[KINDS] = {accounts.closing, pinned.floats};
    cl_kernel kernel = build_kernel(context, device, "savings", "");
    set_months(kernel, MONTHS);

    printf("Medians in GB/s, timed by the host's clock.\n\n");
    printf("  %12s %15s %13s %15s %13s\n", "bytes", "pageable write", "pinned write",
           "pageable read", "pinned read");
    Timing writes[KINDS], reads[KINDS];
    size_t length = 0;
    do {
        const size_t next = length == 0 ? FIRST_LENGTH : length * GROWTH;
        length = next < count ? next : count;
        const size_t bytes = length * sizeof(float);

        // Correct balances prove that both transfers really happen. This is also the warm-up.
        set_buffers(kernel, accounts.in, accounts.out, length);
        for (size_t kind = 0; kind < KINDS; kind++) {
            memcpy(arrays[kind], accounts.opening, bytes);
            poison_buffer(queue, accounts.in);
            poison_buffer(queue, accounts.out);
            time_write(queue, accounts.in, arrays[kind], bytes);
            time_kernel(queue, kernel, length, default_local_size(kernel, device), false);
            time_read(queue, accounts.out, arrays[kind], bytes);
            check_balances("transfers", accounts.opening, arrays[kind], length, MONTHS);
        }

        double write_seconds[KINDS][RUNS], read_seconds[KINDS][RUNS];
        for (size_t run = 0; run < RUNS; run++)
            for (size_t kind = 0; kind < KINDS; kind++)
                write_seconds[kind][run] = time_write(queue, accounts.in, arrays[kind], bytes);
        for (size_t run = 0; run < RUNS; run++)
            for (size_t kind = 0; kind < KINDS; kind++)
                read_seconds[kind][run] = time_read(queue, accounts.out, arrays[kind], bytes);
        for (size_t kind = 0; kind < KINDS; kind++) {
            writes[kind] = summarise_times(write_seconds[kind], RUNS);
            reads[kind] = summarise_times(read_seconds[kind], RUNS);
        }
        const double gigabytes = 1e-9 * (double)bytes;
        printf("  %12zu %15.2f %13.2f %15.2f %13.2f\n", bytes, gigabytes / writes[PAGEABLE].median,
               gigabytes / writes[PINNED].median, gigabytes / reads[PAGEABLE].median,
               gigabytes / reads[PINNED].median);
    } while (length < count);

    printf("\n");
    print_speedup("Pinned, for the largest write", writes[PAGEABLE], writes[PINNED]);
    print_speedup("Pinned, for the largest read", reads[PAGEABLE], reads[PINNED]);
    if (device_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY))
        printf("This device shares the host's memory, so there is no bus to cross.\n");

    CHECK(clReleaseKernel(kernel));
    release_pinned(queue, pinned);
    release_accounts(&accounts);
    CHECK(clReleaseCommandQueue(queue));
}
