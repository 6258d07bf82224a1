// Stage 3 runs a kernel's code, a warp at a time. Each part names the file that holds its code.
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "code.h"

// Runs the statement after it for each lane whose bit is set, from the lowest.
#define FOR_EACH_LANE(lane, mask)                                      \
    for (uint64_t lane##_left = (mask), lane;                          \
         lane##_left != 0 && ((lane) = lowest_one(lane##_left), true); \
         lane##_left &= lane##_left - 1)

typedef uint64_t Lane;
typedef uint64_t Lanes; // bit i stands for lane i

typedef struct ShadowPage ShadowPage;
typedef struct Machine Machine;
typedef struct WarpTimer WarpTimer; // these two are in demand.h
typedef struct LaunchTimer LaunchTimer;

typedef struct {
    Variable variable; // with its size, if an argument gives that
    SimPermission permission;
    // A private region has these once for each work-item of a group, one after another.
    uint8_t *data;
    uint8_t *unset;         // the origin of each byte, as in a Value; NULL in a buffer
    ShadowPage **shadow;    // NULL if no race is possible
    uint64_t shadow_offset; // where the region starts in it, as arguments may share a buffer
    const SimImage *image;
    // The rest is NULL unless it lies in a buffer that has bitmaps.
    const SimBuffer *buffer;
    SimArgumentUse *use;
    bool *is_page_saved; // NULL also if the launch is never undone
} Region;

typedef struct { // a piece of a buffer, as it was before the launch
    uint8_t *place, *copy;
    size_t size;
} SavedPage;

typedef struct { // lanes that are about to run one block
    uint32_t block;
    Lanes lanes;
} Path;

// A group's clock ticks whenever it orders anything. Each time here is the last before such a tick.
typedef struct {
    uint32_t time[SIM_LOCAL + 1]; // of the latest barrier that covered each space
} Fences;

typedef struct { // neighbouring lanes that are all active
    size_t first, end;
} Stretch;

typedef struct {
    Machine *machine;
    size_t width;  // the machine's
    Value *values; // a register's are together: all of lane 0's elements, then lane 1's, and so on
    uint32_t first_item; // the flattened local id of lane 0
    Lanes all, active, waiting;
    Stretch stretches[MAX_WARP / 2]; // the active lanes once more
    size_t stretch_count;
    Path paths[MAX_WARP]; // the one with the earliest block is the last
    size_t path_count;
    const Op *waits_at[MAX_WARP];
    uint64_t local_ids[MAX_WARP][3];
    uint64_t *visits; // how often each lane has run each block, block by block
    Fences fences;    // of sub_group_barrier
    uint32_t mem_fence_time;
    WarpTimer *timer; // NULL unless an estimate is wanted
} Warp;

typedef void Runner(Warp *warp, const Op *op); // runs one operation, for the active lanes

typedef struct { // an asynchronous copy that nobody has waited for yet
    uint32_t time;
    uint64_t event;
    const Op *op;
} PendingCopy;

typedef struct {
    const Region *region;
    ArrayUse *counts;
} RegionUse;

typedef struct { // the counts of one line so far
    Work work;
    RegionUse *uses;
    size_t use_count;
} LineState;

typedef struct {
    uint64_t by_warps, by_items;
} BlockVisits;

enum { MAX_FINDINGS_OF_A_KIND = 32, MAX_PENDING_COPIES = 4096 };

struct Machine {
    const SimKernel *kernel;
    const SimLaunch *launch;
    SimResult *result;
    Arena arena;
    bool is_stopped;
    uint64_t room; // how many times a GPU's the limits are

    uint64_t global_size[3], local_size[3], group_counts[3], offset[3];
    // Groups of one work-item would leave all lanes but one idle. If they do not cooperate, a warp
    // takes one in each lane, and only their ids and their counts know of that. To the rest of run/
    // they are one group.
    bool lanes_are_groups;
    uint32_t group_size;
    unsigned width;   // the lanes of a full warp; fewer than a warp's if a group is that small
    Runner **runners; // for each operation; NULL for one that ends a block
    Region *regions;
    Warp *warps;
    size_t warp_count;
    SavedPage *saved_pages;
    size_t saved_page_count;

    // The group that is running.
    uint64_t group, group_ids[MAX_WARP][3]; // by lane, if lanes are groups; else only the first
    uint64_t weight;                        // of its counts
    uint32_t time, barrier_time;
    Fences fences;
    PendingCopy *pending;
    size_t pending_count;

    // For the limit on steps.
    uint64_t effort, next_check;
    uint64_t free_effort;                    // the part of it that the limit does not count
    uint64_t *loop_starts;                   // the effort when each loop was last entered
    uint64_t expected_by_swap, failed_swaps; // in a row, which all expected that value

    SimFinding *findings[SIM_FINDING_KINDS];
    size_t finding_counts[SIM_FINDING_KINDS];
    LineState *lines;
    size_t use_total; // of all lines
    BlockVisits *block_visits;
    size_t printed_length;
    LaunchTimer *timer; // NULL unless an estimate is wanted
};

static inline Value *values_of(const Warp *warp, Register place, Lane lane)
{
    return warp->values + (size_t)place.first * warp->width + (size_t)lane * place.count;
}

static inline Lanes lane_bit(Lane lane)
{
    return UINT64_C(1) << lane;
}

// A result is unset if any operand is. Which origin it gets does not matter.
static inline uint8_t either_unset(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

// A pointer that leads to no region gets the null pointer's, which is empty.
static inline const Region *region_at(const Machine *machine, uint64_t pointer)
{
    const size_t number = region_of(pointer);
    return &machine->regions[number < machine->kernel->variable_count ? number : 0];
}

// Groups and work-items are numbered along dimension 0 first.
static inline void unflatten(uint64_t number, const uint64_t sizes[3], uint64_t id[3])
{
    id[0] = number % sizes[0];
    id[1] = number / sizes[0] % sizes[1];
    id[2] = number / sizes[0] / sizes[1];
}

// ---- regions.c ----

bool make_regions(Machine *machine); // false after a refusal or a finding
void pass_arguments(const Machine *machine, Warp *warp);
void clear_local_memory(const Machine *machine);

// ---- buffers.c ----

void follow_buffer(Machine *machine, Region *region, size_t index); // of its argument
void note_read(const Region *region, uint64_t offset, uint64_t size);
void note_write(const Region *region, const uint8_t *place, uint64_t size); // once it is made
void save_pages(Machine *machine, const Region *region, uint64_t offset, uint64_t size);
bool is_unset_in_buffer(const Region *region, const uint8_t *place, uint64_t size);
void restore_pages(const Machine *machine);

// ---- group.c ----

bool run_group(Machine *machine); // returns whether all its work-items have ended
uint32_t tick(Machine *machine);  // returns the time before it

// ---- warp.c ----

void choose_runners(Machine *machine);
void add_path(Warp *warp, uint32_t block, Lanes lanes);
void run_warp(Warp *warp); // until each lane has ended or waits

// ---- limit.c ----

void give_up(Machine *machine, SimRefusalKind kind, const char *name); // after the current block
void check_limit(const Warp *warp, const Block *block);
void note_swap(Machine *machine, uint64_t expected, bool has_succeeded);

// ---- the operations; each is in the file that its name suggests ----

Runner *arithmetic_runner(const Op *op);
Runner run_and_flush; // denormal floats to zero; in arithmetic.c
Runner *memory_runner(const Op *op);
Runner run_vector_operation, run_image_operation, run_id_query, run_print, run_lane_shuffle;
Runner run_collective; // in sub_groups.c, like the one before

// ---- copies.c ----

void run_async_copy(Machine *machine, const Op *op);
void run_wait(Machine *machine, const Op *op);
bool is_copy_pending(const Machine *machine, uint32_t time);

// ---- access.c and races.c; access.h has the rest of them ----

// Of a private region, it takes just one work-item's copy.
void forget_values(const Region *region, uint64_t copy, uint8_t origin);
ShadowPage **make_shadow(Machine *machine, uint64_t size);

// ---- pixels.c: a colour is red, green, blue and alpha ----

Variant colour_kind(const SimImage *image);
bool has_channel(const SimImage *image, size_t part_of_colour);
void border_colour(const SimImage *image, double colour[4]);
void unpack_pixel(const SimImage *image, const uint8_t *bytes, double colour[4]);

// ---- findings.c ----

SimSite site_of(const Machine *machine, uint64_t group, uint32_t item, uint32_t line);
SimSite lane_site(const Warp *warp, Lane lane, const Op *op);
// Both return a finding for the caller to fill in, or NULL if these lines have one of this kind
// already, or there is no room for more of it.
SimFinding *add_finding(Machine *machine, SimFindingKind kind, SimSite site, SimSite other);
SimFinding *add_lane_finding(const Warp *warp, Lane lane, const Op *op, SimFindingKind kind);
void name_finding(SimFinding *finding, const char *name, SimSpace space);
void report_unset(const Warp *warp, Lane lane, const Op *op, uint8_t unset);
void collect_findings(Machine *machine);

// For a use that must not depend on an unset value. Returns whether the value is set.
static inline bool require_set(const Warp *warp, Lane lane, const Op *op, uint8_t unset)
{
    if (unset)
        report_unset(warp, lane, op, unset);
    return !unset;
}

// ---- demand.c, compiler.c and traffic.c, for a launch that wants an estimate ----

void begin_timing(Machine *machine);
void start_clock(Warp *warp);
void time_operation(Warp *warp, const Op *op, const Block *block); // just before it runs
// Returns whether the operation used the same places the last time that it ran.
bool time_request(Warp *warp, const Op *op, const Request *request, AccessKind kind);
void time_barrier(Machine *machine);
void stop_clock(Warp *warp);
void time_group(Machine *machine, uint64_t weight);
void end_timing(Machine *machine);

// ---- counting.c ----

void begin_counts(Machine *machine);
void count_barrier(const Machine *machine, const Op *op);
void count_finished_warp(Warp *warp);
void collect_counts(Machine *machine);

static inline void count_block(Warp *warp, uint32_t block, Lanes lanes)
{
    Machine *machine = warp->machine;
    uint64_t *visits = &warp->visits[block * warp->width];
    uint64_t lane_count = 0;
    FOR_EACH_LANE (lane, lanes) {
        visits[lane]++;
        lane_count++;
    }
    machine->block_visits[block].by_warps += machine->weight;
    machine->block_visits[block].by_items += lane_count * machine->weight;
    machine->effort += lane_count * machine->kernel->blocks[block].effort;
}

#endif
