// Says what is wrong with an access that reach() has refused.
#include "access.h"

enum { POISON_BYTE = 0xA5 };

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

// Finds out why reach() has refused this pointer.
void report_access(const Access *access, Lane lane, Value pointer)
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
    else if (!is_permitted(region, access->kind))
        kind = region->permission == SIM_WRITE_ONLY ? SIM_READ_FROM_WRITE_ONLY
                                                    : SIM_WRITE_TO_READ_ONLY;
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

// The place belongs to the null pointer's region, so nothing more is checked or counted.
Place place_in_slack(const Access *access, Value pointer)
{
    const Machine *machine = access->warp->machine;
    const Region *region = region_at(machine, pointer.bits);
    const uint64_t offset = (uint64_t)offset_of(pointer.bits), size = region->variable.size;
    const bool has_slack =
        machine->launch->has_slack && size > 0 &&
        (region->variable.space == SIM_GLOBAL || region->variable.space == SIM_LOCAL);
    const bool is_near = offset < size + SIM_SLACK_BYTES && offset + access->size > size &&
                         offset + access->size <= size + SIM_SLACK_BYTES;
    return has_slack && is_near && !pointer.unset
               ? (Place){region->data + offset, NULL, machine->regions}
               : (Place){0};
}

// A value that is partly set may be a struct with its padding, seen through a union. So it is unset
// only if all of its bytes are.
uint8_t unset_at(Place place, uint64_t offset, uint64_t size)
{
    const Region *region = place.region;
    if (region->buffer != NULL)
        return is_unset_in_buffer(region, place.data + offset, size) ? region->variable.origin : 0;
    if (place.unset == NULL || memchr(place.unset + offset, 0, (size_t)size) != NULL)
        return 0;
    return place.unset[offset];
}

void forget_values(const Region *region, uint64_t copy, uint8_t origin)
{
    const size_t size = (size_t)region->variable.size;
    memset(region->data + copy * size, POISON_BYTE, size);
    memset(region->unset + copy * size, origin, size);
}
