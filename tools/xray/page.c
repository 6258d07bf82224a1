// Puts the counts, as JSON, into the page in page/. Its script draws them, and only ever as text.
#include "counts_json.h"
#include "files.h"
#include "request_picture.h"
#include "timing.h"

enum { TEMPLATE_LIMIT = 1 << 20 };

static json_t *request_json(const Request *request, unsigned warp)
{
    json_t *object = made(json_object()), *offsets = made(json_array());
    for (unsigned lane = 0; lane < warp; lane++)
        push(offsets,
             request->active >> lane & 1 ? count_json(request->offsets[lane]) : json_null());
    put(object, "offsets", offsets);
    put(object, "group", count_json(request->group));
    put(object, "first_item", count_json(request->first_item));
    put(object, "size", count_json(request->size));
    put(object, "cost", count_json(request->cost));
    put(object, "fewest", count_json(request->fewest));
    return object;
}

static json_t *footprint_json(const ArrayUse *use)
{
    const Footprint *footprint = &use->footprint;
    json_t *object = made(json_object()), *cells = made(json_array());
    for (size_t i = 0; i < footprint->count; i++)
        push(cells, json_pack("[II]", (json_int_t)footprint->cells[i].offset,
                              (json_int_t)footprint->cells[i].touches));
    put(object, "cells", cells);
    put(object, "group", count_json(footprint->group));
    put(object, "size", count_json(footprint->size));
    put(object, "dropped", count_json(footprint->dropped));
    put(object, "holds_worst",
        json_boolean(footprint->launch == use->worst.launch &&
                     footprint->group == use->worst.group));
    return object;
}

static json_t *use_json(const ArrayUse *use, unsigned warp)
{
    const AccessWords *words = access_words((AccessKind)use->kind);
    json_t *object =
        made(json_pack("{ss ss ss}", "kind", words->key, "verb", words->verb, "unit", words->unit));
    put(object, "array", text_json(use->array));
    put(object, "cost", count_json(use->tally.cost));
    put(object, "fewest", count_json(use->tally.fewest));
    put(object, "worst", request_json(&use->worst, warp));
    put(object, "footprint", footprint_json(use));
    return object;
}

static json_t *listing_json(const Listing *listing)
{
    json_t *object = made(json_object()), *lines = made(json_array());
    for (size_t i = 0; i < listing->line_count; i++)
        push(lines, text_json(listing->lines[i]));
    put(object, "file", text_json(listing->file));
    put(object, "first_line", count_json(listing->first_line));
    put(object, "lines", lines);
    return object;
}

static json_t *kernel_json(const Kernel *traced, unsigned warp)
{
    const KernelCounts *kernel = &traced->counts;
    const Listings *source = &traced->program->listings;
    json_t *object = program_json(traced, warp);
    json_t *listings = made(json_array()), *lines = made(json_array());
    for (size_t i = 0; i < source->count; i++)
        push(listings, listing_json(&source->items[i]));
    for (size_t i = 0; i < kernel->line_count; i++) {
        const LineCounts *line = &kernel->lines[i];
        json_t *entry = line_json(kernel, line, warp), *uses = made(json_array());
        for (size_t j = 0; j < line->use_count; j++)
            push(uses, use_json(&line->uses[j], warp));
        put(entry, "uses", uses);
        const Listing *listing = find_listing(source, line->file, line->line);
        if (listing != NULL)
            put(entry, "listing", count_json((uint64_t)(listing - source->items)));
        push(lines, entry);
    }
    put(object, "name", text_json(kernel->name));
    put(object, "estimate", text_json(name_estimate(kernel, warp).text));
    put(object, "listings", listings);
    put(object, "lines", lines);
    return object;
}

static json_t *page_json(const char *command, const Trace *trace, const Entries *entries)
{
    json_t *object = made(json_object()), *kernels = made(json_array());
    const Kernel *leading = leading_kernel(trace);
    size_t worst_kernel = 0;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *kernel = &trace->kernels[i]->counts;
        if (kernel->launches == 0)
            continue;
        const Waste waste = worst_of_kernel(kernel, trace->warp);
        json_t *entry = kernel_json(trace->kernels[i], trace->warp);
        if (waste.kind != WASTE_NONE)
            put(entry, "worst_line", count_json((uint64_t)(waste.line - kernel->lines)));
        if (trace->kernels[i] == leading)
            worst_kernel = json_array_size(kernels);
        push(kernels, entry);
    }
    Text coverage = {0};
    describe_coverage(&coverage, trace);
    put(object, "command", text_json(command));
    put(object, "warp", count_json(trace->warp));
    put(object, "coverage", json_string(coverage.chars));
    put(object, "findings", entries_json(entries, false));
    put(object, "notes", entries_json(entries, true));
    put(object, "kernels", kernels);
    put(object, "worst_kernel", count_json(worst_kernel));
    return object;
}

// In JSON a '<' can stand only inside a string, where its escape means the same and ends no script.
static int write_escaped(const char *json, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++)
        if ((json[i] == '<' ? fputs("\\u003c", stream) : fputc(json[i], stream)) < 0)
            return -1;
    return 0;
}

static Bytes read_template(const char *name)
{
    char relative[PATH_SIZE], path[PATH_SIZE];
    make_path(relative, "tools/xray/page/%s", name);
    find_course_file(relative, path);
    const Bytes bytes = read_bytes(path, TEMPLATE_LIMIT);
    if (bytes.data == NULL)
        fail(EXIT_FAILURE, "cannot read %s", path);
    return bytes;
}

// A line @NAME of page.html stands for that file, and @data for the JSON.
bool write_page(FILE *stream, const char *command, const Trace *trace, const Entries *entries)
{
    const Bytes page = read_template("page.html");
    json_t *data = page_json(command, trace, entries);
    bool is_written = true;
    for (char *rest = page.data, *line; is_written && (line = take_line(&rest)) != NULL;) {
        if (strcmp(line, "@data") == 0) {
            is_written = json_dump_callback(data, write_escaped, stream, JSON_COMPACT) == 0;
        } else if (line[0] == '@') {
            const Bytes part = read_template(line + 1);
            is_written = fputs(part.data, stream) >= 0;
            free(part.data);
        } else {
            is_written = fprintf(stream, "%s\n", line) >= 0;
        }
    }
    json_decref(data);
    free(page.data);
    return is_written;
}
