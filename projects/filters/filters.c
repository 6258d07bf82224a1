// The host code of each filter, which reads one buffer and writes another, and of a chain of them.
#include "filters.h"

#include <math.h>
#include <stdlib.h>

// Turns a separable blur into a sharpen, by replacing its second pass.
static void add_sharpening(Blur *blur, cl_command_queue queue, const Filter *filter, cl_mem in)
{
    const PictureBuffer out = blur->out;
    cl_program program = build_filter(queue, "sharpen.cl", out.is_16_bit);
    const Pass pass =
        create_pass(program, "sharpen", blur->middle, out.pixels, out.width, out.height);
    const cl_float amount = (cl_float)filter->amount;
    CHECK(clSetKernelArg(pass.kernel, 4, sizeof(cl_mem), &blur->weights));
    CHECK(clSetKernelArg(pass.kernel, 5, sizeof(cl_int), &filter->radius));
    CHECK(clSetKernelArg(pass.kernel, 6, sizeof(cl_mem), &in));
    CHECK(clSetKernelArg(pass.kernel, 7, sizeof amount, &amount));
    CHECK(clReleaseProgram(program)); // it lives on until its kernel is released
    CHECK(clReleaseKernel(blur->passes[1].kernel));
    blur->passes[1] = pass;
}

static void edges(cl_command_queue queue, PictureBuffer in, PictureBuffer out)
{
    cl_program program = build_filter(queue, "edges.cl", in.is_16_bit);
    const Pass pass = create_pass(program, "edges", in.pixels, out.pixels, in.width, in.height);
    launch_in_bands(queue, &pass, 1, in.height, band_height(in.width, in.height, 9));
    release_passes(program, &pass, 1);
}

static void median(cl_command_queue queue, const Filter *filter, PictureBuffer in,
                   PictureBuffer out)
{
    cl_program program = build_filter(queue, "median.cl", in.is_16_bit);
    const Pass pass = create_pass(program, "median", in.pixels, out.pixels, in.width, in.height);
    CHECK(clSetKernelArg(pass.kernel, 4, sizeof(cl_int), &filter->radius));
    const double side = 2 * filter->radius + 1, reads = (in.is_16_bit ? 16 : 8) * side * side;
    launch_in_bands(queue, &pass, 1, in.height, band_height(in.width, in.height, reads));
    release_passes(program, &pass, 1);
}

static void resize(cl_command_queue queue, PictureBuffer in, PictureBuffer out)
{
    const double reads = 4 + 2 * (double)in.height / (double)out.height;
    const size_t band = band_height(in.width > out.width ? in.width : out.width, out.height, reads);
    cl_mem middle = create_buffer(queue, in.width * band * sizeof(cl_float4), NULL);
    cl_program program = build_filter(queue, "resize.cl", in.is_16_bit);
    const Pass passes[] = {
        create_pass(program, "resize_down", in.pixels, middle, in.width, out.height),
        create_pass(program, "resize_across", middle, out.pixels, out.width, out.height),
    };
    const cl_int old_height = (cl_int)in.height, old_width = (cl_int)in.width;
    CHECK(clSetKernelArg(passes[0].kernel, 4, sizeof old_height, &old_height));
    CHECK(clSetKernelArg(passes[1].kernel, 4, sizeof old_width, &old_width));

    launch_in_bands(queue, passes, COUNT(passes), out.height, band);
    release_passes(program, passes, COUNT(passes));
    CHECK(clReleaseMemObject(middle));
}

