// A run without a file: times the ladder of blurs, and tries each filter, on a drawn picture.
#include "filters.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 4, ROWS = 2, GAP = 4 }; // of the sheet that --save writes

typedef struct {
    const Device *device;
    BlurPlan plan;
} Job;

static void run_job(void *argument)
{
    const Job *job = argument;
    blur_launch(&job->plan, job->device);
}

static void climb_ladder(const Device *device, Step step, const Picture *picture, bool climbs_all)
{
    printf("\nThe ladder: a blur of %zu x %zu pixels, sigma %g, radius %d\n", picture->width,
           picture->height, step.sigma, step.radius);
    printf("  %-12s %6s %10s %9s\n", "kernel", "terms", "ms", "speed-up");
    Picture result = shape_after(&step, picture);
    const DevicePicture in = to_device(device, picture), out = to_device(device, &result);
    const Rung chosen = step.rung;
    double first_seconds = 0;
    for (step.rung = DIRECT; step.rung < RUNG_COUNT; step.rung++) {
        if (!climbs_all && step.rung != chosen)
            continue;
        fflush(stdout); // show the rows so far while this one runs
        poison_buffer(device->queue, out.pixels);
        Job job = {.device = device};
        if (!blur_prepare(&job.plan, device, &step, in, out)) {
            printf("  %-12s skipped: %s\n", rung_name(step.rung), job.plan.skipped);
            continue;
        }
        double seconds = time_job(run_job, &job, 0).median; // once, perhaps with compiling
        if (!is_simulator(device->id) && seconds < 10)
            seconds = time_job(run_job, &job, 0.1).median;
        blur_finish(&job.plan, device);
        from_device(device, out, &result);
        check_step(&step, picture, &result);
        free(result.pixels);

        first_seconds = first_seconds > 0 ? first_seconds : seconds;
        printf("  %-12s %6.0f %10.3f %8.1fx\n", rung_name(step.rung), blur_reads(&step),
               seconds * 1e3, first_seconds / seconds);
    }
    if (first_seconds > 0)
        printf("Each kernel that ran gave the same picture as C.\n");
    CHECK(clReleaseMemObject(out.pixels));
    CHECK(clReleaseMemObject(in.pixels));
}

static void paste(Picture *sheet, size_t place, const Picture *picture)
{
    if (sheet->pixels == NULL)
        return;
    const size_t left = place % COLUMNS * (sheet->width + GAP) / COLUMNS;
    const size_t top = place / COLUMNS * (sheet->height + GAP) / ROWS;
    for (size_t y = 0; y < picture->height; y++)
        memcpy(sheet->pixels + 4 * ((top + y) * sheet->width + left),
               picture->pixels + 4 * y * picture->width, 4 * picture->width);
}

static void try_filters(const Device *device, const Step *blur, const Picture *picture,
                        Picture *sheet, bool checks)
{
    char shrink[TEXT_SIZE];
    snprintf(shrink, sizeof shrink, "resize=%zu", (picture->width + 2) / 3);
    const char *const others[] = {"sharpen", "edges", "median", shrink, "equalise", "median,edges"};

    printf("\nEach filter\n");
    paste(sheet, 0, picture);
    for (size_t i = 0; i <= COUNT(others); i++) {
        Step steps[MAX_STEPS] = {*blur};
        const size_t count = i == 0 ? 1 : parse_steps(&(Request){.filters = others[i - 1]}, steps);
        if (count > 1)
            printf("A chain of two\n");
        const Picture result = run_chain(device, steps, count, picture, checks);
        paste(sheet, i + 1, &result);
        free(result.pixels);
    }
}

static Picture shape_of(const char *size)
{
    Step steps[MAX_STEPS];
    parse_steps(&(Request){.filters = "resize", .size = size}, steps);
    return shape_after(steps, &(Picture){.width = 3, .height = 2, .has_alpha = true});
}

void take_tour(const Device *device, const Request *request)
{
    if (request->amount != NULL || request->radius != NULL)
        fail(EXIT_USAGE, "--amount and --radius need a filter and two files");
    if (request->save != NULL && request->kernel != NULL)
        fail(EXIT_USAGE, "--kernel runs only one rung, so there is nothing to --save");
    const bool is_slow = is_simulator(device->id);
    const bool checks = request->check == NULL || strcmp(request->check, "yes") == 0;
    Step steps[MAX_STEPS];
    const char *blur = is_slow && request->sigma == NULL ? "blur=1" : "blur";
    parse_steps(&(Request){.filters = blur, .sigma = request->sigma, .kernel = request->kernel},
                steps);
    const char *usual_size = is_slow ? "18x12" : is_gpu(device->id) ? "3000" : "900";
    const Picture shape = shape_of(request->size != NULL ? request->size : usual_size);
    const double pixels = (double)(shape.width * shape.height);
    require_room(device->id, pixels, 3 * pixels, 3 * pixels);

    Picture sheet = {0};
    if (request->save != NULL) {
        char size[TEXT_SIZE];
        require_picture_extension(request->save);
        snprintf(size, sizeof size, "%zux%zu", COLUMNS * (shape.width + GAP) - GAP,
                 ROWS * (shape.height + GAP) - GAP);
        sheet = shape_of(size);
        sheet.pixels = allocate(sheet.width * sheet.height, 4);
    }

    const Picture picture = draw_picture(shape.width, shape.height);
    if (checks || request->kernel != NULL) // a rung is never timed unchecked
        climb_ladder(device, steps[0], &picture, request->kernel == NULL);
    if (request->kernel == NULL)
        try_filters(device, &steps[0], &picture, &sheet, checks);
    if (request->save != NULL) {
        write_picture(request->save, &sheet);
        printf("Wrote %s: the picture, and then those results in their order.\n", request->save);
    } else if (request->kernel == NULL) {
        printf("To see these pictures, add --save sheet.png. To filter your own, see --help.\n");
    }
    free(sheet.pixels);
    free(picture.pixels);
}
