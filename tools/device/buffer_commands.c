// The commands that read, write, copy and fill buffers.
#include "objects.h"

bool check_host_access(cl_mem memory, bool reads, bool writes)
{
    const cl_mem_flags forbidding = CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                    (writes ? CL_MEM_HOST_READ_ONLY : 0);
    return !(memory->flags & forbidding) ||
           refuse(CL_INVALID_OPERATION, "The buffer's CL_MEM_HOST_ flags forbid this.");
}

bool check_buffer_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size)
{
    return check_buffer(buffer) && check_same_context(queue->context, buffer->context) &&
           require(size > 0, CL_INVALID_VALUE) && check_inside(buffer, offset, size);
}

// Fills in the side's offset, and the pitches that were given as 0.
static bool read_box(Endpoint *side, const size_t *origin, const size_t *region)
{
    if (!require(origin != NULL && region != NULL, CL_INVALID_VALUE))
        return false;
    fill_in_pitches(side, region);
    const size_t *pitches = side->pitches;
    const double end = (double)origin[0] +
                       (double)region[0] + // in doubles, which cannot wrap round
                       ((double)origin[1] + (double)region[1]) * (double)pitches[0] +
                       ((double)origin[2] + (double)region[2]) * (double)pitches[1];
    if (!require(region[0] > 0 && region[1] > 0 && region[2] > 0 && pitches[0] >= region[0] &&
                     pitches[1] >= pitches[0] * region[1] && end < (double)INT64_MAX,
                 CL_INVALID_VALUE))
        return false;
    side->offset = origin[0] + origin[1] * pitches[0] + origin[2] * pitches[1];
    return true;
}

// Moves a box between two endpoints, of which one may be the host's.
static cl_int enqueue_box(cl_command_queue queue, cl_command_type type, Endpoint from, Endpoint to,
                          const size_t box[3], cl_bool blocking, Events events)
{
    const bool is_read = type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT;
    const bool is_write = type == CL_COMMAND_WRITE_BUFFER || type == CL_COMMAND_WRITE_BUFFER_RECT;
    const Endpoint *own = is_read ? &from : &to;
    bool is_fine = current_call->failure == NULL && check_queue(queue, events) &&
                   check_buffer_bytes(queue, own->memory, own->offset, span_of(own, box));
    if (is_fine && (is_read || is_write))
        is_fine = require((is_read ? to : from).host != NULL, CL_INVALID_VALUE) &&
                  check_host_access(own->memory, is_read, is_write);
    else if (is_fine)
        is_fine = check_buffer_bytes(queue, from.memory, from.offset, span_of(&from, box)) &&
                  check_no_overlap(&from, &to, box);
    if (is_fine)
        enqueue_transfer(queue, type, (Transfer){from, to, .box = {box[0], box[1], box[2]}},
                         blocking, events);
    note_failed_transfer(own->memory, own->offset, !is_read);
    return current_call->code;
}

// The rows of each box are in rising order, so one pass over both finds any that share a byte.
bool check_no_overlap(const Endpoint *from, const Endpoint *to, const size_t box[3])
{
    const size_t rows = from->memory->storage == to->memory->storage ? box[1] * box[2] : 0;
    for (size_t i = 0, j = 0; i < rows && j < rows;) {
        const size_t one = start_of_row(from, i % box[1], i / box[1]);
        const size_t other = start_of_row(to, j % box[1], j / box[1]);
        if (one + box[0] <= other)
            i++;
        else if (require(other + box[0] <= one, CL_MEM_COPY_OVERLAP))
            j++;
        else
            return false;
    }
    return true;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *ptr, cl_uint num_events, const cl_event *wait_list,
                           cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return enqueue_box(queue, CL_COMMAND_READ_BUFFER, (Endpoint){buffer, .offset = offset},
                       (Endpoint){.host = ptr}, (size_t[]){size, 1, 1}, blocking,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *ptr, cl_uint num_events,
                            const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return enqueue_box(queue, CL_COMMAND_WRITE_BUFFER, (Endpoint){.host = (char *)ptr},
                       (Endpoint){buffer, .offset = offset}, (size_t[]){size, 1, 1}, blocking,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem src, cl_mem dst, size_t src_offset,
                           size_t dst_offset, size_t size, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return enqueue_box(queue, CL_COMMAND_COPY_BUFFER, (Endpoint){src, .offset = src_offset},
                       (Endpoint){dst, .offset = dst_offset}, (size_t[]){size, 1, 1}, CL_FALSE,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    Endpoint from = {buffer, .pitches = {buffer_row_pitch, buffer_slice_pitch}};
    Endpoint to = {.host = ptr, .pitches = {host_row_pitch, host_slice_pitch}};
    if (read_box(&from, buffer_origin, region))
        read_box(&to, host_origin, region);
    return enqueue_box(queue, CL_COMMAND_READ_BUFFER_RECT, from, to, region, blocking,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t *buffer_origin, const size_t *host_origin,
                                const size_t *region, size_t buffer_row_pitch,
                                size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void *ptr, cl_uint num_events,
                                const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    Endpoint from = {.host = (char *)ptr, .pitches = {host_row_pitch, host_slice_pitch}};
    Endpoint to = {buffer, .pitches = {buffer_row_pitch, buffer_slice_pitch}};
    if (read_box(&from, host_origin, region))
        read_box(&to, buffer_origin, region);
    return enqueue_box(queue, CL_COMMAND_WRITE_BUFFER_RECT, from, to, region, blocking,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem src, cl_mem dst,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    Endpoint from = {src, .pitches = {src_row_pitch, src_slice_pitch}};
    Endpoint to = {dst, .pitches = {dst_row_pitch, dst_slice_pitch}};
    if (read_box(&from, src_origin, region))
        read_box(&to, dst_origin, region);
    return enqueue_box(queue, CL_COMMAND_COPY_BUFFER_RECT, from, to, region, CL_FALSE,
                       (Events){num_events, wait_list, event});
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    const Events events = {num_events, wait_list, event};
    Transfer fill = {
        .to = {buffer, .offset = offset}, .box = {size, 1, 1}, .pattern_size = pattern_size};
    if (check_queue(queue, events) && check_buffer_bytes(queue, buffer, offset, size) &&
        require(pattern != NULL && pattern_size > 0 && sizeof fill.pattern % pattern_size == 0 &&
                    offset % pattern_size == 0 && size % pattern_size == 0,
                CL_INVALID_VALUE)) {
        memcpy(fill.pattern, pattern, pattern_size);
        enqueue_transfer(queue, CL_COMMAND_FILL_BUFFER, fill, false, events);
    }
    note_failed_transfer(buffer, offset, true);
    return call.code;
}
