#include "support.h"

#include <stdio.h>

struct ArenaChunk {
    struct ArenaChunk *older;
    max_align_t data[];
};

struct NameEntry {
    const char *name;
    void *value;
};

void *sim_allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fputs("error: the simulator has run out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    struct ArenaChunk *chunk = sim_allocate(1, sizeof *chunk + count * size);
    chunk->older = arena->newest;
    arena->newest = chunk;
    return chunk->data;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_allocate(arena, length + 1, 1), text, length);
}

void arena_free(Arena *arena)
{
    while (arena->newest != NULL) {
        struct ArenaChunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
}

// An array's room is the next power of two, so it is full whenever its count is a power of two.
void *arena_grow(Arena *arena, void *array, size_t count, size_t size)
{
    if (count == 0)
        return arena_allocate(arena, 1, size);
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? memcpy(arena_allocate(arena, 2 * count, size), array, count * size) : array;
}

// Returns the entry with this name, or the empty one where it belongs. The hash is FNV-1a.
static struct NameEntry *find_entry(const NameTable *table, const char *name)
{
    uint32_t hash = 2166136261U;
    for (const char *c = name; *c != '\0'; c++)
        hash = (hash ^ (unsigned char)*c) * 16777619U;
    size_t i = hash % table->capacity;
    while (table->entries[i].name != NULL && !same_text(table->entries[i].name, name))
        i = (i + 1) % table->capacity;
    return &table->entries[i];
}

void *name_find(const NameTable *table, const char *name)
{
    return table->count > 0 ? find_entry(table, name)->value : NULL;
}

void name_add(Arena *arena, NameTable *table, const char *name, void *value)
{
    if (2 * table->count >= table->capacity) {
        const NameTable old = *table;
        table->capacity = 2 * old.capacity + 31;
        table->entries = arena_allocate(arena, table->capacity, sizeof *table->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].name != NULL)
                *find_entry(table, old.entries[i].name) = old.entries[i];
    }
    *find_entry(table, name) = (struct NameEntry){name, value};
    table->count++;
}

void sim_refuse(SimRefusal *refusal, SimRefusalKind kind, const char *name, unsigned line)
{
    if (refusal->kind != SIM_ACCEPTED)
        return;
    refusal->kind = kind;
    refusal->line = line;
    snprintf(refusal->name, sizeof refusal->name, "%s", name);
}
