// Turns one lane's pointer into a place in memory, if the lane may make that access.
#include "machine.h"

enum { POISON_BYTE = 0xA5 };

void begin_access(Access *access, Warp *warp, const Op *op, SimAccess kind, uint64_t size)
{
    access->warp = warp;
    access->op = op;
    access->kind = kind;
    access->size = size;
    access->request.active = 0;
}

void describe_array(SimFinding *finding, const Access *access, const Region *region, int64_t offset)
{
    const Op *op = access->op;
    const int64_t element =
        (int64_t)larger(op->element_size > 0 ? op->element_size : access->size, 1);
    name_finding(finding, region->variable.name, region->variable.space);
    finding->size = region->variable.size;
    finding->element_size = (uint64_t)element;
    finding->is_three_wide = op->is_three_wide;
    finding->index = (offset >= 0 ? offset : offset - element + 1) / element; // rounds down
}

static bool is_within(const Region *region, int64_t offset, uint64_t size)
{
    return (uint64_t)offset <= region->variable.size &&
           size <= region->variable.size - (uint64_t)offset;
}

static SimPermission forbidding(SimAccess kind)
{
    return kind == SIM_READ ? SIM_WRITE_ONLY : SIM_READ_ONLY;
}

// Finds out why reach() has refused this pointer.
static void report_access(const Access *access, Lane lane, Value pointer)
{
    const Warp *warp = access->warp;
    Machine *machine = warp->machine;
    if (!require_set(warp, lane, access->op, pointer.unset))
        return;
    const Region *region = region_at(machine, pointer.bits);
    int64_t offset = offset_of(pointer.bits);
    SimFindingKind kind;
    if (region == machine->regions)
        kind = SIM_BAD_POINTER;
    else if (!is_within(region, offset, access->size))
        kind = SIM_OUT_OF_BOUNDS;
    else if (region->permission == forbidding(access->kind))
        kind = access->kind == SIM_READ ? SIM_READ_FROM_WRITE_ONLY : SIM_WRITE_TO_READ_ONLY;
    else
        kind = SIM_MISALIGNED;

    SimSite site = lane_site(warp, lane, access->op);
    site.access = access->kind;
    SimFinding *finding = add_finding(machine, kind, site, (SimSite){0});
    if (finding == NULL || kind == SIM_BAD_POINTER)
        return;
    if (kind == SIM_OUT_OF_BOUNDS && is_within(region, offset, 0)) // it only ends outside
        offset = (int64_t)region->variable.size;
    describe_array(finding, access, region, offset);
    finding->limit = access->op->alignment;
}

Place reach(Access *access, Lane lane, Value pointer, const uint8_t *stored)
{
    const Warp *warp = access->warp;
    const Machine *machine = warp->machine;
    const Region *region = region_at(machine, pointer.bits);
    uint64_t offset = (uint64_t)offset_of(pointer.bits);
    if (pointer.unset || !is_within(region, (int64_t)offset, access->size) ||
        region->permission == forbidding(access->kind) ||
        (offset & (access->op->alignment - 1)) != 0) {
        report_access(access, lane, pointer);
        return (Place){0};
    }

    if (region->shadow != NULL)
        check_races(access, lane, region, offset, stored);
    if (region->variable.space == SIM_PRIVATE) {
        offset += (warp->first_item + lane) * region->variable.size;
    } else {
        access->request.active |= lane_bit(lane);
        access->request.offsets[lane] = pointer.bits;
    }
    return (Place){region->data + offset, region->unset != NULL ? region->unset + offset : NULL,
                   region};
}

// A buffer outlives the launch, and with it the meaning of any origin but its own.
uint8_t unset_at(Place place, uint64_t offset, uint64_t size)
{
    const uint8_t unset = place.unset != NULL ? any_unset_byte(place.unset + offset, size) : 0;
    const SimSpace space = place.region->variable.space;
    return unset && (space == SIM_GLOBAL || space == SIM_CONSTANT) ? place.region->variable.origin
                                                                   : unset;
}

void forget_values(const Region *region, uint64_t copy)
{
    const size_t size = (size_t)region->variable.size;
    memset(region->data + copy * size, POISON_BYTE, size);
    memset(region->unset + copy * size, region->variable.origin, size);
}
