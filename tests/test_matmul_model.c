// How the top matmul rungs choose their blocks, and how that is tuned. No kernel runs here.
#define _POSIX_C_SOURCE 200809L // NOLINT: for setenv, mkstemp and open_memstream
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "projects/matmul/tuning.h"
#include "tools/bench/tune.h"

static cl_device_id device;
static char path[] = "build/tests/tuning-XXXXXX";

static int set_up(void **state)
{
    (void)state;
    device = choose_device(NULL);
    return close(mkstemp(path));
}

static int tear_down(void **state)
{
    (void)state;
    return remove(path);
}

static DeviceModel large_gpu(void)
{
    return (DeviceModel){.compute_units = 132,
                         .vector_width = 4,
                         .local_bytes = 49152,
                         .group_items = 1024,
                         .group_sides = {1024, 1024, 64},
                         .costs = built_in_costs(false)};
}

static DeviceModel cpu(size_t cores, size_t vector_width)
{
    return (DeviceModel){.compute_units = cores,
                         .vector_width = vector_width,
                         .local_bytes = 1 << 20,
                         .costs = built_in_costs(true)};
}

static Tiling choose(const char *name, DeviceModel model, size_t m, size_t k, size_t n)
{
    Tiling plan = {.m = m, .k = k, .n = n};
    const GemmRung *rung = gemm_find_rung(name);
    assert_true(choose_tiling(&plan, rung->family, rung->may_slice, &model));
    return plan;
}

static size_t groups(Tiling plan)
{
    return divide_up(plan.m, plan.block.rows) * divide_up(plan.n, plan.block.cols) * plan.slices;
}

static size_t random_side(uint64_t *seed)
{
    const uint32_t range = 1U << next_random(seed) % 16;
    return 1 + next_random(seed) % range;
}

static void a_gpu_gets_blocks_that_follow_the_shape(void **state)
{
    (void)state;
    DeviceModel model = large_gpu();
    const Tiling cube = choose("split", model, 4096, 4096, 4096);
    assert_int_equal(cube.block.rows * cube.block.cols, 128 * 128);
    assert_int_equal(cube.slices, 1);
    assert_in_range(choose("teams", model, 50000, 2000, 2).block.cols, 4, 8);
    assert_in_range(choose("teams", model, 2, 2000, 50000).block.rows, 4, 8);
    assert_in_range(choose("teams", model, 5000, 3, 5000).block.depth, 4, 8);
    assert_in_range(groups(choose("split", model, 60, 200000, 60)), 132, 12 * 132);
    model.compute_units = 8;
    assert_in_range(groups(choose("split", model, 60, 200000, 60)), 8, 12 * 8);
}

static void the_lower_rungs_follow_the_shape_and_never_slice(void **state)
{
    (void)state;
    const size_t cases[][4] = {{4096, 4096, 128, 128}, {1000, 1500, 96, 64}, {300, 300, 32, 32}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Tiling tiling = choose("lean", large_gpu(), cases[i][0], 2000, cases[i][1]);
        assert_int_equal(tiling.block.rows, cases[i][2]);
        assert_int_equal(tiling.block.cols, cases[i][3]);
    }
    for (const GemmRung *rung = GEMM_RUNGS; rung < GEMM_RUNGS + GEMM_RUNG_COUNT; rung++) {
        const DeviceModel model = strcmp(rung->meant_for, "CPU") == 0 ? cpu(6, 16) : large_gpu();
        assert_int_equal(choose(rung->name, model, 4, 500000, 4).slices > 1, rung->may_slice);
    }
}

static void a_cpu_gets_blocks_that_follow_the_shape(void **state)
{
    (void)state;
    const Tiling cube = choose("sliced", cpu(2, 16), 2048, 2048, 2048);
    assert_int_equal(cube.block.item_rows * cube.block.item_cols, 24 * 16);
    assert_int_equal(cube.slices, 1);
    assert_int_equal(choose("sliced", cpu(2, 8), 2048, 2048, 2048).block.item_cols % 8, 0);
    assert_in_range(choose("sliced", cpu(2, 8), 2048, 2048, 2048).block.item_cols, 16, 24);
    assert_int_equal(choose("sliced", cpu(2, 16), 50000, 2000, 3).block.item_cols, 4);
    assert_int_equal(groups(choose("sliced", cpu(6, 16), 8, 500000, 8)) % 6, 0);
}

static void every_choice_keeps_to_the_limits(void **state)
{
    (void)state;
    DeviceModel small = large_gpu(), huge = large_gpu();
    small.group_items = small.group_sides[0] = small.group_sides[1] = 128;
    small.group_sides[2] = 2;
    huge.compute_units = 2000; // it would like more slices than there is room for
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const size_t m = random_side(&seed), k = 30 * random_side(&seed), n = random_side(&seed);
        const Tiling plans[] = {choose("teams", small, m, k, n), choose("split", huge, m, k, n),
                                choose("sliced", cpu(7, 8), m, k, n)};
        const Block block = plans[0].block;
        assert_in_range(block.rows / block.item_rows * block.cols / block.item_cols * block.teams,
                        1, 128);
        assert_in_range(block.teams, 1, 2);
        for (const Tiling *plan = plans; plan < plans + COUNT(plans); plan++) {
            assert_in_range(plan->slices, 1, divide_up(k, plan->block.depth));
            assert_true(plan->slices == 1 || plan->slices * m * n <= SCRATCH_FLOATS);
        }
    }
}

