// Sets a launch up, runs its groups one after another, and gathers the result.
#include <math.h>

#include "machine.h"

enum { CHOSEN_GROUP_SIZE = 256 };
#define MAX_WARP_BYTES (UINT64_C(512) << 20) // for the registers and counts of one group

static bool refuse_range(const Machine *machine, const char *rule)
{
    sim_refuse(&machine->result->refusal, SIM_BAD_RANGE, rule, 0);
    return false;
}

static uint64_t choose_local_size(const Machine *machine, unsigned d)
{
    const SimLaunch *launch = machine->launch;
    if (launch->local[0] > 0)
        return launch->local[d];
    if (machine->kernel->signature.required_group[d] > 0)
        return machine->kernel->signature.required_group[d];
    uint64_t size = d == 0 ? CHOSEN_GROUP_SIZE : 1;
    while (launch->global[d] % size != 0)
        size--;
    return size;
}

static bool set_range(Machine *machine)
{
    const SimLaunch *launch = machine->launch;
    if (launch->dimensions < 1 || launch->dimensions > 3 || launch->warp > MAX_WARP)
        return refuse_range(machine, "1 to 3 dimensions, and warps of up to 64");
    double items = 1, group_size = 1; // these products may not fit in an integer
    for (unsigned d = 0; d < 3; d++) {
        const bool is_used = d < launch->dimensions;
        const uint64_t global = is_used ? launch->global[d] : 1;
        const uint64_t local = is_used ? choose_local_size(machine, d) : 1;
        const uint64_t required = machine->kernel->signature.required_group[d];
        if (global == 0 || local == 0 || global % local != 0)
            return refuse_range(machine, "a local size that divides the global size");
        if (required > 0 && local != required)
            return refuse_range(machine, "the local size of the kernel's reqd_work_group_size");
        machine->global_size[d] = global;
        machine->local_size[d] = local;
        machine->group_counts[d] = global / local;
        machine->offset[d] = is_used ? launch->offset[d] : 0;
        items *= (double)global;
        group_size *= (double)local;
    }
    if (group_size > (double)(SIM_MAX_GROUP_SIZE * machine->room))
        return refuse_range(machine, "groups of up to 1024 work-items");
    if (items > INT32_MAX) // races.c numbers them in 32 bits
        sim_refuse(&machine->result->refusal, SIM_TOO_LARGE, "work-items", 0);
    machine->lanes_are_groups =
        group_size == 1 && !machine->kernel->cooperates && launch->sample == NULL;
    machine->group_size =
        (uint32_t)(machine->lanes_are_groups ? fmin(items, DEFAULT_WARP) : group_size);
    return machine->result->refusal.kind == SIM_ACCEPTED;
}

static void make_warp(Machine *machine, Warp *warp, uint32_t first_item)
{
    const SimKernel *kernel = machine->kernel;
    warp->machine = machine;
    warp->width = machine->width;
    warp->first_item = first_item;
    warp->all = low_bits((unsigned)smaller(machine->width, machine->group_size - first_item));
    FOR_EACH_LANE (lane, warp->all)
        unflatten(machine->lanes_are_groups ? 0 : first_item + lane, machine->local_size,
                  warp->local_ids[lane]);

    // If warps never wait for each other, each can take over the registers of the one before.
    if (first_item > 0 && !kernel->has_barrier) {
        warp->values = machine->warps[0].values;
        warp->visits = machine->warps[0].visits;
        return;
    }
    // With this room to spare, no operand leads outside, even if the IR gave it too few elements.
    const size_t value_count = kernel->value_count + MAX_ELEMENTS_OF_VECTOR;
    warp->values = arena_allocate(&machine->arena, value_count * machine->width, sizeof(Value));
    warp->visits =
        arena_allocate(&machine->arena, kernel->block_count * machine->width, sizeof(uint64_t));
    for (size_t i = 0; i < kernel->constant_count; i++) {
        const Constant constant = kernel->constants[i];
        FOR_EACH_LANE (lane, warp->all)
            memcpy(values_of(warp, constant.place, lane), constant.values,
                   constant.place.count * sizeof(Value));
    }
    pass_arguments(machine, warp);
}

