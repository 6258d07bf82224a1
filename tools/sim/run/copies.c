// Asynchronous copies. One is made as soon as the group has asked for it, but races.c takes it to
// be under way until the group has waited for its event.
#include "access.h"

enum { TO, FROM, ELEMENT_COUNT, STRIDE, EVENT }; // the operands of a copy

// All work-items have given the same arguments.
static Value argument(const Machine *machine, const Op *op, size_t index)
{
    return *values_of(machine->warps, op->in[index], 0);
}

// The stride applies to the side that is in global memory.
static Value element_pointer(const Machine *machine, const Op *op, size_t side, uint64_t element)
{
    const Value start = argument(machine, op, side);
    const size_t global_side = op->space == SIM_LOCAL ? FROM : TO;
    const uint64_t stride = side == global_side ? argument(machine, op, STRIDE).bits : 1;
    return (Value){move_pointer(start.bits, element * stride * op->size), start.unset};
}

// Lane 0 of this warp moves element `first`, and so on. Returns false after a fault.
static bool copy_elements(Warp *warp, const Op *op, uint64_t first, uint64_t count)
{
    const Machine *machine = warp->machine;
    const Lanes lanes = warp->all & low_bits((unsigned)smaller(count - first, MAX_WARP));
    Access reading, writing;
    begin_access(&reading, warp, op, SIM_READ, op->size);
    begin_access(&writing, warp, op, SIM_WRITE, op->size);
    bool is_fine = true;
    FOR_EACH_LANE (lane, lanes)
        is_fine &=
            copy_bytes(&reading, &writing, lane, element_pointer(machine, op, TO, first + lane),
                       element_pointer(machine, op, FROM, first + lane));
    count_access(&reading);
    count_access(&writing);
    count_block(warp, op->targets[1], lanes);
    return is_fine;
}

void run_async_copy(Machine *machine, const Op *op)
{
    if (machine->pending_count == MAX_PENDING_COPIES) { // a loop that never waits
        add_lane_finding(machine->warps, 0, op, SIM_COPY_NOT_AWAITED);
        machine->pending_count = 0;
    }
    tick(machine); // the copy has this time to itself, and is known by it
    const uint64_t given_event = argument(machine, op, EVENT).bits;
    const PendingCopy copy = {machine->time, given_event != 0 ? given_event : machine->time, op};
    machine->pending[machine->pending_count++] = copy;

    // It counts as if the work-items took the elements in turn.
    const Value count = argument(machine, op, ELEMENT_COUNT);
    bool goes_on = require_set(machine->warps, 0, op, count.unset);
    for (uint64_t first = 0, turn = 0; first < count.bits && goes_on; turn++) {
        Warp *warp = &machine->warps[turn % machine->warp_count];
        goes_on = copy_elements(warp, op, first, count.bits);
        first += count_ones(warp->all);
    }
    tick(machine);

    for (Warp *warp = machine->warps; warp < machine->warps + machine->warp_count; warp++)
        FOR_EACH_LANE (lane, warp->all)
            *values_of(warp, op->out, lane) = (Value){copy.event, 0};
}

static void finish_copies(Machine *machine, uint64_t event)
{
    size_t kept = 0;
    machine->effort += 1 + machine->pending_count;
    for (size_t i = 0; i < machine->pending_count; i++)
        if (machine->pending[i].event != event)
            machine->pending[kept++] = machine->pending[i];
    machine->pending_count = kept;
}

void run_wait(Machine *machine, const Op *op)
{
    const int64_t count = signed_of(argument(machine, op, 0).bits, 32);
    Value pointer = argument(machine, op, 1);
    Access access;
    begin_access(&access, machine->warps, op, SIM_READ, sizeof(uint64_t));
    for (int64_t i = 0; i < count; i++) {
        const Place place = reach(&access, 0, pointer, NULL);
        if (place.data == NULL || !require_set(access.warp, 0, op, unset_at(place, 0, access.size)))
            return;
        finish_copies(machine, load_bits(place.data, sizeof(uint64_t)));
        pointer.bits += sizeof(uint64_t);
    }
}

bool is_copy_pending(const Machine *machine, uint32_t time)
{
    for (size_t i = 0; i < machine->pending_count; i++)
        if (machine->pending[i].time == time)
            return true;
    return false;
}