// The samples come from an imaginary device: slower all round, and much slower with large blocks.
static void fitting_finds_another_devices_costs(void **state)
{
    (void)state;
    enum { SAMPLES = 1500 };
    DeviceModel other = large_gpu(), fitted = large_gpu();
    other.costs.scale = 7;
    other.costs.launch *= 3;
    other.costs.blocks[0][0].step *= 4;
    Sample *samples = allocate(SAMPLES, sizeof *samples);
    uint64_t seed = 1;
    for (size_t i = 0; i < SAMPLES; i++) {
        Tiling plan = {
            .m = random_side(&seed), .k = 4 * random_side(&seed), .n = 4 * random_side(&seed)};
        assert_true(use_candidate(&plan, i % 4, true, &fitted));
        samples[i] = (Sample){plan, estimate_time(&plan, &other) * (i % 50 == 0 ? 9 : 1), 1};
    }
    assert_true(typical_miss(&fitted, samples, SAMPLES) > 1);
    for (int round = 0; round < 4; round++)
        fit_costs(&fitted, built_in_costs(false), samples, SAMPLES);
    assert_true(typical_miss(&fitted, samples, SAMPLES) < 0.08); // the interrupted runs make 0.045
    assert_int_not_equal(choose("split", fitted, 4096, 4096, 4096).candidate, 0);
    free(samples);
}

static char *tuning_text(void)
{
    Costs costs = built_in_costs(is_cpu(device));
    costs.scale = 2.5;
    costs.blocks[0][1].step = 1234;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    assert_non_null(file);
    write_costs(file, device, &costs);
    assert_int_equal(fclose(file), 0);
    return text;
}

// Stores `length` bytes of the text and then two more pieces, and loads that.
static Tuning load_pieces(const char *text, size_t length, const char *middle, const char *rest)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%.*s%s%s", (int)length, text, middle, rest);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(setenv("MATMUL_TUNING", path, 1), 0);
    Costs costs;
    const Costs built_in = built_in_costs(is_cpu(device));
    const Tuning tuning = load_costs(device, &costs);
    if (tuning != TUNED)
        assert_memory_equal(&costs, &built_in, sizeof costs);
    return tuning;
}

static void stored_costs_reach_the_choice(void **state)
{
    (void)state;
    char *text = tuning_text();
    assert_int_equal(load_pieces("", 0, "", text), TUNED);
    const Costs costs = describe_device(device).costs;
    assert_true(costs.scale == 2.5 && costs.blocks[0][1].step == 1234);
    const size_t first_line = strcspn(text, "\n");
    assert_int_equal(load_pieces(text, first_line, "\r", text + first_line), TUNED);
    assert_int_equal(load_pieces("", 0, text, " \r\n\n"), TUNED);
    free(text);
}

static void a_damaged_or_foreign_file_changes_nothing(void **state)
{
    (void)state;
    char *text = tuning_text();
    for (size_t length = 0; length < strlen(text) - 1; length += length < 200 ? 1 : 7)
        assert_int_equal(load_pieces(text, length, "", ""), TUNING_UNUSABLE);
    static const char *const EDITS[][2] = {{"format 1", "format 2"},
                                           {"format 1", "format 11"},
                                           {"device: ", "device: x"},
                                           {"\nall", "x\nall"},
                                           {"128x128", "128x256"},
                                           {" 1234", ""},
                                           {"1234", "12 34"},
                                           {"1234", "nan"},
                                           {"1234", "inf"},
                                           {"1234", "-1234"},
                                           {"1234", "0"},
                                           {"1234", "1e30"},
                                           {"\nend\n", "\nend\n\njunk"},
                                           {"\nend\n", "\nend junk\n"}};
    for (size_t i = 0; i < COUNT(EDITS); i++) {
        const char *at = strstr(text, EDITS[i][0]);
        assert_non_null(at);
        assert_int_equal(
            load_pieces(text, (size_t)(at - text), EDITS[i][1], at + strlen(EDITS[i][0])),
            TUNING_UNUSABLE);
    }
    free(text);
}

static void the_file_is_in_the_users_cache(void **state)
{
    (void)state;
    char found[PATH_SIZE], driver[NAME_SIZE];
    assert_int_equal(unsetenv("MATMUL_TUNING") || setenv("XDG_CACHE_HOME", "/nowhere", 1), 0);
    assert_true(tuning_path(device, found));
    assert_contains(found, "/nowhere/opencl-in-five-days/matmul-");
    device_text(device, CL_DRIVER_VERSION, driver);
    driver[strspn(driver, "0123456789")] = '\0';
    assert_contains(found, driver);
    Costs costs;
    assert_int_equal(load_costs(device, &costs), NOT_TUNED);

    assert_int_equal(unsetenv("XDG_CACHE_HOME") || setenv("HOME", "/nobody", 1), 0);
    assert_true(tuning_path(device, found));
    assert_contains(found, "/nobody/.cache/opencl-in-five-days/matmul-");
    assert_int_equal(unsetenv("HOME"), 0);
    assert_false(tuning_path(device, found));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_gets_blocks_that_follow_the_shape),
        cmocka_unit_test(the_lower_rungs_follow_the_shape_and_never_slice),
        cmocka_unit_test(a_cpu_gets_blocks_that_follow_the_shape),
        cmocka_unit_test(every_choice_keeps_to_the_limits),
        cmocka_unit_test(fitting_finds_another_devices_costs),
        cmocka_unit_test(stored_costs_reach_the_choice),
        cmocka_unit_test(a_damaged_or_foreign_file_changes_nothing),
        cmocka_unit_test(the_file_is_in_the_users_cache),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
