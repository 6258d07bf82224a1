// What several experiments share. helpers.h says what each function does.
#include "helpers.h"

#include <float.h>
#include <math.h>

enum { GROUP_SIZE = 256 };
// main.c has numbers of its own, so that it can be read and copied alone.
static const cl_float RATE = 1.0F + 1.0F / 1024, DEPOSIT = 1.0F / 256;

cl_command_queue create_profiling_queue(cl_context context, cl_device_id device)
{
    cl_int err;
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err, "clCreateCommandQueue");
    return queue;
}

Accounts create_accounts(cl_context context, cl_command_queue queue, size_t count)
{
    const size_t bytes = count * sizeof(float);
    Accounts accounts = {.count = count,
                         .opening = random_floats(count, 5),
                         .closing = allocate(count, sizeof(float))};
    cl_int err;
    accounts.in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    accounts.out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    CHECK(clEnqueueWriteBuffer(queue, accounts.in, CL_TRUE, 0, bytes, accounts.opening, 0, NULL,
                               NULL));
    poison_buffer(queue, accounts.out);
    return accounts;
}

void release_accounts(const Accounts *accounts)
{
    CHECK(clReleaseMemObject(accounts->out));
    CHECK(clReleaseMemObject(accounts->in));
    free(accounts->closing);
    free(accounts->opening);
}

// No OpenCL call promises pinned memory, but GPU drivers allocate it for a buffer like this one.
Pinned create_pinned(cl_context context, cl_command_queue queue, size_t count)
{
    const size_t bytes = count * sizeof(float);
    Pinned pinned;
    cl_int err;
    pinned.buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    pinned.floats = clEnqueueMapBuffer(queue, pinned.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                       bytes, 0, NULL, NULL, &err);
    CHECK(err, "clEnqueueMapBuffer");
    return pinned;
}

void release_pinned(cl_command_queue queue, Pinned pinned)
{
    CHECK(clEnqueueUnmapMemObject(queue, pinned.buffer, pinned.floats, 0, NULL, NULL));
    CHECK(clFinish(queue));
    CHECK(clReleaseMemObject(pinned.buffer));
}

cl_kernel build_kernel(cl_context context, cl_device_id device, const char *name,
                       const char *options)
{
    char file[NAME_SIZE], all_options[NAME_SIZE];
    snprintf(all_options, sizeof all_options, "-cl-std=CL1.2 %s", options);
    snprintf(file, sizeof file, "../kernels/%s.cl", name);
    cl_program program = build_kernel_file(context, device, BESIDE_SOURCE(file), all_options);
    cl_int err;
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CHECK(err, "clCreateKernel");
    CHECK(clReleaseProgram(program)); // the kernel holds its own reference to the program
    return kernel;
}

void set_buffers(cl_kernel kernel, cl_mem in, cl_mem out, size_t count)
{
    const cl_int length = (cl_int)count;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
    CHECK(clSetKernelArg(kernel, 2, sizeof length, &length));
}

void set_months(cl_kernel kernel, cl_int months)
{
    CHECK(clSetKernelArg(kernel, 3, sizeof months, &months));
    CHECK(clSetKernelArg(kernel, 4, sizeof RATE, &RATE));
    CHECK(clSetKernelArg(kernel, 5, sizeof DEPOSIT, &DEPOSIT));
}

size_t default_local_size(cl_kernel kernel, cl_device_id device)
{
    const size_t limit = group_limit(kernel, device);
    return limit < GROUP_SIZE ? limit : GROUP_SIZE;
}

void check_balances(const char *what, const float *opening, const float *closing, size_t count,
                    int months)
{
    // check_savings() in main.c explains the formula and the tolerance.
    const double growth = pow(RATE, months);
    const double deposits = DEPOSIT * (growth - 1) / (RATE - 1.0);
    const double tolerance = months * (double)FLT_EPSILON * (growth + deposits);
    for (size_t i = 0; i < count; i++) {
        const double expected = opening[i] * growth + deposits;
        if (isnan(closing[i]) || fabs(closing[i] - expected) > tolerance)
            fail(EXIT_FAILURE, "%s: wrong result at index %zu: expected %.10g, got %.10g", what, i,
                 expected, closing[i]);
    }
}

void check_accounts(const char *what, cl_command_queue queue, const Accounts *accounts,
                    size_t count, int months)
{
    CHECK(clEnqueueReadBuffer(queue, accounts->out, CL_TRUE, 0, count * sizeof(float),
                              accounts->closing, 0, NULL, NULL));
    check_balances(what, accounts->opening, accounts->closing, count, months);
    poison_buffer(queue, accounts->out);
}

double event_seconds(cl_event event)
{
    cl_ulong start, end; // in nanoseconds
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    return end > start ? 1e-9 * (double)(end - start) : 0;
}

double time_kernel(cl_command_queue queue, cl_kernel kernel, size_t items, size_t local,
                   bool use_events)
{
    const size_t global = local > 0 ? round_up(items, local) : items;
    const size_t *local_or_null = local > 0 ? &local : NULL;
    cl_event event;
    const double before = now_seconds();
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local_or_null, 0, NULL, &event));
    CHECK(clFinish(queue));
    const double by_host = now_seconds() - before;
    const double by_event = event_seconds(event);
    CHECK(clReleaseEvent(event));

    // Even a good event clock reads zero for a kernel that is shorter than one of its ticks.
    return use_events && by_event > 0 ? by_event : by_host;
}

void print_speedup(const char *what, Timing before, Timing after)
{
    // A difference counts only if the middle halves of the two sets of runs are 5% apart.
    const double margin = 1.05;
    if (after.high * margin < before.low)
        printf("%s: %.2f times as fast.\n", what, before.median / after.median);
    else if (before.high * margin < after.low)
        printf("%s: no gain; it takes %.2f times as long.\n", what, after.median / before.median);
    else
        printf("%s: no gain that stands out from the noise.\n", what);
}
