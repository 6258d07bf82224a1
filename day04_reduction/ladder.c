// The table of rungs, and the code that launches one, pass after pass. ./bench uses it too.
#include "ladder.h"

#include <string.h>

// clang-format off
static const ReduceRung RUNGS[] = {
    {.name = "interleaved", .meant_for = "any", .file = "kernels/1_interleaved.cl",
     .group_size = 256, .item_share = 1},
    {.name = "sequential", .meant_for = "GPU", .file = "kernels/2_sequential.cl",
     .group_size = 256, .item_share = 1},
    {.name = "strided", .meant_for = "GPU", .file = "kernels/3_strided.cl",
     .group_size = 256, .item_share = 8, .groups_per_unit = 8},
    {.name = "vector", .meant_for = "GPU", .file = "kernels/4_vector.cl",
     .group_size = 256, .item_share = 16, .groups_per_unit = 8},
    {.name = "chunks", .meant_for = "CPU", .file = "kernels/5_chunks.cl",
     .group_size = 1, .item_share = 65536, .groups_per_unit = 16},
};
// clang-format on

enum { LARGEST_SHARE = 1 << 20 }; // for --file: the most elements for one group

cl_uint *random_uints(size_t count, cl_uint limit)
{
    uint64_t seed = 4;
    cl_uint *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = 1 + next_random(&seed) % (limit - 1);
    return values;
}

cl_uint max_on_host(const cl_uint *values, size_t count)
{
    cl_uint largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = values[i] > largest ? values[i] : largest;
    return largest;
}

// Makes one more row for the table, from --file, --item and --local.
static ReduceRung own_rung(const OwnKernel *own, cl_device_id device)
{
    ReduceRung rung = {.name = "mine", .meant_for = "-", .is_own = true};
    absolute_path(own->file, rung.file);
    free(read_kernel_file(rung.file)); // refuses a folder or an empty file, before anything runs
    parse_size(own->item != NULL ? own->item : "1", "N", &rung.item_share);
    parse_size(own->local != NULL ? own->local : "256", "N", &rung.group_size);

    if (rung.item_share > LARGEST_SHARE / rung.group_size || rung.item_share * rung.group_size == 1)
        fail(EXIT_USAGE,
             "--item times --local is a group's share of the elements; allowed: 2 to %d",
             LARGEST_SHARE);
    const size_t limit = device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (rung.group_size > limit)
        fail(EXIT_USAGE, "--local is too large; the limit is %zu work-items in a group", limit);
    return rung;
}

size_t reduce_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           ReduceRung chosen[REDUCE_MAX_RUNGS])
{
    const bool only_own = name != NULL && strcmp(name, "mine") == 0;
    if (own->file == NULL && (only_own || own->item != NULL || own->local != NULL))
        fail(EXIT_USAGE, "each of --kernel mine, --item and --local needs --file");
    if (name != NULL && strcmp(name, "best") == 0)
        name = is_cpu(device) ? "chunks" : "vector";

    size_t count = 0;
    char allowed[NAME_SIZE] = "";
    for (size_t i = 0; i < COUNT(RUNGS); i++) {
        if (name == NULL || strcmp(name, RUNGS[i].name) == 0) {
            chosen[count] = RUNGS[i];
            snprintf(chosen[count].file, PATH_SIZE, "%s", BESIDE_SOURCE(RUNGS[i].file));
            count++;
        }
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s, ", RUNGS[i].name);
    }
    if (count == 0 && !only_own)
        fail(EXIT_USAGE, "unknown kernel '%s'; allowed: %sbest", name, allowed);
    if (own->file != NULL)
        chosen[count++] = own_rung(own, device);
    return count;
}

// Halves a group's size until the device allows it. That keeps it a power of two, for the tree.
static size_t fit_group(size_t size, cl_kernel kernel, cl_device_id device)
{
    const size_t limit = group_limit(kernel, device);
    const cl_ulong local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    while (size > 1 && (size > limit || size * sizeof(cl_uint) > local_bytes))
        size /= 2;
    return size;
}

// Returns how many groups a pass over `count` elements starts, and so how many results it leaves.
static size_t groups_for(const ReducePlan *plan, size_t count)
{
    const size_t groups = round_up(count, plan->group_share) / plan->group_share;
    return groups < plan->most_groups ? groups : plan->most_groups;
}

// Makes a buffer for a pass's results. It starts as poison, so that a missing result shows.
static cl_mem create_partial(cl_context context, size_t count)
{
    cl_int err;
    cl_uint *poison = allocate(count, sizeof *poison);
    memset(poison, 0xFF, count * sizeof *poison);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   count * sizeof *poison, poison, &err);
    CHECK(err, "clCreateBuffer");
    free(poison);
    return buffer;
}

bool reduce_prepare(ReducePlan *plan, cl_context context, cl_device_id device,
                    const ReduceRung *rung, size_t n)
{
    char options[NAME_SIZE];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -DLOCAL_X=%zu -DITEM_SHARE=%zu -DSTREAMS=4",
             rung->group_size, rung->item_share);
    cl_program program = build_kernel_file(context, device, rung->file, options);
    cl_int err;
    *plan = (ReducePlan){.kernel = clCreateKernel(program, "reduce_max", &err), .n = n};
    CHECK(err, "clCreateKernel");
    CHECK(clReleaseProgram(program)); // the kernel keeps it alive for as long as it needs it

    const size_t units = device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    plan->group_size =
        rung->is_own ? rung->group_size : fit_group(rung->group_size, plan->kernel, device);
    plan->group_share = plan->group_size * rung->item_share;
    plan->most_groups = rung->groups_per_unit > 0 ? rung->groups_per_unit * units : SIZE_MAX;
    if (plan->group_share == 1) { // a pass would leave as many elements as it found
        reduce_release(plan);
        return false;
    }

    size_t results = groups_for(plan, n);
    for (size_t i = 0; i < COUNT(plan->partial) && results > 1; i++) {
        plan->partial[i] = create_partial(context, results);
        results = groups_for(plan, results);
    }
    return true;
}

void reduce_launch(const ReducePlan *plan, cl_command_queue queue, cl_mem in, cl_mem out)
{
    size_t count = plan->n;
    cl_mem from = in;
    for (size_t pass = 0; from != out; pass++) {
        const size_t groups = groups_for(plan, count);
        cl_mem to = groups == 1 ? out : plan->partial[pass % 2];
        const cl_int n = (cl_int)count;
        CHECK(clSetKernelArg(plan->kernel, 0, sizeof(cl_mem), &from));
        CHECK(clSetKernelArg(plan->kernel, 1, sizeof n, &n));
        CHECK(clSetKernelArg(plan->kernel, 2, plan->group_size * sizeof(cl_uint), NULL));
        CHECK(clSetKernelArg(plan->kernel, 3, sizeof(cl_mem), &to));

        // The queue starts a pass only when every group of the pass before it has ended.
        const size_t global_size = groups * plan->group_size;
        CHECK(clEnqueueNDRangeKernel(queue, plan->kernel, 1, NULL, &global_size, &plan->group_size,
                                     0, NULL, NULL));
        from = to;
        count = groups;
    }
}

void reduce_release(const ReducePlan *plan)
{
    for (size_t i = 0; i < COUNT(plan->partial); i++)
        if (plan->partial[i] != NULL)
            CHECK(clReleaseMemObject(plan->partial[i]));
    CHECK(clReleaseKernel(plan->kernel));
}
