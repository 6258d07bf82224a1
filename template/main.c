// An OpenCL program in ten steps. It runs kernel.cl, times it, and checks it against plain C.
#include "helpers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef KERNEL_FILE // CMake gives the full path, since it builds the program in another folder
#define KERNEL_FILE "kernel.cl"
#endif

enum { USUAL_N = 4000000, LARGEST_N = 500000000, GROUP_SIZE = 64, MAX_PLATFORMS = 16 };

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

int main(int argc, char **argv)
{
    char *rest = "";
    const long asked = argc > 1 ? strtol(argv[1], &rest, 10) : USUAL_N;
    if (argc > 2 || *rest != '\0' || asked < 1 || asked > LARGEST_N) {
        fprintf(stderr, "Usage: %s [N], for N elements, from 1 to %d\n", argv[0], LARGEST_N);
        return 2;
    }
    const size_t n = (size_t)asked, bytes = n * sizeof(float);
    float *x = allocate(n, sizeof *x), *y = allocate(n, sizeof *y);
    float *result = allocate(n, sizeof *result), *expected = allocate(n, sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        x[i] = sinf((float)i); // varied, so that a wrong index shows
        y[i] = cosf(0.3F * (float)i);
        result[i] = expected[i] = NAN; // poison, so that an element which nobody writes shows
    }

    // 1. Platform
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count));

    // 2. Device: the first GPU, or else the first of any kind.
    const cl_device_type kinds[2] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    cl_device_id device = NULL;
    cl_int err = CL_DEVICE_NOT_FOUND;
    for (int kind = 0; kind < 2; kind++)
        for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && err != CL_SUCCESS; i++)
            err = clGetDeviceIDs(platforms[i], kinds[kind], 1, &device, NULL);
    CHECK(err);
    char name[1024];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    printf("Device: %s\n", name);

    // 3. Context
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

    // 8. Enqueue: one work-item for each element, rounded up to whole groups.
    size_t limit;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL));
    const size_t local = limit < GROUP_SIZE ? limit : GROUP_SIZE;
    const size_t global = (n + local - 1) / local * local;
    cl_event event;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &event));

    // 9. Read back, which waits for the kernel. Then time the host, and compare.
    CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0, bytes, result, 0, NULL, NULL));
    cl_ulong start, end; // in nanoseconds
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    const clock_t before = clock();
    compute_on_host(x, y, expected, n);
    const double host_ms = 1e3 * (double)(clock() - before) / CLOCKS_PER_SEC;

    const size_t wrong = count_wrong(result, expected, n);
    if (wrong > 0)
        fprintf(stderr, "%zu of %zu results are wrong.\n", wrong, n);
    else
        printf("All %zu results are right.\nOne run: kernel %.3f ms without transfers, host %.3f "
               "ms.\n",
               n, (double)(end - start) / 1e6, host_ms);

    // 10. Release
    CHECK(clReleaseEvent(event));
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
