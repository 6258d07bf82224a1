// Follows what a launch does to the buffers that have bitmaps, and undoes that where it is asked
// to.
#include "machine.h"

enum { SAVED_PAGE_BYTES = 4096 };

// Returns the bits, of one byte of a bitmap, that stand for bytes between `from` and `to`.
static uint8_t bits_between(size_t byte, size_t from, size_t to)
{
    const size_t first = from > 8 * byte ? from - 8 * byte : 0;
    const size_t end = to < 8 * byte + 8 ? to - 8 * byte : 8;
    return (uint8_t)((1U << end) - (1U << first));
}

void sim_mark_bytes(uint8_t *bitmap, size_t from, size_t to)
{
    if (from >= to)
        return;
    const size_t first = from / 8, last = (to - 1) / 8;
    bitmap[first] |= bits_between(first, from, to);
    if (last > first) {
        memset(bitmap + first + 1, UINT8_MAX, last - first - 1);
        bitmap[last] |= bits_between(last, from, to);
    }
}

void follow_buffer(Machine *machine, Region *region, size_t index)
{
    const SimArgument *argument = &machine->launch->arguments[index];
    region->buffer = argument->buffer;
    region->use = &machine->result->uses[index];
    if (machine->launch->undoes_part)
        region->is_page_saved =
            arena_allocate(&machine->arena, argument->size / SAVED_PAGE_BYTES + 1, sizeof(bool));
}

static size_t offset_in_buffer(const Region *region, const uint8_t *place)
{
    return (size_t)(place - (const uint8_t *)region->buffer->data);
}

static void note_use(uint8_t *bitmap, SimExtent *extent, size_t from, size_t size)
{
    sim_mark_bytes(bitmap, from, from + size);
    if (extent->to == 0 || from < extent->from)
        extent->from = from;
    if (from + size > extent->to)
        extent->to = from + size;
}

void note_read(const Region *region, uint64_t offset, uint64_t size)
{
    note_use(region->buffer->read, &region->use->read,
             offset_in_buffer(region, region->data + offset), (size_t)size);
}

void note_write(const Region *region, const uint8_t *place, uint64_t size)
{
    note_use(region->buffer->written, &region->use->written, offset_in_buffer(region, place),
             (size_t)size);
}

bool is_unset_in_buffer(const Region *region, const uint8_t *place, uint64_t size)
{
    const SimBuffer *buffer = region->buffer;
    if (buffer->given == NULL)
        return false;
    const size_t from = offset_in_buffer(region, place), to = from + (size_t)size;
    for (size_t byte = from / 8; 8 * byte < to; byte++)
        if ((buffer->given[byte] | buffer->written[byte]) & bits_between(byte, from, to))
            return false;
    return true;
}

void save_pages(Machine *machine, const Region *region, uint64_t offset, uint64_t size)
{
    for (uint64_t page = offset / SAVED_PAGE_BYTES; page * SAVED_PAGE_BYTES < offset + size;
         page++) {
        if (region->is_page_saved[page])
            continue;
        region->is_page_saved[page] = true;
        const uint64_t start = page * SAVED_PAGE_BYTES;
        SavedPage saved = {region->data + start, NULL,
                           (size_t)smaller(SAVED_PAGE_BYTES, region->variable.size - start)};
        saved.copy = arena_allocate(&machine->arena, saved.size, 1);
        memcpy(saved.copy, saved.place, saved.size);
        APPEND(&machine->arena, machine->saved_pages, machine->saved_page_count, saved);
    }
}

// The latest goes first, since arguments that share a buffer may each have saved a byte.
void restore_pages(const Machine *machine)
{
    for (size_t i = machine->saved_page_count; i-- > 0;)
        memcpy(machine->saved_pages[i].place, machine->saved_pages[i].copy,
               machine->saved_pages[i].size);
}
