// get_global_id and the other functions that tell a work-item where it is.
#include "machine.h"

// Beyond the third dimension, as beyond the range's last, a size is 1 and an id is 0.
static uint64_t along_dimension(const Warp *warp, Lane lane, Variant variant, uint64_t d)
{
    const Machine *machine = warp->machine;
    const uint64_t *group_id = machine->group_ids[machine->lanes_are_groups ? lane : 0];
    if (d >= 3)
        return variant == GLOBAL_SIZE || variant == LOCAL_SIZE || variant == GROUP_COUNT;
    if (variant == GLOBAL_ID || variant == LOCAL_ID || variant == GROUP_ID)
        machine->result->dimensions_asked |= 1U << d;
    switch (variant) {
    case GLOBAL_ID:
        return machine->offset[d] + group_id[d] * machine->local_size[d] + warp->local_ids[lane][d];
    case LOCAL_ID:
        return warp->local_ids[lane][d];
    case GROUP_ID:
        return group_id[d];
    case GLOBAL_SIZE:
        return machine->global_size[d];
    case LOCAL_SIZE:
        return machine->local_size[d];
    case GROUP_COUNT:
        return machine->group_counts[d];
    default:
        return machine->offset[d];
    }
}

static uint64_t answer(const Warp *warp, Lane lane, Variant variant, uint64_t dimension)
{
    const Machine *machine = warp->machine;
    switch (variant) {
    case DIMENSIONS:
        return machine->launch->dimensions;
    case SUB_GROUP_ID:
        return warp->first_item / machine->width;
    case SUB_GROUP_LOCAL_ID:
        return lane;
    case SUB_GROUP_SIZE:
        return count_ones(warp->all);
    case MAX_SUB_GROUP_SIZE:
        return machine->width;
    case SUB_GROUP_COUNT:
        return machine->warp_count;
    default:
        return along_dimension(warp, lane, variant, dimension);
    }
}

void run_id_query(Warp *warp, const Op *op)
{
    FOR_EACH_LANE (lane, warp->active) {
        const Value dimension = *values_of(warp, op->in[0], lane);
        *values_of(warp, op->out, lane) =
            (Value){answer(warp, lane, op->builtin->variant, dimension.bits), dimension.unset};
    }
}
