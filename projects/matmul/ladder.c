// The table of rungs, and the code that builds and launches one.
#include "ladder.h"

#include <string.h>

#include "tuning.h"

// clang-format off
const GemmRung GEMM_RUNGS[] = {
    {.name = "vectors",  .meant_for = "GPU", .file = "5_gpu_vectors.cl",   .family = "vectors"},
    {.name = "buffered", .meant_for = "GPU", .file = "6_gpu_buffered.cl",  .family = "buffered"},
    {.name = "lean",     .meant_for = "GPU", .file = "7_gpu_lean.cl",      .family = "lean"},
    {.name = "split",    .meant_for = "GPU", .file = "8_gpu_split.cl",     .family = "split",
     .may_slice = true},
    {.name = "teams",    .meant_for = "GPU", .file = "9_gpu_teams.cl",     .family = "teams",
     .may_slice = true},
    {.name = "tensor",   .meant_for = "GPU", .file = "8_nvidia_tensor.cl", .family = "tensor",
     .needs_nvidia = true},

    {.name = "packed",   .meant_for = "CPU", .file = "6_cpu_packed.cl",    .family = "sliced"},
    {.name = "prefetch", .meant_for = "CPU", .file = "7_cpu_prefetch.cl",  .family = "sliced"},
    {.name = "sliced",   .meant_for = "CPU", .file = "8_cpu_sliced.cl",    .family = "sliced",
     .may_slice = true},
};
// clang-format on
const size_t GEMM_RUNG_COUNT = COUNT(GEMM_RUNGS);

static size_t nvidia_capability(cl_device_id device)
{
    const cl_uint nvidia = 0x10DE;
    const cl_device_info query = 0x4000; // from the extension cl_nv_device_attribute_query
    cl_uint major;
    const bool known = device_number(device, CL_DEVICE_VENDOR_ID) == nvidia &&
                       clGetDeviceInfo(device, query, sizeof major, &major, NULL) == CL_SUCCESS;
    return known ? major : 0;
}

DeviceModel describe_device(cl_device_id device)
{
    size_t sides[16];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    const size_t width = device_number(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    DeviceModel model = {.compute_units = device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
                         .vector_width = width == 8 || width == 16 ? width : 4,
                         .local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE),
                         .group_items = device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                         .group_sides = {sides[0], sides[1], sides[2]},
                         .nvidia_capability = nvidia_capability(device)};
    load_costs(device, &model.costs);
    return model;
}

const GemmRung *gemm_find_rung(const char *name)
{
    for (size_t i = 0; i < COUNT(GEMM_RUNGS); i++)
        if (strcmp(GEMM_RUNGS[i].name, name) == 0)
            return &GEMM_RUNGS[i];
    return NULL;
}

const GemmRung *gemm_best_rung(cl_device_id device, size_t m, size_t k, size_t n)
{
    if (is_cpu(device))
        return gemm_find_rung("sliced");
    const DeviceModel model = describe_device(device);
    Tiling split = {.m = m, .k = k, .n = n}, teams = split;
    const bool split_fits = choose_tiling(&split, "split", true, &model);
    if (!choose_tiling(&teams, "teams", true, &model))
        return split_fits ? gemm_find_rung("split") : NULL;
    const bool split_wins =
        split_fits && estimate_time(&split, &model) <= estimate_time(&teams, &model);
    return gemm_find_rung(split_wins ? "split" : "teams");
}

// Works out the local size. A CPU's core works through its block alone, as a group of one.
static void local_size(const Tiling *tiling, size_t local[3])
{
    const Block block = tiling->block;
    local[0] = is_for_cpu(tiling) ? 1 : block.cols / block.item_cols;
    local[1] = is_for_cpu(tiling) ? 1 : block.rows / block.item_rows;
    local[2] = block.teams;
}

