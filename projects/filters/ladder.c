// Builds a rung of the blur, and creates the buffers and images that it needs.
#include "filters.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SQUARE_RADIUS = 24 }; // above it, a launch of direct or tiled could take seconds

static const struct {
    const char *name, *file, *kernels[2]; // one kernel for each pass
} RUNGS[] = {
    [DIRECT] = {.name = "direct", .file = "1_direct.cl", .kernels = {"blur_direct"}},
    [TILED] = {.name = "tiled", .file = "2_tiled.cl", .kernels = {"blur_tiled"}},
    [SEPARABLE] = {.name = "separable",
                   .file = "3_separable.cl",
                   .kernels = {"blur_down", "blur_across"}},
    [IMAGE] = {.name = "image", .file = "4_image.cl", .kernels = {"image_down", "image_across"}},
};

const char *rung_name(Rung rung)
{
    return RUNGS[rung].name;
}

// Returns how many values the rung adds up for one pixel.
double blur_reads(const Filter *filter)
{
    const double side = 2 * filter->radius + 1;
    return RUNGS[filter->rung].kernels[1] != NULL ? 2 * side : side * side;
}

// Returns a buffer of Gaussian weights. They add up to 1, so the picture keeps its brightness.
static cl_mem create_weights(cl_command_queue queue, double sigma, int radius)
{
    const size_t count = 2 * (size_t)radius + 1;
    cl_float *weights = allocate(count, sizeof *weights);
    double total = 0;
    for (int i = -radius; i <= radius; i++) {
        weights[i + radius] = (cl_float)exp(-i * i / (2 * sigma * sigma));
        total += weights[i + radius];
    }
    for (size_t i = 0; i < count; i++)
        weights[i] = (cl_float)(weights[i] / total);
    cl_mem buffer = create_buffer(queue, count * sizeof *weights, weights);
    free(weights);
    return buffer;
}

static cl_mem create_image(cl_command_queue queue, cl_channel_type type, size_t width,
                           size_t height)
{
    const cl_image_format format = {.image_channel_order = CL_RGBA,
                                    .image_channel_data_type = type};
    const cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    cl_int err;
    cl_mem image =
        clCreateImage(context_of(queue), CL_MEM_READ_WRITE, &format, &description, NULL, &err);
    CHECK(err, "clCreateImage");
    return image;
}

static cl_mem copy_to_image(cl_command_queue queue, PictureBuffer from)
{
    const cl_channel_type type = from.is_16_bit ? CL_UNORM_INT16 : CL_UNORM_INT8;
    cl_mem image = create_image(queue, type, from.width, from.height);
    const size_t origin[3] = {0, 0, 0}, region[3] = {from.width, from.height, 1};
    CHECK(clEnqueueCopyBufferToImage(queue, from.pixels, image, 0, origin, region, 0, NULL, NULL));
    return image;
}

static size_t tile_bytes(int radius)
{
    const size_t side = GROUP_SIDE + 2 * (size_t)radius;
    return side * side * sizeof(cl_float4);
}

// Returns whether the rung can run on this device. If not, it writes the reason.
static bool can_run(cl_device_id device, const Filter *filter, PictureBuffer in,
                    char reason[TEXT_SIZE])
{
    const size_t local_bytes = (size_t)device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    const size_t max_width = (size_t)device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    const size_t max_height = (size_t)device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    if (RUNGS[filter->rung].kernels[1] == NULL && filter->radius > MAX_SQUARE_RADIUS)
        snprintf(reason, TEXT_SIZE, "one pass is too slow for a sigma above %d",
                 MAX_SQUARE_RADIUS / 3);
    else if (filter->rung == TILED && tile_bytes(filter->radius) >= local_bytes)
        snprintf(reason, TEXT_SIZE, "its tile needs %zu bytes of local memory, out of %zu",
                 tile_bytes(filter->radius), local_bytes);
    else if (filter->rung == IMAGE && !device_number(device, CL_DEVICE_IMAGE_SUPPORT))
        snprintf(reason, TEXT_SIZE, "this device has no images");
    else if (filter->rung == IMAGE && (in.width > max_width || in.height > max_height))
        snprintf(reason, TEXT_SIZE, "this device's images are at most %zu x %zu", max_width,
                 max_height);
    return reason[0] == '\0';
}

// Builds the kernels and sets their arguments. If the rung cannot run, it returns false and sets
// skip_reason, and there is nothing to release.
bool prepare_blur(Blur *blur, cl_command_queue queue, const Filter *filter, PictureBuffer in,
                  PictureBuffer out)
{
    const size_t width = in.width, height = in.height;
    *blur = (Blur){.out = out, .band = band_height(width, height, blur_reads(filter))};
    if (!can_run(device_of(queue), filter, in, blur->skip_reason))
        return false;

    cl_mem from = in.pixels, last = out.pixels;
    if (filter->rung == SEPARABLE)
        blur->middle = create_buffer(queue, width * blur->band * sizeof(cl_float4), NULL);
    if (filter->rung == IMAGE) {
        blur->middle = create_image(queue, CL_FLOAT, width, blur->band);
        from = blur->in_image = copy_to_image(queue, in);
        last = blur->out_image = copy_to_image(queue, out); // the copy keeps the output poisoned
    }

    blur->program = build_filter(queue, RUNGS[filter->rung].file, in.is_16_bit);
    blur->weights = create_weights(queue, filter->sigma, filter->radius);
    blur->pass_count = RUNGS[filter->rung].kernels[1] != NULL ? 2 : 1;
    for (size_t i = 0; i < blur->pass_count; i++) {
        const char *name = RUNGS[filter->rung].kernels[i];
        cl_mem to = i + 1 == blur->pass_count ? last : blur->middle;
        blur->passes[i] = create_pass(blur->program, name, from, to, width, height);
        CHECK(clSetKernelArg(blur->passes[i].kernel, 4, sizeof(cl_mem), &blur->weights));
        CHECK(clSetKernelArg(blur->passes[i].kernel, 5, sizeof(cl_int), &filter->radius));
        from = to;
    }

    if (filter->rung == TILED) {
        size_t local[2];
        CHECK(clSetKernelArg(blur->passes[0].kernel, 6, tile_bytes(filter->radius), NULL));
        choose_local_size(device_of(queue), blur->passes[0].kernel, local);
        if (local[1] < GROUP_SIDE) {
            finish_blur(blur, queue);
            snprintf(blur->skip_reason, TEXT_SIZE, "it needs groups of %d x %d, and gets %zu x %zu",
                     GROUP_SIDE, GROUP_SIDE, local[0], local[1]);
            return false;
        }
    }
    return true;
}

void launch_blur(const Blur *blur, cl_command_queue queue)
{
    launch_in_bands(queue, blur->passes, blur->pass_count, blur->out.height, blur->band);
}

// Copies the image rung's result to the output buffer, and releases what prepare_blur() created.
void finish_blur(const Blur *blur, cl_command_queue queue)
{
    if (blur->out_image != NULL) {
        const size_t origin[3] = {0, 0, 0}, region[3] = {blur->out.width, blur->out.height, 1};
        CHECK(clEnqueueCopyImageToBuffer(queue, blur->out_image, blur->out.pixels, origin, region,
                                         0, 0, NULL, NULL));
        CHECK(clFinish(queue));
        CHECK(clReleaseMemObject(blur->out_image));
        CHECK(clReleaseMemObject(blur->in_image));
    }
    release_passes(blur->program, blur->passes, blur->pass_count);
    CHECK(clReleaseMemObject(blur->weights));
    if (blur->middle != NULL)
        CHECK(clReleaseMemObject(blur->middle));
}
