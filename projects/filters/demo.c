// The demo, which runs when no file is given: it times the blurs and tries each filter.
#include "filters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 4, ROWS = 2, GAP = 4 }; // the layout of the contact sheet that --save writes

// Returns the colour at (u, v). Both run from 0 at the top left to 1 at the bottom right.
static cl_uchar4 scene(double u, double v, size_t width)
{
    const double past_u = fmax(fabs(u - 0.5) - 0.4, 0) * 1.5,
                 past_v = fmax(fabs(v - 0.5) - 0.35, 0);
    if (hypot(past_u, past_v) > 0.15)
        return (cl_uchar4){{255, 0, 255, 0}};
    if (v > 0.76 && v < 0.9 && fmod(u * u * (double)width / 5, 1) < 0.5)
        return (cl_uchar4){{190, 180, 160, 255}}; // a fence
    if (v > 0.62 + 0.06 * sin(7 * u + 1))
        return (cl_uchar4){{(cl_uchar)(70 + 30 * u), (cl_uchar)(150 - 50 * v), 80, 255}};
    if (v > 0.25 + 0.9 * fabs(u - 0.3) || v > 0.38 + 0.7 * fabs(u - 0.6))
        return (cl_uchar4){{(cl_uchar)(70 + 60 * v), (cl_uchar)(75 + 60 * v), 125, 255}};
    if (hypot((u - 0.78) * 1.5, v - 0.22) < 0.11)
        return (cl_uchar4){{215, 195, 120, 255}}; // the sun
    return (cl_uchar4){{(cl_uchar)(110 + 90 * v), (cl_uchar)(145 + 50 * v), 190, 255}};
}

// Draws a hazy landscape with something for each filter: noise, stripes that get finer and finer,
// and transparent corners whose hidden colour is magenta.
static Picture draw_picture(size_t width, size_t height)
{
    Picture picture = {width, height, allocate(width * height, 4), .has_alpha = true};
    uint64_t seed = 6;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            cl_uchar4 pixel =
                scene(((double)x + 0.5) / (double)width, ((double)y + 0.5) / (double)height, width);
            const uint32_t roll = next_random(&seed) % 200;
            if (roll < 2)
                memset(pixel.s, roll == 0 ? 20 : 240, 3); // salt-and-pepper noise
            memcpy(picture.pixels + 4 * (y * width + x), pixel.s, 4);
        }
    return picture;
}

// Returns the size of the contact sheet for pictures of this size.
static Picture sheet_shape(const Picture *picture)
{
    return (Picture){.width = COLUMNS * (picture->width + GAP) - GAP,
                     .height = ROWS * (picture->height + GAP) - GAP,
                     .has_alpha = true};
}

// Returns the picture to work on. Without --size, a GPU gets a larger one than a CPU.
Picture prepare_demo(cl_device_id device, const Settings *settings)
{
    Picture shape = settings->shape;
    if (settings->size == NULL) {
        shape.width = is_cpu(device) ? 900 : 3000;
        shape.height = shape.width * 2 / 3;
    }
    if (settings->save != NULL) {
        const Picture sheet = sheet_shape(&shape);
        require_output_size((double)sheet.width, (double)sheet.height);
    }
    return draw_picture(shape.width, shape.height);
}

// Returns the median time of a blur, in seconds.
static double time_blur(const Blur *blur, cl_command_queue queue)
{
    double seconds[200], total = 0;
    launch_blur(blur, queue); // a warm-up, since the first launch may compile the kernel
    size_t runs = 0;
    for (; runs < COUNT(seconds) && total < 0.3; runs++) {
        const double start = now_seconds();
        launch_blur(blur, queue);
        seconds[runs] = now_seconds() - start;
        total += seconds[runs];
    }
    return summarise_times(seconds, runs).median;
}

// Times and checks every rung of the blur, or only the one that --kernel names.
void time_ladder(cl_command_queue queue, const Settings *settings, const Picture *picture)
{
    Filter filter = settings->chain.filters[0];
    printf("\nThe ladder: a blur of %zu x %zu pixels, sigma %g, radius %d\n", picture->width,
           picture->height, filter.sigma, filter.radius);
    printf("  %-12s %6s %10s %9s\n", "kernel", "terms", "ms", "speed-up");
    Picture result = output_shape(&filter, picture);
    const PictureBuffer in = upload_picture(queue, picture), out = upload_picture(queue, &result);
    double baseline = 0; // the time of the first rung that runs
    for (Rung rung = DIRECT; rung < RUNG_COUNT; rung++) {
        if (settings->kernel != NULL && rung != settings->chain.filters[0].rung)
            continue;
        fflush(stdout); // show the rows so far while this rung runs
        poison_buffer(queue, out.pixels);
        filter.rung = rung;
        Blur blur;
        if (!prepare_blur(&blur, queue, &filter, in, out)) {
            printf("  %-12s skipped: %s\n", rung_name(rung), blur.skip_reason);
            continue;
        }
        const double seconds = time_blur(&blur, queue);
        finish_blur(&blur, queue);
        download_pixels(queue, out, &result);
        check_filter(&filter, picture, &result);
        free(result.pixels);

        if (baseline == 0)
            baseline = seconds;
        printf("  %-12s %6.0f %10.3f %8.1fx\n", rung_name(rung), blur_reads(&filter), seconds * 1e3,
               baseline / seconds);
    }
    if (baseline > 0)
        printf("Each kernel that ran gave the same picture as C.\n");
    CHECK(clReleaseMemObject(out.pixels));
    CHECK(clReleaseMemObject(in.pixels));
}

// Copies a picture into one cell of the contact sheet, if there is a sheet.
static void paste(Picture *sheet, size_t cell, const Picture *picture)
{
    if (sheet->pixels == NULL)
        return;
    const size_t left = cell % COLUMNS * (sheet->width + GAP) / COLUMNS;
    const size_t top = cell / COLUMNS * (sheet->height + GAP) / ROWS;
    for (size_t y = 0; y < picture->height; y++)
        memcpy(sheet->pixels + 4 * ((top + y) * sheet->width + left),
               picture->pixels + 4 * y * picture->width, 4 * picture->width);
}

// Runs each filter, and one chain, on the picture. With --save, it writes the results side by side.
void try_each_filter(cl_command_queue queue, const Settings *settings, const Picture *picture)
{
    Picture sheet = sheet_shape(picture);
    if (settings->save != NULL)
        sheet.pixels = allocate(sheet.width * sheet.height, 4);
    paste(&sheet, 0, picture);

    char blur[TEXT_SIZE], resize[TEXT_SIZE];
    describe_filter(&settings->chain.filters[0], blur);
    snprintf(resize, sizeof resize, "resize=%zu", (picture->width + 2) / 3);
    const char *const chains[] = {blur,   "sharpen",  "edges",       "median",
                                  resize, "equalise", "median,edges"};
    printf("\nEach filter\n");
    for (size_t i = 0; i < COUNT(chains); i++) {
        const Chain chain = parse_chain(&(Settings){.filters = chains[i]});
        if (chain.count > 1)
            printf("A chain of two\n");
        const Picture result = run_chain(queue, &chain, picture, settings->check);
        paste(&sheet, i + 1, &result);
        free(result.pixels);
    }

    if (settings->save != NULL) {
        write_picture(settings->save, &sheet);
        printf("Wrote %s: the picture, and then those results in their order.\n", settings->save);
    } else {
        printf("To see these pictures, add --save sheet.png. To filter your own, see --help.\n");
    }
    free(sheet.pixels);
}
