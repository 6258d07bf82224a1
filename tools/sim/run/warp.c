// Runs the blocks of one warp. After a branch its lanes may be at different blocks. The earliest
// block goes first, so that the lanes come together again where the source does.
#include "machine.h"

void add_path(Warp *warp, uint32_t block, Lanes lanes)
{
    if (lanes == 0)
        return;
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

// The turn of a loop starts from a number that differs for each turn of the loop around it.
static void enter_loop(const Warp *warp, const Op *op)
{
    const uint64_t large_odd_number = 0x9E3779B97F4A7C15U;
    warp->machine->loop_starts[op->loop] = warp->machine->effort;
    FOR_EACH_LANE (lane, warp->active)
        values_of(warp, op->out, lane)->bits =
            values_of(warp, op->in[0], lane)->bits * large_odd_number;
}

static void branch(Warp *warp, const Op *op)
{
    const Value *conditions = values_of(warp, op->in[0], 0);
    Lanes taken = 0;
    FOR_EACH_LANE (lane, warp->active) {
        require_set(warp, lane, op, conditions[lane].unset);
        taken |= (conditions[lane].bits & 1) << lane;
    }
    add_path(warp, op->targets[1], warp->active & ~taken);
    add_path(warp, op->targets[0], taken);
}

static void wait_at(Warp *warp, const Op *op)
{
    warp->waiting |= warp->active;
    FOR_EACH_LANE (lane, warp->active)
        warp->waits_at[lane] = op;
}

static void run_block(Warp *warp, const Op *op)
{
    for (;; op++) {
        if (op->opcode <= LAST_ELEMENTWISE)
            op = run_elementwise(warp, op);
        switch (op->opcode) {
        case OP_DIVIDE:
        case OP_REMAINDER:
            run_division(warp, op);
            break;
        case OP_SHUFFLE:
        case OP_INSERT:
        case OP_REINTERPRET:
        case OP_GEOMETRY:
            run_vector_operation(warp, op);
            break;
        case OP_CHECK_INDEX:
        case OP_DECLARE:
        case OP_LOAD:
        case OP_STORE:
        case OP_COPY:
        case OP_FILL:
        case OP_ATOMIC:
        case OP_SWAP:
            run_memory_operation(warp, op);
            break;
        case OP_READ_IMAGE:
        case OP_WRITE_IMAGE:
        case OP_IMAGE_QUERY:
            run_image_operation(warp, op);
            break;
        case OP_ID_QUERY:
            run_id_query(warp, op);
            break;
        case OP_PRINT:
            run_print(warp, op);
            break;
        case OP_FENCE: // it orders nothing between work-items, but a finding says that it was there
            warp->mem_fence_time = tick(warp->machine);
            break;
        case OP_LANE_SHUFFLE:
            run_lane_shuffle(warp, op);
            break;
        case OP_ENTER_LOOP:
            enter_loop(warp, op);
            break;
        case OP_JUMP:
            add_path(warp, op->targets[0], warp->active);
            return;
        case OP_BRANCH:
            branch(warp, op);
            return;
        case OP_END:
            return;
        case OP_UNREACHABLE:
            add_lane_finding(warp, lowest_one(warp->active), op, SIM_UNREACHABLE);
            return;
        default:
            wait_at(warp, op);
            return;
        }
    }
}

void run_warp(Warp *warp)
{
    Machine *machine = warp->machine;
    const SimKernel *kernel = machine->kernel;
    while (warp->path_count > 0 && !machine->is_stopped) {
        const Path path = warp->paths[--warp->path_count];
        const Block *block = &kernel->blocks[path.block];
        warp->active = path.lanes;
        count_block(warp, path.block, path.lanes);
        run_block(warp, &kernel->ops[block->first_op]);
        if (machine->effort >= machine->next_check)
            check_limit(warp, block);
    }
}
