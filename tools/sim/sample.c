// Chooses the groups that stand for a large launch. Along each dimension a group is the first, the
// last or an inner one. That gives up to 27 parts: corners, edges, faces and the inside. The groups
// of one part mostly do the same work, so each part has its own members, which share its weight.
#include "bits.h"

enum { PARTS = 27, MAX_SAMPLE = 512 };

typedef struct {
    uint64_t first[3], counts[3], size; // in groups
} Part;

// The inside comes first and the first corner last, since that one has been tried already.
static size_t list_parts(const uint64_t groups[3], Part parts[PARTS])
{
    size_t count = 0;
    for (unsigned kind = 0; kind < PARTS; kind++) {
        Part part = {.size = 1};
        for (unsigned d = 0, rest = kind; d < 3; d++, rest /= 3) {
            const uint64_t firsts[] = {1, groups[d] - 1, 0};
            const uint64_t counts[] = {groups[d] > 2 ? groups[d] - 2 : 0, groups[d] > 1, 1};
            part.first[d] = firsts[rest % 3];
            part.counts[d] = counts[rest % 3];
            part.size *= part.counts[d];
        }
        if (part.size > 0)
            parts[count++] = part;
    }
    return count;
}

static uint64_t group_number(const Part *part, uint64_t index, const uint64_t groups[3])
{
    uint64_t number = 0, stride = 1;
    for (size_t d = 0; d < 3; d++) {
        number += (part->first[d] + index % part->counts[d]) * stride;
        index /= part->counts[d];
        stride *= groups[d];
    }
    return number;
}

// The part is cut into even stretches, and each gives one member. They come in pairs of neighbours,
// as those are the likeliest to race. The pairs' places vary, so that they do not all share a
// column.
static void add_members(const Part *part, uint64_t count, const uint64_t groups[3],
                        SimSampledGroup *sample)
{
    for (uint64_t i = 0; i < count; i += 2) {
        const uint64_t members = i + 1 < count ? 2 : 1;
        const uint64_t from = part->size * i / count, to = part->size * (i + members) / count;
        const uint64_t places = to - from - members + 1;
        const uint64_t index = from + (count <= 2 ? places / 2 : hash_pair(1, i) % places);
        sample[i] = (SimSampledGroup){group_number(part, index, groups), (to - from) / members};
        if (members == 2)
            sample[i + 1] = (SimSampledGroup){group_number(part, index + 1, groups),
                                              to - from - sample[i].weight};
    }
}

// There are more groups than `wanted` if each part needs its own and that is `affordable`. If not,
// the largest part takes the weight of those that are left out. The last group, where a range
// sticks out, is always there.
static size_t choose_sample(const uint64_t groups[3], size_t wanted, size_t affordable,
                            SimSampledGroup sample[MAX_SAMPLE])
{
    const uint64_t total = groups[0] * groups[1] * groups[2];
    Part parts[PARTS];
    const size_t part_count = list_parts(groups, parts);
    if (wanted > MAX_SAMPLE - PARTS)
        wanted = MAX_SAMPLE - PARTS;
    const bool has_all_parts = part_count <= affordable;
    const uint64_t spare = wanted > part_count ? wanted - part_count : 0;

    size_t count = 0;
    for (size_t i = 0; i < part_count; i++) {
        const Part *part = &parts[i];
        const bool is_last = group_number(part, 0, groups) == total - 1;
        if (!has_all_parts && i > 0 && !is_last) {
            sample[0].weight += part->size;
            continue;
        }
        const bool has_neighbour = i == 0 && affordable > 2;
        uint64_t members = 1 + spare * part->size / total + has_neighbour;
        members = members < part->size ? members : part->size;
        add_members(part, members, groups, sample + count);
        count += members;
    }
    return count;
}

SimResult sim_run_sample(const SimKernel *kernel, SimLaunch launch, SimSampling sampling)
{
    uint64_t groups[3] = {1, 1, 1};
    for (unsigned d = 0; d < launch.dimensions; d++)
        groups[d] = launch.global[d] / launch.local[d];
    SimSampledGroup sample[MAX_SAMPLE];
    launch.sample = sample;
    launch.sample_count = choose_sample(groups, sampling.wanted, sampling.affordable, sample);
    SimResult result = sim_run(kernel, &launch);

    // Under `if (get_global_id(0) == 0)`, the first group takes far longer than the others. It has
    // then made the sample too small to include it, so a second sample covers every edge.
    const uint64_t first_group_steps = sampling.first.steps / larger(sampling.first.groups, 1);
    if (result.is_stopped || 10 * result.progress.steps >= first_group_steps)
        return result;
    sim_free_result(&result);
    launch.sample_count = choose_sample(groups, 0, MAX_SAMPLE, sample);
    return sim_run(kernel, &launch);
}

// The first group shows how many steps one takes, and the local size if the launch leaves that
// open.
SimResult sim_estimate(const SimKernel *kernel, SimLaunch launch, uint64_t steps)
{
    launch.sample = &(SimSampledGroup){.number = 0, .weight = 1};
    launch.sample_count = 1;
    launch.undoes_part = launch.ignores_races = launch.wants_estimate = true;
    SimResult first = sim_run(kernel, &launch);
    if (first.refusal.kind != SIM_ACCEPTED || first.is_stopped || first.counts.groups <= 1)
        return first;

    for (unsigned d = 0; d < launch.dimensions; d++)
        launch.local[d] = (size_t)first.counts.local_size[d];
    const size_t wanted = (size_t)(steps / (first.progress.steps + 1));
    const SimSampling sampling = {first.progress, wanted, wanted};
    sim_free_result(&first);
    return sim_run_sample(kernel, launch, sampling);
}
