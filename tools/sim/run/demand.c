// Keeps the demand of a launch and the clocks of its warps, and asks for the estimate at its end.
// A warp's clock shows the time that its group would have taken so far, alone on the card.
#include "demand.h"

#include <math.h>
#include <stdio.h>

void spend(const Warp *warp, Resource resource, double amount)
{
    warp->machine->timer->demand.needs[resource] += warp->timer->weight * amount;
}

void could_save(const Warp *warp, const Op *op, Remedy remedy, Resource resource, double amount)
{
    const Machine *machine = warp->machine;
    const double total = warp->timer->weight * amount;
    machine->timer->demand.savings[remedy][resource] += total;
    machine->lines[op->line].work.savings[remedy] += time_of(resource, total);
}

double wait_until(Warp *warp, double time)
{
    const double wait = time > warp->timer->now ? time - warp->timer->now : 0;
    warp->timer->now += wait;
    spend(warp, WARP_TIME, wait);
    return wait;
}

// ---- the launch ----

static WarpTimer *make_warp_timer(Machine *machine)
{
    WarpTimer *timer = arena_allocate(&machine->arena, 1, sizeof *timer);
    timer->facts = arena_allocate(&machine->arena, machine->kernel->value_count, sizeof(Fact));
    timer->last_places =
        arena_allocate(&machine->arena, machine->kernel->op_count, sizeof(uint64_t));
    timer->loops = arena_allocate(&machine->arena, machine->kernel->loop_count, sizeof(LoopVisit));
    begin_facts(machine, timer);
    return timer;
}

static bool has_restrict(const SimSignature *signature)
{
    for (size_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i].space == SIM_GLOBAL && !signature->parameters[i].is_restrict)
            return false;
    return true;
}

void begin_timing(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    Arena *arena = &machine->arena;
    LaunchTimer *timer = machine->timer = arena_allocate(arena, 1, sizeof *timer);
    timer->operations = arena_allocate(arena, kernel->op_count, sizeof *timer->operations);
    timer->loops = arena_allocate(arena, kernel->loop_count, sizeof *timer->loops);
    timer->arrays = arena_allocate(arena, kernel->variable_count, sizeof *timer->arrays);
    timer->has_restrict = has_restrict(&kernel->signature);
    for (size_t i = 0; i < kernel->op_count; i++)
        timer->operations[i] = price_operation(machine, &kernel->ops[i]);
    for (size_t i = 0; i < machine->warp_count; i++) // they share these as they do their registers
        machine->warps[i].timer =
            i > 0 && !kernel->has_barrier ? machine->warps[0].timer : make_warp_timer(machine);

    Demand *demand = &timer->demand;
    demand->groups = (double)machine->result->counts.groups;
    demand->group_size = machine->lanes_are_groups ? 1 : machine->group_size;
    demand->private_bytes = (double)kernel->signature.private_bytes;
    for (size_t i = 0; i < kernel->variable_count; i++)
        if (machine->regions[i].variable.space == SIM_LOCAL)
            demand->local_bytes += (double)machine->regions[i].variable.size;
}

void start_clock(Warp *warp)
{
    WarpTimer *timer = warp->timer;
    timer->epoch = ++warp->machine->timer->last_number;
    timer->now = timer->last_arrival = timer->private_arrival = 0;
    for (size_t i = 0; i < warp->machine->kernel->value_count; i++) {
        timer->facts[i].arrival = 0;
        timer->facts[i].lanes = 0;
    }
    timer->weight = (double)warp->machine->weight;
    wait_until(warp, CARD.instruction_latency);
}

void stop_clock(Warp *warp)
{
    LaunchTimer *timer = warp->machine->timer;
    wait_until(warp, warp->timer->last_arrival);
    timer->group_end = fmax(timer->group_end, warp->timer->now);
}

void time_barrier(Machine *machine)
{
    double latest = 0;
    for (Warp *warp = machine->warps; warp < machine->warps + machine->warp_count; warp++) {
        wait_until(warp, warp->timer->last_arrival);
        latest = fmax(latest, warp->timer->now);
        spend(warp, INSTRUCTIONS, 1);
        spend(warp, WARP_TIME, CARD.barrier_latency);
    }
    for (Warp *warp = machine->warps; warp < machine->warps + machine->warp_count; warp++) {
        warp->timer->now = latest + CARD.barrier_latency;
        warp->timer->barriers++;
    }
}

void time_group(Machine *machine, uint64_t weight)
{
    LaunchTimer *timer = machine->timer;
    timer->demand.total_group_time += (double)weight * timer->group_end;
    timer->demand.longest_group_time = fmax(timer->demand.longest_group_time, timer->group_end);
    timer->group_end = 0;
}

static Resource resource_of(Limit limit)
{
    switch (limit) {
    case LIMIT_MEMORY:
        return MEMORY_BYTES;
    case LIMIT_L2_CACHE:
        return L2_TIME;
    case LIMIT_L1_CACHE:
        return L1_PASSES;
    case LIMIT_LOCAL_MEMORY:
        return LOCAL_PASSES;
    case LIMIT_ATOMICS:
        return ATOMIC_TURNS;
    default:
        return INSTRUCTIONS; // of which no array needs any
    }
}

static void name_busiest_array(const Machine *machine, Estimate *estimate)
{
    const Resource resource = resource_of(estimate->longest.limit);
    double most = 0;
    for (size_t region = 0; region < machine->kernel->variable_count; region++) {
        for (int writes = false; writes <= true; writes++) {
            const ArrayTraffic *traffic = &machine->timer->arrays[region][writes];
            if (traffic->needs[resource] <= most)
                continue;
            most = traffic->needs[resource];
            snprintf(estimate->longest.array, COUNTED_NAME_SIZE, "%s",
                     machine->regions[region].variable.name);
            estimate->longest.writes = writes;
            estimate->longest.is_scattered = 2 * traffic->scattered_passes > traffic->passes;
        }
    }
}

void end_timing(Machine *machine)
{
    Estimate *estimate = &machine->result->counts.estimate;
    add_memory_traffic(machine);
    *estimate = estimate_launch(&machine->timer->demand);
    name_busiest_array(machine, estimate);
}
