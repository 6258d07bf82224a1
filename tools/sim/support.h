// What all stages share: memory that is freed in one go, a table of names, and refusals.
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include <stdlib.h>
#include <string.h>

#include "sim.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// A module, a kernel and a launch each have an arena, which holds all of their memory.
typedef struct { // start from {0}
    struct ArenaChunk *newest;
} Arena;

void *arena_allocate(Arena *arena, size_t count, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

// Adds an element to an array that starts as NULL with a count of 0. The array may move.
#define APPEND(arena, array, count, element)                            \
    do {                                                                \
        (array) = arena_grow(arena, (array), (count), sizeof *(array)); \
        (array)[count] = (element);                                     \
        (count)++;                                                      \
    } while (0)
void *arena_grow(Arena *arena, void *array, size_t count, size_t size);

typedef struct { // a hash table; start from {0}
    struct NameEntry *entries;
    size_t count, capacity;
} NameTable;

void *name_find(const NameTable *table, const char *name); // NULL if it is not there
void name_add(Arena *arena, NameTable *table, const char *name, void *value);

// Only the first refusal is kept, since the others follow from it.
void sim_refuse(SimRefusal *refusal, SimRefusalKind kind, const char *name, unsigned line);

static inline bool same_text(const char *one, const char *other)
{
    return strcmp(one, other) == 0;
}

static inline bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
