// The table of rungs, and the code that fits one to a matrix and launches it. ./bench uses it too.
// The faster rungs use ideas from days 3 and 4, so come back to this file after those.
#include "ladder.h"

#include <math.h>
#include <string.h>

// clang-format off
static const MatvecRung RUNGS[] = {
    {.name = "row", .meant_for = "any", .file = "kernels/1_row.cl", .layout = WHOLE_ROWS,
     .local = {64, 1}, .item_rows = 1},
    {.name = "group", .meant_for = "GPU", .file = "kernels/2_group.cl", .layout = SHARED_ROWS,
     .local = {256, 1}, .item_rows = 1, .item_columns = 8, .groups_per_unit = 8},
    {.name = "wide", .meant_for = "GPU", .file = "kernels/3_wide.cl", .layout = SHARED_ROWS,
     .local = {256, 1}, .item_rows = 1, .item_columns = 32, .groups_per_unit = 8},
    {.name = "simd", .meant_for = "CPU", .file = "kernels/4_simd.cl", .layout = PIECES_OF_ROWS,
     .local = {64, 1}, .item_rows = 1, .item_columns = 16384, .groups_per_unit = 4},
    {.name = "block", .meant_for = "CPU", .file = "kernels/5_block.cl", .layout = PIECES_OF_ROWS,
     .local = {64, 1}, .item_rows = 8, .item_columns = 16384, .groups_per_unit = 4,
     .unrolls = true},
};
// clang-format on

enum {
    SHORT_ROW = 32,       // rows below this length count as short
    MAX_ITEM_ROWS = 1024, // for --item
};

// Makes one more row for the table, from --file, --item and --local.
static MatvecRung own_rung(const OwnKernel *own, cl_device_id device)
{
    MatvecRung rung = {
        .name = "mine", .meant_for = "-", .layout = WHOLE_ROWS, .local = {64, 1}, .is_own = true};
    absolute_path(own->file, rung.file);
    free(read_kernel_file(rung.file)); // refuses a folder or an empty file, before anything runs
    parse_size(own->item != NULL ? own->item : "1", "R", &rung.item_rows);
    if (own->local != NULL && strpbrk(own->local, "xX") != NULL)
        rung.layout = FIXED_GROUP;
    if (own->local != NULL)
        parse_size(own->local, rung.layout == FIXED_GROUP ? "XxY" : "N", rung.local);

    if (rung.item_rows > MAX_ITEM_ROWS)
        fail(EXIT_USAGE, "--item is too large; the limit is %d rows", MAX_ITEM_ROWS);
    const size_t limit = device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (rung.local[0] > limit / rung.local[1])
        fail(EXIT_USAGE, "--local is too large; the limit is %zu work-items in a group", limit);
    return rung;
}

size_t matvec_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           MatvecRung chosen[MATVEC_MAX_RUNGS])
{
    name = name != NULL ? name : "all";
    const bool only_own = strcmp(name, "mine") == 0;
    if (own->file == NULL && (only_own || own->item != NULL || own->local != NULL))
        fail(EXIT_USAGE, "each of --kernel mine, --item and --local needs --file");
    if (strcmp(name, "best") == 0)
        name = is_cpu(device) ? "block" : "wide";

    size_t count = 0;
    char allowed[NAME_SIZE] = "";
    for (size_t i = 0; i < COUNT(RUNGS); i++) {
        if (strcmp(name, "all") == 0 || strcmp(name, RUNGS[i].name) == 0) {
            chosen[count] = RUNGS[i];
            snprintf(chosen[count].file, PATH_SIZE, "%s", BESIDE_SOURCE(RUNGS[i].file));
            count++;
        }
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s, ", RUNGS[i].name);
    }
    if (count == 0 && !only_own && strcmp(name, "matvec4") != 0) // main.c runs that one
        fail(EXIT_USAGE, "unknown kernel '%s'; allowed: matvec4, %sbest, all", name, allowed);
    if (own->file != NULL)
        chosen[count++] = own_rung(own, device);
    return count;
}

static size_t divide_up(size_t value, size_t step)
{
    return round_up(value, step) / step;
}

// Halves a group's size until the device allows it. That keeps it a power of two, which the
// kernels' tree needs. A group may lie along either dimension, so it has to fit both.
static size_t fit_group(size_t size, cl_kernel kernel, cl_device_id device)
{
    size_t sides[16];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    const size_t limit = group_limit(kernel, device);
    const cl_ulong local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    while (size > 1 && (size > limit || size > sides[1] || size * sizeof(float) > local_bytes))
        size /= 2;
    return size;
}

