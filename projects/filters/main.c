// Filters a picture file, or runs a demo that begins with the smallest filter: brighten.cl.
#include "filters.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 4, HEIGHT = 3, PIXELS = WIDTH * HEIGHT };
static const cl_float GAIN = 1.75F;

static void print_pixels(const char *title, const cl_uchar4 *pixels)
{
    printf("  %s\n", title);
    for (size_t i = 0; i < PIXELS; i++)
        printf("    %3d %3d %3d %3d%s", pixels[i].s[0], pixels[i].s[1], pixels[i].s[2],
               pixels[i].s[3], i % WIDTH == WIDTH - 1 ? "\n" : "");
}

static void check_pixels(const cl_uchar4 *in, const cl_uchar4 *out)
{
    double expected[4 * PIXELS];
    float actual[4 * PIXELS];
    for (size_t i = 0; i < PIXELS; i++)
        for (size_t c = 0; c < 4; c++) {
            expected[4 * i + c] = c < 3 ? fmin((double)in[i].s[c] * GAIN, 255) : in[i].s[c];
            actual[4 * i + c] = out[i].s[c];
        }
    // Rounding to a byte changes a value by up to 0.5.
    require_match("brighten", compare_floats(actual, expected, COUNT(expected), 0.501));
}

// Brightens twelve pixels. These are steps 5 to 10 of day 1; main() has done the first four.
static void brighten_example(cl_device_id device, cl_context context, cl_command_queue queue)
{
    cl_uchar4 in[PIXELS], out[PIXELS]; // [HEIGHT][WIDTH]: row after row, from the top
    for (int i = 0; i < PIXELS; i++)
        in[i] = (cl_uchar4){{(cl_uchar)(i % WIDTH * 60), (cl_uchar)(i / WIDTH * 40), 21, 200}};

    // 5. Buffers. The host's cl_uchar4 is the kernel's uchar4.
    cl_int err;
    cl_mem in_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof in, in, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem out_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof out, NULL, &err);
    CHECK(err, "clCreateBuffer");
    poison_buffer(queue, out_buffer);

    // 6. Program and kernel
    cl_program program =
        build_kernel_file(context, device, BESIDE_SOURCE("brighten.cl"), "-cl-std=CL1.2");
    cl_kernel kernel = clCreateKernel(program, "brighten", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments
    const cl_int width = WIDTH;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in_buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out_buffer));
    CHECK(clSetKernelArg(kernel, 2, sizeof width, &width));
    CHECK(clSetKernelArg(kernel, 3, sizeof GAIN, &GAIN));

    // 8. Enqueue exactly one work-item for each pixel, so that the kernel needs no bounds check.
    const size_t global_size[2] = {WIDTH, HEIGHT};
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global_size, NULL, 0, NULL, NULL));

    // 9. Read back
    CHECK(clEnqueueReadBuffer(queue, out_buffer, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL));
    printf("\n%d x %d pixels of red, green, blue and alpha\n", WIDTH, HEIGHT);
    print_pixels("before:", in);
    print_pixels("brighter:", out);
    check_pixels(in, out);

    // 10. Release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(out_buffer));
    CHECK(clReleaseMemObject(in_buffer));
}

int main(int argc, char **argv)
{
    Settings settings = parse_command_line(argc, argv);
    const bool has_file = settings.in != NULL;

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    cl_device_id device = choose_device(settings.device);
    const Picture picture = has_file ? read_picture(settings.in) : prepare_demo(device, &settings);
    require_room_for_chain(device, &settings.chain, picture);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    if (has_file) {
        printf("Read %s: %zu x %zu\n", settings.in, picture.width, picture.height);
        const Picture result = run_chain(queue, &settings.chain, &picture, settings.check);
        write_picture(settings.out, &result);
        printf("Wrote %s: %zu x %zu\n", settings.out, result.width, result.height);
        free(result.pixels);
    } else if (settings.kernel != NULL) {
        time_ladder(queue, &settings, &picture);
    } else {
        brighten_example(device, context, queue);
        if (settings.check) // a kernel is never timed without being checked
            time_ladder(queue, &settings, &picture);
        try_each_filter(queue, &settings, &picture);
    }

    free_picture(&picture);
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