static bool make_warps(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    const unsigned warp = machine->launch->warp > 0 ? machine->launch->warp : DEFAULT_WARP;
    machine->width = machine->lanes_are_groups ? machine->group_size
                                               : (unsigned)smaller(warp, machine->group_size);
    machine->warp_count = (machine->group_size + machine->width - 1) / machine->width;
    const uint64_t bytes_an_item =
        kernel->value_count * sizeof(Value) + kernel->block_count * sizeof(uint64_t);
    if (bytes_an_item * (kernel->has_barrier ? machine->group_size : machine->width) >
        MAX_WARP_BYTES) {
        sim_refuse(&machine->result->refusal, SIM_TOO_LARGE, "values in one group", 0);
        return false;
    }
    machine->warps = arena_allocate(&machine->arena, machine->warp_count, sizeof(Warp));
    for (uint32_t i = 0; i < machine->warp_count; i++)
        make_warp(machine, &machine->warps[i], i * machine->width);
    return true;
}

// Runs the group with this number or, if lanes are groups, as many from there on as a warp holds.
static void run_next_groups(Machine *machine, uint64_t first, uint64_t weight)
{
    KernelCounts *counts = &machine->result->counts;
    const uint64_t at_once = machine->lanes_are_groups ? machine->group_size : 1;
    machine->group = first / at_once;
    const unsigned count = (unsigned)smaller(at_once, counts->groups - first);
    for (unsigned i = 0; i < count; i++)
        unflatten(first + i, machine->group_counts, machine->group_ids[i]);
    if (machine->lanes_are_groups)
        machine->warps[0].all = low_bits(count);
    machine->weight = weight;

    const uint64_t effort_before = machine->effort;
    const uint64_t share = machine->launch->free_steps / counts->groups * count;
    if (run_group(machine))
        counts->groups_done += count * weight;
    if (machine->timer != NULL)
        time_group(machine, count * weight);
    machine->result->progress.groups += machine->is_stopped ? 0 : count;
    machine->free_effort += smaller(machine->effort - effort_before, share);
}

static void run_groups(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    const SimLaunch *launch = machine->launch;
    SimResult *result = machine->result;
    machine->loop_starts = arena_allocate(&machine->arena, kernel->loop_count, sizeof(uint64_t));
    machine->pending = arena_allocate(&machine->arena, MAX_PENDING_COPIES, sizeof(PendingCopy));
    choose_runners(machine);
    begin_counts(machine);
    if (launch->wants_estimate)
        begin_timing(machine);
    if (launch->sample != NULL) {
        for (size_t i = 0; i < launch->sample_count && !machine->is_stopped; i++)
            run_next_groups(machine, launch->sample[i].number, launch->sample[i].weight);
    } else {
        while (result->progress.groups < result->counts.groups && !machine->is_stopped)
            run_next_groups(machine, result->progress.groups, 1);
    }
    if (launch->sample != NULL || machine->is_stopped)
        restore_pages(machine);
    collect_counts(machine);
    if (launch->wants_estimate)
        end_timing(machine);
}

SimResult sim_run(const SimKernel *kernel, const SimLaunch *launch)
{
    SimResult result = {.printed = sim_allocate(SIM_PRINTED_BYTES + 1, 1),
                        .uses = sim_allocate(launch->argument_count, sizeof(SimArgumentUse))};
    Machine machine = {.kernel = kernel, .launch = launch, .result = &result};
    machine.room = launch->is_roomy ? SIM_ROOMY_FACTOR : 1;
    if (set_range(&machine) && make_regions(&machine) && make_warps(&machine))
        run_groups(&machine);
    collect_findings(&machine);
    result.progress.steps = machine.effort;
    result.is_stopped = machine.is_stopped;
    arena_free(&machine.arena);
    return result;
}

void sim_free_result(SimResult *result)
{
    for (size_t i = 0; i < result->counts.line_count; i++)
        free(result->counts.lines[i].uses);
    free(result->counts.lines);
    free(result->findings);
    free(result->printed);
    free(result->uses);
    *result = (SimResult){0};
}
