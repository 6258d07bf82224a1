// Puts the counts, as JSON, into the page in page/. Its script draws them, and only ever as text.
#include "counts_json.h"
#include "files.h"
#include "line_json.h"
#include "timing.h"

enum { TEMPLATE_LIMIT = 1 << 20 };

static json_t *listing_json(const Listing *listing)
{
    json_t *object = object_json(), *lines = array_json();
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
    json_t *listings = array_json(), *lines = array_json();
    for (size_t i = 0; i < source->count; i++)
        push(listings, listing_json(&source->items[i]));
    for (size_t i = 0; i < kernel->line_count; i++) {
        const LineCounts *line = &kernel->lines[i];
        json_t *entry = line_with_uses_json(kernel, line, warp);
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
    json_t *object = object_json(), *kernels = array_json();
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
    char path[PATH_SIZE];
    find_course_file(name, path);
    const Bytes bytes = read_bytes(path, TEMPLATE_LIMIT);
    if (bytes.data == NULL)
        fail(EXIT_FAILURE, "cannot read %s", path);
    return bytes;
}

// The page's modules become one script, in which they see each other's names. So their import
// statements are left out.
static bool write_part(FILE *stream, const char *name)
{
    const Bytes part = read_template(name);
    bool is_written = true, is_in_import = false;
    for (char *rest = part.data, *line; is_written && (line = take_line(&rest)) != NULL;) {
        if (is_in_import || starts_with(line, "import "))
            is_in_import = strchr(line, ';') == NULL;
        else
            is_written = fprintf(stream, "%s\n", line) >= 0;
    }
    free(part.data);
    return is_written;
}

// A line @PATH of page.html stands for that file, and @data for the JSON. The line
// <!-- way back --> stays as it is, for a site to replace with a link.
bool write_page(FILE *stream, const char *command, const Trace *trace, const Entries *entries)
{
    const Bytes page = read_template("tools/xray/page/page.html");
    json_t *data = page_json(command, trace, entries);
    bool is_written = true;
    for (char *rest = page.data, *line; is_written && (line = take_line(&rest)) != NULL;) {
        if (strcmp(line, "@data") == 0)
            is_written = json_dump_callback(data, write_escaped, stream, JSON_COMPACT) == 0;
        else if (line[0] == '@')
            is_written = write_part(stream, line + 1);
        else
            is_written = fprintf(stream, "%s\n", line) >= 0;
    }
    json_decref(data);
    free(page.data);
    return is_written;
}
