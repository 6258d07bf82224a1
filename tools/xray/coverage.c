// What became of each buffer's bytes, and how much of the run was watched.
#include <inttypes.h>

#include "counts_json.h"

enum { TABLE_ROWS = 8, NAME_WIDTH = 16, FIELD_SIZE = 32 };

// ---- buffers ----

static void add_bytes(char row[ROW_SIZE], const BufferUse *use, uint64_t bytes, bool may_be_more)
{
    char field[FIELD_SIZE] = "all";
    if (bytes < use->size)
        snprintf(field, sizeof field, "%" PRIu64 "%s", bytes, may_be_more ? "+" : "");
    add_to_row(row, " %12s", field);
}

// One that no kernel was given has no name, and goes by the line that made it.
static char *name_buffer(Trace *trace, const BufferGroup *group)
{
    const Spot spot =
        group->use.name[0] == '\0' ? locate_call(trace, group->use.site).spot : (Spot){0};
    char count[FIELD_SIZE] = "";
    if (group->count > 1)
        snprintf(count, sizeof count, " x%zu", group->count);
    if (spot.line != 0)
        return format_text("(line %ld)%s", spot.line, count);
    return format_text("%s%s", group->use.name[0] != '\0' ? group->use.name : "-", count);
}

// With too many buffers for the screen, the largest stay, of those that a kernel was given.
static uint64_t importance(const BufferUse *use)
{
    return use->name[0] != '\0' ? use->size : 0;
}

static bool is_listed(const Trace *trace, size_t index)
{
    size_t ahead = 0;
    const uint64_t own = importance(&trace->buffers[index].use);
    for (size_t i = 0; i < trace->buffer_count; i++) {
        const uint64_t other = importance(&trace->buffers[i].use);
        ahead += other > own || (other == own && i < index);
    }
    return ahead < TABLE_ROWS;
}

void print_buffers(Trace *trace)
{
    if (trace->buffer_count == 0)
        return;
    Text text = {0};
    bool has_bound = false;
    say_line(&text, "%-*s %10s %12s %12s %12s %12s", NAME_WIDTH, "buffer", "bytes", "host wrote",
             "kernel read", "kernel wrote", "host read");
    for (size_t i = 0; i < trace->buffer_count; i++) {
        const BufferUse *use = &trace->buffers[i].use;
        if (!is_listed(trace, i))
            continue;
        char row[ROW_SIZE] = "", *name = name_buffer(trace, &trace->buffers[i]);
        add_to_row(row, "%-*.*s %10" PRIu64, NAME_WIDTH, NAME_WIDTH, name, use->size);
        add_bytes(row, use, use->host_wrote, false);
        add_bytes(row, use, use->kernels_read, use->may_have_read_more);
        add_bytes(row, use, use->kernels_wrote, use->may_have_written_more);
        add_bytes(row, use, use->host_read, false);
        say_line(&text, "%s", row);
        has_bound |= use->may_have_read_more || use->may_have_written_more;
        free(name);
    }
    if (trace->buffer_count > TABLE_ROWS)
        say_line(&text, "and %zu more; --json has them all", trace->buffer_count - TABLE_ROWS);
    if (has_bound)
        say_line(&text, "+ means at least so many: those are the bytes that watched groups used.");
    printf("\n%s", text.chars);
}

json_t *buffers_json(Trace *trace)
{
    json_t *list = array_json();
    for (const BufferGroup *group = trace->buffers; group < trace->buffers + trace->buffer_count;
         group++) {
        const BufferUse *use = &group->use;
        const Spot spot = locate_call(trace, use->site).spot;
        json_t *object = object_json();
        put(object, "name", use->name[0] != '\0' ? text_json(use->name) : null_json());
        put(object, "file", spot.line != 0 ? text_json(spot.file) : null_json());
        put(object, "line", json_integer(spot.line));
        put(object, "count", count_json(group->count));
        put(object, "bytes", count_json(use->size));
        put(object, "host_wrote", count_json(use->host_wrote));
        put(object, "kernels_read", count_json(use->kernels_read));
        put(object, "kernels_wrote", count_json(use->kernels_wrote));
        put(object, "host_read", count_json(use->host_read));
        put(object, "exact", flag_json(!use->may_have_read_more && !use->may_have_written_more));
        push(list, object);
    }
    return list;
}

// ---- launches ----

void add_coverage(Kernel *sum, const Kernel *more)
{
    for (size_t kind = 0; kind < WATCH_KINDS; kind++)
        sum->launches[kind] += more->launches[kind];
    sum->sampled_groups += more->sampled_groups;
    sum->groups_watched += more->groups_watched;
    sum->guesses += more->guesses;
    sum->counts.launches += more->counts.launches;
}

void describe_coverage(Text *text, const Trace *trace)
{
    Kernel sum = {0};
    for (size_t i = 0; i < trace->kernel_count; i++)
        add_coverage(&sum, trace->kernels[i]);
    const uint64_t *launches = sum.launches;
    const uint64_t seen =
        launches[WATCHED_WHOLE] + launches[WATCHED_SAMPLE] + launches[WATCHED_NONE];
    const uint64_t uncounted = seen - sum.counts.launches;
    const uint64_t repeats = launches[WATCHED_NONE] - uncounted - sum.guesses;
    if (is_all_watched(trace))
        return;
    say(text, "Launches watched whole: %" PRIu64 " of %" PRIu64 ".", launches[WATCHED_WHOLE],
        trace->launches);
    if (launches[WATCHED_SAMPLE] > 0)
        say(text,
            "Watched in a sample: %" PRIu64 ", with %" PRIu64 " of their %" PRIu64
            " groups. The counts are scaled up.",
            launches[WATCHED_SAMPLE], sum.groups_watched, sum.sampled_groups);
    if (repeats > 0)
        say(text, "Not watched, but counted like the launch that they repeat: %" PRIu64 ".",
            repeats);
    if (sum.guesses > 0)
        say(text,
            "Not watched, and only roughly counted, as they have other arguments than the "
            "launch before them that was: %" PRIu64 ".",
            sum.guesses);
    if (uncounted + trace->launches - seen > 0)
        say(text, "Neither watched to their end nor counted: %" PRIu64 ".",
            uncounted + trace->launches - seen);
    if (trace->real_device != NULL)
        say(text, "The real device %s has computed values.", trace->real_device);
    if (launches[WATCHED_SAMPLE] + repeats + sum.guesses > 0)
        say(text, "--all-groups watches every group of every launch.");
}

void print_coverage(const Trace *trace)
{
    Text text = {0};
    describe_coverage(&text, trace);
    if (trace->small_reads > 0)
        say(&text,
            "Not fully watched: %" PRIu64 " small read%s that did not block. If the program used "
            "such data before its wait, it got NaN, or %d for an int.",
            trace->small_reads, trace->small_reads == 1 ? "" : "s", (int32_t)NOT_ARRIVED);
    if (text.length > 0)
        printf("\n%s", text.chars);
}
