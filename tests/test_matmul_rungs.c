// Every rung of projects/matmul, at edge and random sizes. With the argument "blocks", which
// matmul.bats gives it, every other block that the rungs can take. With SMALL_SIZES set, for
// xray, it keeps to a few small products.
#define _POSIX_C_SOURCE 200809L // NOLINT: for setenv
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "projects/matmul/ladder.h"
#include "tools/bench/check_product.h"

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static bool small_sizes;

static int set_up(void **state)
{
    (void)state;
    cl_int err;
    small_sizes = getenv("SMALL_SIZES") != NULL;
    if (setenv("MATMUL_TUNING", "", 1) != 0) // whoever runs this may have tuned the device
        return 1;
    device = choose_device(NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    return clReleaseCommandQueue(queue) || clReleaseContext(context);
}

static cl_mem make_buffer(float *values, size_t count)
{
    cl_int err;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, &err);
    CHECK(err, "clCreateBuffer");
    return buffer;
}

static void check_launch(GemmPlan plan, const GemmRung *rung)
{
    const size_t m = plan.tiling.m, k = plan.tiling.k, n = plan.tiling.n;
    // A guard zone behind C shows an overrun even where the runtime would not.
    const size_t cells = m * n, guard = small_sizes ? 0 : 64;
    float *a = random_floats(m * k, m), *b = random_floats(k * n, n + 1000);
    float *c = allocate(cells + guard, sizeof *c);
    cl_mem buffers[] = {make_buffer(a, m * k), make_buffer(b, k * n),
                        make_buffer(c, cells + guard)};
    poison_buffer(queue, buffers[2]);
    gemm_launch(&plan, queue, buffers[0], buffers[1], buffers[2]);
    CHECK(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, (cells + guard) * sizeof *c, c, 0,
                              NULL, NULL));

    const double tolerance = sum_tolerance(rung->needs_nvidia && k < 64 ? 64 : k, TYPICAL_PRODUCT);
    size_t wrong = check_product(a, b, c, m, k, n, tolerance).is_wrong;
    for (size_t i = cells; i < cells + guard; i++)
        wrong += isnan(c[i]) ? 0U : 1U;
    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    free(c);
    free(b);
    free(a);
    if (wrong > 0)
        fail_msg("%s in blocks of %zux%zu: wrong at %zux%zux%zu", rung->name,
                 plan.tiling.block.rows, plan.tiling.block.cols, m, k, n);
}

// A rung that can slice the sums does it both ways, in poisoned scratch memory of the exact size.
static void check_size(GemmPlan plan, const GemmRung *rung, size_t m, size_t k, size_t n)
{
    plan.tiling.m = m;
    plan.tiling.k = k;
    plan.tiling.n = n;
    plan.tiling.slices = 1;
    check_launch(plan, rung);
    const size_t slices = 2 + (m + k) % 19;
    if (!rung->may_slice || k == 1 || small_sizes) // xray gets the long sum below
        return;
    plan.tiling.slices = slices < k ? slices : k;
    float *zeros = allocate(plan.tiling.slices * m * n, sizeof *zeros);
    plan.parts = make_buffer(zeros, plan.tiling.slices * m * n);
    poison_buffer(queue, plan.parts);
    check_launch(plan, rung);
    CHECK(clReleaseMemObject(plan.parts));
    free(zeros);
}

// `step` is 4 if the plan was built for aligned rows.
static void check_plan(GemmPlan plan, const GemmRung *rung, size_t step)
{
    const size_t rows = plan.tiling.block.rows, cols = plan.tiling.block.cols;
    const size_t depth = plan.tiling.block.depth;
    if (small_sizes) { // tiles that are full and tiles that stick out; both buffers used twice
        check_size(plan, rung, 1, step, step);
        check_size(plan, rung, 7, round_up(2 * depth + 3, step), cols + step);
        check_size(plan, rung, rows + 1, step, step);
        return;
    }
    // Fifty tiles give each slice several. More would only cost time, as every cell of a block
    // works.
    const size_t long_sum = depth < 200 ? 50 * depth - 1 : 10000;
    const size_t edges[][3] = {{1, 1, 1},
                               {2, 3, 5},
                               {67, 131, 37},
                               {1, 1, 701},
                               {701, 1, 1},
                               {1, long_sum, 1},
                               {19, 2 * depth + 1, 3},
                               {rows, depth, cols},
                               {rows + 1, depth + 1, cols + 1},
                               {2 * rows - 1, 2 * depth - 1, 2 * cols - 1}};
    for (size_t i = 0; i < COUNT(edges); i++)
        check_size(plan, rung, edges[i][0], round_up(edges[i][1], step),
                   round_up(edges[i][2], step));
    uint64_t seed = plan.tiling.candidate;
    for (int i = 0; i < 6; i++) {
        const size_t m = 1 + next_random(&seed) % 200, k = 1 + next_random(&seed) % 100;
        const size_t n = 1 + next_random(&seed) % 200;
        check_size(plan, rung, m, round_up(k, step), round_up(n, step));
    }
}

