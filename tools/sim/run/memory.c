// Loads, stores, copies and atomics. An unset value may be copied within private and local memory,
// but must not reach a buffer.
#include "machine.h"

enum { MAX_REGISTER_BYTES = MAX_ELEMENTS_OF_VECTOR * sizeof(uint64_t) };

static Value operand(const Warp *warp, const Op *op, size_t index, Lane lane)
{
    return *values_of(warp, op->in[index], lane);
}

static void load(Warp *warp, const Op *op)
{
    const size_t count = op->out.count, size = element_bytes(op->out);
    Access access;
    begin_access(&access, warp, op, SIM_READ, count * size);
    FOR_EACH_LANE (lane, warp->active) {
        const Place place = reach(&access, lane, operand(warp, op, 0, lane), NULL);
        Value *out = values_of(warp, op->out, lane);
        for (size_t i = 0; i < count; i++) {
            out[i].bits = place.data != NULL ? load_bits(place.data + i * size, size) : 0;
            out[i].unset = place.unset != NULL ? unset_at(place, i * size, size) : 0;
        }
    }
    count_access(&access);
}

static void mark_stored(const Access *access, Lane lane, Place place, uint64_t offset,
                        uint64_t size, uint8_t unset)
{
    if (place.region->variable.space == SIM_GLOBAL) {
        require_set(access->warp, lane, access->op, unset);
        unset = 0; // one finding is enough
    }
    if (place.unset != NULL)
        memset(place.unset + offset, unset, (size_t)size);
}

static void store(Warp *warp, const Op *op)
{
    const size_t count = op->in[1].count, size = element_bytes(op->in[1]);
    Access access;
    begin_access(&access, warp, op, SIM_WRITE, count * size);
    FOR_EACH_LANE (lane, warp->active) {
        const Value *values = values_of(warp, op->in[1], lane);
        uint8_t bytes[MAX_REGISTER_BYTES];
        for (size_t i = 0; i < count; i++)
            store_bits(bytes + i * size, size, values[i].bits);
        const Place place = reach(&access, lane, operand(warp, op, 0, lane), bytes);
        for (size_t i = 0; i < count && place.data != NULL; i++) {
            store_bits(place.data + i * size, size, values[i].bits);
            mark_stored(&access, lane, place, i * size, size, values[i].unset);
        }
    }
    count_access(&access);
}

// A struct's padding is never set. So in a buffer, only a copy with no set byte at all is at fault.
bool copy_bytes(Access *reading, Access *writing, Lane lane, Value to, Value from)
{
    const size_t size = (size_t)reading->size;
    const Place source = reach(reading, lane, from, NULL);
    const Place target = reach(writing, lane, to, source.data);
    if (source.data == NULL || target.data == NULL || size == 0)
        return false;
    memmove(target.data, source.data, size);
    if (source.unset == NULL || memchr(source.unset, 0, size) == NULL)
        mark_stored(writing, lane, target, 0, size, unset_at(source, 0, size));
    else if (target.unset != NULL)
        for (size_t i = 0; i < size; i++)
            target.unset[i] = unset_at(source, i, 1);
    return true;
}

static void copy(Warp *warp, const Op *op)
{
    Access reading, writing;
    begin_access(&reading, warp, op, SIM_READ, op->size);
    begin_access(&writing, warp, op, SIM_WRITE, op->size);
    FOR_EACH_LANE (lane, warp->active)
        copy_bytes(&reading, &writing, lane, operand(warp, op, 0, lane),
                   operand(warp, op, 1, lane));
    count_access(&reading);
    count_access(&writing);
}

static void fill(Warp *warp, const Op *op)
{
    Access access;
    begin_access(&access, warp, op, SIM_WRITE, op->size);
    FOR_EACH_LANE (lane, warp->active) {
        const Value byte = operand(warp, op, 1, lane);
        const Place place = reach(&access, lane, operand(warp, op, 0, lane), NULL);
        if (place.data != NULL) {
            memset(place.data, (uint8_t)byte.bits, (size_t)op->size);
            mark_stored(&access, lane, place, 0, op->size, byte.unset);
        }
    }
    count_access(&access);
}