GemmPlan gemm_build(cl_context context, cl_device_id device, const GemmRung *rung, Tiling tiling)
{
    const Block block = tiling.block;
    const size_t width = tiling.vector_width;
    // The CPU's kernels use neither of these. As zeros, they let the driver reuse an earlier build.
    const size_t block_rows = is_for_cpu(&tiling) ? 0 : block.rows;
    const bool aligned = !is_for_cpu(&tiling) && is_aligned(&tiling);
    char file[NAME_SIZE], options[2 * NAME_SIZE];
    snprintf(file, sizeof file, "kernels/%s", rung->file);
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -DBLOCK_ROWS=%zu -DBLOCK_COLS=%zu -DITEM_ROWS=%zu -DITEM_COLS=%zu "
             "-DDEPTH=%zu -DTEAMS=%zu -DALIGNED=%d -DCAPABILITY=%zu "
             "-DVECTOR_WIDTH=%zu -DfloatN=float%zu -DvloadN=vload%zu -DvstoreN=vstore%zu",
             block_rows, block.cols, block.item_rows, block.item_cols, block.depth, block.teams,
             aligned, nvidia_capability(device), width, width, width, width);

    cl_int err;
    cl_program program = build_kernel_file(context, device, BESIDE_SOURCE(file), options);
    GemmPlan plan = {.tiling = tiling, .kernel = clCreateKernel(program, "matmul", &err)};
    CHECK(err, "clCreateKernel");
    if (rung->may_slice) {
        plan.add_slices = clCreateKernel(program, "add_slices", &err);
        CHECK(err, "clCreateKernel");
        const size_t limit = group_limit(plan.add_slices, device);
        plan.add_local = limit < 256 ? limit : 256;
    }
    CHECK(clReleaseProgram(program)); // its kernels keep it alive
    if (tiling.slices > 1) {
        const size_t bytes = tiling.slices * tiling.m * tiling.n * sizeof(float);
        plan.parts = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &err);
        CHECK(err, "clCreateBuffer");
    }
    return plan;
}

bool gemm_can_launch(const GemmPlan *plan, cl_device_id device)
{
    size_t local[3];
    local_size(&plan->tiling, local);
    return local[0] * local[1] * local[2] <= group_limit(plan->kernel, device);
}

const char *gemm_prepare(GemmPlan *plan, cl_context context, cl_device_id device, DeviceModel model,
                         const GemmRung *rung, size_t m, size_t k, size_t n)
{
    if (rung->needs_nvidia && model.nvidia_capability < 8)
        return "needs an NVIDIA GPU of compute capability 8 or more";
    Tiling tiling = {.m = m, .k = k, .n = n};
    while (choose_tiling(&tiling, rung->family, rung->may_slice, &model)) {
        *plan = gemm_build(context, device, rung, tiling);
        if (gemm_can_launch(plan, device))
            return NULL;
        model.group_items = group_limit(plan->kernel, device); // choose again, within this limit
        gemm_release(plan);
    }
    return "needs larger groups or more local memory than this device has";
}

static void add_slices(const GemmPlan *plan, cl_command_queue queue, cl_mem c)
{
    const cl_int cells = (cl_int)(plan->tiling.m * plan->tiling.n);
    const cl_int slices = (cl_int)plan->tiling.slices;
    CHECK(clSetKernelArg(plan->add_slices, 0, sizeof cells, &cells));
    CHECK(clSetKernelArg(plan->add_slices, 1, sizeof slices, &slices));
    CHECK(clSetKernelArg(plan->add_slices, 2, sizeof(cl_mem), &plan->parts));
    CHECK(clSetKernelArg(plan->add_slices, 3, sizeof(cl_mem), &c));
    const size_t local = plan->add_local, global = round_up((size_t)cells, local);
    CHECK(clEnqueueNDRangeKernel(queue, plan->add_slices, 1, NULL, &global, &local, 0, NULL, NULL));
}

void gemm_launch(const GemmPlan *plan, cl_command_queue queue, cl_mem a, cl_mem b, cl_mem c)
{
    const Tiling *tiling = &plan->tiling;
    const cl_int m = (cl_int)tiling->m, n = (cl_int)tiling->n, k = (cl_int)tiling->k;
    CHECK(clSetKernelArg(plan->kernel, 0, sizeof m, &m));
    CHECK(clSetKernelArg(plan->kernel, 1, sizeof n, &n));
    CHECK(clSetKernelArg(plan->kernel, 2, sizeof k, &k));
    CHECK(clSetKernelArg(plan->kernel, 3, sizeof(cl_mem), &a));
    CHECK(clSetKernelArg(plan->kernel, 4, sizeof(cl_mem), &b));
    CHECK(clSetKernelArg(plan->kernel, 5, sizeof(cl_mem), tiling->slices > 1 ? &plan->parts : &c));

    // One group for each block of C, and that again for each slice.
    size_t local[3];
    local_size(tiling, local);
    const size_t global[3] = {divide_up(tiling->n, tiling->block.cols) * local[0],
                              divide_up(tiling->m, tiling->block.rows) * local[1],
                              tiling->slices * local[2]};
    CHECK(clEnqueueNDRangeKernel(queue, plan->kernel, 3, NULL, global, local, 0, NULL, NULL));
    if (tiling->slices > 1)
        add_slices(plan, queue, c);
}

void gemm_release(const GemmPlan *plan)
{
    if (plan->parts != NULL)
        CHECK(clReleaseMemObject(plan->parts));
    if (plan->add_slices != NULL)
        CHECK(clReleaseKernel(plan->add_slices));
    CHECK(clReleaseKernel(plan->kernel));
}
