// A whole OpenCL program that needs nothing from the course. Copy it to start one of your own.
//     cc squares.c -o squares -lOpenCL          (macOS: -framework OpenCL)
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <stdio.h>
#include <stdlib.h>

#define CHECK(code) check(code, __LINE__)

enum { COUNT = 8, MAX_PLATFORMS = 16 };

static const char *source = "__kernel void square(__global int *numbers)\n"
                            "{\n"
                            "    const size_t i = get_global_id(0);\n"
                            "    numbers[i] *= numbers[i];\n"
                            "}\n";

static void check(cl_int code, int line)
{
    if (code != CL_SUCCESS) {
        fprintf(stderr, "line %d: OpenCL error %d (see CL/cl.h; -1001: no driver)\n", line, code);
        exit(EXIT_FAILURE);
    }
}

static void print_build_log(cl_program program, cl_device_id device)
{
    size_t size;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = calloc(size + 1, 1);
    if (log == NULL)
        return;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
    fprintf(stderr, "%s\n", log);
    free(log);
}

int main(void)
{
    // 1. Platform
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count));

    // 2. Device: the first that any platform has. CL_DEVICE_TYPE_GPU would accept only a GPU.
    cl_device_id device = NULL;
    cl_int err = CL_DEVICE_NOT_FOUND;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && err != CL_SUCCESS; i++)
        err = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    CHECK(err);

    // 3. Context
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err);

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err);

    // 5. Buffers: this one starts as a copy of our array.
    cl_int numbers[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   sizeof numbers, numbers, &err);
    CHECK(err);

    // 6. Program and kernel
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
    CHECK(err);
    err = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err);
    cl_kernel kernel = clCreateKernel(program, "square", &err);
    CHECK(err);

    // 7. Arguments
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));

    // 8. Enqueue: the kernel runs once for each number. Day 2 explains this call.
    const size_t global = COUNT;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL));

    // 9. Read back
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL));
    for (int i = 0; i < COUNT; i++)
        printf("%d%c", numbers[i], i + 1 < COUNT ? ' ' : '\n');

    // 10. Release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(buffer));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    if (fflush(stdout) != 0 || ferror(stdout)) { // as on a full disk
        fputs("cannot write to standard output\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
