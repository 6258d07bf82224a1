// measure FILE...
// Prints "DEVICE,NAME,MICROSECONDS" for each launch that the files state: the median of the events'
// times, after a first run that is left out. OPENCL_DEVICE chooses the device, and with ONCE set
// there is only that first run.
#include <stdlib.h>

#include "cases.h"

enum { MAX_RUNS = 21 };

typedef struct {
    char device[NAME_SIZE];
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} Session;

static double time_launch(const Session *session, cl_kernel kernel, const Case *item)
{
    cl_event event;
    cl_ulong start, end;
    CHECK(clEnqueueNDRangeKernel(session->queue, kernel, item->dimensions, NULL, item->global,
                                 item->local, 0, NULL, &event));
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) / 1e9;
}

static void measure(const Case *item, void *context)
{
    const Session *session = context;
    cl_int err;
    cl_kernel kernel = clCreateKernel(session->program, item->kernel, &err);
    CHECK(err, "clCreateKernel");
    cl_mem buffers[MAX_CASE_ARGUMENTS] = {0};
    for (cl_uint i = 0; i < item->argument_count; i++) {
        const CaseArgument *argument = &item->arguments[i];
        if (argument->kind != BUFFER) {
            CHECK(clSetKernelArg(kernel, i, argument->size, argument->data));
            continue;
        }
        buffers[i] = clCreateBuffer(session->context, CL_MEM_COPY_HOST_PTR, argument->size,
                                    argument->data, &err);
        CHECK(err, "clCreateBuffer");
        CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    }

    double seconds[MAX_RUNS] = {time_launch(session, kernel, item)};
    const size_t usual_runs = seconds[0] < 0.05 ? MAX_RUNS : 3;
    const size_t runs = getenv("ONCE") != NULL ? 0 : usual_runs;
    for (size_t i = 0; i < runs; i++)
        seconds[i] = time_launch(session, kernel, item);
    printf("%s,%s,%.1f\n", session->device, item->name,
           1e6 * summarise_times(seconds, runs > 0 ? runs : 1).median);
    fflush(stdout);

    for (cl_uint i = 0; i < item->argument_count; i++)
        if (buffers[i] != NULL)
            CHECK(clReleaseMemObject(buffers[i]));
    CHECK(clReleaseKernel(kernel));
}

int main(int argc, char **argv)
{
    cl_int err;
    cl_device_id device = choose_device(NULL);
    Session session = {.context = clCreateContext(NULL, 1, &device, NULL, NULL, &err)};
    CHECK(err, "clCreateContext");
    device_text(device, CL_DEVICE_NAME, session.device);
    session.queue = clCreateCommandQueue(session.context, device, CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err, "clCreateCommandQueue");
    puts("device,name,microseconds");
    for (int i = 1; i < argc; i++) {
        session.program = build_kernel_file(session.context, device, argv[i], "");
        for_each_case(argv[i], measure, &session);
        CHECK(clReleaseProgram(session.program));
    }
    CHECK(clReleaseCommandQueue(session.queue));
    CHECK(clReleaseContext(session.context));
    return 0;
}
