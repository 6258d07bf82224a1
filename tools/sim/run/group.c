// Runs one work-group. Each warp goes on until all its lanes have ended or wait. Then the
// work-items must all be waiting at the same place, and the next round begins.
#include "machine.h"

enum { LOCAL_MEM_FENCE = 1, GLOBAL_MEM_FENCE = 2 }; // OpenCL's CLK_ flags

typedef struct { // the warps whose work-items have to meet: a group's, or the one of a sub-group
    Warp *warps;
    size_t warp_count;
    const Warp *warp; // the first work-item that waits, with which the others are compared
    Lane lane;
    const Op *op;
} Meeting;

uint32_t tick(Machine *machine)
{
    if (machine->time == UINT32_MAX)
        give_up(machine, SIM_TOO_LARGE, "barriers in one group");
    return machine->time++;
}

static bool is_for_sub_group(const Op *op)
{
    return op->opcode == OP_SUB_GROUP_BARRIER || op->opcode == OP_COLLECTIVE;
}

// ---- checking that all have come ----

static bool agrees(const Meeting *meeting, const Warp *warp, Lane lane, Register place)
{
    return place.count == 0 || values_of(warp, place, lane)->bits ==
                                   values_of(meeting->warp, place, meeting->lane)->bits;
}

// The first argument of a collective function is left out, as it is each work-item's own value.
static bool has_same_arguments(const Meeting *meeting, const Warp *warp, Lane lane)
{
    const Op *op = meeting->op;
    const size_t first = op->opcode == OP_COLLECTIVE ? 1 : 0;
    for (size_t i = first; i < MAX_OPERANDS && op->in[i].count > 0; i++)
        if (!agrees(meeting, warp, lane, op->in[i]))
            return false;
    return true;
}

// Returns false after a finding.
static bool check_waiting_lane(const Meeting *meeting, const Warp *warp, Lane lane)
{
    SimFindingKind kind;
    if (warp->waits_at[lane] != meeting->op)
        kind = SIM_DIFFERENT_BARRIERS;
    else if (!agrees(meeting, warp, lane, meeting->op->turn))
        kind = SIM_DIFFERENT_TURNS;
    else if (!has_same_arguments(meeting, warp, lane))
        kind = SIM_DIFFERENT_ARGUMENTS;
    else
        return true;
    SimFinding *finding =
        add_finding(warp->machine, kind, lane_site(meeting->warp, meeting->lane, meeting->op),
                    lane_site(warp, lane, warp->waits_at[lane]));
    if (finding != NULL)
        finding->is_sub_group = is_for_sub_group(meeting->op);
    return false;
}

static bool have_all_come(const Meeting *meeting)
{
    unsigned arrived = 0, size = 0;
    for (const Warp *warp = meeting->warps; warp < meeting->warps + meeting->warp_count; warp++) {
        FOR_EACH_LANE (lane, warp->waiting)
            if (!check_waiting_lane(meeting, warp, lane))
                return false;
        arrived += count_ones(warp->waiting);
        size += count_ones(warp->all);
    }
    if (arrived == size)
        return true;
    SimFinding *finding =
        add_lane_finding(meeting->warp, meeting->lane, meeting->op, SIM_BARRIER_MISSED);
    if (finding != NULL) {
        finding->arrived = arrived;
        finding->group_size = size;
        finding->is_sub_group = is_for_sub_group(meeting->op);
    }
    return false;
}

// ---- what happens then ----

static void set_fences(Fences *fences, uint64_t flags, uint32_t time)
{
    if (flags & LOCAL_MEM_FENCE)
        fences->time[SIM_LOCAL] = time;
    if (flags & GLOBAL_MEM_FENCE)
        fences->time[SIM_GLOBAL] = fences->time[SIM_CONSTANT] = time;
}

static void pass_barrier(Machine *machine, const Op *op, uint64_t flags)
{
    machine->barrier_time = tick(machine);
    set_fences(&machine->fences, flags, machine->barrier_time);
    count_barrier(machine, op);
    if (machine->timer != NULL)
        time_barrier(machine);
}

// Returns false if the work-items have diverged.
static bool meet(const Meeting *meeting)
{
    if (!have_all_come(meeting))
        return false;
    const Op *op = meeting->op;
    Warp *first = meeting->warps;
    Machine *machine = first->machine;
    const Value argument = *values_of(first, op->in[0], 0);
    if (op->opcode != OP_COLLECTIVE)
        require_set(first, 0, op, argument.unset);
    const uint64_t flags = argument.bits;
    switch (op->opcode) {
    case OP_BARRIER:
        pass_barrier(machine, op, flags);
        break;
    case OP_ASYNC_COPY:
        run_async_copy(machine, op);
        break;
    case OP_WAIT: // drivers make a barrier of it, and kernels rely on that
        run_wait(machine, op);
        pass_barrier(machine, op, LOCAL_MEM_FENCE | GLOBAL_MEM_FENCE);
        break;
    case OP_SUB_GROUP_BARRIER:
        set_fences(&first->fences, flags, tick(machine));
        break;
    default:
        run_collective(first, op);
    }
    for (Warp *warp = first; warp < first + meeting->warp_count; warp++) {
        add_path(warp, op->targets[0], warp->waiting);
        warp->waiting = 0;
    }
    return true;
}

// ---- rounds ----

// Returns false if the group cannot go on.
static bool run_to_barrier(Warp *warp)
{
    for (;;) {
        run_warp(warp);
        Meeting meeting = {warp, 1, warp, 0, NULL};
        FOR_EACH_LANE (lane, warp->waiting) {
            if (meeting.op == NULL && is_for_sub_group(warp->waits_at[lane])) {
                meeting.lane = lane;
                meeting.op = warp->waits_at[lane];
            }
        }
        if (warp->machine->is_stopped || meeting.op == NULL)
            return !warp->machine->is_stopped;
        if (!meet(&meeting))
            return false;
    }
}

// Returns whether all work-items have ended.
static bool run_rounds(Machine *machine)
{
    for (;;) {
        Meeting meeting = {.warps = machine->warps, .warp_count = machine->warp_count};
        for (Warp *warp = machine->warps; warp < machine->warps + machine->warp_count; warp++) {
            if (!run_to_barrier(warp))
                return false;
            if (warp->waiting == 0) {
                count_finished_warp(warp);
            } else if (meeting.op == NULL) {
                meeting.warp = warp;
                meeting.lane = lowest_one(warp->waiting);
                meeting.op = warp->waits_at[meeting.lane];
            }
        }
        if (meeting.op == NULL)
            return true;
        if (!meet(&meeting))
            return false;
    }
}

bool run_group(Machine *machine)
{
    machine->time = 1;
    machine->barrier_time = 0;
    machine->fences = (Fences){0};
    machine->pending_count = 0;
    clear_local_memory(machine);
    for (Warp *warp = machine->warps; warp < machine->warps + machine->warp_count; warp++) {
        warp->fences = (Fences){0};
        warp->mem_fence_time = 0;
        warp->waiting = 0;
        warp->path_count = 0;
        add_path(warp, 0, warp->all);
    }

    if (!run_rounds(machine)) {
        for (size_t i = 0; i < machine->warp_count; i++)
            count_finished_warp(&machine->warps[i]);
        return false;
    }
    if (machine->pending_count > 0)
        add_lane_finding(machine->warps, 0, machine->pending[0].op, SIM_COPY_NOT_AWAITED);
    return true;
}