// Prepares a rung for m x n on a device like `model`, and checks that plan at many sizes.
// Returns its block, or zeros if the rung does not fit.
static Block check_rung(const char *name, DeviceModel model, size_t m, size_t n, size_t step)
{
    GemmPlan plan;
    const GemmRung *rung = gemm_find_rung(name);
    const char *refusal = gemm_prepare(&plan, context, device, model, rung, m, step, n);
    if (refusal != NULL) {
        assert_contains(refusal, "needs");
        return (Block){0};
    }
    check_plan(plan, rung, step);
    gemm_release(&plan);
    return plan.tiling.block;
}

static void every_rung_is_right(void **state)
{
    (void)state;
    DeviceModel model = describe_device(device);
    model.local_bytes = small_sizes ? 4096 * 3 : model.local_bytes;
    for (const GemmRung *rung = GEMM_RUNGS; rung < GEMM_RUNGS + GEMM_RUNG_COUNT; rung++) {
        const Block block = check_rung(rung->name, model, 20, 20, 1);
        assert_int_equal(block.rows > 0, !rung->needs_nvidia || model.nvidia_capability >= 8);
        if (strcmp(rung->meant_for, "GPU") == 0)
            check_rung(rung->name, model, 20, 20, 4);
    }
}

// PoCL takes seconds to optimise a large block, so the tests of many such blocks go without.
static int stop_optimising(void **state)
{
    (void)state;
    return setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable", 1);
}

static int optimise_again(void **state)
{
    (void)state;
    return unsetenv("POCL_EXTRA_BUILD_FLAGS");
}

static void cpu_rungs_suit_any_vector_width(void **state)
{
    (void)state;
    if (small_sizes)
        skip();
    DeviceModel model = describe_device(device);
    model.local_bytes = 16384;
    const char *const names[] = {"packed", "prefetch", "sliced"};
    for (model.vector_width = 4; model.vector_width <= 16; model.vector_width *= 2) {
        model.compute_units = model.vector_width * 3;
        for (size_t i = 0; i < COUNT(names); i++) {
            const Block block = check_rung(names[i], model, 500, 500, 1);
            assert_in_range((block.depth + 1) * block.cols * sizeof(float), 1, model.local_bytes);
        }
    }
}

static void groups_of_one_leave_the_cpu_rungs(void **state)
{
    (void)state;
    DeviceModel model = describe_device(device);
    model.group_items = 1;
    assert_int_equal(check_rung("lean", model, 20, 20, 1).rows, 0);
    assert_int_equal(check_rung("split", model, 20, 20, 1).rows, 0);
    assert_int_equal(check_rung("teams", model, 20, 20, 1).rows, 0);
    model.local_bytes = 2048;
    assert_true(check_rung("sliced", model, 20, 3, 1).rows > 0);
}

static void check_candidate(const GemmRung *rung, size_t candidate, size_t step)
{
    DeviceModel model = describe_device(device);
    model.vector_width = 16; // so that all of the CPU's fit
    Tiling tiling = {.m = 20, .k = step, .n = 20};
    if ((rung->needs_nvidia && model.nvidia_capability < 8) ||
        !use_candidate(&tiling, candidate, false, &model))
        return;
    const GemmPlan plan = gemm_build(context, device, rung, tiling);
    check_plan(plan, rung, step);

    // A device with a byte less than the kernel takes must not be offered it. NVIDIA adds a few,
    // and always has room for the tensor rung.
    cl_ulong bytes;
    CHECK(clGetKernelWorkGroupInfo(plan.kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                   &bytes, NULL));
    model.local_bytes = (size_t)bytes - (model.nvidia_capability > 0 ? 128 : 1);
    if (!rung->needs_nvidia && use_candidate(&tiling, candidate, false, &model))
        assert_memory_not_equal(&tiling.block, &plan.tiling.block, sizeof tiling.block);
    gemm_release(&plan);
}

