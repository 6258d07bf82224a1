// Who wrote and read each byte of a buffer, and what that says about the program.
#include "objects.h"

static size_t count_marked(const uint8_t *bitmap, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; 8 * i < size; i++)
        count += bitmap[i] == UINT8_MAX ? 8
                 : bitmap[i] == 0       ? 0
                                        : (size_t)__builtin_popcount(bitmap[i]);
    return count;
}

static bool is_marked(const uint8_t *bitmap, size_t byte)
{
    return bitmap[byte / 8] >> byte % 8 & 1;
}

// Whether exactly the first `count` bytes are marked.
static bool is_just_start(const uint8_t *bitmap, size_t marked, size_t count)
{
    size_t in_start = count_marked(bitmap, count / 8 * 8);
    for (size_t byte = count / 8 * 8; byte < count; byte++)
        in_start += is_marked(bitmap, byte);
    return count > 0 && marked == count && in_start == count;
}

size_t count_unwritten(const Storage *storage, size_t from, size_t to, size_t *first)
{
    size_t count = 0;
    for (size_t byte = from; byte < to && !storage->counts_as_written; byte++) {
        const uint8_t written = storage->host_wrote[byte / 8] | storage->buffer.written[byte / 8];
        if (written == UINT8_MAX) {
            byte |= 7;
        } else if (!(written >> byte % 8 & 1)) {
            *first = byte < *first ? byte : *first;
            count++;
        }
    }
    return count;
}

static const char *name_of(const Storage *storage)
{
    return storage->name[0] != '\0' ? storage->name : "a buffer";
}

void note_unwritten_read(cl_event command, cl_mem memory, size_t count, size_t first)
{
    const Storage *storage = memory->storage;
    HostFinding note = {HOST_NOTE, .site = command->object.made,
                        .other = memory->whole->object.made, .other_words = "It was made here"};
    if (count_marked(storage->buffer.written, storage->buffer.size) > 0)
        strcpy(note.advice, "Does the range cover all of it, in the order of the dimensions that "
                            "the kernel takes? Do host and kernel use the same type?");
    report_finding(note,
                   "The host reads %zu bytes of %s that nobody wrote, out of its %zu. The first is "
                   "byte %zu.",
                   count, name_of(storage), storage->buffer.size, first);
}

// ---- CL_MEM_USE_HOST_PTR ----

// Drivers take their copy when the buffer is first used, and programs rely on that.
void load_host_data(cl_mem memory)
{
    if (memory == NULL || memory->host_ptr == NULL || memory->storage->is_loaded)
        return;
    Storage *storage = memory->storage;
    memcpy(storage->buffer.data, memory->whole->host_ptr, storage->buffer.size);
    storage->is_loaded = true;
    note_host_data(memory);
}

void note_host_data(cl_mem memory)
{
    if (memory != NULL && memory->host_ptr != NULL &&
        is_still_there(memory->whole->host_ptr, memory->whole->size))
        memory->storage->host_hash = hash_memory(memory->whole->host_ptr, memory->whole->size);
}

void check_host_data(cl_mem memory, Site launch)
{
    Storage *storage = memory->storage;
    const uint64_t before = storage->host_hash;
    note_host_data(memory);
    if (storage->host_hash != before && storage->mappings == NULL)
        report_finding((HostFinding){HOST_ORDER, .site = launch,
                                     .other = memory->whole->object.made,
                                     .other_words = "It was made with CL_MEM_USE_HOST_PTR",
                                     .advice = "Map the buffer before the host changes it and "
                                               "unmap it afterwards, or use clEnqueueWriteBuffer."},
                       "The host has changed the array behind %s without a map. A GPU has a copy "
                       "of its own, so this launch gets the old values.",
                       name_of(storage));
}