static void equalise(cl_command_queue queue, PictureBuffer in, PictureBuffer out)
{
    const size_t levels = in.is_16_bit ? 65536 : 256;
    cl_uint *zeros = allocate(levels, sizeof *zeros);
    cl_mem counts = create_buffer(queue, levels * sizeof *zeros, zeros);
    free(zeros);
    cl_mem table = create_buffer(queue, levels * sizeof(cl_ushort), NULL);
    cl_program program = build_filter(queue, "equalise.cl", in.is_16_bit);
    Pass passes[] = {
        create_pass(program, "count_levels", in.pixels, counts, in.width, in.height),
        create_pass(program, "make_table", counts, table, 1, 1),
        create_pass(program, "apply_table", in.pixels, out.pixels, in.width, in.height),
    };
    passes[0].width = 1; // this is rounded up to one work-group
    CHECK(clSetKernelArg(passes[2].kernel, 4, sizeof(cl_mem), &table));

    // Each pass needs the complete result of the one before, so each is launched on its own.
    const size_t band = band_height(in.width, in.height, 1);
    launch_in_bands(queue, &passes[0], 1, in.height, band);
    launch_in_bands(queue, &passes[1], 1, 1, 1);
    launch_in_bands(queue, &passes[2], 1, in.height, band);
    release_passes(program, passes, COUNT(passes));
    CHECK(clReleaseMemObject(table));
    CHECK(clReleaseMemObject(counts));
}

static void run_filter(cl_command_queue queue, const Filter *filter, PictureBuffer in,
                       PictureBuffer out)
{
    if (filter->kind == BLUR || filter->kind == SHARPEN) {
        Blur blur;
        if (!prepare_blur(&blur, queue, filter, in, out))
            fail(EXIT_FAILURE, "the kernel '%s' cannot run: %s; leave out --kernel",
                 rung_name(filter->rung), blur.skip_reason);
        if (filter->kind == SHARPEN)
            add_sharpening(&blur, queue, filter, in.pixels);
        launch_blur(&blur, queue);
        finish_blur(&blur, queue);
    } else if (filter->kind == EDGES) {
        edges(queue, in, out);
    } else if (filter->kind == MEDIAN) {
        median(queue, filter, in, out);
    } else if (filter->kind == RESIZE) {
        resize(queue, in, out);
    } else {
        equalise(queue, in, out);
    }
}

// Exits if the largest picture of the chain would not fit in memory.
void require_room_for_chain(cl_device_id device, const Chain *chain, Picture shape)
{
    double largest = (double)(shape.width * shape.height);
    for (size_t i = 0; i < chain->count; i++) {
        shape = output_shape(&chain->filters[i], &shape);
        largest = fmax(largest, (double)(shape.width * shape.height));
    }
    const double words = largest * (double)pixel_bytes(&shape) / 4;
    require_room(device, words, 3 * words, 3 * words); // input, output and scratch space
}

// Runs the filters in turn, and prints a line for each. The caller frees the result's pixels.
// Its profile still belongs to the input.
Picture run_chain(cl_command_queue queue, const Chain *chain, const Picture *in, bool check)
{
    Picture before = *in;
    PictureBuffer from = upload_picture(queue, in);
    for (size_t i = 0; i < chain->count; i++) {
        const Filter *filter = &chain->filters[i];
        Picture after = output_shape(filter, &before);
        const PictureBuffer to = upload_picture(queue, &after);
        if (check)
            poison_buffer(queue, to.pixels);
        run_filter(queue, filter, from, to);
        CHECK(clReleaseMemObject(from.pixels));
        from = to;
        if (check || i + 1 == chain->count)
            download_pixels(queue, to, &after);

        char name[TEXT_SIZE], verdict[TEXT_SIZE] = "not checked";
        describe_filter(filter, name);
        if (check) {
            const size_t rows = check_filter(filter, &before, &after);
            snprintf(verdict, sizeof verdict, "as in C, on %zu of %zu rows", rows, after.height);
        }
        printf("  %-12s %5zu x %-5zu %s\n", name, after.width, after.height, verdict);
        fflush(stdout);
        if (i > 0) // the first input belongs to the caller
            free(before.pixels);
        before = after;
    }
    CHECK(clReleaseMemObject(from.pixels));
    return before;
}
