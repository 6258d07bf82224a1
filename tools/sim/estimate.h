// How long a launch would take on a GPU, what bounds it, and what would help. docs/estimate.md
// describes the model, which is in estimate.c.
#ifndef SIM_ESTIMATE_H
#define SIM_ESTIMATE_H

#include <stdbool.h>
#include <stddef.h>

enum { COUNTED_NAME_SIZE = 128 }; // longer names of kernels and arrays are cut

// ---- card.c ----

typedef struct {
    const char *name;
    double instructions, native; // for floats; the second is for its native_ form, if it has one
} FunctionCost;

typedef struct { // times are in nanoseconds
    const char *name;
    double cycles_per_ns, launch_time, group_start_time;

    // A compute unit: what it does in a cycle, and what it holds at once.
    double units, instructions_per_cycle;
    double groups_per_unit, warps_per_unit, local_capacity, registers;

    double l2_capacity, l2_sectors_per_ns;
    double l2_store_time; // for each line that a store touches
    double memory_bytes_per_ns;
    double random_read_bytes, random_write_bytes; // what one access to a random place is worth
    double atomic_time;
    double swap_retries; // for each other work-item that is swapping at the same place

    double l1_latency, l2_latency, memory_latency, barrier_latency, instruction_latency;
    unsigned turns_at_once; // of a loop with a counter, whose loads are all under way together

    // The instructions that one operation is worth. Any that is not listed is worth one.
    double simple_integer, branch, division_by_constant, division, float_division, conversion;
    double wide_factor, wide_function_factor; // for 64 bits
    double private_passes, image_passes;      // through the first-level cache
    const FunctionCost *functions;            // up to one without a name

    // Between the host and the card.
    double copy_time, pageable_bytes_per_ns, pinned_bytes_per_ns, enqueue_time;
} Card;

extern const Card CARD;

// ---- estimate.c ----

typedef enum {
    LIMIT_LAUNCH,
    LIMIT_FEW_ITEMS,
    LIMIT_GROUPS, // starting them
    LIMIT_MEMORY,
    LIMIT_L2_CACHE,
    LIMIT_L1_CACHE,
    LIMIT_LOCAL_MEMORY,
    LIMIT_ARITHMETIC,
    LIMIT_ATOMICS,
    LIMIT_LATENCY,
    LIMITS
} Limit;

typedef enum {
    REMEDY_MORE_ITEMS, // the first three are about the launch, and the rest about lines
    REMEDY_LARGER_GROUPS,
    REMEDY_FEWER_GROUPS,
    REMEDY_COALESCE,
    REMEDY_BANKS,
    REMEDY_GLOBAL_ATOMICS,
    REMEDY_LOCAL_ATOMICS,
    REMEDY_VARIABLE,
    REMEDY_SEVERAL_RESULTS, // for each work-item
    REMEDY_FLOAT,
    REMEDY_NATIVE,
    REMEDY_CONSTANT_DIVISOR,
    REMEDY_BUSY_LANES,
    REMEDIES
} Remedy;

typedef enum {
    MEMORY_BYTES,
    L2_TIME, // this and the next three are spent a warp at a time
    L1_PASSES,
    LOCAL_PASSES,
    INSTRUCTIONS,
    ATOMIC_TURNS, // of the busiest part of the second-level cache
    WARP_TIME,    // that the warps would take one after another, each alone on the card
    RESOURCES
} Resource;

typedef struct { // all that the model knows of a launch
    double groups, group_size;
    double local_bytes, private_bytes; // of a group, and of a work-item
    double needs[RESOURCES];
    double savings[REMEDIES][RESOURCES]; // the part of the needs that a remedy would take away
    // The time that the groups would take, each alone on the card: their sum, and the longest.
    double total_group_time, longest_group_time;
} Demand;

typedef struct { // of one launch, or the sum of several
    double seconds;
    double seconds_by_limit[LIMITS]; // the same time, by what bounds each launch
    double seconds_after[REMEDIES];  // what each remedy would leave of it

    struct { // the launch that takes longest
        double seconds, groups, group_size;
        double speedups_when_full[REMEDIES]; // if it had enough groups to fill the card
        Limit limit;
        char array[COUNTED_NAME_SIZE]; // that asks most of that limit; "" if none does
        bool writes, is_scattered;
    } longest;
} Estimate;

Estimate estimate_launch(const Demand *demand);   // it leaves `longest.array` empty
double time_of(Resource resource, double amount); // in nanoseconds, if the whole card shares it
double resident_groups(const Demand *demand);     // on the whole card at once
// Adds launches that each have `scale` times the work of those in `more`.
void add_estimate(Estimate *sum, const Estimate *more, double scale);
Limit main_limit(const Estimate *estimate);
// Launches that are bound by LIMIT_LAUNCH can gain nothing, so for those it is as on a full card.
double speedup_of(const Estimate *estimate, Remedy remedy);

typedef enum { COPY_PAGEABLE, COPY_PINNED, COPY_WITHIN_CARD } CopyKind;
double estimate_copy(CopyKind kind, double bytes); // in seconds

#endif