static void report_unread(cl_mem whole)
{
    cl_event launch = whole->storage->unread_launch;
    report_finding((HostFinding){HOST_ORDER, .needs_success = true,
                                 .explains_failure = launch->failures_before == count_failures(),
                                 .site = launch->object.made, .other = whole->object.made,
                                 .other_words = "It was made with CL_MEM_USE_HOST_PTR",
                                 .advice = "Call clEnqueueMapBuffer or clEnqueueReadBuffer before "
                                           "the host looks at its array. clFinish is not enough."},
                   "This launch writes %s, which is never mapped or read afterwards. A GPU has a "
                   "copy of its own, so the host's array keeps its old values.",
                   name_of(whole->storage));
}

// ---- at a buffer's end ----

// A size in elements covers a quarter of a buffer of floats, and an eighth of one of doubles.
static void note_short_transfer(const uint8_t *bitmap, size_t moved, size_t used, Site site,
                                size_t size)
{
    const bool is_quarter = 4 * moved == size;
    if (used > moved && (is_quarter || 8 * moved == size) && is_just_start(bitmap, moved, moved))
        report_finding((HostFinding){HOST_NOTE, .site = site,
                                     .advice = "Sizes count bytes, not elements: multiply by the "
                                               "sizeof one element."},
                       "This %s moves only %s of the buffer, %zu of its %zu bytes.", site.call,
                       is_quarter ? "a quarter" : "an eighth", moved, size);
}

static void note_half(cl_mem whole, const BufferUse *use)
{
    const SimBuffer *buffer = &whole->storage->buffer;
    const size_t half = buffer->size / 2;
    const bool reads_half = use->host_wrote == use->size && use->kernels_wrote <= half &&
                            is_just_start(buffer->read, use->kernels_read, half);
    const bool writes_half = use->host_read == use->size && use->kernels_read <= half &&
                             is_just_start(buffer->written, use->kernels_wrote, half);
    if ((reads_half || writes_half) && buffer->size % 8 == 0 && half > 4)
        report_finding(
            (HostFinding){HOST_NOTE, .site = whole->object.made,
                          .advice =
                              "If that is not meant: are the host's elements doubles or longs, as "
                              "numpy's are by default, and the kernel's floats or ints?"},
            "The kernels use exactly the first half of %s, but the host %s all its %zu "
            "bytes.",
            name_of(whole->storage), reads_half ? "writes" : "reads", buffer->size);
}

void review_buffer(cl_mem whole)
{
    Storage *storage = whole->storage;
    if (storage->is_reviewed)
        return;
    storage->is_reviewed = true;
    const size_t size = storage->buffer.size;
    BufferUse use = {whole->object.made,
                     .size = size,
                     .host_wrote = count_marked(storage->host_wrote, size),
                     .kernels_read = count_marked(storage->buffer.read, size),
                     .kernels_wrote = count_marked(storage->buffer.written, size),
                     .host_read = count_marked(storage->host_read, size),
                     .may_have_read_more = storage->may_have_read_more,
                     .may_have_written_more = storage->may_have_written_more};
    memcpy(use.name, storage->name, sizeof use.name);
    NOTIFY(on_buffer_use, &use);

    if (storage->unread_launch != NULL)
        report_unread(whole);
    if (storage->has_unset_read || use.kernels_wrote == 0)
        note_short_transfer(storage->host_wrote, use.host_wrote, use.kernels_read,
                            storage->last_host_write, size);
    if (use.kernels_read == 0 || use.host_wrote > 0) // else it may be scratch space with one result
        note_short_transfer(storage->host_read, use.host_read, use.kernels_wrote,
                            storage->last_host_read, size);
    if (!use.may_have_read_more && !use.may_have_written_more)
        note_half(whole, &use);
}

void device_check_buffers(void)
{
    BEGIN_OWN_WORK();
    for (Object *object = first_object(); object != NULL; object = object->next)
        if (object->type == MEMORY && ((cl_mem)object)->storage != NULL)
            review_buffer(((cl_mem)object)->whole);
}
