// The model. The parts of a GPU all work at once, so a launch takes as long as the slowest part
// needs for its share, plus the time to launch it. Times are in nanoseconds until the end.
#include "estimate.h"

#include <math.h>

#include "counts.h"

enum { USUAL_GROUP_SIZE = 256, ELEMENTS_AN_ITEM = 4, USUAL_REGISTERS = 32, MOST_REGISTERS = 255 };

double time_of(Resource resource, double amount)
{
    switch (resource) {
    case MEMORY_BYTES:
        return amount / CARD.memory_bytes_per_ns;
    case L1_PASSES:
    case LOCAL_PASSES:
        return amount / (CARD.units * CARD.cycles_per_ns);
    case INSTRUCTIONS:
        return amount / (CARD.units * CARD.cycles_per_ns * CARD.instructions_per_cycle);
    case ATOMIC_TURNS:
        return amount * CARD.atomic_time;
    case WARP_TIME:
        return amount / (CARD.units * CARD.warps_per_unit);
    default:
        return amount;
    }
}

// A compute unit takes on groups until it runs out of one thing or another.
double resident_groups(const Demand *demand)
{
    const double warps = ceil(demand->group_size / DEFAULT_WARP);
    const double registers = fmin(USUAL_REGISTERS + demand->private_bytes / 4, MOST_REGISTERS);
    double groups = fmin(CARD.groups_per_unit, CARD.warps_per_unit / warps);
    groups = fmin(groups, CARD.local_capacity / fmax(demand->local_bytes, 1));
    groups = fmin(groups, CARD.registers / (registers * warps * DEFAULT_WARP));
    return CARD.units * fmax(floor(groups), 1);
}

// Returns the time of the slowest part, and names that part.
static double slowest_part(const Demand *demand, Limit *limit)
{
    const double *needs = demand->needs;
    // A group runs on one compute unit, so with few groups some units are idle.
    const double groups_per_unit = ceil(demand->groups / CARD.units);
    const double imbalance = groups_per_unit * CARD.units / demand->groups;
    // The first-level cache and local memory are one piece of hardware.
    const Limit busier =
        needs[LOCAL_PASSES] > needs[L1_PASSES] ? LIMIT_LOCAL_MEMORY : LIMIT_L1_CACHE;

    double times[LIMITS] = {0};
    times[LIMIT_GROUPS] = groups_per_unit * CARD.group_start_time;
    times[LIMIT_MEMORY] = time_of(MEMORY_BYTES, needs[MEMORY_BYTES]);
    times[LIMIT_L2_CACHE] = time_of(L2_TIME, needs[L2_TIME]);
    times[busier] = imbalance * time_of(L1_PASSES, needs[L1_PASSES] + needs[LOCAL_PASSES]);
    times[LIMIT_ARITHMETIC] = imbalance * time_of(INSTRUCTIONS, needs[INSTRUCTIONS]);
    times[LIMIT_ATOMICS] = time_of(ATOMIC_TURNS, needs[ATOMIC_TURNS]);
    times[LIMIT_LATENCY] =
        fmax(demand->total_group_time / resident_groups(demand), demand->longest_group_time);

    *limit = LIMIT_GROUPS;
    for (Limit other = LIMIT_GROUPS; other < LIMITS; other++)
        if (times[other] > times[*limit])
            *limit = other;
    return times[*limit];
}

// ---- remedies ----

static void scale_need(Demand *demand, Resource resource, double factor)
{
    demand->needs[resource] *= factor;
    for (Remedy remedy = REMEDY_MORE_ITEMS; remedy < REMEDIES; remedy++)
        demand->savings[remedy][resource] *= factor;
}

// Small groups are merged, which fills their warps.
static void merge_groups(Demand *demand)
{
    const double merged = fmax(USUAL_GROUP_SIZE / demand->group_size, 1);
    const double merged_warps = fmax(DEFAULT_WARP / demand->group_size, 1);
    demand->groups = ceil(demand->groups / merged);
    demand->group_size *= merged;
    demand->local_bytes *= merged;
    demand->total_group_time /= merged;
    for (Resource resource = L2_TIME; resource <= INSTRUCTIONS; resource++)
        scale_need(demand, resource, 1 / merged_warps);
}

// The same work is shared among as many groups as the card holds.
static void split_groups(Demand *demand)
{
    const double parts = resident_groups(demand) / demand->groups;
    if (parts < 2)
        return;
    merge_groups(demand);
    const double group_time = demand->total_group_time / demand->groups;
    demand->groups = resident_groups(demand);
    demand->longest_group_time *= demand->total_group_time / demand->groups / group_time;
}

