// Every access to memory goes through reach(), which turns one lane's pointer into a place, if the
// lane may make that access. It is in a header because the simulator spends most of its time there.
#ifndef SIM_ACCESS_H
#define SIM_ACCESS_H

#include "machine.h"

typedef struct { // one operation's, by the lanes of one warp
    Warp *warp;
    const Op *op;
    SimAccess kind;
    uint64_t size;
    Request request; // the lanes that have reached memory which is not private, and their pointers
} Access;

typedef struct {
    uint8_t *data; // NULL if the access is at fault; it is then left out
    uint8_t *unset;
    const Region *region;
} Place;

// ---- access.c ----

void report_access(const Access *access, Lane lane, Value pointer);
Place place_in_slack(const Access *access, Value pointer); // its data is NULL if it is not
void describe_array(SimFinding *finding, const Access *access, const Region *region,
                    int64_t offset);
uint8_t unset_at(Place place, uint64_t offset, uint64_t size); // an origin, or 0

// ---- races.c ----

void check_races(const Access *access, Lane lane, const Region *region, uint64_t offset,
                 const Value *stored);

// ---- requests.c ----

void count_request(Access *access);

// ---- memory.c ----

// Returns false if either side is at fault.
bool copy_bytes(Access *reading, Access *writing, Lane lane, Value to, Value from);

// ---- in this file ----

static inline void begin_access(Access *access, Warp *warp, const Op *op, SimAccess kind,
                                uint64_t size)
{
    access->warp = warp;
    access->op = op;
    access->kind = kind;
    access->size = size;
    access->request.active = 0;
}

static inline bool is_within(const Region *region, int64_t offset, uint64_t size)
{
    return (uint64_t)offset <= region->variable.size &&
           size <= region->variable.size - (uint64_t)offset;
}

static inline bool is_permitted(const Region *region, SimAccess kind)
{
    return region->permission == SIM_READ_WRITE ||
           kind == (region->permission == SIM_READ_ONLY ? SIM_READ : SIM_WRITE);
}

// `stored` is what a plain store is about to put there; else NULL.
__attribute__((always_inline)) static inline Place reach(Access *access, Lane lane, Value pointer,
                                                         const Value *stored)
{
    const Warp *warp = access->warp;
    Machine *machine = warp->machine;
    const Region *region = region_at(machine, pointer.bits);
    uint64_t offset = (uint64_t)offset_of(pointer.bits);
    if (pointer.unset || !is_within(region, (int64_t)offset, access->size) ||
        !is_permitted(region, access->kind) || (offset & (access->op->alignment - 1)) != 0) {
        report_access(access, lane, pointer);
        return place_in_slack(access, pointer);
    }

    if (region->shadow != NULL)
        check_races(access, lane, region, offset, stored);
    if (region->buffer != NULL && access->kind != SIM_WRITE)
        note_read(region, offset, access->size);
    if (region->is_page_saved != NULL && access->kind != SIM_READ)
        save_pages(machine, region, offset, access->size);
    if (region->variable.space == SIM_PRIVATE) {
        offset += (warp->first_item + lane) * region->variable.size;
    } else {
        access->request.active |= lane_bit(lane);
        access->request.offsets[lane] = pointer.bits;
    }
    return (Place){region->data + offset, region->unset != NULL ? region->unset + offset : NULL,
                   region};
}

// Once all lanes have made it. An access to private memory costs nothing.
static inline void count_access(Access *access)
{
    if (access->request.active != 0)
        count_request(access);
}

static inline bool may_be_unset(Place place, uint64_t size)
{
    if (place.unset == NULL)
        return place.region->buffer != NULL;
    uint64_t any = 0, i = 0;
    for (; i + 4 <= size; i += 4)
        any |= load_bits(place.unset + i, 4);
    for (; i < size; i++)
        any |= place.unset[i];
    return any != 0;
}

#endif
