// Every rung of the matvec ladder. day02.bats runs this again under xray, at the small sizes.
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "day02_matvec/ladder.h"

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    MatvecRung rungs[MATVEC_MAX_RUNGS];
    size_t rung_count;
} Device;

static int open_device(void **state)
{
    cl_int err;
    Device *cl = *state = allocate(1, sizeof *cl);
    cl->device = choose_device(NULL);
    cl->rung_count = matvec_choose_rungs(NULL, &(OwnKernel){0}, cl->device, cl->rungs);
    cl->context = clCreateContext(NULL, 1, &cl->device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    cl->queue = clCreateCommandQueue(cl->context, cl->device, 0, &err);
    return err;
}

static int close_device(void **state)
{
    Device *cl = *state;
    CHECK(clReleaseCommandQueue(cl->queue));
    CHECK(clReleaseContext(cl->context));
    free(cl);
    return 0;
}

static cl_mem upload(const Device *cl, float *values, size_t count)
{
    cl_int err;
    cl_mem buffer = clCreateBuffer(cl->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   count * sizeof *values, values, &err);
    CHECK(err, "clCreateBuffer");
    return buffer;
}

// -2, -1, 1 or 2. Their sums are exact in any order, so one lost term shows at any length.
static float *small_integers(size_t count, uint64_t seed)
{
    const float choices[] = {-2, -1, 1, 2};
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = choices[next_random(&seed) % COUNT(choices)];
    return values;
}

// Returns how many slices the rung cut each row into.
static size_t assert_right(const Device *cl, size_t rung, size_t m, size_t n, bool exact)
{
    float *matrix = exact ? small_integers(m * n, m) : random_floats(m * n, m);
    float *vector = exact ? small_integers(n, ~n) : random_floats(n, ~n);
    float *result = allocate(m + 1, sizeof *result); // the last cell must stay poisoned
    double *expected = allocate(m, sizeof *expected);
    for (size_t i = 0; i < m * n; i++)
        expected[i / n] += (double)matrix[i] * vector[i % n];
    cl_mem buffers[] = {upload(cl, matrix, m * n), upload(cl, vector, n),
                        upload(cl, result, m + 1)};

    const MatvecPlan plan = matvec_prepare(cl->context, cl->device, &cl->rungs[rung], m, n);
    poison_buffer(cl->queue, buffers[2]);
    matvec_launch(&plan, cl->queue, buffers[0], buffers[1], buffers[2]);
    CHECK(clEnqueueReadBuffer(cl->queue, buffers[2], CL_TRUE, 0, (m + 1) * sizeof *result, result,
                              0, NULL, NULL));
    const size_t slices = plan.first.slices;
    matvec_release(&plan);

    const Comparison found =
        compare_floats(result, expected, m, exact ? 0 : sum_tolerance(n, TYPICAL_PRODUCT));
    if (found.wrong > 0)
        fail_msg("%s, %zu x %zu, row %zu: expected %g, got %g", cl->rungs[rung].name, m, n,
                 found.first, found.expected, found.actual);
    assert_true(isnan(result[m]));

    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    free(expected);
    free(result);
    free(vector);
    free(matrix);
    return slices;
}

static void assert_all_rungs_right(const Device *cl, size_t m, size_t n, bool exact)
{
    for (size_t rung = 0; rung < cl->rung_count; rung++)
        assert_right(cl, rung, m, n, exact);
}

static void small_edge_shapes(void **state)
{
    const size_t shapes[][2] = {{1, 1}, {67, 3}, {9, 44}, {10, 45}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        assert_all_rungs_right(*state, shapes[i][0], shapes[i][1], true);
}

static void a_few_long_rows_are_sliced(void **state)
{
    const Device *cl = *state;
    for (size_t rung = 1; rung < cl->rung_count; rung++) {
        const size_t n = strcmp(cl->rungs[rung].meant_for, "CPU") == 0 ? 32771 : 16387;
        assert_true(assert_right(*state, rung, 2, n, true) > 1);
    }
}

static void the_best_rung_is_meant_for_the_device(void **state)
{
    const Device *cl = *state;
    MatvecRung best[MATVEC_MAX_RUNGS];
    assert_int_equal(matvec_choose_rungs("best", &(OwnKernel){0}, cl->device, best), 1);
    assert_string_equal(best[0].meant_for, is_cpu(cl->device) ? "CPU" : "GPU");
}

// PoCL compiles anew for each shape of group, so most of these share a few.
static void larger_edge_shapes(void **state)
{
    const size_t shapes[][2] = {{63, 7},    {64, 8},  {65, 4095}, {7, 4096},   {8, 4097},
                                {50021, 2}, {17, 31}, {17, 32},   {1, 300007}, {3, 100000}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        assert_all_rungs_right(*state, shapes[i][0], shapes[i][1], true);
}

static void random_shapes_of_random_floats(void **state)
{
    uint64_t seed = 2024;
    for (size_t most = 100; most <= 10000; most *= 10) {
        const size_t m = 1 + next_random(&seed) % 300;
        assert_all_rungs_right(*state, m, 1 + next_random(&seed) % most, false);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest small[] = {
        cmocka_unit_test(small_edge_shapes),
        cmocka_unit_test(a_few_long_rows_are_sliced),
        cmocka_unit_test(the_best_rung_is_meant_for_the_device),
    };
    const struct CMUnitTest large[] = {
        cmocka_unit_test(larger_edge_shapes),
        cmocka_unit_test(random_shapes_of_random_floats),
    };
    const int failed = cmocka_run_group_tests(small, open_device, close_device);
    if (argc > 1 && strcmp(argv[1], "small") == 0)
        return failed;
    return failed + cmocka_run_group_tests(large, open_device, close_device);
}
