// Each filter beside its C reference at awkward sizes, and both beside other people's results.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "filters.h"

static cl_command_queue queue;

static int create_queue(void **state)
{
    (void)state;
    cl_int err;
    cl_device_id device = choose_device(NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    return err;
}

static int release_queue(void **state)
{
    (void)state;
    cl_context context = context_of(queue);
    return clReleaseCommandQueue(queue) || clReleaseContext(context);
}

// A result that differs from the reference ends the program, with status 1.
static Picture filtered(const char *filters, const char *kernel, const Picture *in)
{
    const Chain chain = parse_chain(&(Settings){.filters = filters, .kernel = kernel});
    return run_chain(queue, &chain, in, true);
}

static Picture noise(size_t width, size_t height, bool is_16_bit)
{
    Picture picture = {.width = width, .height = height, .has_alpha = true, .is_16_bit = is_16_bit};
    const size_t bytes = pixel_bytes(&picture);
    picture.pixels = allocate(width * height, bytes);
    uint64_t seed = width;
    for (size_t i = 0; i < width * height; i++) {
        const bool is_transparent = next_random(&seed) % 4 == 0; // its alpha then stays 0
        for (size_t j = 0; j < (is_transparent ? bytes * 3 / 4 : bytes); j++)
            picture.pixels[i * bytes + j] = next_random(&seed) & 255;
    }
    return picture;
}

static void try_on_noise(const char *filters, const char *kernel, size_t width, size_t height)
{
    for (int depth = 8; depth <= 16; depth += 8) {
        const Picture in = noise(width, height, depth == 16);
        free(filtered(filters, kernel, &in).pixels);
        free(in.pixels);
    }
}

static void every_filter_is_right_at_awkward_sizes(void **state)
{
    (void)state;
    const size_t sizes[][2] = {{1, 1}, {1, 37}, {37, 1}, {33, 18}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const size_t width = sizes[i][0], height = sizes[i][1];
        try_on_noise("median=2,sharpen=0.8,equalise,resize=20x7,edges", NULL, width, height);
        for (Rung rung = DIRECT; rung < RUNG_COUNT; rung++)
            try_on_noise("blur=1.1", rung_name(rung), width, height);
    }
    try_on_noise("blur=0.01,sharpen=1000,blur=1000", NULL, 5, 3);
    try_on_noise("resize=65499x1,resize=1", NULL, 65500, 1);
}

static void bands_join_up(void **state)
{
    (void)state;
    assert_int_equal(band_height(2100, 1010, 1), 992);
    try_on_noise("blur=0.3,equalise,resize=2090x1020", NULL, 2100, 1010);
    try_on_noise("blur=0.3", "image", 2100, 1010);
    // However wide the picture and the blur, a launch is one row of groups or 2^28 reads.
    assert_int_equal(band_height(6000, 4000, 12002), GROUP_SIDE);
    assert_int_equal(band_height(6000, 4000, 169), 256);
}

// tests/fixtures/filter/README.md says how the expected pictures were made.
static void results_match_scipy_and_pillow(void **state)
{
    (void)state;
    const struct {
        const char *filters, *file;
        int tolerance;
    } cases[] = {{"blur=1.5", "blur", 1},      {"sharpen", "sharpen", 1},
                 {"edges", "edges", 1},        {"median=2", "median", 0},
                 {"resize=9x31", "resize", 1}, {"equalise", "equalise", 0}};
    const Picture in = read_picture("tests/fixtures/filter/in.png");
    for (size_t i = 0; i < COUNT(cases); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "tests/fixtures/filter/%s.png", cases[i].file);
        const Picture expected = read_picture(path), actual = filtered(cases[i].filters, NULL, &in);
        assert_true(actual.width == expected.width && actual.height == expected.height);
        for (size_t j = 0; j < 4 * actual.width * actual.height; j++)
            assert_in_range(abs(actual.pixels[j] - expected.pixels[j]), 0, cases[i].tolerance);
        free(actual.pixels);
        free(expected.pixels);
    }
    free(in.pixels);
}

static void a_hidden_colour_changes_nothing_that_is_seen(void **state)
{
    (void)state;
    const Picture in[2] = {noise(20, 20, false), noise(20, 20, false)};
    for (size_t i = 0; i < 20 * 20; i++)
        if (in[1].pixels[4 * i + 3] == 0)
            memcpy(in[1].pixels + 4 * i, (uint8_t[]){255, 0, 255}, 3);
    const char *const filters[] = {"blur", "sharpen", "edges", "median", "resize=13", "equalise"};
    for (size_t f = 0; f < COUNT(filters); f++) {
        const Picture one = filtered(filters[f], NULL, &in[0]);
        const Picture other = filtered(filters[f], NULL, &in[1]);
        for (size_t i = 0; i < 4 * one.width * one.height; i += 4)
            if (one.pixels[i + 3] > 0 || other.pixels[i + 3] > 0)
                assert_memory_equal(one.pixels + i, other.pixels + i, 4);
        free(one.pixels);
        free(other.pixels);
    }
    free(in[0].pixels);
    free(in[1].pixels);
}

static void shrunk_stripes_are_grey_and_equalising_keeps_that(void **state)
{
    (void)state;
    const Picture in = noise(100, 4, false);
    for (size_t i = 0; i < 4 * 100 * 4; i++)
        in.pixels[i] = i % 4 == 3 || i / 4 % 2 == 0 ? 255 : 0;
    const Picture small = filtered("resize=23", NULL, &in);
    assert_int_equal(small.height, 1);
    for (size_t x = 1; x < 22; x++)
        assert_in_range(small.pixels[4 * x], 124, 131);
    const Picture flat = filtered("resize=1x1,resize=3x3,equalise", NULL, &in);
    assert_in_range(flat.pixels[0], 127, 128);
    free(flat.pixels);
    free(small.pixels);
    free(in.pixels);
}

// A camera's 10 bits, stored in 16: in 8 bits, these 1,024 levels would be 5.
static void a_dark_16_bit_picture_keeps_every_level(void **state)
{
    (void)state;
    uint16_t ramp[1024][4];
    for (size_t x = 0; x < COUNT(ramp); x++)
        for (size_t c = 0; c < 4; c++)
            ramp[x][c] = c < 3 ? (uint16_t)x : 65535;
    const Picture in = {COUNT(ramp), 1, (uint8_t *)ramp, .is_16_bit = true};
    const Picture spread = filtered("median,equalise", NULL, &in),
                  soft = filtered("blur", NULL, &in);
    for (size_t x = 0; x < COUNT(ramp); x++)
        assert_int_equal(get_channel(&spread, x, 0), (65535 * x + 511) / 1023);
    assert_int_equal(get_channel(&soft, 501, 0), 501);
    free(soft.pixels);
    free(spread.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_is_right_at_awkward_sizes),
        cmocka_unit_test(bands_join_up),
        cmocka_unit_test(results_match_scipy_and_pillow),
        cmocka_unit_test(a_hidden_colour_changes_nothing_that_is_seen),
        cmocka_unit_test(shrunk_stripes_are_grey_and_equalising_keeps_that),
        cmocka_unit_test(a_dark_16_bit_picture_keeps_every_level),
    };
    return cmocka_run_group_tests(tests, create_queue, release_queue);
}
