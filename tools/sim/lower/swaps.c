// A compare-and-swap loop starts with a plain read of what others are swapping. That is no race: if
// the value is stale, the swap fails, and the loop tries again. But the excuse holds only if the
// kernel looks at what the swap returns. This file finds the swaps for which it does not.
#include "lowering.h"

static bool takes_from(const Op *op, const bool *is_derived)
{
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        if (op->in[i].count > 0 && is_derived[op->in[i].first])
            return true;
    return false;
}

// Follows the result through the registers. One that is stored is out of sight, and may be used.
static bool decides_something(const SimKernel *kernel, const Op *swap, bool *is_derived)
{
    is_derived[swap->out.first] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const Op *op = kernel->ops; op < kernel->ops + kernel->op_count; op++) {
            if (!takes_from(op, is_derived))
                continue;
            if (op->opcode == OP_BRANCH || op->opcode == OP_STORE)
                return true;
            has_grown |= !is_derived[op->out.first];
            is_derived[op->out.first] = true;
        }
    }
    return false;
}

void mark_blind_swaps(SimKernel *kernel)
{
    for (Op *op = kernel->ops; op < kernel->ops + kernel->op_count; op++) {
        if (op->opcode != OP_SWAP)
            continue;
        bool *is_derived = sim_allocate(kernel->value_count + 1, sizeof *is_derived);
        op->is_blind = !decides_something(kernel, op, is_derived);
        free(is_derived);
    }
}
