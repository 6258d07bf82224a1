// The probes: all of doctor's calls of OpenCL, each run in a process of its own.
#include "doctor.h"

enum { ITEMS = 4096, GROUP = 16, NO_PLATFORM = -1001, CLOCK_TRIES = 3 };

// Kept here, not in a .cl file, so that nothing a learner has edited can make the test fail.
static const char SOURCE[] =
    "__kernel void mirror(__global uint *data, __local uint *group)\n"
    "{\n"
    "    group[get_local_id(0)] = data[get_global_id(0)];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    data[get_global_id(0)] = 3 * group[get_local_size(0) - 1 - get_local_id(0)] + 1;\n"
    "}\n";

static void report(const char *key, const char *value)
{
    printf("\n@%s %s\n", key, value); // a driver may have left a line unfinished
    fflush(stdout);
}

const char *find_report(const char *output, const char *key, char value[LINE_SIZE])
{
    char start[32];
    const int length = snprintf(start, sizeof start, "\n@%s ", key);
    const char *found = strstr(output, start);
    if (found == NULL)
        return NULL;
    found += length;
    snprintf(value, LINE_SIZE, "%.*s", (int)strcspn(found, "\r\n"), found);
    return found;
}

// In the order of list_devices(), by which --device counts.
static void list_platforms(void)
{
    cl_platform_id platforms[MAX_DEVICES];
    cl_uint platform_count = 0;
    const cl_int code = clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count);
    if (code == NO_PLATFORM)
        return;
    CHECK(code, "clGetPlatformIDs");
    for (cl_uint p = 0; p < platform_count && p < MAX_DEVICES; p++) {
        char name[LINE_SIZE];
        CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof name, name, NULL));
        report("platform", name);

        cl_device_id devices[MAX_DEVICES];
        cl_uint count;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count))
            continue;
        for (cl_uint d = 0; d < count && d < MAX_DEVICES; d++) {
            device_text(devices[d], CL_DEVICE_NAME, name);
            report("device", name);
        }
    }
}

static void report_choice(const char *device_name)
{
    cl_device_id devices[MAX_DEVICES], chosen = choose_device(device_name);
    const size_t count = list_devices(devices);
    for (size_t i = 0; i < count; i++)
        if (devices[i] == chosen)
            printf("\n@chosen %zu\n", i);
}

typedef struct {
    cl_ulong queued, start, end; // 0 if the driver gives none
} Stamps;

static Stamps launch(cl_command_queue queue, cl_kernel kernel, size_t local)
{
    const size_t global = ITEMS, size = sizeof(cl_ulong);
    cl_event event;
    Stamps at;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &event));
    CHECK(clWaitForEvents(1, &event));
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED, size, &at.queued, NULL) ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, size, &at.start, NULL) ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, size, &at.end, NULL))
        at = (Stamps){0};
    CHECK(clReleaseEvent(event));
    return at;
}

// Day 5's test, on 20 ms of launches. A busy machine can hold the host up, so it is tried again.
static const char *judge_clock(cl_command_queue queue, cl_kernel kernel, size_t local)
{
    for (int tries = 0; tries < CLOCK_TRIES; tries++) {
        const double before = now_seconds();
        Stamps first = launch(queue, kernel, local), last = first;
        while (now_seconds() < before + 0.02)
            last = launch(queue, kernel, local);
        const double ratio = 1e-9 * (double)(last.end - first.queued) / (now_seconds() - before);
        if (last.end < last.start + 10) // some drivers count 0, 1, 2, 3 rather than keep time
            return last.end < last.start ? "runs backwards" : "reads zero";
        if (ratio > 0.5 && ratio < 1.1)
            return "works";
    }
    return "disagrees with the host's";
}

static void run_and_check(cl_device_id device, cl_context context, cl_kernel kernel)
{
    cl_int err, data[ITEMS];
    for (cl_int i = 0; i < ITEMS; i++)
        data[i] = i;
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err, "clCreateCommandQueue");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, &err);
    CHECK(err, "clCreateBuffer");

    const size_t local = group_limit(kernel, device) >= GROUP ? GROUP : 1;
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK(clSetKernelArg(kernel, 1, local * sizeof(cl_int), NULL));
    launch(queue, kernel, local);
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL));
    for (size_t i = 0; i < ITEMS; i++) {
        const cl_int expected = (cl_int)(3 * (i / local * local + local - 1 - i % local) + 1);
        if (data[i] != expected)
            fail(EXIT_FAILURE, "wrong result at index %zu: expected %d, got %d", i, expected,
                 data[i]);
    }
    report("clock", judge_clock(queue, kernel, local));
    CHECK(clReleaseMemObject(buffer));
    CHECK(clReleaseCommandQueue(queue));
}

static void test_device(const char *number)
{
    cl_device_id device = choose_device(number);
    const bool is_gpu = device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
    const char *kind = is_gpu ? "GPU" : is_cpu(device) ? "CPU" : "accelerator";
    const bool is_too_old = !speaks_opencl_1_2(device);
    char version[NAME_SIZE], driver[NAME_SIZE];
    device_text(device, is_too_old ? CL_DEVICE_VERSION : CL_DEVICE_OPENCL_C_VERSION, version);
    device_text(device, CL_DRIVER_VERSION, driver);
    printf("\n@about %s, %s, driver %s\n", kind, version, driver);
    if (is_too_old) {
        report("too-old", "");
        return;
    }
    report("stage", "starting");
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    report("stage", "building a known-good kernel");
    const char *source = SOURCE;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    err = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "mirror", &err);
    CHECK(err, "clCreateKernel");

    report("stage", "running a known-good kernel");
    run_and_check(device, context, kernel);
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseContext(context));
}

int probe_main(const char *name, const char *argument)
{
    if (strcmp(name, "list") == 0)
        list_platforms();
    else if (strcmp(name, "choice") == 0)
        report_choice(argument);
    else if (strcmp(name, "device") == 0)
        test_device(argument);
    else
        fail(EXIT_USAGE, "--probe is for doctor's own use");
    return EXIT_SUCCESS;
}
