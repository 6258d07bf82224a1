// Day 1: a complete OpenCL program, in ten steps that every later day repeats.
#include "common.h"

#include <stdlib.h>

enum { MAX_PLATFORMS = 16, CAPACITY = 32 };

// Prints a platform and its devices, numbered from `first`. Returns how many devices it has.
static cl_uint print_platform(cl_platform_id platform, cl_uint first)
{
    char name[1024];
    CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
    printf("Platform: %s\n", name);

    // A driver can be installed without its hardware, so a platform may have no devices.
    cl_device_id devices[MAX_DEVICES];
    cl_uint count;
    const cl_int err = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count);
    if (err != CL_SUCCESS || count == 0) {
        printf("  no device (clGetDeviceIDs returned %d)\n", err);
        return 0;
    }
    for (cl_uint i = 0; i < count && i < MAX_DEVICES; i++) {
        CHECK(clGetDeviceInfo(devices[i], CL_DEVICE_NAME, sizeof name, name, NULL));
        printf("  device %u: %s\n", first + i, name);
    }
    return count;
}

// Prints the device's OpenCL version and some of its limits.
static void print_limits(cl_device_id device)
{
    char version[1024]; // each query has its own result type, which the variable must match
    size_t group;
    cl_ulong local, global; // in bytes
    CHECK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local, &local, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof global, &global, NULL));
    printf("  version             %s\n", version);
    printf("  largest work-group  %zu work-items\n", group);
    printf("  local memory        %.0f KiB\n", (double)local / 1024);
    printf("  global memory       %.0f MiB\n", (double)global / (1024 * 1024));
}

// Exits unless the message is right. A kernel that runs without an error may still be wrong.
static void check_message(const char *message)
{
    const char expected[] = "Hello, World!";
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < sizeof expected; i++)
        if (message[i] != expected[i] && wrong++ == 0)
            first = i;
    if (wrong > 0)
        fail(EXIT_FAILURE, "hello: wrong result at index %zu: expected %d, got %d (%zu wrong)",
             first, expected[first], (unsigned char)message[first], wrong);
    printf("Checked: all %zu bytes are as the host expects.\n", sizeof expected);
}

int main(int argc, char **argv)
{
    const char *device_name = NULL;
    const Option options[] = {{"--device", "DEVICE", DEVICE_HELP, &device_name}, {0}};
    parse_options(argc, argv, "Day 1: a kernel writes \"Hello, World!\".", options);

    // 1. Platform: one for each OpenCL driver on this machine.
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count));
    cl_uint device_count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS; i++)
        device_count += print_platform(platforms[i], device_count);

    // 2. Device: the one that --device names, or else a GPU, or else the first.
    cl_device_id device = choose_device(device_name);
    printf("\n");
    print_device(stdout, device);
    print_limits(device);

    // 3. Context: everything created from here on belongs to it.
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue: the host adds commands to it, and the device runs them in that order.
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    // 5. Buffers: memory that a kernel can access. WRITE_ONLY means that kernels only write it.
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, CAPACITY, NULL, &err);
    CHECK(err, "clCreateBuffer");
    poison_buffer(queue, buffer); // sets every byte to 255, so old data cannot look like a result

    // 6. Program and kernel: the driver compiles the source now, for the chosen device.
    char *source = read_kernel_file(BESIDE_SOURCE("hello.cl"));
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    free(source); // the program has its own copy
    err = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "hello", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments: one call for each parameter of the kernel, counted from 0.
    const cl_int capacity = CAPACITY;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof capacity, &capacity));

    // 8. Enqueue: a task runs the kernel once. This call does not wait for it.
    CHECK(clEnqueueTask(queue, kernel, 0, NULL, NULL));

    // 9. Read back: the copy runs after the kernel, and CL_TRUE waits until it is done.
    char message[CAPACITY + 1] = ""; // one byte more, so that the string always ends in '\0'
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, CAPACITY, message, 0, NULL, NULL));
    printf("\nThe kernel wrote: %s\n", message);
    check_message(message);

    // 10. Release: one call for each clCreate, in reverse order.
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(buffer));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
