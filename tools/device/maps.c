// Maps. The host gets a copy, as it does from a GPU, and the unmap takes that back.
#include "objects.h"

static void *map(cl_command_queue queue, cl_command_type type, Endpoint side, const size_t box[3],
                 cl_map_flags flags, cl_bool blocking, Events events)
{
    cl_mem memory = side.memory;
    const bool discards = flags == CL_MAP_WRITE_INVALIDATE_REGION;
    Mapping mapping = {.side = side,
                       .box = {box[0], box[1], box[2]},
                       .reads = flags == 0 || flags & CL_MAP_READ,
                       .writes = flags != CL_MAP_READ,
                       .discards = discards,
                       .next = memory->storage->mappings};
    if (!require(discards || flags <= (CL_MAP_READ | CL_MAP_WRITE), CL_INVALID_VALUE) ||
        !check_host_access(memory, mapping.reads, mapping.writes))
        return NULL;
    mapping.host = memory->host_ptr != NULL ? memory->host_ptr + side.offset
                                            : allocate_mapped(span_of(&side, box));
    if (!require(mapping.host != NULL, CL_MAP_FAILURE))
        return NULL;
    if (memory->host_ptr == NULL)
        note_pinned(mapping.host, span_of(&side, box));
    memory->storage->mappings = memcpy(allocate(1, sizeof mapping), &mapping, sizeof mapping);
    const Endpoint host = {.host = mapping.host, .pitches = {side.pitches[0], side.pitches[1]}};
    enqueue_transfer(queue, type,
                     (Transfer){side, host, .box = {box[0], box[1], box[2]},
                                .mapping = memory->storage->mappings},
                     blocking, events);
    return mapping.host;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint num_events,
                         const cl_event *wait_list, cl_event *event, cl_int *errcode_ret)
{
    BEGIN_MAKING(EVENT, errcode_ret);
    const Events events = {num_events, wait_list, event};
    void *mapped = NULL;
    if (check_queue(queue, events) && check_buffer_bytes(queue, buffer, offset, size))
        mapped = map(queue, CL_COMMAND_MAP_BUFFER, (Endpoint){buffer, .offset = offset},
                     (size_t[]){size, 1, 1}, flags, blocking, events);
    note_failed_transfer(buffer, offset, flags != CL_MAP_READ);
    return mapped;
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch,
                        size_t *slice_pitch, cl_uint num_events, const cl_event *wait_list,
                        cl_event *event, cl_int *errcode_ret)
{
    BEGIN_MAKING(EVENT, errcode_ret);
    const Events events = {num_events, wait_list, event};
    Endpoint side;
    size_t box[3];
    if (!check_queue(queue, events) || !check_pixels(queue, image, origin, region, &side, box) ||
        !require(row_pitch != NULL && (slice_pitch != NULL || slice_pitch_of(&image->image) == 0),
                 CL_INVALID_VALUE))
        return NULL;
    *row_pitch = side.pitches[0];
    if (slice_pitch != NULL)
        *slice_pitch = slice_pitch_of(&image->image);
    return map(queue, CL_COMMAND_MAP_IMAGE, side, box, flags, blocking, events);
}

static uint64_t hash_mapped(const Mapping *mapping)
{
    return hash_memory(mapping->host, span_of(&mapping->side, mapping->box));
}

// The host's own array is not watched, as several maps may share it.
static bool is_read_only_copy(const Mapping *mapping)
{
    return !mapping->writes && mapping->side.memory->host_ptr == NULL;
}

void begin_mapping(Mapping *mapping)
{
    if (is_read_only_copy(mapping))
        mapping->hash = hash_mapped(mapping);
}

static void check_unchanged(const Mapping *mapping)
{
    if (is_read_only_copy(mapping) && mapping->map->status == CL_COMPLETE &&
        hash_mapped(mapping) != mapping->hash)
        report_finding((HostFinding){HOST_ACCESS, .site = mapping->map->object.made,
                                     .advice = "Add CL_MAP_WRITE to its flags."},
                       "This map is only for reading, but the host writes to it. The buffer never "
                       "gets those values.");
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memobj, void *ptr, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    const Events events = {num_events, wait_list, event};
    if (!check_queue(queue, events) || !check_handle(memobj, MEMORY) ||
        !check_same_context(queue->context, memobj->context))
        return call.code;
    Mapping *mapping = memobj->storage->mappings;
    while (mapping != NULL &&
           (mapping->side.memory != memobj || mapping->host != ptr || mapping->is_ending))
        mapping = mapping->next;
    if (mapping == NULL) {
        refuse(CL_INVALID_VALUE, "No map of this buffer has returned that pointer.");
        return call.code;
    }
    // A map of the host's own array may be there only to tell the device of the host's writes.
    const Site mapped = mapping->map->object.made;
    if (mapping->map->status > CL_COMPLETE && memobj->host_ptr == NULL && !has_open_user_event())
        report_finding((HostFinding){HOST_ORDER, .site = mapped,
                                     .advice = "Pass CL_TRUE, or call clWaitForEvents or clFinish "
                                               "before you use the data."},
                       "A missing wait: this %s does not block, and nothing waits for it before "
                       "its unmap.",
                       mapped.call);
    check_unchanged(mapping);
    mapping->is_ending = true;
    const size_t *box = mapping->box, *pitches = mapping->side.pitches;
    Transfer unmap = {{.host = ptr, .pitches = {pitches[0], pitches[1]}},
                      mapping->side,
                      .box = {box[0], box[1], box[2]},
                      .mapping = mapping};
    enqueue_transfer(queue, CL_COMMAND_UNMAP_MEM_OBJECT, unmap, false, events);
    return call.code;
}

void end_mapping(Mapping *mapping, Site unmap)
{
    cl_mem memory = mapping->side.memory;
    Mapping **link = &memory->storage->mappings;
    while (*link != mapping)
        link = &(*link)->next;
    *link = mapping->next;
    forget_pinned(mapping->host);
    // On another queue the map may not even have run, and then it still needs all this.
    if (mapping->map->status > CL_COMPLETE)
        return;
    if (memory->host_ptr == NULL)
        retire_mapped(mapping->host, span_of(&mapping->side, mapping->box), unmap);
    free(mapping);
}
