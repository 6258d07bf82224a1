// ./cnn ladder and ./cnn timeline: how long a training step takes, and where the time goes.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 44 }; // of the timeline, in characters

// Uploads one batch of random pixels, so that these commands need no data set.
static DeviceDataset upload_random_batch(const Network *net)
{
    static uint8_t pixels[MAX_BATCH * PIXELS], labels[MAX_BATCH];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(pixels); i++)
        pixels[i] = (uint8_t)next_random(&seed);
    return upload_dataset(net, (Dataset){net->batch, pixels, labels});
}

// Enqueues some training steps, waits for the last, and returns the seconds that they took.
static double run_steps(const Network *net, Rung rung, const DeviceDataset *data, size_t steps)
{
    const Batch batch = {.data = data, .first = 0, .images = (int)data->count};
    const double start = now_seconds();
    for (size_t step = 1; step <= steps; step++) {
        forward(net, rung, batch);
        backward(net, rung, batch);
        update(net, 0, step); // with a learning rate of 0, every step does the same work
    }
    CHECK(clFinish(net->queue));
    return now_seconds() - start;
}

// Checks a rung, gives it random weights, and warms the device up for a tenth of a second. Returns
// how many steps that took.
static size_t prepare_rung(const Network *net, Rung rung, const DeviceDataset *data)
{
    require_correct(net, rung);
    uint64_t seed = 1;
    float *weights = random_weights(&seed);
    set_weights(net, weights);
    free(weights);
    size_t steps = 0;
    for (double total = 0; total < 0.1; steps++)
        total += run_steps(net, rung, data, 1);
    return steps;
}

void ladder(const Settings *settings)
{
    Rung top;
    Network *net = open_network(settings, &top);
    const DeviceDataset data = upload_random_batch(net);
    printf("\nrung     ms a step of %zu images\n", net->batch);
    double plain = 0;
    for (Rung rung = PLAIN; rung <= top; rung++) {
        load_rung(net, rung);
        // As in training, the host enqueues many steps before it waits for the device.
        const size_t steps = prepare_rung(net, rung, &data);
        double seconds[5];
        for (size_t run = 0; run < COUNT(seconds); run++)
            seconds[run] = run_steps(net, rung, &data, steps) / (double)steps;
        const double median = summarise_times(seconds, COUNT(seconds)).median;
        if (rung == PLAIN)
            plain = median;
        printf("%-6s %9.3f %7.1fx\n", RUNG_NAMES[rung], 1e3 * median, plain / median);
        fflush(stdout);
    }
    release_dataset(&data);
    release_network(net);
}

static cl_ulong timestamp(cl_event event, cl_profiling_info what)
{
    cl_ulong nanoseconds;
    CHECK(clGetEventProfilingInfo(event, what, sizeof nanoseconds, &nanoseconds, NULL));
    return nanoseconds;
}

// Prints each launch's time, and a bar from its start to its end.
static void print_timeline(const LaunchLog *log)
{
    const cl_ulong zero = timestamp(log->events[0], CL_PROFILING_COMMAND_START);
    const double total =
        (double)(timestamp(log->events[log->count - 1], CL_PROFILING_COMMAND_END) - zero);
    printf("\n%-22s %9s\n", "kernel", "ms");
    for (size_t i = 0; i < log->count; i++) {
        const double start = (double)(timestamp(log->events[i], CL_PROFILING_COMMAND_START) - zero);
        const double end = (double)(timestamp(log->events[i], CL_PROFILING_COMMAND_END) - zero);
        const int indent = (int)fmin(WIDTH * start / total, WIDTH - 1);
        const int length = (int)fmax(round(WIDTH * end / total) - indent, 1);
        printf("%-22s %9.3f  |%*s%.*s\n", log->names[i], 1e-6 * (end - start), indent, "", length,
               BAR);
    }
    printf("%2zu launches %20.3f\n", log->count, 1e-6 * total);
}

void timeline(const Settings *settings)
{
    Rung rung;
    Network *net = open_network(settings, &rung);
    const DeviceDataset data = upload_random_batch(net);
    prepare_rung(net, rung, &data);

    LaunchLog log = {.limit = settings->launches > 0 ? settings->launches : MAX_KERNELS};
    net->log = &log;
    run_steps(net, rung, &data, 1);
    print_timeline(&log);
    for (size_t i = 0; i < log.count; i++)
        CHECK(clReleaseEvent(log.events[i]));
    release_dataset(&data);
    release_network(net);
}
