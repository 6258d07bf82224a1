// projects/files: pictures as cameras and editors save them, and outputs that are whole or absent.
#define _XOPEN_SOURCE 700 // NOLINT
#include "support/support.h"

#include <dirent.h>
#include <jpeglib.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

enum { PROFILE_SIZE = 70000 }; // more than one JPEG marker holds

static char folder[PATH_SIZE];

static int enter_folder(void **state)
{
    (void)state;
    strcpy(folder, "/tmp/test_filter_files.XXXXXX");
    return mkdtemp(folder) == NULL || chdir(folder) != 0;
}

static size_t count_files(bool removes)
{
    size_t count = 0;
    DIR *here = opendir(".");
    for (const struct dirent *entry; here != NULL && (entry = readdir(here)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += !removes || remove(entry->d_name) == 0;
    assert_true(here != NULL && closedir(here) == 0);
    return count;
}

static int leave_folder(void **state)
{
    (void)state;
    count_files(true);
    return chdir("/") != 0 || rmdir(folder) != 0;
}

static void save(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static size_t load(const char *path, char bytes[4096])
{
    FILE *file = fopen(path, "rb");
    const size_t size = fread(bytes, 1, 4095, file);
    bytes[size] = '\0';
    assert_int_equal(fclose(file), 0);
    return size;
}

// ---- reading ----

typedef struct {
    int type, depth;
    bool has_trns, is_grey, has_alpha;
    uint8_t row[16];    // two pixels, as stored
    uint16_t pixels[8]; // and as they should be read
} PngCase;

static void save_png(const PngCase *kind, int interlace, size_t height, uint8_t *exif,
                     png_uint_32 exif_size)
{
    FILE *file = fopen("picture", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, (png_uint_32)height, kind->depth, kind->type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (kind->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{1, 2, 3}, {4, 5, 6}}, 2);
    if (kind->has_trns)
        png_set_tRNS(png, info, (png_byte[]){7}, 1, &(png_color_16){0, 1, 2, 3, 9});
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (size_t y = 0; y < height; y++)
            png_write_row(png, kind->row + (exif != NULL ? 2 * y : 0));
    if (exif != NULL)
        png_write_chunk(png, (png_const_bytep) "eXIf", exif, exif_size); // after the pixels
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static void every_kind_of_png_gives_its_own_numbers(void **state)
{
    (void)state;
    // clang-format off
    const PngCase kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 0, 1, 0, {0x40}, {0, 0, 0, 255, 255, 255, 255, 255}},
        {PNG_COLOR_TYPE_GRAY, 4, 0, 1, 0, {0x12}, {17, 17, 17, 255, 34, 34, 34, 255}},
        {PNG_COLOR_TYPE_GRAY, 8, 1, 1, 1, {9, 10}, {9, 9, 9, 0, 10, 10, 10, 255}},
        {PNG_COLOR_TYPE_GRAY, 16, 0, 1, 0, {1, 2, 0, 9}, {258, 258, 258, 65535, 9, 9, 9, 65535}},
        {PNG_COLOR_TYPE_GA, 8, 0, 1, 1, {1, 2, 3, 4}, {1, 1, 1, 2, 3, 3, 3, 4}},
        {PNG_COLOR_TYPE_PALETTE, 1, 0, 0, 0, {0x80}, {4, 5, 6, 255, 1, 2, 3, 255}},
        {PNG_COLOR_TYPE_PALETTE, 8, 1, 0, 1, {0, 1}, {1, 2, 3, 7, 4, 5, 6, 255}},
        {PNG_COLOR_TYPE_RGB, 8, 1, 0, 1, {1, 2, 3, 1, 2, 4}, {1, 2, 3, 0, 1, 2, 4, 255}},
        {PNG_COLOR_TYPE_RGB, 16, 1, 0, 1, {0, 1, 0, 2, 0, 3, 1, 1, 0, 2, 0, 3},
         {1, 2, 3, 0, 257, 2, 3, 65535}},
        {PNG_COLOR_TYPE_RGBA, 16, 0, 0, 1, {0, 1, 0, 2, 0, 3, 0, 4, 1, 5, 1, 6, 1, 7, 1, 8},
         {1, 2, 3, 4, 261, 262, 263, 264}},
    };
    // clang-format on
    for (size_t i = 0; i < 2 * COUNT(kinds); i++) {
        const PngCase *kind = &kinds[i / 2];
        save_png(kind, (int)(i % 2), 9, NULL, 0);
        for (int trip = 0; trip < 2; trip++) {
            const Picture picture = read_picture(trip == 0 ? "picture" : "again.PNG");
            assert_true(picture.width == 2 && picture.height == 9);
            assert_true(picture.is_grey == kind->is_grey && picture.has_alpha == kind->has_alpha);
            assert_int_equal(picture.is_16_bit, kind->depth == 16);
            for (size_t p = 0; p < 2 * 9; p++)
                for (int c = 0; c < 4; c++)
                    assert_int_equal(get_channel(&picture, p, c),
                                     kind->pixels[4 * (p % 2) + (size_t)c]);
            write_picture("again.PNG", &picture);
            free(picture.pixels);
        }
    }
}

static void save_jpeg(J_COLOR_SPACE space, J_COLOR_SPACE stored, int channels, uint8_t *pixels,
                      const uint8_t *exif, unsigned exif_size, const uint8_t *profile)
{
    FILE *file = fopen("picture", "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = 2;
    jpeg.image_height = 3;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, (const uint8_t *)"some other note", 15);
    if (exif != NULL)
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, exif_size);
    if (profile != NULL)
        jpeg_write_icc_profile(&jpeg, profile, PROFILE_SIZE);
    for (size_t y = 0; y < 3; y++)
        jpeg_write_scanlines(&jpeg, &(uint8_t *){pixels + (exif != NULL ? 2 * y : 0)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(file), 0);
}

static void assert_colour(const char *path, bool is_grey, int red, int green, int blue)
{
    const Picture picture = read_picture(path);
    assert_true(picture.is_grey == is_grey && !picture.has_alpha);
    const int expected[4] = {red, green, blue, 255};
    for (size_t i = 0; i < 4 * picture.width * picture.height; i++)
        assert_true(abs(picture.pixels[i] - expected[i % 4]) <= 2);
    free(picture.pixels);
}

static void every_kind_of_jpeg_gives_its_colour(void **state)
{
    (void)state;
    save_jpeg(JCS_GRAYSCALE, JCS_GRAYSCALE, 1, (uint8_t[]){90, 90}, NULL, 0, NULL);
    assert_colour("picture", true, 90, 90, 90);
    save_jpeg(JCS_RGB, JCS_YCbCr, 3, (uint8_t[]){200, 100, 50, 200, 100, 50}, NULL, 0, NULL);
    assert_colour("picture", false, 200, 100, 50);
    for (J_COLOR_SPACE stored = JCS_CMYK; stored <= JCS_YCCK; stored++) {
        save_jpeg(JCS_CMYK, stored, 4, (uint8_t[]){250, 100, 50, 204, 250, 100, 50, 204}, NULL, 0,
                  NULL);
        assert_colour("picture", false, 200, 80, 40);
    }
    write_picture("out.jpeg", &(Picture){1, 1, (uint8_t[]){255, 0, 100, 51}, .has_alpha = true});
    assert_colour("out.jpeg", false, 255, 204, 224); // laid on white
    uint16_t deep[4] = {65535, 0, 25700, 13107};
    write_picture("out.jpeg",
                  &(Picture){1, 1, (uint8_t *)deep, .has_alpha = true, .is_16_bit = true});
    assert_colour("out.jpeg", false, 255, 204, 224);
}

static void exif_turns_a_picture_upright(void **state)
{
    (void)state;
    // Stored as 1 2 / 3 4 / 5 6. Orientations 0 and 9 do not exist.
    const char *const upright[] = {"123456", "123456", "214365", "654321", "563412",
                                   "135246", "531642", "642531", "246135", "123456"};
    PngCase grey = {.type = PNG_COLOR_TYPE_GRAY, .depth = 8, .row = {40, 80, 120, 160, 200, 240}};
    for (size_t i = 0; i < 8 * COUNT(upright); i++) {
        const bool is_png = i & 1, is_cut = i & 4;
        const uint8_t turn = (uint8_t)(i / 8);
        uint8_t blocks[2][28] = {"Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0",
                                 "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1"};
        blocks[0][24] = blocks[1][25] = turn;
        uint8_t *exif = blocks[i / 2 % 2];
        const unsigned size = is_cut ? 25 : 28;
        if (is_png)
            save_png(&grey, 0, 3, exif + 6, size - 6);
        else
            save_jpeg(JCS_GRAYSCALE, JCS_GRAYSCALE, 1, grey.row, exif, size, NULL);

        const Picture picture = read_picture("picture");
        char seen[7] = "";
        for (size_t p = 0; p < 6; p++)
            seen[p] = (char)('0' + (picture.pixels[4 * p] + 20) / 40);
        assert_string_equal(seen, upright[is_cut ? 1 : turn]);
        assert_int_equal(picture.width, !is_cut && turn >= 5 && turn <= 8 ? 3 : 2);
        free(picture.pixels);
    }
}

static void read_job(const void *path)
{
    free(read_picture(path).pixels);
}

static void assert_refused(void (*job)(const void *), const char *path, const char *reason)
{
    const ChildResult result = run_in_child(job, path);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, path);
    assert_contains(result.err, reason);
    assert_string_equal(strchr(result.err, '\n'), "\n");
}

static void a_broken_picture_is_refused_in_a_line(void **state)
{
    (void)state;
    assert_refused(read_job, "absent.png", "No such file");
    assert_refused(read_job, folder, "Is a directory");
    save("broken", "", 0);
    assert_refused(read_job, "broken", "is empty");
    save("broken", "GIF89a", 6);
    assert_refused(read_job, "broken", "neither a PNG nor a JPEG");

    char bytes[4096];
    const Picture picture = {8, 8, (uint8_t *)random_floats(64, 1), .has_alpha = true};
    for (int is_png = 0; is_png < 2; is_png++) {
        write_picture(is_png ? "whole.png" : "whole.jpg", &picture);
        const size_t size = load(is_png ? "whole.png" : "whole.jpg", bytes);
        if (size < 100)
            abort();
        for (size_t lost = 1; lost < size; lost += 37) {
            save("broken", bytes, size - lost);
            assert_refused(read_job, "broken", "the file ends too soon");
        }
        memcpy(bytes + size - 40, (uint8_t[]){0xFF, 0xD9}, 2); // for a JPEG, an early end
        save("broken", bytes, size);
        assert_refused(read_job, "broken", is_png ? "as a PNG: IDAT" : "Corrupt JPEG data");
    }
    free(picture.pixels);
}

static void an_oversized_picture_is_refused_by_its_header(void **state)
{
    (void)state;
    const png_uint_32 sides[][2] = {{12000, 11000}, {65501, 1}, {1, 2000000000}};
    for (size_t i = 0; i < COUNT(sides); i++) {
        FILE *file = fopen("huge", "wb");
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        uint8_t header[13] = {[8] = 8};
        png_save_uint_32(header, sides[i][0]);
        png_save_uint_32(header + 4, sides[i][1]);
        png_init_io(png, file);
        png_write_sig(png);
        png_write_chunk(png, (png_const_bytep) "IHDR", header, sizeof header);
        png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
        png_destroy_write_struct(&png, NULL);
        assert_int_equal(fclose(file), 0);
        assert_refused(read_job, "huge", "the limit is 128 million in all, and 65500 a side");
    }
    const char jpeg[] = "\xFF\xD8\xFF\xC2\0\13\10\xEA\x60\xEA\x60\1\1\21\0\xFF\xDA\0\10\1\1\0\0\0";
    save("huge", jpeg, sizeof jpeg);
    assert_refused(read_job, "huge", "is 60000 x 60000 pixels; the limit");
}

// ---- colour spaces ----

// Returns the header of an ICC profile, with no tags, followed by noise.
static ColourSpace profile_for(const char *channels)
{
    uint8_t header[132] = {[12] = 'm', 'n', 't',        'r', [20] = 'X', 'Y',
                           'Z',        ' ', [36] = 'a', 'c', 's',        'p'};
    png_save_uint_32(header, PROFILE_SIZE);
    memcpy(header + 16, channels, 4);
    memcpy(header + 68, (uint8_t[]){0, 0, 0xF6, 0xD6, 0, 1, 0, 0, 0, 0, 0xD3, 0x2D}, 12); // D50
    uint8_t *profile = (uint8_t *)random_floats(PROFILE_SIZE / 4, 1);
    memcpy(profile, header, sizeof header);
    return (ColourSpace){.profile = profile, .profile_size = PROFILE_SIZE};
}

// Copies the file "picture" to `path`.
static void copy_job(const void *path)
{
    const Picture picture = read_picture("picture");
    write_picture(path, &picture);
    free_picture(&picture);
}

static void a_profile_goes_from_either_format_to_either(void **state)
{
    (void)state;
    const struct {
        J_COLOR_SPACE pixels;
        int channels;
        const char *profile;
        bool is_kept, is_grey;
    } cases[] = {{JCS_RGB, 3, "RGB ", true, false},       {JCS_GRAYSCALE, 1, "GRAY", true, true},
                 {JCS_GRAYSCALE, 1, "RGB ", true, false}, {JCS_RGB, 3, "GRAY", false, false},
                 {JCS_RGB, 3, "CMYK", false, false},      {JCS_CMYK, 4, "RGB ", false, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ColourSpace space = profile_for(cases[i].profile);
        save_jpeg(cases[i].pixels, cases[i].pixels, cases[i].channels, (uint8_t[8]){0}, NULL, 0,
                  space.profile);
        const char *const copies[] = {"1.jpg", "2.png", "3.png", "4.jpg"};
        for (size_t j = 0; j < COUNT(copies); j++) {
            copy_job(copies[j]);
            assert_int_equal(rename(copies[j], "picture"), 0);
        }
        const Picture copy = read_picture("picture");
        assert_int_equal(copy.is_grey, cases[i].is_grey);
        assert_int_equal(copy.colour_space.profile_size, cases[i].is_kept ? PROFILE_SIZE : 0);
        if (cases[i].is_kept)
            assert_memory_equal(copy.colour_space.profile, space.profile, PROFILE_SIZE);
        free_picture(&copy);
        free(space.profile);
    }
}

static void a_cmyk_profile_is_refused(void **state)
{
    (void)state;
    const ColourSpace space = profile_for("CMYK");
    save_jpeg(JCS_CMYK, JCS_YCCK, 4, (uint8_t[8]){0}, NULL, 0, space.profile);
    assert_refused(copy_job, "out.png", "has a CMYK profile");
    assert_refused(copy_job, "out.jpg", "has a CMYK profile");
    assert_int_equal(count_files(false), 1);
    free(space.profile);
}

static void png_keeps_colour_chunks_and_jpeg_refuses_what_it_would_lose(void **state)
{
    (void)state;
    const char *const srgb_chrm = "\0\0\x7A\x26\0\0\x80\x84\0\0\xFA\0\0\0\x80\xE8"
                                  "\0\0\x75\x30\0\0\xEA\x60\0\0\x3A\x98\0\0\x17\x70";
    const char *const p3_chrm = "\0\0\x7A\x26\0\0\x80\x84\0\1\x09\xA0\0\0\x7D\0"
                                "\0\0\x67\x84\0\1\x0D\x88\0\0\x3A\x98\0\0\x17\x70";
    const struct {
        const char *bytes;
        size_t size;
        int chunk;
        bool has_profile, fits_in_jpeg;
    } cases[] = {
        {"\0\0\xB1\x8F", 4, GAMA, false, true},  // 1 / 2.2
        {"\0\1\x86\xA0", 4, GAMA, false, false}, // 1
        {"\0\1\x86\xA0", 4, GAMA, true, true},   {srgb_chrm, 32, CHRM, false, true},
        {p3_chrm, 32, CHRM, false, false},       {"\0", 1, SRGB, false, true},
        {"\1\15\0\1", 4, CICP, false, true},                                           // sRGB
        {"\14\15\0\1", 4, CICP, false, false},                                         // Display P3
        {"\14\15\0\1", 4, CICP, true, true},     {"\11\20\0\1", 4, CICP, true, false}, // BT.2100 PQ
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ColourSpace space = cases[i].has_profile ? profile_for("RGB ") : (ColourSpace){0};
        space.has_chunk[cases[i].chunk] = true;
        memcpy(space.chunks[cases[i].chunk], cases[i].bytes, cases[i].size);
        write_picture("out.png", &(Picture){1, 1, (uint8_t[4]){0}, .colour_space = space});
        const Picture copy = read_picture("out.png");
        assert_memory_equal(copy.colour_space.has_chunk, space.has_chunk, sizeof space.has_chunk);
        assert_memory_equal(copy.colour_space.chunks, space.chunks, sizeof space.chunks);

        assert_int_equal(rename("out.png", "picture"), 0);
        if (cases[i].fits_in_jpeg)
            assert_int_equal(run_in_child(copy_job, "out.jpg").status, 0);
        else
            assert_refused(copy_job, "out.jpg", "write a .png instead");
        free_picture(&copy);
        free(space.profile);
    }
}

// ---- writing ----

static void write_job(const void *path)
{
    OutputFile output = open_output(path);
    fputs("new", output.file);
    close_output(&output);
}

static void assert_holds(const char *path, const char *text, unsigned permissions)
{
    char bytes[4096];
    struct stat facts;
    load(path, bytes);
    assert_string_equal(bytes, text);
    assert_int_equal(stat(path, &facts), 0);
    assert_int_equal(facts.st_mode & 0777, permissions);
}

static void an_output_keeps_links_and_permissions(void **state)
{
    (void)state;
    save("old", "old", 3);
    assert_false(chmod("old", 0640) || symlink("old", "link") || symlink("future", "dangling"));
    write_job("./link");
    write_job("dangling");
    assert_holds("old", "new", 0640);
    assert_holds("future", "new", 0644);
    assert_int_equal(count_files(false), 4);
    assert_string_equal(run_in_child(write_job, "/dev/stdout").out, "new");

    assert_int_equal(symlink("loop", "loop"), 0);
    assert_refused(write_job, "loop", "symbolic links");
    assert_refused(write_job, folder, "Is a directory");
    assert_refused(write_job, "absent/out", "No such file");
}

static void interrupted_job(const void *number)
{
    if (*(const int *)number != 0)
        signal(*(const int *)number, SIG_DFL); // a test in the background starts with some ignored
    const OutputFile outputs[] = {open_output("old.png"), open_output("other")};
    fputs("half", outputs[0].file);
    fflush(outputs[0].file);
    raise(*(const int *)number);
    fail(EXIT_FAILURE, "something else failed");
}

static void full_disk_job(const void *path)
{
    const Picture noise = {64, 64, (uint8_t *)random_floats(64 * 64, 1), .has_alpha = true};
    if (setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000}) == 0)
        write_picture(path, &noise);
}

static void a_failure_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    save("old.png", "old", 3);
    const int numbers[] = {0, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(numbers); i++)
        assert_int_equal(run_in_child(interrupted_job, &numbers[i]).status,
                         numbers[i] == 0 ? 1 : 128 + numbers[i]);
    assert_refused(full_disk_job, "old.png", "File too large");
    assert_refused(full_disk_job, "new.jpg", "File too large");
    assert_holds("old.png", "old", 0644);
    assert_int_equal(count_files(false), 1);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    umask(022);
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_kind_of_png_gives_its_own_numbers),
        IN_FOLDER(every_kind_of_jpeg_gives_its_colour),
        IN_FOLDER(exif_turns_a_picture_upright),
        IN_FOLDER(a_broken_picture_is_refused_in_a_line),
        IN_FOLDER(an_oversized_picture_is_refused_by_its_header),
        IN_FOLDER(a_profile_goes_from_either_format_to_either),
        IN_FOLDER(a_cmyk_profile_is_refused),
        IN_FOLDER(png_keeps_colour_chunks_and_jpeg_refuses_what_it_would_lose),
        IN_FOLDER(an_output_keeps_links_and_permissions),
        IN_FOLDER(a_failure_leaves_the_old_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
