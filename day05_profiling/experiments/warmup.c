// Times the build of a kernel and its first runs.
#include "experiments.h"
#include "helpers.h"

enum { MONTHS = 24, SHOWN = 4, WARM_RUNS = 15 };

void run_warmup(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    (void)use_events; // a driver does its one-time work before `start`, so an event would miss it
    cl_command_queue queue = create_profiling_queue(context, device);
    const Accounts accounts = create_accounts(context, queue, count);

    // main.c has built and run this file already. An unused -D option makes the driver treat it as
    // a new program, though the driver may still find that program in its disk cache.
    double before = now_seconds();
    cl_kernel kernel = build_kernel(context, device, "savings", "-D WARMUP");
    const double build = now_seconds() - before;
    set_buffers(kernel, accounts.in, accounts.out, count);
    set_months(kernel, MONTHS);

    const size_t local = default_local_size(kernel, device), global = round_up(count, local);
    double seconds[1 + WARM_RUNS];
    for (size_t run = 0; run < COUNT(seconds); run++) {
        before = now_seconds();
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
        CHECK(clFinish(queue));
        seconds[run] = now_seconds() - before;
    }
    check_accounts("warmup", queue, &accounts, count, MONTHS);

    printf("%zu accounts, %d months; timed by the host's clock.\n\n", count, MONTHS);
    printf("  build        %10.3f ms\n", 1e3 * build);
    for (size_t run = 0; run < SHOWN; run++)
        printf("  run %-8zu %10.3f ms\n", run + 1, 1e3 * seconds[run]);
    const Timing warm = summarise_times(seconds + 1, WARM_RUNS);
    printf("  warm median  %10.3f ms   (half of %d runs took from %.3f to %.3f)\n",
           1e3 * warm.median, WARM_RUNS, 1e3 * warm.low, 1e3 * warm.high);

    if (seconds[0] > 1.2 * warm.high)
        printf("\nThe first run took %.1f times as long as a warm one.\n",
               seconds[0] / warm.median);
    else
        printf("\nThis time the first run was not clearly slower than a warm one.\n");

    CHECK(clReleaseKernel(kernel));
    release_accounts(&accounts);
    CHECK(clReleaseCommandQueue(queue));
}
