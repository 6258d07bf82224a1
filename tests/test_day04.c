// Every rung of the max ladder. day04.bats runs this again under xray, at the small sizes only.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "day04_reduction/ladder.h"

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static bool small_sizes; // for xray
static ReduceRung rungs[REDUCE_MAX_RUNGS], best[REDUCE_MAX_RUNGS];
static size_t rung_count;

static int open_device(void **state)
{
    (void)state;
    cl_int err;
    device = choose_device(NULL);
    rung_count = reduce_choose_rungs(NULL, &(OwnKernel){0}, device, rungs);
    reduce_choose_rungs("best", &(OwnKernel){0}, device, best);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    return err;
}

static int close_device(void **state)
{
    (void)state;
    return clReleaseCommandQueue(queue) || clReleaseContext(context);
}

// Values below `limit`, followed by poison, which a kernel that overruns would return.
static cl_uint *create_values(size_t n, size_t room, cl_uint limit)
{
    cl_uint *values = allocate(room, sizeof *values);
    uint64_t seed = n;
    for (size_t i = 0; i < room; i++)
        values[i] = i < n ? next_random(&seed) % limit : CL_UINT_MAX;
    return values;
}

// Makes each place in turn the only maximum: the planted values rise from `limit` - 1 by `rise`.
static void assert_finds(size_t rung, size_t n, cl_uint limit, cl_uint rise, const size_t *places,
                         size_t place_count)
{
    ReducePlan plan;
    if (!reduce_prepare(&plan, context, device, &rungs[rung], n)) {
        assert_int_equal(device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1);
        assert_string_not_equal(rungs[rung].name, best[0].name);
        return;
    }
    cl_int err;
    const size_t room = small_sizes ? n : n + 1024; // xray sees an overrun by itself
    cl_uint *values = create_values(n, room, limit);
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, room * sizeof *values, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(cl_uint), NULL, &err);
    CHECK(err, "clCreateBuffer");

    cl_uint planted = limit - 1, found;
    for (size_t i = 0; i < place_count; i++) {
        planted += rise;
        values[places[i]] = planted;
        CHECK(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, room * sizeof *values, values, 0, NULL,
                                   NULL));
        poison_buffer(queue, out);
        reduce_launch(&plan, queue, in, out);
        CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof found, &found, 0, NULL, NULL));
        if (found != planted)
            fail_msg("%s, n = %zu, maximum at %zu: expected %u, got %u", rungs[rung].name, n,
                     places[i], planted, found);
    }
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(in));
    free(values);
    reduce_release(&plan);
}

static void assert_rung_right(size_t rung, size_t n)
{
    uint64_t seed = n;
    size_t places[12] = {n - 1, 0, (n - 1) / 256 * 256, (n - 1) / 4 * 4};
    for (size_t i = 4; i < COUNT(places); i++)
        places[i] = next_random(&seed) % n;
    // A signed comparison would prefer the values below 2^31 to the planted ones.
    assert_finds(rung, n, 3000000000U, 1, places, small_sizes ? 2 : COUNT(places));
}

static void assert_all_rungs_right(size_t n)
{
    for (size_t rung = 0; rung < rung_count; rung++)
        assert_rung_right(rung, n);
}

static void small_edge_lengths(void **state)
{
    (void)state;
    const size_t lengths[] = {1, 7, 257};
    for (size_t i = 0; i < COUNT(lengths); i++)
        assert_all_rungs_right(lengths[i]);
}

static void every_rung_finishes_in_a_further_pass(void **state)
{
    (void)state;
    for (size_t rung = 0; rung < rung_count; rung++) {
        ReducePlan plan;
        if (!reduce_prepare(&plan, context, device, &rungs[rung], 1))
            continue;
        const size_t n = plan.group_share + 3;
        reduce_release(&plan);
        assert_rung_right(rung, n);
    }
}

static void larger_edge_lengths(void **state)
{
    (void)state;
    const size_t lengths[] = {2, 255, 256, 4095, 4096, 65536, 65537, 2097169};
    for (size_t i = 0; i < COUNT(lengths); i++)
        assert_all_rungs_right(lengths[i]);
}

static void random_lengths(void **state)
{
    (void)state;
    uint64_t seed = 2024;
    for (size_t most = 1000; most <= 1000000; most *= 10)
        assert_all_rungs_right(1 + next_random(&seed) % most);
}

static void no_element_is_lost(void **state)
{
    (void)state;
    size_t places[549];
    for (size_t i = 0; i < COUNT(places); i++)
        places[i] = i;
    for (size_t rung = 0; rung < rung_count; rung++)
        assert_finds(rung, COUNT(places), 1000, 1, places, COUNT(places));
}

static void the_maximum_of_zeros_is_zero(void **state)
{
    (void)state;
    for (size_t rung = 0; rung < rung_count; rung++)
        assert_finds(rung, 301, 1, 0, (size_t[]){0}, 1);
}

static void the_best_rung_is_meant_for_the_device(void **state)
{
    (void)state;
    assert_string_equal(best[0].meant_for, is_cpu(device) ? "CPU" : "GPU");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest small[] = {
        cmocka_unit_test(small_edge_lengths),
        cmocka_unit_test(every_rung_finishes_in_a_further_pass),
        cmocka_unit_test(the_best_rung_is_meant_for_the_device),
    };
    const struct CMUnitTest large[] = {
        cmocka_unit_test(larger_edge_lengths),
        cmocka_unit_test(random_lengths),
        cmocka_unit_test(no_element_is_lost),
        cmocka_unit_test(the_maximum_of_zeros_is_zero),
    };
    small_sizes = argc > 1 && strcmp(argv[1], "small") == 0;
    const int failed = cmocka_run_group_tests(small, open_device, close_device);
    if (small_sizes)
        return failed;
    return failed + cmocka_run_group_tests(large, open_device, close_device);
}