// Chooses the range for an m x n matrix, with about `target_groups` if there is work for so many.
static MatvecRange choose_range(const MatvecRung *rung, size_t group_size, size_t target_groups,
                                size_t m, size_t n)
{
    const size_t items_down = divide_up(m, rung->item_rows);
    if (rung->layout == WHOLE_ROWS)
        return (MatvecRange){.dimensions = 1,
                             .global = {round_up(items_down, group_size), 1},
                             .local = {group_size, 1},
                             .n = n,
                             .slices = 1};

    size_t across = 1, down = group_size; // the items of a group
    if (rung->layout == FIXED_GROUP) {
        across = rung->local[0];
        down = rung->local[1];
    } else if (rung->layout == SHARED_ROWS) { // a long row gets a whole group; short rows share one
        while (across < group_size && across * rung->item_columns < n)
            across *= 2;
        down = group_size / across;
    } else if (items_down < target_groups * group_size) { // full groups would leave cores idle
        down = 1;
    }

    // A few long rows cannot keep the device busy, unless several groups work on each.
    size_t slices = target_groups / divide_up(items_down, down);
    if (slices * across * rung->item_columns > n)
        slices = n / (across * rung->item_columns);
    if (slices == 0)
        slices = 1;
    return (MatvecRange){.dimensions = 2,
                         .global = {across * slices, round_up(items_down, down)},
                         .local = {across, down},
                         .n = n,
                         .slices = slices};
}

static cl_mem create_filled(cl_context context, size_t count, float value)
{
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = value;
    cl_int err;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   count * sizeof *values, values, &err);
    CHECK(err, "clCreateBuffer");
    free(values);
    return buffer;
}

MatvecPlan matvec_prepare(cl_context context, cl_device_id device, const MatvecRung *rung, size_t m,
                          size_t n)
{
    char options[NAME_SIZE];
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -DROWS=%zu -DSHORT_ROW=%zu -DLOCAL_X=%zu -DLOCAL_Y=%zu",
             rung->item_rows, rung->unrolls && n < SHORT_ROW ? n : 0, rung->local[0],
             rung->local[1]);
    cl_program program = build_kernel_file(context, device, rung->file, options);
    cl_int err;
    MatvecPlan plan = {.kernel = clCreateKernel(program, "matvec", &err), .m = m};
    CHECK(err, "clCreateKernel");
    CHECK(clReleaseProgram(program)); // the kernel keeps it alive for as long as it needs it

    size_t group_size = rung->local[0] * rung->local[1];
    if (!rung->is_own)
        group_size = fit_group(group_size, plan.kernel, device);
    cl_uint parameters; // a sixth one is local memory, with a float for each item of a group
    CHECK(clGetKernelInfo(plan.kernel, CL_KERNEL_NUM_ARGS, sizeof parameters, &parameters, NULL));
    if (parameters == 6)
        CHECK(clSetKernelArg(plan.kernel, 5, group_size * sizeof(float), NULL));

    const size_t units = device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    plan.first = choose_range(rung, group_size, rung->groups_per_unit * units, m, n);
    if (plan.first.slices > 1) {
        // The slices' sums form an m x slices matrix. Adding up its rows is the same as
        // multiplying it by a vector of ones, so the same kernel can do it.
        plan.second = choose_range(rung, group_size, 1, m, plan.first.slices);
        plan.partial = create_filled(context, m * plan.first.slices, NAN); // poison
        plan.ones = create_filled(context, plan.first.slices, 1.0F);
    }
    return plan;
}

static void launch_range(const MatvecPlan *plan, const MatvecRange *range, cl_command_queue queue,
                         cl_mem matrix, cl_mem vector, cl_mem result)
{
    const cl_int m = (cl_int)plan->m, n = (cl_int)range->n;
    CHECK(clSetKernelArg(plan->kernel, 0, sizeof(cl_mem), &matrix));
    CHECK(clSetKernelArg(plan->kernel, 1, sizeof(cl_mem), &vector));
    CHECK(clSetKernelArg(plan->kernel, 2, sizeof(cl_mem), &result));
    CHECK(clSetKernelArg(plan->kernel, 3, sizeof m, &m));
    CHECK(clSetKernelArg(plan->kernel, 4, sizeof n, &n));
    CHECK(clEnqueueNDRangeKernel(queue, plan->kernel, range->dimensions, NULL, range->global,
                                 range->local, 0, NULL, NULL));
}

void matvec_launch(const MatvecPlan *plan, cl_command_queue queue, cl_mem matrix, cl_mem vector,
                   cl_mem result)
{
    if (plan->first.slices == 1) {
        launch_range(plan, &plan->first, queue, matrix, vector, result);
    } else {
        launch_range(plan, &plan->first, queue, matrix, vector, plan->partial);
        launch_range(plan, &plan->second, queue, plan->partial, plan->ones, result);
    }
}

void matvec_release(const MatvecPlan *plan)
{
    if (plan->first.slices > 1) {
        CHECK(clReleaseMemObject(plan->partial));
        CHECK(clReleaseMemObject(plan->ones));
    }
    CHECK(clReleaseKernel(plan->kernel));
}
