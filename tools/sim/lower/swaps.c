// A compare-and-swap loop starts with a plain read of what others are swapping. That is no race:
// the read is only a guess, and if it is stale, the swap fails and the loop tries again. This file
// finds those guesses, by following values backwards to where they come from.
#include "lowering.h"

// A register is known by its first value. No register starts at this one, so it can stand for all
// of private memory, through which a union passes a value.
enum { PRIVATE_MEMORY = 1 };

typedef struct {
    const Op **last_writer;    // of each register
    const Op **earlier_writer; // for each operation: the one before it that writes that register
    bool *is_reached;          // for each register
    uint32_t *unfollowed;      // registers that are reached, but whose writers are yet to be seen
    size_t unfollowed_count;
} Search;

static Search begin_search(Arena *arena, const SimKernel *kernel)
{
    Search search = {0};
    search.last_writer = arena_allocate(arena, kernel->value_count, sizeof(Op *));
    search.earlier_writer = arena_allocate(arena, kernel->op_count, sizeof(Op *));
    search.is_reached = arena_allocate(arena, kernel->value_count, sizeof(bool));
    search.unfollowed = arena_allocate(arena, kernel->value_count, sizeof(uint32_t));
    for (const Op *op = kernel->ops; op < kernel->ops + kernel->op_count; op++) {
        const bool is_private_store = op->opcode == OP_STORE && op->space == SIM_PRIVATE;
        const uint32_t written = is_private_store ? PRIVATE_MEMORY : op->out.first;
        search.earlier_writer[op->index] = search.last_writer[written];
        search.last_writer[written] = op;
    }
    return search;
}

static void add_to_search(Search *search, uint32_t place)
{
    if (place == 0 || search->is_reached[place])
        return;
    search->is_reached[place] = true;
    search->unfollowed[search->unfollowed_count++] = place;
}

// A value that comes out of shared memory owes nothing to the operands that fetched it.
static void add_sources(Search *search, const Op *op)
{
    if (op->opcode == OP_STORE)
        add_to_search(search, op->in[1].first);
    else if (op->opcode == OP_LOAD && op->space == SIM_PRIVATE)
        add_to_search(search, PRIVATE_MEMORY);
    else if (op->opcode != OP_LOAD && op->opcode != OP_ATOMIC && op->opcode != OP_SWAP)
        for (size_t i = 0; i < MAX_OPERANDS; i++)
            add_to_search(search, op->in[i].first);
}

static void finish_search(Search *search)
{
    while (search->unfollowed_count > 0) {
        const uint32_t place = search->unfollowed[--search->unfollowed_count];
        for (const Op *op = search->last_writer[place]; op != NULL;
             op = search->earlier_writer[op->index])
            add_sources(search, op);
    }
}

// A swap is blind unless its result decides a branch, or is stored where others may look at it. A
// load is a guess if it goes into a swap that is not blind.
void mark_swap_loops(SimKernel *kernel)
{
    Op *const end = kernel->ops + kernel->op_count;
    Arena arena = {0};
    Search decisions = begin_search(&arena, kernel), guesses = begin_search(&arena, kernel);

    for (const Op *op = kernel->ops; op < end; op++)
        if (op->opcode == OP_BRANCH || (op->opcode == OP_STORE && op->space != SIM_PRIVATE))
            add_sources(&decisions, op);
    finish_search(&decisions);

    for (Op *op = kernel->ops; op < end; op++) {
        if (op->opcode != OP_SWAP)
            continue;
        op->is_blind = !decisions.is_reached[op->out.first];
        if (!op->is_blind) {
            add_to_search(&guesses, op->in[1].first);
            add_to_search(&guesses, op->in[2].first);
        }
    }
    finish_search(&guesses);

    for (Op *op = kernel->ops; op < end; op++)
        op->is_guess = op->opcode == OP_LOAD && guesses.is_reached[op->out.first];
    arena_free(&arena);
}
