// Loads, stores, copies and atomics. An unset value may be copied within private and local memory,
// but must not reach a buffer.
#include "access.h"

static Value operand(const Warp *warp, const Op *op, size_t index, Lane lane)
{
    return *values_of(warp, op->in[index], lane);
}

// Nearly all elements have four bytes. So load() and store() have a call of their own for that
// size, of which the compiler makes a loop that is twice as fast.
static inline void unpack(Value *values, const uint8_t *bytes, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (Value){load_bits(bytes + i * size, size), 0};
}

// Returns whether any of the values is unset.
static inline bool pack(uint8_t *bytes, const Value *values, size_t count, size_t size)
{
    uint8_t unset = 0;
    for (size_t i = 0; i < count; i++) {
        store_bits(bytes + i * size, size, values[i].bits);
        unset |= values[i].unset;
    }
    return unset != 0;
}

static void load(Warp *warp, const Op *op)
{
    const size_t count = op->out.count, size = element_bytes(op->out);
    const Value *pointers = values_of(warp, op->in[0], 0);
    Value *results = values_of(warp, op->out, 0);
    Access access;
    begin_access(&access, warp, op, SIM_READ, count * size);
    FOR_EACH_LANE (lane, warp->active) {
        const Place place = reach(&access, lane, pointers[lane], NULL);
        Value *out = results + lane * count;
        if (place.data == NULL) {
            memset(out, 0, count * sizeof *out);
            continue;
        }
        if (size == 4)
            unpack(out, place.data, count, 4);
        else
            unpack(out, place.data, count, size);
        if (may_be_unset(place, count * size))
            for (size_t i = 0; i < count; i++)
                out[i].unset = unset_at(place, i * size, size);
    }
    count_access(&access);
}

static void mark_stored(const Access *access, Lane lane, Place place, uint64_t offset,
                        uint64_t size, uint8_t unset)
{
    if (place.region->variable.space == SIM_GLOBAL)
        require_set(access->warp, lane, access->op, unset);
    if (place.region->buffer != NULL) // it counts as set, since one finding is enough
        note_write(place.region, place.data + offset, size);
    if (place.unset != NULL)
        memset(place.unset + offset, unset, (size_t)size);
}

static void store(Warp *warp, const Op *op)
{
    const size_t count = op->in[1].count, size = element_bytes(op->in[1]);
    const Value *pointers = values_of(warp, op->in[0], 0),
                *all_values = values_of(warp, op->in[1], 0);
    Access access;
    begin_access(&access, warp, op, SIM_WRITE, count * size);
    FOR_EACH_LANE (lane, warp->active) {
        const Value *values = all_values + lane * count;
        const Place place = reach(&access, lane, pointers[lane], values);
        if (place.data == NULL)
            continue;
        const bool any_unset =
            size == 4 ? pack(place.data, values, count, 4) : pack(place.data, values, count, size);
        if (any_unset || may_be_unset(place, count * size))
            for (size_t i = 0; i < count; i++)
                mark_stored(&access, lane, place, i * size, size, values[i].unset);
    }
    count_access(&access);
}

// A struct's padding is never set. So in a buffer, only a copy with no set byte at all is at fault.
bool copy_bytes(Access *reading, Access *writing, Lane lane, Value to, Value from)
{
    const size_t size = (size_t)reading->size;
    const Place source = reach(reading, lane, from, NULL);
    const Place target = reach(writing, lane, to, NULL);
    if (source.data == NULL || target.data == NULL || size == 0)
        return false;
    memmove(target.data, source.data, size);
    if (source.unset == NULL || memchr(source.unset, 0, size) == NULL)
        mark_stored(writing, lane, target, 0, size, unset_at(source, 0, size));
    else if (target.unset != NULL)
        memmove(target.unset, source.unset, size);
    else
        mark_stored(writing, lane, target, 0, size, 0);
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
    begin_access(&access, warp, op, op->is_blind ? SIM_BLIND_SWAP : SIM_ATOMIC, size);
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

static void report_index(const Warp *warp, const Op *op, Lane lane, int64_t index)
{
    SimFinding *finding = add_lane_finding(warp, lane, op, SIM_INDEX_OUT_OF_BOUNDS);
    if (finding == NULL)
        return;
    const Variable *variable = &region_at(warp->machine, operand(warp, op, 0, lane).bits)->variable;
    name_finding(finding, variable->name, variable->space);
    finding->size = op->length * op->size;
    finding->element_size = op->size;
    finding->index = index;
}

static void offset(Warp *warp, const Op *op)
{
    const Value *pointers = values_of(warp, op->in[0], 0), *indexes = values_of(warp, op->in[1], 0);
    Value *results = values_of(warp, op->out, 0);
    const uint64_t step = op->size, last = op->length > 0 ? op->length - 1 : UINT64_MAX;
    const unsigned width = op->in[1].width;
    FOR_EACH_LANE (lane, warp->active) {
        const Value pointer = pointers[lane], given = indexes[lane];
        const int64_t index = signed_of(given.bits, width);
        if ((uint64_t)index > last && !given.unset)
            report_index(warp, op, lane, index);
        results[lane] = (Value){move_pointer(pointer.bits, (uint64_t)index * step),
                                either_unset(pointer.unset, given.unset)};
    }
}

static void declare(Warp *warp, const Op *op)
{
    const Region *region = region_at(warp->machine, operand(warp, op, 0, 0).bits);
    const uint8_t origin = op->origin != 0 ? op->origin : region->variable.origin;
    FOR_EACH_LANE (lane, warp->active)
        forget_values(region, warp->first_item + lane, origin);
}

Runner *memory_runner(const Op *op)
{
    static Runner *const runners[] = {
        [OP_OFFSET] = offset, [OP_DECLARE] = declare, [OP_LOAD] = load,     [OP_STORE] = store,
        [OP_COPY] = copy,     [OP_FILL] = fill,       [OP_ATOMIC] = atomic, [OP_SWAP] = atomic};
    return runners[op->opcode];
}
