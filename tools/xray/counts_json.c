#include "counts_json.h"

#include "request_picture.h"
#include "timing.h"

json_t *made(json_t *value)
{
    if (value == NULL)
        fail(EXIT_FAILURE, "out of memory");
    return value;
}

void put(json_t *object, const char *key, json_t *value)
{
    made(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

void push(json_t *array, json_t *value)
{
    made(json_array_append_new(array, value) == 0 ? array : NULL);
}

json_t *count_json(uint64_t count)
{
    return made(json_integer((json_int_t)count));
}

json_t *text_json(const char *text)
{
    char *clean = format_text("%s", text);
    for (char *at = clean; *at != '\0';) {
        const size_t size = *at == '\t' ? 1 : printable_length(at, NULL);
        if (size == 0)
            *at = '?';
        at += size > 0 ? size : 1;
    }
    json_t *value = made(json_string(clean));
    free(clean);
    return value;
}

json_t *tally_json(const Tally *tally, AccessKind kind)
{
    json_t *object = made(json_object());
    put(object, "requests", count_json(tally->requests));
    put(object, access_words(kind)->unit, count_json(tally->cost));
    if (kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC)
        put(object, "collisions", count_json(wasted(tally)));
    else
        put(object, "fewest", count_json(tally->fewest));
    put(object, "bytes", count_json(tally->bytes));
    return object;
}

static void put_work(json_t *object, const Work *work, const KernelCounts *kernel, unsigned warp)
{
    for (AccessKind kind = GLOBAL_LOAD; kind < ACCESS_KINDS; kind++)
        put(object, access_words(kind)->key, tally_json(&work->access[kind], kind));
    put(object, "active_lanes", json_real(active_share(work, warp)));
    put(object, "barriers", count_json(work->barriers));
    put(object, "steps", count_json(work->steps));
    put(object, "busiest_steps", count_json(work->busiest_steps));
    put(object, "mean_steps", json_real(mean_steps(work, kernel)));
    put(object, "global_bytes", count_json(global_bytes(work)));
    put(object, "flops", count_json(work->flops));
    put(object, "flops_per_byte", json_real(flops_per_byte(work)));
}

json_t *line_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp)
{
    json_t *object = made(json_object());
    put(object, "file", text_json(line->file));
    put(object, "line", count_json(line->line));
    put(object, "text", text_json(line->text));
    put_work(object, &line->work, kernel, warp);

    char sentence[SENTENCE_SIZE];
    const Waste waste = waste_of_line(kernel, line, warp);
    state_waste(&waste, warp, sentence);
    if (sentence[0] != '\0')
        put(object, "waste", text_json(sentence));
    advise(&waste, warp, sentence);
    if (sentence[0] != '\0')
        put(object, "advice", text_json(sentence));
    return object;
}

static json_t *totals_json(const char *key, const char *name, const Kernel *kernel, unsigned warp)
{
    const KernelCounts *counts = &kernel->counts;
    json_t *object = made(json_object()), *watched = made(json_object());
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
    put(object, "seconds", json_real(counts->estimate.seconds));
    put(object, "limit",
        counts->launches > 0 ? json_string(limit_key(main_limit(&counts->estimate))) : json_null());
    put(object, "bound",
        counts->launches > 0 ? text_json(name_bound(&counts->estimate).text) : json_null());
    put_work(object, &counts->work, counts, warp);
    return object;
}

static json_t *advice_json(const KernelCounts *kernel, unsigned warp)
{
    json_t *list = made(json_array());
    Advice advice[MAX_ADVICE];
    const size_t count = list_advice(kernel, warp, advice);
    for (size_t i = 0; i < count; i++) {
        const LineCounts *line = advice[i].line;
        json_t *object = made(json_object());
        put(object, "remedy", json_string(remedy_key(advice[i].remedy)));
        put(object, "file", line != NULL ? text_json(line->file) : json_null());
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
    json_t *programs = made(json_array()), *lines = made(json_array());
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
    json_t *kernels = made(json_array());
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
