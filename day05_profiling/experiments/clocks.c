// Times one launch in three ways with the host's clock, and compares each with the launch's event.
#include "experiments.h"
#include "helpers.h"

enum { MONTHS = 60, RUNS = 7 };
enum { NOTHING, FLUSH, FINISH, METHODS }; // what the host calls before it stops its clock

void run_clocks(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    cl_command_queue queue = create_profiling_queue(context, device);
    const Accounts accounts = create_accounts(context, queue, count);
    cl_kernel kernel = build_kernel(context, device, "savings", "");
    set_buffers(kernel, accounts.in, accounts.out, count);
    set_months(kernel, MONTHS);
    const size_t local = default_local_size(kernel, device), global = round_up(count, local);

    printf("%zu accounts, %d months; medians of %d runs.\n\n", count, MONTHS, RUNS);
    printf("  %-21s %12s %12s\n", "after the enqueue", "host ms", "event ms");
    const char *const names[METHODS] = {"nothing", "clFlush", "clFinish"};
    double host[METHODS];
    for (int method = 0; method < METHODS; method++) {
        double by_host[RUNS], by_event[RUNS];
        for (size_t run = 0; run < RUNS; run++) {
            cl_event event;
            const double before = now_seconds();
            CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &event));
            if (method == FLUSH)
                CHECK(clFlush(queue)); // submits the command, but does not have to wait for it
            if (method == FINISH)
                CHECK(clFinish(queue)); // waits until the command has finished
            by_host[run] = now_seconds() - before;

            CHECK(clWaitForEvents(1, &event)); // only a finished command has timestamps
            by_event[run] = event_seconds(event);
            CHECK(clReleaseEvent(event));
        }
        check_accounts("clocks", queue, &accounts, count, MONTHS);
        host[method] = summarise_times(by_host, RUNS).median;
        printf("  %-21s %12.3f %12.3f%s\n", names[method], 1e3 * host[method],
               1e3 * summarise_times(by_event, RUNS).median, use_events ? "" : "  (unreliable)");
    }

    printf("\nThe host measured %.2f%% of the full time with nothing, and %.2f%% with clFlush.\n",
           100 * host[NOTHING] / host[FINISH], 100 * host[FLUSH] / host[FINISH]);
    if (host[FLUSH] > host[FINISH] / 2)
        printf("Here clFlush took much of the time too. Only clFinish promises to wait.\n");

    CHECK(clReleaseKernel(kernel));
    release_accounts(&accounts);
    CHECK(clReleaseCommandQueue(queue));
}
