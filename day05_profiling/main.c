// Day 5: where does the time go? Times a write, a kernel and a read with their events.
#include "common.h"

#include <float.h>
#include <math.h>

#include "experiments/experiments.h"
#include "timeline.h"

enum { DEFAULT_COUNT = 1 << 22, MONTHS = 12, GROUP_SIZE = 256 };
enum { RUNS = 2 }; // the first run is a warm-up, and only the last is shown
enum { WRITE, KERNEL, READ, COMMANDS };

// The monthly interest and deposit. A float holds both numbers exactly.
static const cl_float RATE = 1.0F + 1.0F / 1024, DEPOSIT = 1.0F / 256;

// Returns the four timestamps of a command, which must have finished.
static Timestamps read_timestamps(cl_event event, const char *name)
{
    Timestamps times;
    snprintf(times.name, sizeof times.name, "%s", name);
    const size_t size = sizeof(cl_ulong);
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED, size, &times.queued, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_SUBMIT, size, &times.submit, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, size, &times.start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, size, &times.end, NULL));
    return times;
}

// Exits unless every closing balance is right. A time means nothing if the result is wrong.
static void check_savings(const float *opening, const float *closing, size_t count)
{
    // Compound interest has a formula, so the host does not need a loop over the months.
    const double growth = pow(RATE, MONTHS);
    const double deposits = DEPOSIT * (growth - 1) / (RATE - 1.0);
    double *expected = allocate(count, sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = opening[i] * growth + deposits;

    // The kernel rounds twice a month, and no balance is larger than growth + deposits.
    const double tolerance = MONTHS * (double)FLT_EPSILON * (growth + deposits);
    require_match("savings", compare_floats(closing, expected, count, tolerance));
    free(expected);
}

// Prints the timestamps and their timeline. Returns whether they agree with the host's clock.
static bool print_profile(const Timestamps commands[COMMANDS], double host_seconds)
{
    const double total = timeline_seconds(commands, COMMANDS);
    const char *problem = event_clock_problem(commands, COMMANDS);
    print_timestamps(commands, COMMANDS);
    if (problem == NULL) {
        printf("\n");
        print_timeline(commands, COMMANDS, total);
    }
    printf("\nIn all: %.3f ms by the events, %.3f ms by the host's clock.\n", 1e3 * total,
           1e3 * host_seconds);
    if (problem != NULL) {
        printf("The event clock %s, so there is no timeline to draw.\n", problem);
        printf("The experiments use the host's clock instead.\n");
        return false;
    }
    const double kernel_seconds = seconds_between(commands[KERNEL].start, commands[KERNEL].end);
    printf("The kernel ran for %.1f%% of that.\n", 100 * kernel_seconds / total);
    if (clocks_agree(total, host_seconds))
        return true;
    printf("The event clock disagrees with the host's, so the experiments use the host's.\n");
    return false;
}

int main(int argc, char **argv)
{
    const char *device_name = NULL, *size_text = NULL, *trace_path = NULL, *experiment = NULL;
    const Option options[] = {
        {"--device", "DEVICE", DEVICE_HELP, &device_name},
        {"--size", "N", "the number of accounts in the timeline and the experiments", &size_text},
        {"--trace", "FILE", "also write the timelines as JSON, for Perfetto", &trace_path},
        {"--experiment", "NAME", EXPERIMENT_NAMES, &experiment},
        {0}};
    parse_options(argc, argv, "Day 5: times kernels and transfers with events.", options);
    size_t size = 0; // stays 0 without --size
    if (size_text != NULL)
        parse_size(size_text, "N", &size);

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    cl_device_id device = choose_device(device_name);
    const size_t count = size > 0 ? size : DEFAULT_COUNT;

    // Refuse a bad option before anything runs. require_room() counts memory in floats.
    require_room(device, (double)count, 2.0 * (double)count, 4.0 * (double)count);
    if (experiment != NULL)
        require_experiment(experiment, device, size);
    if (trace_path != NULL)
        open_trace(trace_path);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue: without this property, its events carry no timestamps.
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err, "clCreateCommandQueue");

    // 5. Buffers: the input starts empty, because we want to time the write that fills it.
    const size_t bytes = count * sizeof(float);
    float *opening = random_floats(count, 5);
    float *closing = allocate(count, sizeof *closing);
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");

    // 6. Program and kernel
    char *source = read_kernel_file(BESIDE_SOURCE("kernels/savings.cl"));
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    free(source);
    err = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "savings", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments
    const cl_int accounts = (cl_int)count, months = MONTHS;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
    CHECK(clSetKernelArg(kernel, 2, sizeof accounts, &accounts));
    CHECK(clSetKernelArg(kernel, 3, sizeof months, &months));
    CHECK(clSetKernelArg(kernel, 4, sizeof RATE, &RATE));
    CHECK(clSetKernelArg(kernel, 5, sizeof DEPOSIT, &DEPOSIT));

    const size_t limit = group_limit(kernel, device);
    const size_t local = limit < GROUP_SIZE ? limit : GROUP_SIZE;
    const size_t global = round_up(count, local);

    const char *const names[COMMANDS] = {"write", "kernel", "read"};
    Timestamps commands[COMMANDS];
    double host_seconds = 0;
    for (int run = 0; run < RUNS; run++) {
        poison_buffer(queue, out);

        // 8. Enqueue: the last argument of each call receives the event of its command.
        cl_event event[COMMANDS];
        const double before = now_seconds();
        CHECK(clEnqueueWriteBuffer(queue, in, CL_FALSE, 0, bytes, opening, 0, NULL, &event[WRITE]));
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL,
                                     &event[KERNEL]));

        // 9. Read back: with CL_FALSE, we must not touch either array until clFinish returns.
        CHECK(clEnqueueReadBuffer(queue, out, CL_FALSE, 0, bytes, closing, 0, NULL, &event[READ]));
        CHECK(clFinish(queue));
        host_seconds = now_seconds() - before;

        for (size_t i = 0; i < COMMANDS; i++) {
            commands[i] = read_timestamps(event[i], names[i]);
            CHECK(clReleaseEvent(event[i]));
        }
        check_savings(opening, closing, count);
    }
    printf("\n%zu accounts (%zu bytes each way), %d months. Checked: every balance is right.\n\n",
           count, bytes, MONTHS);
    const bool use_events = print_profile(commands, host_seconds);
    add_to_trace("Write, kernel, read", commands, COMMANDS);

    // 10. Release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(in));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    free(closing);
    free(opening);

    if (experiment != NULL)
        run_experiments(experiment, device, size, use_events);
    else
        list_experiments();
    close_trace();
    return EXIT_SUCCESS;
}
