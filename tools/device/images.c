// Images. Each is a buffer of bytes with a layout.
#include "objects.h"

static const struct {
    cl_mem_object_type type;
    unsigned dimensions;
    bool is_array;
    size_t longest_side;
} SHAPES[] = {
    {CL_MEM_OBJECT_IMAGE1D, 1, false, MAX_IMAGE_SIDE},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, MAX_BUFFER_BYTES / 16},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true, MAX_IMAGE_SIDE},
    {CL_MEM_OBJECT_IMAGE2D, 2, false, MAX_IMAGE_SIDE},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, MAX_IMAGE_SIDE},
    {CL_MEM_OBJECT_IMAGE3D, 3, false, MAX_IMAGE_LAYERS},
};

static size_t find_shape(cl_mem_object_type type) // COUNT(SHAPES) if it is no image's
{
    size_t i = 0;
    while (i < COUNT(SHAPES) && SHAPES[i].type != type)
        i++;
    return i;
}

bool check_image(cl_mem memory)
{
    return check_handle(memory, MEMORY) &&
           require(memory->type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
}

static bool read_sizes(const cl_image_desc *desc, SimImage *image)
{
    const size_t shape = find_shape(desc->image_type);
    if (!require(shape < COUNT(SHAPES) && desc->num_mip_levels == 0 && desc->num_samples == 0,
                 CL_INVALID_IMAGE_DESCRIPTOR))
        return false;
    image->dimensions = SHAPES[shape].dimensions;
    image->is_array = SHAPES[shape].is_array;
    const size_t sides[] = {desc->image_width, desc->image_height, desc->image_depth};
    for (unsigned d = 0; d < 3; d++) {
        const bool is_layers = image->is_array && d == image->dimensions;
        image->size[d] = d < image->dimensions ? sides[d] : is_layers ? desc->image_array_size : 1;
        const size_t limit = is_layers ? MAX_IMAGE_LAYERS : SHAPES[shape].longest_side;
        if (!require(image->size[d] >= 1 && image->size[d] <= limit, CL_INVALID_IMAGE_SIZE))
            return false;
    }
    return true;
}

// An image keeps the layout that the host's array has. The layers of a 1-D array are its rows.
static bool read_pitches(const cl_image_desc *desc, bool has_host_ptr, SimImage *image)
{
    const size_t row = desc->image_row_pitch, slice = desc->image_slice_pitch;
    const bool has_slices = image->dimensions + image->is_array == 3;
    size_t *pitch = image->pitch;
    pitch[1] = row != 0 ? row : image->size[0] * pitch[0];
    if (image->is_array && image->dimensions == 1 && slice != 0)
        pitch[1] = slice;
    pitch[2] = has_slices && slice != 0 ? slice : pitch[1] * image->size[1];
    return require((has_host_ptr || (row == 0 && slice == 0)) && pitch[1] % pitch[0] == 0 &&
                       pitch[1] >= image->size[0] * pitch[0] && pitch[1] <= MAX_BUFFER_BYTES &&
                       pitch[2] >= pitch[1] * image->size[1],
                   CL_INVALID_IMAGE_DESCRIPTOR) &&
           require(pitch[2] <= MAX_BUFFER_BYTES / image->size[2], CL_INVALID_IMAGE_SIZE);
}

static cl_mem new_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        const cl_image_desc *desc, void *host_ptr)
{
    if (!check_handle(context, CONTEXT) || !check_memory_flags(flags, host_ptr) ||
        !require(format != NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) ||
        !require(desc != NULL, CL_INVALID_IMAGE_DESCRIPTOR))
        return NULL;
    SimImage image = {.channel_order = format->image_channel_order,
                      .channel_type = format->image_channel_data_type};
    image.pitch[0] = sim_pixel_size(&image);
    const bool has_buffer = desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    if (!require(image.pitch[0] > 0, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) ||
        !read_sizes(desc, &image) || !read_pitches(desc, host_ptr != NULL, &image) ||
        !require(has_buffer == (desc->buffer != NULL), CL_INVALID_IMAGE_DESCRIPTOR))
        return NULL;
    const size_t size = image.pitch[2] * image.size[2];
    if (has_buffer && (!check_buffer(desc->buffer) ||
                       !require(size <= desc->buffer->size, CL_INVALID_IMAGE_SIZE)))
        return NULL;
    cl_mem memory = has_buffer ? new_part(desc->buffer, flags, 0, size)
                               : new_memory(context, flags, size, host_ptr);
    if (memory != NULL) {
        memory->type = desc->image_type;
        memory->image = image;
    }
    return memory;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *desc, void *host_ptr, cl_int *errcode_ret)
{
    BEGIN_MAKING(MEMORY, errcode_ret);
    return new_image(context, flags, format, desc, host_ptr);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *desc, void *host_ptr, cl_int *errcode_ret)
{
    BEGIN_MAKING(MEMORY, errcode_ret);
    if (!require(properties == NULL || properties[0] == 0, CL_INVALID_PROPERTY))
        return NULL;
    return new_image(context, flags, format, desc, host_ptr);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t row_pitch, void *host_ptr,
                       cl_int *errcode_ret)
{
    BEGIN_MAKING(MEMORY, errcode_ret);
    const cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
    return new_image(context, flags, format, &desc, host_ptr);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void *host_ptr, cl_int *errcode_ret)
{
    BEGIN_MAKING(MEMORY, errcode_ret);
    const cl_image_desc desc = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    return new_image(context, flags, format, &desc, host_ptr);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint num_entries, cl_image_format *formats,
                                  cl_uint *num_image_formats)
{
    BEGIN_CALL();
    (void)flags;
    if (!check_handle(context, CONTEXT) ||
        !require(find_shape(type) < COUNT(SHAPES) && (formats == NULL || num_entries > 0),
                 CL_INVALID_VALUE))
        return call.code;
    cl_uint count = 0;
    for (cl_channel_order order = CL_R; order <= CL_RGBx; order++) {
        for (cl_channel_type channel = CL_SNORM_INT8; channel <= CL_FLOAT; channel++) {
            if (sim_pixel_size(&(SimImage){.channel_order = order, .channel_type = channel}) == 0)
                continue;
            if (formats != NULL && count < num_entries)
                formats[count] = (cl_image_format){order, channel};
            count++;
        }
    }
    if (num_image_formats != NULL)
        *num_image_formats = count;
    return call.code;
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t value_size, void *value,
                      size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_image(image))
        return call.code;
    const SimImage *layout = &image->image;
    const cl_image_format format = {layout->channel_order, layout->channel_type};
    switch (name) {
    case CL_IMAGE_FORMAT:
        return answer(query, &format, sizeof format);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(query, size_t, layout->pitch[0]);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(query, size_t, layout->pitch[1]);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(query, size_t, slice_pitch_of(layout));
    case CL_IMAGE_WIDTH:
        return ANSWER(query, size_t, layout->size[0]);
    case CL_IMAGE_HEIGHT:
        return ANSWER(query, size_t, layout->dimensions > 1 ? layout->size[1] : 0);
    case CL_IMAGE_DEPTH:
        return ANSWER(query, size_t, layout->dimensions > 2 ? layout->size[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(query, size_t, layout->is_array ? layout->size[layout->dimensions] : 0);
    case CL_IMAGE_BUFFER:
        return answer_handle(query, image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(query, cl_uint, 0);
    default:
        return answer_unknown();
    }
}