// On a CPU they are built for aligned rows and others by turns. With SMALL_SIZES it tries only a
// few, unless EVERY_CANDIDATE is set too.
static void every_candidate_is_right(void **state)
{
    (void)state;
    const bool only_a_few = small_sizes && getenv("EVERY_CANDIDATE") == NULL;
    for (const GemmRung *rung = GEMM_RUNGS; rung < GEMM_RUNGS + GEMM_RUNG_COUNT; rung++) {
        for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
            const Block block = CANDIDATES[i].block;
            if (strcmp(CANDIDATES[i].family, rung->family) != 0 ||
                (only_a_few && (block.teams == 1 || block.rows > 4)))
                continue;
            check_candidate(rung, i, i % 2 ? 1 : 4);
            if (!is_cpu(device) && !small_sizes)
                check_candidate(rung, i, i % 2 ? 4 : 1);
        }
    }
}

// When it optimises, PoCL 3.1 can run the first item of such a group twice.
static void a_group_one_item_wide_adds_a_short_sum_once(void **state)
{
    (void)state;
    if (small_sizes)
        skip();
    size_t i = 0;
    while (i < CANDIDATE_COUNT && CANDIDATES[i].block.cols != CANDIDATES[i].block.item_cols)
        i++;
    assert_true(i < CANDIDATE_COUNT);
    check_candidate(gemm_find_rung("teams"), i, 1);
}

static void a_long_sum_is_split_and_gives_the_same_bits_each_time(void **state)
{
    (void)state;
    enum { M = 5, N = 7, CELLS = M * N };
    const size_t k = small_sizes ? 201 : 300001;
    DeviceModel model = describe_device(device);
    model.compute_units = small_sizes ? 3 : 12;
    model.costs.second_launch = 1; // so that even the short sum of SMALL_SIZES is worth splitting
    model.local_bytes = small_sizes ? 4096 * 3 : model.local_bytes;
    model.vector_width = small_sizes ? 16 : model.vector_width;
    float *a = random_floats(M * k, 1), *b = random_floats(k * N, 2), c[2][CELLS] = {{0}};
    cl_mem buffers[] = {make_buffer(a, M * k), make_buffer(b, k * N), make_buffer(c[0], CELLS)};
    const char *const names[] = {"split", "teams", "sliced"};
    for (size_t i = 0; i < COUNT(names); i++) {
        GemmPlan plan;
        assert_null(gemm_prepare(&plan, context, device, model, gemm_find_rung(names[i]), M, k, N));
        assert_true(plan.tiling.slices > 1);
        for (size_t run = 0; run < (small_sizes ? 1 : 2); run++) {
            poison_buffer(queue, plan.parts);
            poison_buffer(queue, buffers[2]);
            gemm_launch(&plan, queue, buffers[0], buffers[1], buffers[2]);
            CHECK(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof c[run], c[run], 0, NULL,
                                      NULL));
        }
        assert_false(
            check_product(a, b, c[0], M, k, N, sum_tolerance(k, TYPICAL_PRODUCT)).is_wrong);
        if (!small_sizes)
            assert_memory_equal(c[0], c[1], sizeof c[0]);
        gemm_release(&plan);
    }
    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    free(b);
    free(a);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_is_right),
        cmocka_unit_test(groups_of_one_leave_the_cpu_rungs),
        cmocka_unit_test(a_group_one_item_wide_adds_a_short_sum_once),
        cmocka_unit_test(a_long_sum_is_split_and_gives_the_same_bits_each_time),
    };
    const struct CMUnitTest blocks[] = {
        cmocka_unit_test(cpu_rungs_suit_any_vector_width),
        cmocka_unit_test_setup_teardown(every_candidate_is_right, stop_optimising, optimise_again),
    };
    if (argc > 1 && strcmp(argv[1], "blocks") == 0)
        return cmocka_run_group_tests(blocks, set_up, tear_down);
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
