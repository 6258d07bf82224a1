// A target for libFuzzer: whatever the text, the simulator must refuse it or run it to an end.
#include <stdlib.h>
#include <string.h>

#include "conventions.h"

enum { STEP_LIMIT = 20000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *ir = memcpy(sim_allocate(size + 1, 1), data, size);
    SimRefusal refusal;
    SimModule *module = sim_read(ir, &refusal);
    const char *name = module != NULL ? sim_kernel_name(module, 0) : NULL;
    SimKernel *kernel = name != NULL ? sim_load(module, name, &refusal) : NULL;
    if (kernel != NULL) {
        SimResult result = run_by_convention(kernel, STEP_LIMIT);
        sim_free_result(&result);
    }
    sim_free_kernel(kernel);
    sim_free_module(module);
    free(ir);
    return 0;
}

typedef struct {
    size_t start, length;
} Piece;

static Piece piece_around(const uint8_t *data, size_t size, size_t at, const char *separators)
{
    Piece piece = {at, 0};
    while (piece.start > 0 && strchr(separators, data[piece.start - 1]) == NULL)
        piece.start--;
    while (piece.start + piece.length < size &&
           strchr(separators, data[piece.start + piece.length]) == NULL)
        piece.length++;
    return piece;
}

static size_t next_number(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33);
}

// Changed bytes seldom get past the reader. So most changes put one of the text's lines in place of
// another, or a word in place of one that starts alike.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint64_t state = seed;
    const size_t way = next_number(&state) % 8;
    if (way == 0 || size == 0)
        return LLVMFuzzerMutate(data, size, room);
    const char *separators = way == 1 ? "\n" : " ,()<>[]*\n";
    const Piece old = piece_around(data, size, next_number(&state) % size, separators);
    Piece other = old;
    for (int tries = 0;
         tries < 100 && (other.start == old.start || data[other.start] != data[old.start]); tries++)
        other = piece_around(data, size, next_number(&state) % size, separators);
    if (size - old.length + other.length > room)
        return size;
    uint8_t *copy = memcpy(sim_allocate(other.length, 1), data + other.start, other.length);
    memmove(data + old.start + other.length, data + old.start + old.length,
            size - old.start - old.length);
    memcpy(data + old.start, copy, other.length);
    free(copy);
    return size - old.length + other.length;
}
