// Runs one case of a kernel exercise on a device: builds the answer, sets its arguments, launches,
// reads back.
#include <string.h>

#include "runner.h"

// Arrays are followed by this many bytes of a known value, so that a write past the end shows.
enum { GUARD_BYTES = 16384, GUARD_OF_INPUT = 0x7B, GUARD_OF_OUTPUT = 0x5C };

static cl_context context;
static cl_command_queue queue;

static void send_build_log(cl_program program)
{
    size_t size;
    if (clGetProgramBuildInfo(program, runner_device(), CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS)
        return;
    char *log = runner_allocate(size);
    if (clGetProgramBuildInfo(program, runner_device(), CL_PROGRAM_BUILD_LOG, size, log, NULL) ==
        CL_SUCCESS)
        runner_send_text((Record){.kind = RECORD_BUILD_LOG}, log);
    free(log);
}

static void *guarded_copy(const Argument *argument)
{
    const size_t bytes = byte_count(argument);
    char *copy = runner_allocate(bytes + GUARD_BYTES);
    memcpy(copy, argument->data, bytes);
    memset(copy + bytes, is_result(argument) ? GUARD_OF_OUTPUT : GUARD_OF_INPUT, GUARD_BYTES);
    return copy;
}

static void send_output(const Argument *argument, const void *guarded)
{
    const size_t bytes = byte_count(argument), element = bytes / element_count(argument);
    for (size_t i = bytes; i < bytes + GUARD_BYTES; i++)
        if (((const unsigned char *)guarded)[i] != GUARD_OF_OUTPUT)
            runner_stop((Record){.kind = RECORD_STOP_OVERRUN},
                        "A write out of bounds: %s[%zu] was changed, but %s ends at index %zu.",
                        argument->name, i / element, argument->name, element_count(argument) - 1);
    runner_send((Record){.kind = RECORD_OUTPUT, .size = (uint32_t)bytes}, guarded);
}

static void open_queue(void)
{
    cl_int err;
    cl_device_id device = runner_device();
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    runner_check(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    runner_check(err, "clCreateCommandQueue");
}

// PoCL 6 lacks this built-in, and aborts at the launch. Its copies are done once the group meets.
static const char POCL_MEND[] =
    "#undef wait_group_events\n#define wait_group_events(count, events) ((void)(count), "
    "(void)(events), barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))\n#line 1\n";

static bool is_pocl(void)
{
    char version[1024];
    runner_check(clGetDeviceInfo(runner_device(), CL_DEVICE_VERSION, sizeof version, version, NULL),
                 "clGetDeviceInfo");
    return strstr(version, "PoCL") != NULL;
}

static cl_kernel build_kernel(const char *defines)
{
    cl_int err;
    const char *sources[] = {is_pocl() ? POCL_MEND : " ", runner_kernel_source()};
    cl_program program = clCreateProgramWithSource(context, 2, sources, NULL, &err);
    runner_check(err, "clCreateProgramWithSource");
    char options[256];
    snprintf(options, sizeof options, "-cl-std=CL1.2%s", defines);
    err = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    if (err == CL_BUILD_PROGRAM_FAILURE) {
        send_build_log(program);
        runner_stop((Record){.kind = RECORD_STOP_BUILD},
                    "clBuildProgram failed: CL_BUILD_PROGRAM_FAILURE (-11). From the build log:");
    }
    runner_check(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, runner_kernel_name(), &err);
    runner_check(err, "clCreateKernel");
    return kernel;
}

static size_t buffer_size(const Argument *argument)
{
    return byte_count(argument) + GUARD_BYTES;
}

static cl_mem set_argument(cl_kernel kernel, cl_uint index, const Argument *argument)
{
    cl_int err;
    cl_mem buffer = NULL;
    if (argument->role == ROLE_SCALAR || argument->role == ROLE_LOCAL) {
        const void *value = argument->role == ROLE_SCALAR ? argument->data : NULL;
        err = clSetKernelArg(kernel, index, byte_count(argument), value);
    } else {
        const cl_mem_flags access = is_result(argument) ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
        void *data = guarded_copy(argument);
        buffer = clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR, buffer_size(argument), data,
                                &err);
        runner_check(err, "clCreateBuffer");
        free(data);
        err = clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer);
    }
    if (err != CL_SUCCESS)
        runner_stop((Record){.kind = RECORD_STOP_SIGNATURE, .number = err},
                    "Argument %u, %s, has the wrong type.", index, argument->name);
    return buffer;
}

static size_t group_limit(cl_kernel kernel)
{
    size_t limit;
    runner_check(clGetKernelWorkGroupInfo(kernel, runner_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                          sizeof limit, &limit, NULL),
                 "clGetKernelWorkGroupInfo");
    return limit;
}

// The limit is this kernel's own: Apple's CPU device allows 1 to a kernel with a barrier.
static bool can_hold(const Case *item, size_t limit)
{
    size_t sides[16];
    runner_check(
        clGetDeviceInfo(runner_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL),
        "clGetDeviceInfo");
    for (unsigned d = 0; d < item->dimensions; d++)
        if (item->local[d] > sides[d])
            return false;
    return items_in_group(item) <= limit;
}

static void launch(cl_kernel kernel, const Case *item)
{
    const size_t *local = item->local[0] > 0 ? item->local : NULL;
    const cl_int err = clEnqueueNDRangeKernel(queue, kernel, item->dimensions, item->offset,
                                              item->global, local, 0, NULL, NULL);
    runner_check(err, "clEnqueueNDRangeKernel");
    runner_check(clFinish(queue), "clFinish");
}

// Nothing is released: the process is short.
void runner_run_case(const Case *item)
{
    static cl_kernel kernel;
    static char built_with[sizeof item->options];
    if (queue == NULL)
        open_queue();
    if (kernel == NULL || strcmp(built_with, item->options) != 0) {
        kernel = build_kernel(item->options);
        memcpy(built_with, item->options, sizeof built_with);
    }

    if (!can_hold(item, group_limit(kernel))) {
        runner_send((Record){.kind = RECORD_CASE_LEFT_OUT}, NULL);
        return;
    }
    cl_mem buffers[MAX_ARGUMENTS] = {0};
    for (cl_uint i = 0; i < item->argument_count; i++)
        buffers[i] = set_argument(kernel, i, &item->arguments[i]);
    launch(kernel, item);
    for (size_t i = 0; i < item->argument_count; i++) {
        const Argument *argument = &item->arguments[i];
        if (!is_result(argument))
            continue;
        void *data = guarded_copy(argument);
        runner_check(clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, buffer_size(argument), data,
                                         0, NULL, NULL),
                     "clEnqueueReadBuffer");
        send_output(argument, data);
        free(data);
    }
}
