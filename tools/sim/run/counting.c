// Counts steps. While a warp runs, only its visits to blocks are counted. What each block does on
// each line is known beforehand, so the steps follow from those once the warp has ended.
#include <stdio.h>

#include "machine.h"

void begin_counts(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    KernelCounts *counts = &machine->result->counts;
    snprintf(counts->name, sizeof counts->name, "%s", kernel->name);
    counts->launches = 1;
    counts->groups = machine->group_counts[0] * machine->group_counts[1] * machine->group_counts[2];
    counts->items = machine->global_size[0] * machine->global_size[1] * machine->global_size[2];
    memcpy(counts->local_size, machine->local_size, sizeof counts->local_size);
    machine->lines = arena_allocate(&machine->arena, kernel->line_count, sizeof(LineState));
    machine->block_visits =
        arena_allocate(&machine->arena, kernel->block_count, sizeof(BlockVisits));
}

void count_barrier(const Machine *machine, const Op *op)
{
    machine->lines[op->line].work.barriers += machine->weight;
}

// The kernel's steps are sorted by line.
void count_finished_warp(Warp *warp)
{
    Machine *machine = warp->machine;
    const SimKernel *kernel = machine->kernel;
    const size_t width = machine->width;
    if (warp->timer != NULL)
        stop_clock(warp);
    uint64_t on_line[MAX_WARP], in_all[MAX_WARP];
    memset(on_line, 0, width * sizeof *on_line);
    memset(in_all, 0, width * sizeof *in_all);
    for (size_t i = 0; i < kernel->steps_count; i++) {
        const Steps *steps = &kernel->steps[i];
        for (size_t lane = 0; lane < width; lane++)
            on_line[lane] += warp->visits[steps->block * width + lane] * steps->steps;
        const bool line_goes_on = i + 1 < kernel->steps_count && steps[1].line == steps->line;
        if (line_goes_on)
            continue;
        uint64_t busiest = machine->lines[steps->line].work.busiest_steps;
        for (size_t lane = 0; lane < width; lane++) {
            busiest = larger(busiest, on_line[lane]);
            in_all[lane] += on_line[lane];
            on_line[lane] = 0;
        }
        machine->lines[steps->line].work.busiest_steps = busiest;
    }
    Work *work = &machine->result->counts.work;
    for (size_t lane = 0; lane < width; lane++)
        work->busiest_steps = larger(work->busiest_steps, in_all[lane]);
    memset(warp->visits, 0, kernel->block_count * width * sizeof *warp->visits);
    machine->effort += kernel->steps_count; // this took time, even if the warp skipped most blocks
}

static void add_up_steps(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    for (size_t i = 0; i < kernel->steps_count; i++) {
        const Steps *steps = &kernel->steps[i];
        const BlockVisits visits = machine->block_visits[steps->block];
        Work *work = &machine->lines[steps->line].work;
        work->warp_steps +=
            (machine->lanes_are_groups ? visits.by_items : visits.by_warps) * steps->steps;
        work->steps += visits.by_items * steps->steps;
        work->flops += visits.by_items * steps->flops;
        if (steps->uses_double && visits.by_warps > 0)
            add_finding(machine, SIM_DOUBLE_ARITHMETIC, site_of(machine, 0, 0, steps->line),
                        (SimSite){0});
    }
}

void collect_counts(Machine *machine)
{
    const SimKernel *kernel = machine->kernel;
    KernelCounts *counts = &machine->result->counts;
    add_up_steps(machine);
    counts->lines = sim_allocate(kernel->line_count, sizeof(LineCounts));
    for (size_t i = 0; i < kernel->line_count; i++) {
        const LineState *state = &machine->lines[i];
        if (state->work.steps == 0)
            continue;
        LineCounts *line = &counts->lines[counts->line_count++];
        *line = (LineCounts){kernel->lines[i].file,
                             kernel->lines[i].number,
                             "",
                             state->work,
                             sim_allocate(state->use_count, sizeof(ArrayUse)),
                             state->use_count};
        for (size_t u = 0; u < state->use_count; u++) {
            line->uses[u] = *state->uses[u].counts;
            add_tally(&line->work.access[line->uses[u].kind], &line->uses[u].tally);
        }
        add_work(&counts->work, &line->work);
    }
    sort_lines(counts);
}
