// The table of experiments, and the code that runs them by name.
#include "experiments.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name, *question;
    void (*run)(cl_context context, cl_device_id device, size_t count, bool use_events);
    size_t default_count;
} EXPERIMENTS[] = {
    {"clocks", "When may the host stop its clock?", run_clocks, 1 << 22},
    {"warmup", "Is the first run like the others?", run_warmup, 1 << 20},
    {"groups", "Which work-group size is fastest?", run_groups, 1 << 22},
    {"transfers", "Is pinned memory faster to copy?", run_transfers, 1 << 24},
    {"overlap", "Can the device copy and compute at once?", run_overlap, 1 << 24},
    {"roofline", "How fast could the kernel be?", run_roofline, 1 << 26}, // too large for any cache
};

// No experiment has more arrays of `count` floats than these at one time.
enum { DEVICE_ARRAYS = 6, HOST_ARRAYS = 6 };

static bool is_chosen(size_t index, const char *name)
{
    return strcmp(name, "all") == 0 || strcmp(name, EXPERIMENTS[index].name) == 0;
}

void require_experiment(const char *name, cl_device_id device, size_t size)
{
    bool known = false;
    for (size_t i = 0; i < COUNT(EXPERIMENTS); i++)
        known = known || is_chosen(i, name);
    if (!known)
        fail(EXIT_USAGE, "unknown experiment '%s'; allowed: %s", name, EXPERIMENT_NAMES);
    const double floats = (double)size;
    require_room(device, floats, DEVICE_ARRAYS * floats, HOST_ARRAYS * floats);
}

void list_experiments(void)
{
    printf("\nGo further with --experiment NAME, or --experiment all:\n");
    for (size_t i = 0; i < COUNT(EXPERIMENTS); i++)
        printf("  %-10s %s\n", EXPERIMENTS[i].name, EXPERIMENTS[i].question);
}

// Halves a default count until the arrays fit in memory, and returns it.
static size_t count_that_fits(cl_device_id device, size_t count)
{
    double bytes = (double)device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    bytes = fmin(bytes, (double)device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE) / DEVICE_ARRAYS);
    bytes = fmin(bytes, host_memory_bytes() / (DEVICE_ARRAYS + HOST_ARRAYS));
    while (count > 1 && (double)(count * sizeof(float)) > bytes)
        count /= 2;
    return count;
}

void run_experiments(const char *name, cl_device_id device, size_t size, bool use_events)
{
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    for (size_t i = 0; i < COUNT(EXPERIMENTS); i++) {
        if (!is_chosen(i, name))
            continue;
        const size_t count =
            size > 0 ? size : count_that_fits(device, EXPERIMENTS[i].default_count);
        printf("\n== %s: %s\n", EXPERIMENTS[i].name, EXPERIMENTS[i].question);
        EXPERIMENTS[i].run(context, device, count, use_events);
    }
    CHECK(clReleaseContext(context));
}
