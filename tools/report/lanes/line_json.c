#include "line_json.h"

#include "request_picture.h"
#include "waste.h"

static json_t *tally_json(const Tally *tally, AccessKind kind)
{
    json_t *object = object_json();
    put(object, "requests", count_json(tally->requests));
    put(object, access_words(kind)->unit, count_json(tally->cost));
    if (kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC)
        put(object, "collisions", count_json(wasted(tally)));
    else
        put(object, "fewest", count_json(tally->fewest));
    put(object, "bytes", count_json(tally->bytes));
    return object;
}

void put_work(json_t *object, const Work *work, const KernelCounts *kernel, unsigned warp)
{
    for (AccessKind kind = GLOBAL_LOAD; kind < ACCESS_KINDS; kind++)
        put(object, access_words(kind)->key, tally_json(&work->access[kind], kind));
    put(object, "active_lanes", real_json(active_share(work, warp)));
    put(object, "barriers", count_json(work->barriers));
    put(object, "steps", count_json(work->steps));
    put(object, "busiest_steps", count_json(work->busiest_steps));
    put(object, "mean_steps", real_json(mean_steps(work, kernel)));
    put(object, "global_bytes", count_json(global_bytes(work)));
    put(object, "flops", count_json(work->flops));
    put(object, "flops_per_byte", real_json(flops_per_byte(work)));
}

json_t *line_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp)
{
    json_t *object = object_json();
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

static json_t *request_json(const Request *request, unsigned warp)
{
    json_t *object = object_json(), *offsets = array_json();
    for (unsigned lane = 0; lane < warp; lane++)
        push(offsets,
             request->active >> lane & 1 ? count_json(request->offsets[lane]) : null_json());
    put(object, "offsets", offsets);
    put(object, "group", count_json(request->group));
    put(object, "first_item", count_json(request->first_item));
    put(object, "size", count_json(request->size));
    put(object, "cost", count_json(request->cost));
    put(object, "fewest", count_json(request->fewest));
    return object;
}

static json_t *rows_json(const Rows *rows)
{
    json_t *object = object_json();
    put(object, "size", count_json(rows->size));
    put(object, "count", count_json(rows->count));
    put(object, "start", count_json(rows->start));
    put(object, "spacing", count_json(rows->spacing));
    return object;
}

static json_t *footprint_json(const KernelCounts *kernel, const ArrayUse *use)
{
    const Footprint *footprint = &use->footprint;
    json_t *object = object_json(), *cells = array_json();
    for (size_t i = 0; i < footprint->count; i++) {
        json_t *cell = array_json();
        push(cell, count_json(footprint->cells[i].offset));
        push(cell, count_json(footprint->cells[i].touches));
        push(cells, cell);
    }
    put(object, "cells", cells);
    put(object, "group", count_json(footprint->group));
    put(object, "size", count_json(footprint->size));
    put(object, "dropped", count_json(footprint->dropped));
    if (footprint->rows.count > 0)
        put(object, "rows", rows_json(&footprint->rows));
    put(object, "group_width", count_json(kernel->local_size[1] > 1 ? kernel->local_size[0] : 0));
    put(object, "holds_worst",
        flag_json(footprint->launch == use->worst.launch && footprint->group == use->worst.group));
    return object;
}

static json_t *use_json(const KernelCounts *kernel, const ArrayUse *use, unsigned warp)
{
    const AccessWords *words = access_words((AccessKind)use->kind);
    json_t *object = object_json();
    put(object, "kind", text_json(words->key));
    put(object, "verb", text_json(words->verb));
    put(object, "unit", text_json(words->unit));
    put(object, "array", text_json(use->array));
    put(object, "cost", count_json(use->tally.cost));
    put(object, "fewest", count_json(use->tally.fewest));
    put(object, "worst", request_json(&use->worst, warp));
    put(object, "footprint", footprint_json(kernel, use));
    return object;
}

json_t *line_with_uses_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp)
{
    json_t *object = line_json(kernel, line, warp), *uses = array_json();
    for (size_t i = 0; i < line->use_count; i++)
        push(uses, use_json(kernel, &line->uses[i], warp));
    put(object, "uses", uses);
    return object;
}