static double time_after(Demand demand, Remedy remedy)
{
    const double warp_time = demand.needs[WARP_TIME];
    for (Resource resource = MEMORY_BYTES; resource < RESOURCES; resource++)
        demand.needs[resource] = fmax(demand.needs[resource] - demand.savings[remedy][resource], 0);
    demand.total_group_time *= demand.needs[WARP_TIME] / warp_time;
    demand.longest_group_time *= demand.needs[WARP_TIME] / warp_time;
    if (remedy == REMEDY_LARGER_GROUPS)
        merge_groups(&demand);
    if (remedy == REMEDY_FEWER_GROUPS && demand.group_size >= USUAL_GROUP_SIZE)
        demand.groups = ceil(demand.groups / ELEMENTS_AN_ITEM);
    if (remedy == REMEDY_MORE_ITEMS)
        split_groups(&demand);
    Limit limit;
    return slowest_part(&demand, &limit);
}

// The launch with so many more groups like its own that it fills the card many times over. Small
// groups would hide any other gain, so they are merged, unless they leave their warps partly empty.
static Demand fill_card(Demand demand)
{
    const bool has_tiny_groups = demand.group_size < DEFAULT_WARP && demand.groups > 1;
    const double factor = 1000 * resident_groups(&demand) / demand.groups;
    demand.groups *= factor;
    demand.total_group_time *= factor;
    for (Resource resource = MEMORY_BYTES; resource < RESOURCES; resource++)
        scale_need(&demand, resource, factor);
    if (!has_tiny_groups)
        merge_groups(&demand);
    return demand;
}

// ---- estimates ----

Estimate estimate_launch(const Demand *demand)
{
    Limit limit;
    const Demand full = fill_card(*demand);
    const double full_work = slowest_part(&full, &limit);
    const double work = slowest_part(demand, &limit);
    if (work < CARD.launch_time)
        limit = LIMIT_LAUNCH;
    else if (time_after(*demand, REMEDY_MORE_ITEMS) < work / 2)
        limit = LIMIT_FEW_ITEMS;

    Estimate estimate = {.seconds = (CARD.launch_time + work) / 1e9};
    for (Remedy remedy = REMEDY_MORE_ITEMS; remedy < REMEDIES; remedy++) {
        estimate.seconds_after[remedy] = (CARD.launch_time + time_after(*demand, remedy)) / 1e9;
        estimate.longest.speedups_when_full[remedy] = full_work / time_after(full, remedy);
    }
    estimate.longest.speedups_when_full[REMEDY_FEWER_GROUPS] = 1; // a small launch has few already
    estimate.seconds_by_limit[limit] = estimate.longest.seconds = estimate.seconds;
    estimate.longest.groups = demand->groups;
    estimate.longest.group_size = demand->group_size;
    estimate.longest.limit = limit;
    return estimate;
}

void add_estimate(Estimate *sum, const Estimate *more, double scale)
{
    // Only the work scales. The launch's own time does not.
    const double launch = CARD.launch_time / 1e9;
    const double factor = scale == 1 ? 1 : scale + (1 - scale) * launch / more->seconds;
    sum->seconds += factor * more->seconds;
    for (Limit limit = LIMIT_LAUNCH; limit < LIMITS; limit++)
        sum->seconds_by_limit[limit] += factor * more->seconds_by_limit[limit];
    for (Remedy remedy = REMEDY_MORE_ITEMS; remedy < REMEDIES; remedy++)
        sum->seconds_after[remedy] += factor * more->seconds_after[remedy];
    if (more->longest.seconds > sum->longest.seconds)
        sum->longest = more->longest;
}

Limit main_limit(const Estimate *estimate)
{
    Limit most = LIMIT_LAUNCH;
    for (Limit limit = LIMIT_LAUNCH; limit < LIMITS; limit++)
        if (estimate->seconds_by_limit[limit] > estimate->seconds_by_limit[most])
            most = limit;
    return most;
}

double speedup_of(const Estimate *estimate, Remedy remedy)
{
    if (main_limit(estimate) == LIMIT_LAUNCH)
        return estimate->longest.speedups_when_full[remedy];
    return estimate->seconds / estimate->seconds_after[remedy];
}

double estimate_copy(CopyKind kind, double bytes)
{
    if (kind == COPY_WITHIN_CARD) // it reads each byte, and writes it
        return (CARD.launch_time + time_of(MEMORY_BYTES, 2 * bytes)) / 1e9;
    const double rate = kind == COPY_PINNED ? CARD.pinned_bytes_per_ns : CARD.pageable_bytes_per_ns;
    return (CARD.copy_time + bytes / rate) / 1e9;
}
