// Catches a host answer's own memory errors. What it gets from malloc or from the case
// ends where a forbidden page begins, and is forbidden whole once it is freed. The compiler checks
// the indices of arrays whose length it knows, and the stack.
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host.h"

enum { MAX_BLOCKS = 8192, MAX_FILLED = 1 << 20 }; // further blocks go unguarded

typedef struct {
    char *pages, *start; // the pages before `pages` and after the block's end are forbidden
    size_t size, room;
    const char *name; // NULL for one from malloc
    int line;
    bool is_freed;
} Block;

static Block blocks_made[MAX_BLOCKS];
static atomic_size_t block_count;

static Block *block_near(const void *address)
{
    const size_t page = page_size(), count = block_count;
    for (size_t i = count < MAX_BLOCKS ? count : MAX_BLOCKS; i-- > 0;)
        if (blocks_made[i].pages != NULL &&
            (uintptr_t)address - (uintptr_t)blocks_made[i].pages + page <
                blocks_made[i].room + 2 * page)
            return &blocks_made[i];
    return NULL;
}

// Its start is aligned as far as its size is, which is enough for any array that fits exactly.
void *guarded_block(size_t size, const char *name)
{
    const size_t page = page_size(), room = (size / page + 1) * page, index = block_count++;
    if (index >= MAX_BLOCKS || size > SIZE_MAX / 2)
        return malloc(size > 0 ? size : 1);
    char *all = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (all == MAP_FAILED || mprotect(all + page, room, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    memset(all + page, POISON_BYTE, room < MAX_FILLED ? room : MAX_FILLED);
    blocks_made[index] = (Block){.pages = all + page,
                                 .start = all + page + room - size,
                                 .size = size,
                                 .room = room,
                                 .name = name,
                                 .line = layer_line()};
    return blocks_made[index].start;
}

bool is_whole_block(const void *memory, size_t size)
{
    const Block *block = block_near(memory);
    return block != NULL && block->start == memory && block->size == size;
}

static _Noreturn void stop_outside(const Block *block, const char *address)
{
    runner_stop((Record){.kind = RECORD_STOP_OVERRUN, .line = block->line},
                "The host goes %s of %s, which has %zu bytes.",
                address < block->start ? "before the start" : "past the end",
                block->name != NULL ? block->name : "the memory that is allocated here",
                block->size);
}

void stop_if_guarded(const void *address, Site call)
{
    (void)call;
    const Block *block = block_near(address);
    if (block != NULL && block->is_freed)
        runner_stop((Record){.kind = RECORD_STOP_ACCESS, .line = block->line},
                    "The memory that is allocated here is used after it has been freed.");
    if (block != NULL)
        stop_outside(block, address);
}

void *layer_malloc(size_t size)
{
    return guarded_block(size, NULL);
}

void *layer_calloc(size_t count, size_t size)
{
    void *memory = size == 0 || count <= SIZE_MAX / size ? layer_malloc(count * size) : NULL;
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

void layer_free(void *memory)
{
    Block *block = block_near(memory);
    if (block == NULL) {
        free(memory); // it came from strdup or the like
        return;
    }
    const Record stop = {.kind = RECORD_STOP_ACCESS, .line = block->line};
    if (block->is_freed)
        runner_stop(stop, "The memory that is allocated here is freed twice.");
    if (block->name != NULL || block->start != memory)
        runner_stop(stop, "free is given a pointer that malloc did not return.");
    device_check_unused(memory, block->size);
    for (const char *before = block->pages; before < block->start; before++)
        if ((unsigned char)*before != POISON_BYTE)
            stop_outside(block, before);
    madvise(block->pages, block->room, MADV_DONTNEED);
    block->is_freed = mprotect(block->pages, block->room, PROT_NONE) == 0;
}

void *layer_realloc(void *memory, size_t size)
{
    const Block *block = block_near(memory);
    if (memory != NULL && block == NULL)
        return realloc(memory, size);
    void *moved = layer_malloc(size);
    if (moved != NULL && memory != NULL) {
        memcpy(moved, memory, size < block->size ? size : block->size);
        layer_free(memory);
    }
    return moved;
}

void layer_size_room(size_t bytes)
{
    if (bytes > 0 && bytes < sizeof(size_t))
        runner_stop((Record){.kind = RECORD_STOP_OVERRUN, .line = layer_line()},
                    "This call stores a size_t, of %zu bytes, in a variable that has %zu.",
                    sizeof(size_t), bytes);
}

void remark_on_unfreed(void)
{
    for (size_t i = 0; i < block_count && i < MAX_BLOCKS; i++)
        if (blocks_made[i].line > 0 && blocks_made[i].name == NULL && !blocks_made[i].is_freed) {
            runner_send((Record){.kind = RECORD_UNFREED, .line = blocks_made[i].line}, NULL);
            return;
        }
}

// The compiler's checks call these, by names and with data that GCC and Clang share.
typedef struct {
    const char *file;
    uint32_t line, column;
    const struct {
        uint16_t kind, width;
        char name[128];
    } * array;
} BadIndex;

void __ubsan_handle_out_of_bounds(const BadIndex *bad, uintptr_t index);
void __stack_chk_fail(void);

void __ubsan_handle_out_of_bounds(const BadIndex *bad, uintptr_t index)
{
    runner_stop((Record){.kind = RECORD_STOP_OVERRUN, .line = (int32_t)bad->line},
                "Index %d lies outside this array, whose type is %s.", (int)index,
                bad->array->name);
}

void __stack_chk_fail(void)
{
    runner_stop((Record){.kind = RECORD_STOP_OVERRUN},
                "Something wrote past the end of a local variable. Is a call told of more room "
                "than its array or variable has?");
}
