// Chooses the groups that stand for a large launch. Along each dimension a group is the first, the
// last or an inner one. That gives up to 27 parts: corners, edges, faces and the inside. The groups
// of one part mostly do the same work, so each part has its own members, which share its weight.
#include "objects.h"

enum { PARTS = 27 };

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

static uint64_t number_of(const Part *part, uint64_t index, const uint64_t groups[3])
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
        const uint64_t index =
            from + (count <= 2 ? places / 2 : hash_memory(&i, sizeof i) % places);
        sample[i] = (SimSampledGroup){number_of(part, index, groups), (to - from) / members};
        if (members == 2)
            sample[i + 1] =
                (SimSampledGroup){number_of(part, index + 1, groups), to - from - sample[i].weight};
    }
}

// There are more groups than `wanted` if each part needs its own and that is `affordable`. If not,
// the largest part takes the weight of those that are left out. The last group, where a range
// sticks out, is always there.
size_t choose_sample(const Range *range, size_t wanted, size_t affordable,
                     SimSampledGroup sample[MAX_SAMPLE])
{
    uint64_t groups[3];
    for (size_t d = 0; d < 3; d++)
        groups[d] = range->global[d] / range->local[d];
    const uint64_t total = count_groups(range);
    Part parts[PARTS];
    const size_t part_count = list_parts(groups, parts);
    if (wanted > MAX_SAMPLE - PARTS)
        wanted = MAX_SAMPLE - PARTS;
    const bool has_all_parts = part_count <= affordable;
    const uint64_t spare = wanted > part_count ? wanted - part_count : 0;

    size_t count = 0;
    for (size_t i = 0; i < part_count; i++) {
        const Part *part = &parts[i];
        const bool is_last = number_of(part, 0, groups) == total - 1;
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