// ---- atomics: the lanes take their turns from the lowest, so they really do collide ----

static Value after_atomic(const Op *op, Value old, Value given)
{
    if (op->builtin->variant == EXCHANGE)
        return given;
    const NumberType type = {op->out.width, false, op->is_signed};
    const uint64_t x = extend(old.bits, type.width, type.is_signed);
    const uint64_t y = extend(given.bits, type.width, type.is_signed);
    return (Value){op->builtin->integer(x, y, 0, type), either_unset(old.unset, given.unset)};
}

static Value after_swap(const Warp *warp, const Op *op, Lane lane, Value old)
{
    const Value expected = operand(warp, op, 1, lane);
    require_set(warp, lane, op, either_unset(old.unset, expected.unset));
    if (lane == lowest_one(warp->active))
        note_swap(warp->machine, expected.bits, old.bits == expected.bits);
    return old.bits == expected.bits ? operand(warp, op, 2, lane) : old;
}

static void atomic(Warp *warp, const Op *op)
{
    const size_t size = element_bytes(op->out);
    Access access;
    begin_access(&access, warp, op, op->opcode == OP_SWAP ? SIM_SWAP : SIM_ATOMIC, size);
    FOR_EACH_LANE (lane, warp->active) {
        const Place place = reach(&access, lane, operand(warp, op, 0, lane), NULL);
        Value old = {0};
        if (place.data != NULL) {
            old = (Value){load_bits(place.data, size), unset_at(place, 0, size)};
            const Value next = op->opcode == OP_SWAP
                                   ? after_swap(warp, op, lane, old)
                                   : after_atomic(op, old, operand(warp, op, 1, lane));
            store_bits(place.data, size, next.bits);
            mark_stored(&access, lane, place, 0, size, next.unset);
        }
        *values_of(warp, op->out, lane) = old;
    }
    count_access(&access);
}

// ---- arrays ----

static void report_index(const Warp *warp, const Op *op, Lane lane, int64_t index, uint64_t length)
{
    SimFinding *finding = add_lane_finding(warp, lane, op, SIM_INDEX_OUT_OF_BOUNDS);
    if (finding == NULL)
        return;
    const Variable *variable = &region_at(warp->machine, operand(warp, op, 0, lane).bits)->variable;
    name_finding(finding, variable->name, variable->space);
    finding->size = length * op->size;
    finding->element_size = op->size;
    finding->index = index;
}

static void check_index(const Warp *warp, const Op *op)
{
    const uint64_t length = operand(warp, op, 2, 0).bits;
    const Value *indexes = values_of(warp, op->in[1], 0);
    FOR_EACH_LANE (lane, warp->active)
        if (indexes[lane].bits >= length && !indexes[lane].unset)
            report_index(warp, op, lane, signed_of(indexes[lane].bits, op->in[1].width), length);
}

static void declare(const Warp *warp, const Op *op)
{
    const Region *region = region_at(warp->machine, operand(warp, op, 0, 0).bits);
    FOR_EACH_LANE (lane, warp->active)
        forget_values(region, warp->first_item + lane);
}

void run_memory_operation(Warp *warp, const Op *op)
{
    switch (op->opcode) {
    case OP_LOAD:
        load(warp, op);
        break;
    case OP_STORE:
        store(warp, op);
        break;
    case OP_CHECK_INDEX:
        check_index(warp, op);
        break;
    case OP_DECLARE:
        declare(warp, op);
        break;
    case OP_COPY:
        copy(warp, op);
        break;
    case OP_FILL:
        fill(warp, op);
        break;
    default:
        atomic(warp, op);
    }
}
