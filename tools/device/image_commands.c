// The commands that read, write, copy and fill images.
#include "objects.h"

bool check_pixels(cl_command_queue queue, cl_mem image, const size_t *origin, const size_t *region,
                  Endpoint *side, size_t box[3])
{
    if (!check_image(image) || !check_same_context(queue->context, image->context) ||
        !require(origin != NULL && region != NULL, CL_INVALID_VALUE))
        return false;
    const SimImage *layout = &image->image;
    *side = (Endpoint){image, .pitches = {layout->pitch[1], layout->pitch[2]}};
    for (size_t d = 0; d < 3; d++) {
        if (region[d] == 0 || origin[d] > layout->size[d] ||
            region[d] > layout->size[d] - origin[d])
            return refuse(CL_INVALID_VALUE,
                          "In dimension %zu it asks for %zu pixels from %zu on, but the image has "
                          "%zu. A region is at least 1 in each of its three dimensions.",
                          d, region[d], origin[d], layout->size[d]);
        side->offset += origin[d] * layout->pitch[d];
        box[d] = d == 0 ? region[0] * layout->pitch[0] : region[d];
    }
    return true;
}

static cl_int move_pixels(cl_command_queue queue, cl_command_type type, cl_mem image,
                          const size_t *origin, const size_t *region, Endpoint host,
                          cl_bool blocking, Events events)
{
    const bool is_read = type == CL_COMMAND_READ_IMAGE;
    Transfer transfer = {0};
    if (check_queue(queue, events) &&
        check_pixels(queue, image, origin, region, is_read ? &transfer.from : &transfer.to,
                     transfer.box) &&
        check_host_access(image, is_read, !is_read)) {
        if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && host.pitches[1] != 0)
            host.pitches[0] = host.pitches[1];
        fill_in_pitches(&host, transfer.box);
        if (is_read)
            transfer.to = host;
        else
            transfer.from = host;
        if (require(host.host != NULL && host.pitches[0] >= transfer.box[0], CL_INVALID_VALUE))
            enqueue_transfer(queue, type, transfer, blocking, events);
    }
    note_failed_transfer(image, 0, !is_read);
    return current_call->code;
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *ptr, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return move_pixels(queue, CL_COMMAND_READ_IMAGE, image, origin, region,
                       (Endpoint){.host = ptr, .pitches = {row_pitch, slice_pitch}}, blocking,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t *origin, const size_t *region, size_t row_pitch,
                           size_t slice_pitch, const void *ptr, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return move_pixels(queue, CL_COMMAND_WRITE_IMAGE, image, origin, region,
                       (Endpoint){.host = (char *)ptr, .pitches = {row_pitch, slice_pitch}},
                       blocking, (Events){num_events, wait_list, event});
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *src_origin,
                          const size_t *dst_origin, const size_t *region, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    const Events events = {num_events, wait_list, event};
    Transfer copy = {0};
    if (check_queue(queue, events) &&
        check_pixels(queue, src, src_origin, region, &copy.from, copy.box) &&
        check_pixels(queue, dst, dst_origin, region, &copy.to, copy.box) &&
        require(src->image.channel_order == dst->image.channel_order &&
                    src->image.channel_type == dst->image.channel_type,
                CL_IMAGE_FORMAT_MISMATCH) &&
        check_no_overlap(&copy.from, &copy.to, copy.box))
        enqueue_transfer(queue, CL_COMMAND_COPY_IMAGE, copy, false, events);
    note_failed_transfer(dst, 0, true);
    return call.code;
}

static cl_int copy_with_buffer(cl_command_queue queue, cl_command_type type, cl_mem image,
                               const size_t *origin, const size_t *region, Endpoint buffer,
                               Events events)
{
    const bool is_to_image = type == CL_COMMAND_COPY_BUFFER_TO_IMAGE;
    Transfer copy = {0};
    if (check_queue(queue, events) &&
        check_pixels(queue, image, origin, region, is_to_image ? &copy.to : &copy.from, copy.box)) {
        fill_in_pitches(&buffer, copy.box);
        if (is_to_image)
            copy.from = buffer;
        else
            copy.to = buffer;
        if (check_buffer_bytes(queue, buffer.memory, buffer.offset, span_of(&buffer, copy.box)))
            enqueue_transfer(queue, type, copy, false, events);
    }
    note_failed_transfer(is_to_image ? image : buffer.memory, 0, true);
    return current_call->code;
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t *origin, const size_t *region, size_t offset,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return copy_with_buffer(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, origin, region,
                            (Endpoint){buffer, .offset = offset},
                            (Events){num_events, wait_list, event});
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t *origin, const size_t *region,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return copy_with_buffer(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, image, origin, region,
                            (Endpoint){buffer, .offset = offset},
                            (Events){num_events, wait_list, event});
}

// The colour is four ints, uints or floats, as the image's channels are.
static void pack_colour(const SimImage *image, const void *color, Transfer *fill)
{
    const cl_channel_type type = image->channel_type;
    double colour[4];
    for (size_t i = 0; i < 4; i++) {
        if (type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32)
            colour[i] = ((const cl_int *)color)[i];
        else if (type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32)
            colour[i] = ((const cl_uint *)color)[i];
        else
            colour[i] = ((const cl_float *)color)[i];
    }
    sim_pack_pixel(image, colour, fill->pattern);
    fill->pattern_size = image->pitch[0];
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color,
                          const size_t *origin, const size_t *region, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    const Events events = {num_events, wait_list, event};
    Transfer fill = {0};
    if (check_queue(queue, events) &&
        check_pixels(queue, image, origin, region, &fill.to, fill.box) &&
        require(color != NULL, CL_INVALID_VALUE)) {
        pack_colour(&image->image, color, &fill);
        enqueue_transfer(queue, CL_COMMAND_FILL_IMAGE, fill, false, events);
    }
    note_failed_transfer(image, 0, true);
    return call.code;
}
