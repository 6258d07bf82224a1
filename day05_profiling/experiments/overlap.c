// Splits the accounts into chunks, and sends them to two queues alternately. Each queue runs in
// order, but independently of the other, so one chunk can be copied while another is computed.
#include "experiments.h"
#include "helpers.h"
#include "timeline.h"

#include <math.h>
#include <string.h>

enum { QUEUES = 2, CHUNKS = 4, RUNS = 9 };
enum { WRITE, KERNEL, READ, STEPS }; // the commands of one chunk

typedef struct {
    cl_command_queue queue[QUEUES];
    cl_mem in[QUEUES], out[QUEUES]; // one chunk long; sharing them between queues would be a race
    cl_kernel kernel;
    size_t local, count, chunk; // accounts in a work-group, in all, and in a chunk
    size_t chunk_count;         // CHUNKS, or fewer if there are very few accounts
    Pinned opening, closing;    // a GPU can copy pinned memory without the host's help
} Pipeline;

// Puts the write, the kernel and the read of the chunk that starts at `first` in queue number `q`.
static void enqueue_chunk(const Pipeline *p, size_t q, size_t first, cl_event events[STEPS])
{
    const size_t length = p->count - first < p->chunk ? p->count - first : p->chunk;
    const size_t bytes = length * sizeof(float), global = round_up(length, p->local);
    CHECK(clEnqueueWriteBuffer(p->queue[q], p->in[q], CL_FALSE, 0, bytes, p->opening.floats + first,
                               0, NULL, &events[WRITE]));
    set_buffers(p->kernel, p->in[q], p->out[q], length); // earlier launches keep their arguments
    CHECK(clEnqueueNDRangeKernel(p->queue[q], p->kernel, 1, NULL, &global, &p->local, 0, NULL,
                                 &events[KERNEL]));
    CHECK(clEnqueueReadBuffer(p->queue[q], p->out[q], CL_FALSE, 0, bytes, p->closing.floats + first,
                              0, NULL, &events[READ]));
    CHECK(clFlush(p->queue[q])); // otherwise this queue may sit idle while we wait for the other
}

// Runs every chunk on one queue or on two. Fills commands[], and returns the host's seconds.
static double run_pipeline(const Pipeline *p, size_t queues, Timestamps commands[CHUNKS * STEPS])
{
    cl_event events[CHUNKS * STEPS];
    const double before = now_seconds();
    for (size_t i = 0; i < p->chunk_count; i++)
        enqueue_chunk(p, i % queues, i * p->chunk, &events[i * STEPS]);
    // clFinish on each queue should work too, but rusticl 22.3 does not wait for flushed commands.
    CHECK(clWaitForEvents((cl_uint)(p->chunk_count * STEPS), events));
    const double seconds = now_seconds() - before;

    const char *const names[STEPS] = {"write", "kernel", "read"};
    const size_t size = sizeof(cl_ulong);
    for (size_t i = 0; i < p->chunk_count * STEPS; i++) {
        Timestamps *c = &commands[i];
        cl_event event = events[i];
        snprintf(c->name, sizeof c->name, "%s %zu", names[i % STEPS], i / STEPS + 1);
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED, size, &c->queued, NULL));
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_SUBMIT, size, &c->submit, NULL));
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, size, &c->start, NULL));
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, size, &c->end, NULL));
        CHECK(clReleaseEvent(event));
    }
    return seconds;
}

// Overlap can hide only the shorter of copying and computing, so both should take a while. This
// doubles the months until a run takes 1.5 times as long as with one month, and returns them.
static int choose_months(const Pipeline *p)
{
    double one_month = 0;
    for (int months = 1;; months *= 2) {
        set_months(p->kernel, months);
        Timestamps commands[CHUNKS * STEPS];
        double seconds[RUNS];
        for (size_t run = 0; run < RUNS; run++)
            seconds[run] = run_pipeline(p, 1, commands);
        const double median = summarise_times(seconds, RUNS).median;
        if (months == 1)
            one_month = median;
        if (months == MAX_MONTHS || median > 1.5 * one_month)
            return months;
    }
}

// Checks and times the pipeline on one queue and on two, and prints the last timeline of each.
static void compare_queues(const Pipeline *p, bool use_events)
{
    const int months = choose_months(p);
    printf("%zu accounts in chunks of %zu, %d months; medians, timed by the host's clock.\n",
           p->count, p->chunk, months);

    Timestamps commands[QUEUES][CHUNKS * STEPS]; // [0] for one queue, and [1] for two
    for (size_t i = 0; i < QUEUES; i++) {
        memset(p->closing.floats, 0xFF, p->count * sizeof(float)); // NaN
        for (size_t q = 0; q < QUEUES; q++)
            poison_buffer(p->queue[q], p->out[q]);
        run_pipeline(p, i + 1, commands[i]);
        check_balances("overlap", p->opening.floats, p->closing.floats, p->count, months);
    }
    double seconds[QUEUES][RUNS];
    for (size_t run = 0; run < RUNS; run++)
        for (size_t i = 0; i < QUEUES; i++)
            seconds[i][run] = run_pipeline(p, i + 1, commands[i]);

    const char *const titles[QUEUES] = {"One queue", "Two queues"};
    const size_t rows = p->chunk_count * STEPS;
    const double width =
        fmax(timeline_seconds(commands[0], rows), timeline_seconds(commands[1], rows));
    Timing times[QUEUES];
    for (size_t i = 0; i < QUEUES; i++) {
        times[i] = summarise_times(seconds[i], RUNS);
        printf("\n%s: %.3f ms.%s\n", titles[i], 1e3 * times[i].median,
               use_events ? " The last run:" : "");
        if (use_events)
            print_timeline(commands[i], rows, width);
        add_to_trace(titles[i], commands[i], rows);
    }
    printf("\n");
    print_speedup("Two queues against one", times[0], times[1]);
}

void run_overlap(cl_context context, cl_device_id device, size_t count, bool use_events)
{
    Pipeline p = {.count = count, .chunk = round_up(count, CHUNKS) / CHUNKS};
    p.chunk_count = round_up(count, p.chunk) / p.chunk;
    for (size_t q = 0; q < QUEUES; q++) {
        cl_int err;
        p.queue[q] = create_profiling_queue(context, device);
        p.in[q] = clCreateBuffer(context, CL_MEM_READ_ONLY, p.chunk * sizeof(float), NULL, &err);
        CHECK(err, "clCreateBuffer");
        p.out[q] = clCreateBuffer(context, CL_MEM_WRITE_ONLY, p.chunk * sizeof(float), NULL, &err);
        CHECK(err, "clCreateBuffer");
    }
    p.opening = create_pinned(context, p.queue[0], count);
    p.closing = create_pinned(context, p.queue[0], count);
    float *balances = random_floats(count, 5);
    memcpy(p.opening.floats, balances, count * sizeof(float));
    free(balances);
    p.kernel = build_kernel(context, device, "savings", "");
    p.local = default_local_size(p.kernel, device);

    compare_queues(&p, use_events);
    if (is_cpu(device))
        printf("A CPU has no copy engine. It can gain only by using cores that were idle.\n");

    CHECK(clReleaseKernel(p.kernel));
    release_pinned(p.queue[0], p.closing);
    release_pinned(p.queue[0], p.opening);
    for (size_t q = 0; q < QUEUES; q++) {
        CHECK(clReleaseMemObject(p.out[q]));
        CHECK(clReleaseMemObject(p.in[q]));
        CHECK(clReleaseCommandQueue(p.queue[q]));
    }
}
