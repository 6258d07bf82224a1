// Keeps the findings of a launch: one for each kind and pair of lines, however often it happens.
#include <stdio.h>

#include "machine.h"

SimSite site_of(const Machine *machine, uint64_t group, uint32_t item, uint32_t line)
{
    const Line *source = &machine->kernel->lines[line];
    SimSite site = {.file = source->file, .line = source->number};
    uint64_t group_id[3], local_id[3];
    if (machine->lanes_are_groups) {
        group = group * machine->group_size + item;
        item = 0;
    }
    unflatten(group, machine->group_counts, group_id);
    unflatten(item, machine->local_size, local_id);
    for (size_t d = 0; d < 3; d++)
        site.item[d] = machine->offset[d] + group_id[d] * machine->local_size[d] + local_id[d];
    return site;
}

SimSite lane_site(const Warp *warp, Lane lane, const Op *op)
{
    const Machine *machine = warp->machine;
    SimSite site = site_of(machine, machine->group, warp->first_item + (uint32_t)lane, op->line);
    site.is_copy = op->opcode == OP_ASYNC_COPY;
    return site;
}

static bool is_same_line(SimSite a, SimSite b)
{
    return a.line == b.line && a.file == b.file;
}

static bool is_repeat(const SimFinding *known, SimSite site, SimSite other)
{
    return (is_same_line(known->sites[0], site) && is_same_line(known->sites[1], other)) ||
           (is_same_line(known->sites[0], other) && is_same_line(known->sites[1], site));
}

SimFinding *add_finding(Machine *machine, SimFindingKind kind, SimSite site, SimSite other)
{
    machine->effort += kind < SIM_FIRST_NOTE ? EFFORT_OF_FINDING : 0;
    if (machine->findings[kind] == NULL)
        machine->findings[kind] =
            arena_allocate(&machine->arena, MAX_FINDINGS_OF_A_KIND, sizeof(SimFinding));
    SimFinding *finding = machine->findings[kind];
    for (; finding < machine->findings[kind] + machine->finding_counts[kind]; finding++)
        if (is_repeat(finding, site, other))
            return NULL;
    if (machine->finding_counts[kind] == MAX_FINDINGS_OF_A_KIND)
        return NULL;
    machine->finding_counts[kind]++;
    *finding = (SimFinding){kind, .sites = {site, other}};
    return finding;
}

SimFinding *add_lane_finding(const Warp *warp, Lane lane, const Op *op, SimFindingKind kind)
{
    return add_finding(warp->machine, kind, lane_site(warp, lane, op), (SimSite){0});
}

void name_finding(SimFinding *finding, const char *name, SimSpace space)
{
    snprintf(finding->name, sizeof finding->name, "%s", name);
    finding->space = space;
}

void report_unset(const Warp *warp, Lane lane, const Op *op, uint8_t unset)
{
    Machine *machine = warp->machine;
    const Origin *origin = &machine->kernel->origins[unset];
    const SimSite use = lane_site(warp, lane, op);
    SimSite declaration = use;
    declaration.file = machine->kernel->lines[origin->line].file;
    declaration.line = machine->kernel->lines[origin->line].number;
    SimFinding *finding = add_finding(machine, SIM_UNSET, use, declaration);
    if (finding == NULL)
        return;
    name_finding(finding, origin->name, origin->space);
    finding->origin = origin->kind;
}

void collect_findings(Machine *machine)
{
    SimResult *result = machine->result;
    size_t total = 0;
    for (size_t kind = 0; kind < SIM_FINDING_KINDS; kind++)
        total += machine->finding_counts[kind];
    result->findings = sim_allocate(total, sizeof(SimFinding));
    for (size_t kind = 0; kind < SIM_FINDING_KINDS; kind++)
        for (size_t i = 0; i < machine->finding_counts[kind]; i++)
            result->findings[result->finding_count++] = machine->findings[kind][i];
}
