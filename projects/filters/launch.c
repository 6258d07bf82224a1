// Creates buffers and kernels, and launches kernels on a picture, one band of rows at a time.
#define _POSIX_C_SOURCE 200809L // NOLINT: for isatty
#include "filters.h"

#include <math.h>
#include <unistd.h>

enum {
    BAND_PIXELS = 1 << 21, // limits the buffer between two passes to 32 MiB
    BAND_READS = 1 << 28,  // limits a launch's time: a desktop resets a GPU that seems hung
};

static const char OPTIONS_8_BIT[] =
    "-cl-std=CL1.2 -DPIXEL=uchar4 -DCONVERT_PIXEL=convert_uchar4_sat_rte -DMAX_LEVEL=255";
static const char OPTIONS_16_BIT[] =
    "-cl-std=CL1.2 -DPIXEL=ushort4 -DCONVERT_PIXEL=convert_ushort4_sat_rte -DMAX_LEVEL=65535";

cl_device_id device_of(cl_command_queue queue)
{
    cl_device_id device;
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL));
    return device;
}

cl_context context_of(cl_command_queue queue)
{
    cl_context context;
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL));
    return context;
}

// Creates a buffer, and fills it with `contents` unless that is NULL.
cl_mem create_buffer(cl_command_queue queue, size_t bytes, const void *contents)
{
    cl_int err;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != NULL ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(context_of(queue), flags, bytes, (void *)contents, &err);
    CHECK(err, "clCreateBuffer");
    return buffer;
}

// Creates a buffer for a picture, and copies its pixels there unless they are NULL.
PictureBuffer upload_picture(cl_command_queue queue, const Picture *picture)
{
    const size_t bytes = picture->width * picture->height * pixel_bytes(picture);
    return (PictureBuffer){.pixels = create_buffer(queue, bytes, picture->pixels),
                           .width = picture->width,
                           .height = picture->height,
                           .is_16_bit = picture->is_16_bit};
}

// Gives a picture a copy of its buffer's pixels, which the caller frees.
void download_pixels(cl_command_queue queue, PictureBuffer buffer, Picture *picture)
{
    const size_t bytes = picture->width * picture->height * pixel_bytes(picture);
    picture->pixels = allocate(bytes, 1);
    CHECK(clEnqueueReadBuffer(queue, buffer.pixels, CL_TRUE, 0, bytes, picture->pixels, 0, NULL,
                              NULL));
}

// Builds a file of kernels for pictures of one depth.
cl_program build_filter(cl_command_queue queue, const char *file, bool is_16_bit)
{
    const char *options = is_16_bit ? OPTIONS_16_BIT : OPTIONS_8_BIT;
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "kernels/%s", file);
    return build_kernel_file(context_of(queue), device_of(queue), BESIDE_SOURCE(name), options);
}

// Creates a kernel, and sets the four arguments that every kernel of this project begins with.
Pass create_pass(cl_program program, const char *name, cl_mem in, cl_mem out, size_t width,
                 size_t height)
{
    cl_int err;
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CHECK(err, "clCreateKernel");
    const cl_int sides[2] = {(cl_int)width, (cl_int)height};
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &sides[0]));
    CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &sides[1]));
    return (Pass){.kernel = kernel, .width = width};
}

void release_passes(cl_program program, const Pass *passes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        CHECK(clReleaseKernel(passes[i].kernel));
    CHECK(clReleaseProgram(program));
}

// Chooses 16 x 16, or less if the device requires it. The height is halved first.
void choose_local_size(cl_device_id device, cl_kernel kernel, size_t local[2])
{
    size_t maxima[16];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof maxima, maxima, NULL));
    const size_t limit = group_limit(kernel, device);
    local[0] = local[1] = GROUP_SIDE;
    while (local[1] > 1 && (local[0] * local[1] > limit || local[1] > maxima[1]))
        local[1] /= 2;
    while (local[0] > limit)
        local[0] /= 2;
}

// Returns how many rows one launch may cover, if each work-item reads `reads` pixels.
size_t band_height(size_t width, size_t height, double reads)
{
    // A band is whole work-groups high, so that rounding up cannot reach into the next band.
    const size_t rows = (size_t)fmin(BAND_PIXELS, BAND_READS / reads) / width;
    const size_t band = rows < GROUP_SIDE ? GROUP_SIDE : rows - rows % GROUP_SIDE;
    return band < height ? band : height;
}

// Runs the passes in order on one band after another, and waits until the last has finished.
void launch_in_bands(cl_command_queue queue, const Pass *passes, size_t count, size_t height,
                     size_t band)
{
    const double start = now_seconds();
    bool shows_progress = false;
    for (size_t top = 0; top < height; top += band) {
        const size_t rows = top + band < height ? band : height - top;
        for (const Pass *pass = passes; pass < passes + count; pass++) {
            size_t local[2];
            choose_local_size(device_of(queue), pass->kernel, local);
            const size_t offset[2] = {0, top}; // get_global_id(1) starts at `top`
            const size_t global[2] = {round_up(pass->width, local[0]), round_up(rows, local[1])};
            CHECK(clEnqueueNDRangeKernel(queue, pass->kernel, 2, offset, global, local, 0, NULL,
                                         NULL));
        }
        CHECK(clFinish(queue));
        shows_progress = now_seconds() - start > 1 && isatty(STDERR_FILENO);
        if (shows_progress)
            fprintf(stderr, "  %3zu%%\r", 100 * (top + rows) / height);
    }
    if (shows_progress)
        fputs("      \r", stderr);
}
