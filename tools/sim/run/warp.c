// Runs the blocks of one warp. After a branch its lanes may be at different blocks. The earliest
// block goes first, so that the lanes come together again where the source does.
#include "machine.h"

// ---- operations ----

// The turn of a loop starts from a number that differs for each turn of the loop around it.
static void enter_loop(Warp *warp, const Op *op)
{
    const uint64_t large_odd_number = 0x9E3779B97F4A7C15U;
    warp->machine->loop_starts[op->loop] = warp->machine->effort;
    FOR_EACH_LANE (lane, warp->active)
        values_of(warp, op->out, lane)->bits =
            values_of(warp, op->in[0], lane)->bits * large_odd_number;
}

// A mem_fence orders nothing between work-items, but the finding of a race says that it was there.
static void note_fence(Warp *warp, const Op *op)
{
    (void)op;
    warp->mem_fence_time = tick(warp->machine);
}

static Runner *runner_of(const Op *op)
{
    switch (op->opcode) {
    case OP_SHUFFLE:
    case OP_INSERT:
    case OP_REINTERPRET:
    case OP_GEOMETRY:
        return run_vector_operation;
    case OP_OFFSET:
    case OP_DECLARE:
    case OP_LOAD:
    case OP_STORE:
    case OP_COPY:
    case OP_FILL:
    case OP_ATOMIC:
    case OP_SWAP:
        return memory_runner(op);
    case OP_READ_IMAGE:
    case OP_WRITE_IMAGE:
    case OP_IMAGE_QUERY:
        return run_image_operation;
    case OP_ID_QUERY:
        return run_id_query;
    case OP_PRINT:
        return run_print;
    case OP_FENCE:
        return note_fence;
    case OP_LANE_SHUFFLE:
        return run_lane_shuffle;
    case OP_ENTER_LOOP:
        return enter_loop;
    default:
        return op->opcode <= LAST_ELEMENTWISE ? arithmetic_runner(op) : NULL;
    }
}

void choose_runners(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    machine->runners = arena_allocate(&machine->arena, kernel->op_count, sizeof(Runner *));
    for (size_t i = 0; i < kernel->op_count; i++) {
        const Op *op = &kernel->ops[i];
        const bool is_flushed = machine->launch->flushes_denormals && op->out.width == 32 &&
                                op->opcode >= OP_REAL_ADD && op->opcode <= OP_REAL_DIVIDE;
        machine->runners[i] = is_flushed ? run_and_flush : runner_of(op);
    }
}

// ---- paths ----

inline void add_path(Warp *warp, uint32_t block, Lanes lanes)
{
    Path *paths = warp->paths;
    size_t i = warp->path_count;
    while (i > 0 && paths[i - 1].block < block)
        i--;
    if (i > 0 && paths[i - 1].block == block) {
        paths[i - 1].lanes |= lanes;
        return;
    }
    for (size_t later = warp->path_count++; later > i; later--)
        paths[later] = paths[later - 1];
    paths[i] = (Path){block, lanes};
}

static void activate(Warp *warp, Lanes lanes)
{
    warp->active = lanes;
    warp->stretch_count = 0;
    while (lanes != 0) {
        const size_t first = lowest_one(lanes);
        const Lanes carried = lanes + lane_bit(first); // the carry clears just this stretch
        warp->stretches[warp->stretch_count++] =
            (Stretch){first, carried != 0 ? lowest_one(carried) : MAX_WARP};
        lanes &= carried;
    }
}

static Lanes lanes_that_branch(const Warp *warp, const Op *op)
{
    const Value *conditions = values_of(warp, op->in[0], 0);
    Lanes taken = 0;
    FOR_EACH_LANE (lane, warp->active) {
        require_set(warp, lane, op, conditions[lane].unset);
        taken |= (conditions[lane].bits & 1) << lane;
    }
    return taken;
}

static void end_block(Warp *warp, const Op *op)
{
    if (op->opcode == OP_JUMP || op->opcode == OP_BRANCH) {
        const Lanes taken = op->opcode == OP_JUMP ? warp->active : lanes_that_branch(warp, op);
        if (taken != warp->active)
            add_path(warp, op->targets[1], warp->active & ~taken);
        if (taken != 0)
            add_path(warp, op->targets[0], taken);
    } else if (op->opcode == OP_UNREACHABLE) {
        add_lane_finding(warp, lowest_one(warp->active), op, SIM_UNREACHABLE);
    } else if (op->opcode != OP_END) {
        warp->waiting |= warp->active;
        FOR_EACH_LANE (lane, warp->active)
            warp->waits_at[lane] = op;
    }
}

void run_warp(Warp *warp)
{
    Machine *machine = warp->machine;
    const SimKernel *kernel = machine->kernel;
    while (warp->path_count > 0 && !machine->is_stopped) {
        const Path path = warp->paths[--warp->path_count];
        const Block *block = &kernel->blocks[path.block];
        if (path.lanes != warp->active)
            activate(warp, path.lanes);
        count_block(warp, path.block, path.lanes);
        if (path.block == 0 && warp->timer != NULL)
            start_clock(warp);

        const Op *op = &kernel->ops[block->first_op];
        for (Runner *const *runner = &machine->runners[block->first_op]; *runner != NULL;
             runner++) {
            if (warp->timer != NULL)
                time_operation(warp, op, block);
            (*runner)(warp, op++);
        }
        if (warp->timer != NULL)
            time_operation(warp, op, block);
        end_block(warp, op);
        if (machine->effort >= machine->next_check)
            check_limit(warp, block);
    }
}
