#include "counts_json.h"

#include "line_json.h"
#include "timing.h"

static json_t *totals_json(const char *key, const char *name, const Kernel *kernel, unsigned warp)
{
    const KernelCounts *counts = &kernel->counts;
    json_t *object = object_json(), *watched = object_json();
    put(object, key, text_json(name));
    put(object, "launches", count_json(counts->launches));
    put(object, "items", count_json(counts->items));
    put(object, "groups", count_json(counts->groups));
    put(object, "groups_done", count_json(counts->groups_done));
    put(watched, "whole", count_json(kernel->launches[WATCHED_WHOLE]));
    put(watched, "sampled", count_json(kernel->launches[WATCHED_SAMPLE]));
    put(watched, "unwatched", count_json(kernel->launches[WATCHED_NONE]));
    put(watched, "roughly_counted", count_json(kernel->guesses));
    put(watched, "groups_in_samples", count_json(kernel->groups_watched));
    put(object, "watched", watched);
    put(object, "seconds", real_json(counts->estimate.seconds));
    put(object, "limit",
        counts->launches > 0 ? json_string(limit_key(main_limit(&counts->estimate))) : null_json());
    put(object, "bound",
        counts->launches > 0 ? text_json(name_bound(&counts->estimate).text) : null_json());
    put_work(object, &counts->work, counts, warp);
    return object;
}

static json_t *advice_json(const KernelCounts *kernel, unsigned warp)
{
    json_t *list = array_json();
    Advice advice[MAX_ADVICE];
    const size_t count = list_advice(kernel, warp, advice);
    for (size_t i = 0; i < count; i++) {
        const LineCounts *line = advice[i].line;
        json_t *object = object_json();
        put(object, "remedy", json_string(remedy_key(advice[i].remedy)));
        put(object, "file", line != NULL ? text_json(line->file) : null_json());
        put(object, "line", count_json(line != NULL ? line->line : 0));
        put(object, "text", text_json(advice[i].text));
        push(list, object);
    }
    return list;
}

json_t *program_json(const Kernel *kernel, unsigned warp)
{
    json_t *object = totals_json("file", kernel_file(&kernel->counts), kernel, warp);
    put(object, "advice", advice_json(&kernel->counts, warp));
    return object;
}

// All the kernels of this name: their sum, the totals of each, and the lines of each.
static json_t *name_json(const Trace *trace, const char *name)
{
    Kernel sum = {0};
    json_t *programs = array_json(), *lines = array_json();
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *counts = &trace->kernels[i]->counts;
        if (strcmp(counts->name, name) != 0)
            continue;
        add_coverage(&sum, trace->kernels[i]);
        sum.counts.items += counts->items;
        sum.counts.groups += counts->groups;
        sum.counts.groups_done += counts->groups_done;
        add_work(&sum.counts.work, &counts->work);
        add_estimate(&sum.counts.estimate, &counts->estimate, 1);
        for (size_t j = 0; j < counts->line_count; j++) {
            json_t *line = line_json(counts, &counts->lines[j], trace->warp);
            put(line, "program", count_json(json_array_size(programs)));
            push(lines, line);
        }
        push(programs, program_json(trace->kernels[i], trace->warp));
    }
    json_t *object = totals_json("name", name, &sum, trace->warp);
    put(object, "programs", programs);
    put(object, "lines", lines);
    return object;
}

json_t *kernels_json(const Trace *trace)
{
    json_t *kernels = array_json();
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const char *name = trace->kernels[i]->counts.name;
        size_t first = 0;
        while (strcmp(trace->kernels[first]->counts.name, name) != 0)
            first++;
        if (first == i)
            push(kernels, name_json(trace, name));
    }
    return kernels;
}
