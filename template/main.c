// An OpenCL program in ten steps. It runs kernel.cl, checks it against plain C, and times it.
#include "helpers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef KERNEL_FILE // CMake gives the full path, since it builds the program in another folder
#define KERNEL_FILE "kernel.cl"
#endif

enum { USUAL_N = 4000000, LARGEST_N = 500000000, GROUP_SIZE = 256, TIMED_RUNS = 15 };

// What the kernel should give. When you change one, change the other.
static void compute_on_host(const float *x, const float *y, float *result, size_t n)
{
    for (size_t i = 0; i < n; i++)
        result[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
}

static size_t count_wrong(const float *actual, const float *expected, size_t n)
{
    size_t wrong = 0;
    for (size_t i = 0; i < n; i++) {
        // A device may round differently. Asking "is it close?" also fails a NaN.
        const float tolerance = 1e-5F * (1 + fabsf(expected[i]));
        if (!(fabsf(actual[i] - expected[i]) <= tolerance) && wrong++ == 0)
            fprintf(stderr, "Wrong at index %zu: expected %g, got %g\n", i, expected[i], actual[i]);
    }
    return wrong;
}

// Waits for a launch, releases its event, and returns the milliseconds that it took on the device.
static double wait_and_time(cl_event event)
{
    CHECK(clWaitForEvents(1, &event));
    cl_ulong start, end; // in nanoseconds
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e6;
}

int main(int argc, char **argv)
{
    const Options options = parse_options(argc, argv, USUAL_N, LARGEST_N);
    const size_t n = options.n, bytes = n * sizeof(float);
    float *x = allocate(n, sizeof *x), *y = allocate(n, sizeof *y);
    float *result = allocate(n, sizeof *result), *expected = allocate(n, sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        x[i] = sinf((float)i); // varied, so that a wrong index shows
        y[i] = cosf(0.3F * (float)i);
        result[i] = expected[i] = NAN; // poison, so that an element which nobody writes shows
    }

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    cl_device_id device = choose_device(options.device);
    char name[NAME_SIZE];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    printf("Device: %s\n", name);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err);

    // 4. Queue, with timestamps
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err);

    // 5. Buffers: each starts as a copy of one of our arrays.
    cl_mem x_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, x, &err);
    CHECK(err);
    cl_mem y_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, y, &err);
    CHECK(err);
    cl_mem result_buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, result, &err);
    CHECK(err);

    // 6. Program and kernel
    char *source = read_file(KERNEL_FILE);
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err);
    free(source);
    err = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err);
    cl_kernel kernel = clCreateKernel(program, "compute", &err);
    CHECK(err);

    // 7. Arguments
    const cl_int length = (cl_int)n;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &x_buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &y_buffer));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &result_buffer));
    CHECK(clSetKernelArg(kernel, 3, sizeof length, &length));

    // The range has one work-item for each element, rounded up to whole groups.
    size_t limit;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL));
    size_t local = limit < GROUP_SIZE ? limit : GROUP_SIZE;
    const size_t global = (n + local - 1) / local * local;
    if (local > global) // in case you choose a range that is smaller than one group
        local = global;

    const clock_t before = clock();
    compute_on_host(x, y, expected, n);
    const double host_ms = 1e3 * (double)(clock() - before) / CLOCKS_PER_SEC;

    // Run 0 is checked, and warms the device up. The runs after it are only timed.
    const int last_run = options.once ? 0 : TIMED_RUNS;
    double ms[1 + TIMED_RUNS] = {0};
    size_t wrong = 0;
    for (int run = 0; run <= last_run && wrong == 0; run++) {
        // 8. Enqueue. More launches, or a loop of them, go here. Each adds its time to the run's.
        cl_event event;
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &event));
        ms[run] += wait_and_time(event);

        // 9. Read back and compare, before a repeat can change a result that is made in place.
        if (run == 0) {
            CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0, bytes, result, 0, NULL,
                                      NULL));
            wrong = count_wrong(result, expected, n);
            if (wrong > 0)
                fprintf(stderr, "%zu of %zu results are wrong.\n", wrong, n);
            else
                printf("All %zu results are right.\n", n);
        }
    }

    const double bytes_moved = 3.0 * (double)bytes; // a run reads x and y, and writes result
    if (wrong == 0) {
        const double kernel_ms = options.once ? ms[0] : median(&ms[1], TIMED_RUNS);
        printf("kernel %9.4f ms, ", kernel_ms);
        if (kernel_ms > 0) // some drivers' clocks read zero
            printf("%.2f GB/s without transfers, ", bytes_moved / kernel_ms / 1e6);
        if (options.once)
            printf("in one run with no warm-up\n");
        else
            printf("the median of %d runs after a warm-up\n", TIMED_RUNS);
        printf("host   %9.4f ms in one run\n", host_ms);
    }

    // 10. Release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(result_buffer));
    CHECK(clReleaseMemObject(y_buffer));
    CHECK(clReleaseMemObject(x_buffer));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    free(expected);
    free(result);
    free(y);
    free(x);
    if (fflush(stdout) != 0 || ferror(stdout)) { // as on a full disk
        fputs("cannot write to standard output\n", stderr);
        return EXIT_FAILURE;
    }
    return wrong > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
