// The estimate, the advice and the counts, in the terminal.
#include <inttypes.h>

#include "request_picture.h"
#include "xray.h"

enum { TABLE_ROWS = 8, NAME_WIDTH = 27, QUOTE_WIDTH = SCREEN_COLUMNS - 4 };

static const char *plural(uint64_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

// ---- the kernel that takes longest ----

static void quote_counted_line(Text *text, const LineCounts *line)
{
    const char *code = line->text + strspn(line->text, " \t");
    say_line(text, "%s:%zu:", line->file, line->line);
    if (strlen(code) > QUOTE_WIDTH)
        say_line(text, "    %.*s ...", QUOTE_WIDTH - 4, code);
    else if (code[0] != '\0')
        say_line(text, "    %s", code);
}

static void say_picture(Text *text, const ArrayUse *use, unsigned warp)
{
    say_line(text, "%s", "");
    draw_request(text, use, warp);
}

// The worst waste is shown even if something else bounds the kernel, since it may come next.
static void say_waste(Text *text, const Waste *waste, unsigned warp)
{
    char sentence[SENTENCE_SIZE];
    state_waste(waste, warp, sentence);
    say_line(text, "%s", "");
    say(text, "This line wastes most:");
    quote_counted_line(text, waste->line);
    say(text, "%s", sentence);
    if (waste->use != NULL)
        say_picture(text, waste->use, warp);
}

// There is room for one picture.
static void say_advice(Text *text, const KernelCounts *kernel, unsigned warp)
{
    Advice advice[MAX_ADVICE];
    const size_t count = list_advice(kernel, warp, advice);
    const Waste waste = worst_of_kernel(kernel, warp);
    bool has_picture = false, has_line = false;
    if (count == 0)
        say(text, "xray knows of no single change that would gain much.");
    for (const Advice *one = advice; one < advice + count; one++) {
        say_line(text, "%s", "");
        if (one->line != NULL)
            quote_counted_line(text, one->line);
        say(text, "%s", one->text);
        if (one->use != NULL && !has_picture)
            say_picture(text, one->use, warp);
        has_picture |= one->use != NULL;
        has_line |= one->line != NULL;
    }
    if (!has_line && waste.kind != WASTE_NONE && (count == 0 || waste.use != NULL))
        say_waste(text, &waste, warp);
}

// A kernel with a fault gets no advice, since it has to be right before it is fast.
static void describe_leading(Text *text, const Trace *trace, const Kernel *kernel, const char *name)
{
    const KernelCounts *counts = &kernel->counts;
    const bool is_small = main_limit(&counts->estimate) == LIMIT_LAUNCH;
    say(text, "The estimate for %s%s is %s.", name,
        trace->kernel_count > 1 && !is_small ? ", which takes longest," : "",
        name_estimate(counts, trace->warp).text);
    if (is_small)
        say(text, "There is too little work in a launch for the kernel's own speed to matter.");
    if (kernel->finding_count == 0 &&
        !falls_short((double)counts->groups_done, (double)counts->groups))
        say_advice(text, counts, trace->warp);
}

// ---- one kernel, in full ----

static void describe_kernel(Text *text, const KernelCounts *kernel, unsigned warp)
{
    const Work *work = &kernel->work;
    say(text, "%s: %" PRIu64 " launch%s, %" PRIu64 " work-item%s, in warps of %u", kernel->name,
        kernel->launches, plural(kernel->launches, "es"), kernel->items, plural(kernel->items, "s"),
        warp);
    for (AccessKind kind = GLOBAL_LOAD; kind < ACCESS_KINDS; kind++) {
        const Tally *tally = &work->access[kind];
        const bool is_atomic = kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC;
        if (tally->requests > 0)
            say_line(
                text, "  %-14s %9" PRIu64 " request%-1s %10" PRIu64 " %-10s %10" PRIu64 " %s",
                access_words(kind)->name, tally->requests, plural(tally->requests, "s"),
                tally->cost, tally->cost == 1 ? access_words(kind)->one : access_words(kind)->unit,
                is_atomic ? wasted(tally) : tally->fewest, is_atomic ? "collide" : "at fewest");
    }
    say_line(text,
             "  %.0f%% of lanes active; steps: %" PRIu64 " for the busiest item, mean %.0f; "
             "%" PRIu64 " barrier%s",
             100 * active_share(work, warp), work->busiest_steps, mean_steps(work, kernel),
             work->barriers, plural(work->barriers, "s"));
    if (flops_per_byte(work) > 0)
        say_line(text,
                 "  roofline: %" PRIu64 " float operations, %" PRIu64
                 " global bytes: %.2f FLOP/byte",
                 work->flops, global_bytes(work), flops_per_byte(work));
    else
        say_line(text, "  %" PRIu64 " float operations, %" PRIu64 " global bytes", work->flops,
                 global_bytes(work));
    say_line(text, "--html and --json give the counts of every line.");
}

// ---- several kernels, a row each ----

// Kernels of one name, as the rungs of a ladder are, are told apart by their files or by numbers.
static Phrase name_kernel(const Trace *trace, const Kernel *named)
{
    const KernelCounts *kernel = &named->counts;
    size_t namesakes = 0, number = 0, twins = 0;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *other = &trace->kernels[i]->counts;
        if (other == kernel) {
            number = namesakes + 1;
        } else if (strcmp(other->name, kernel->name) == 0) {
            namesakes++;
            twins += strcmp(kernel_file(other), kernel_file(kernel)) == 0;
        }
    }
    Phrase name = {""};
    add_to_row(name.text, "%s", kernel->name);
    if (twins > 0 || (namesakes > 0 && strcmp(kernel_file(kernel), UNNAMED_SOURCE) == 0))
        add_to_row(name.text, " #%zu", number);
    else if (namesakes > 0)
        add_to_row(name.text, " %s", base_name(kernel_file(kernel)));
    return name;
}

// With too many kernels for the screen, those that take longest stay.
static bool is_among_longest(const Trace *trace, size_t kernel)
{
    size_t ahead = 0;
    const double seconds = trace->kernels[kernel]->counts.estimate.seconds;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const double other = trace->kernels[i]->counts.estimate.seconds;
        ahead += other > seconds || (other == seconds && i < kernel);
    }
    return ahead < TABLE_ROWS;
}

static void add_row(Text *text, const Trace *trace, const Kernel *kernel)
{
    const Estimate *estimate = &kernel->counts.estimate;
    const uint64_t launches = kernel->counts.launches;
    const Phrase name = name_kernel(trace, kernel);
    const bool is_long = strlen(name.text) > NAME_WIDTH; // then it has a line to itself
    if (is_long)
        say_line(text, "%s", name.text);
    say_line(text, "%-*s %8" PRIu64 " %7s %7s  %s", NAME_WIDTH, is_long ? "" : name.text, launches,
             name_time(estimate->seconds).text,
             name_time(estimate->seconds / (double)launches).text, name_bound(estimate).text);
}

static void list_kernels(Text *text, const Trace *trace)
{
    say_line(text, "%-*s %8s %7s %7s  %s", NAME_WIDTH, "kernel", "launches", "est. ms", "each",
             "bound by");
    for (size_t i = 0; i < trace->kernel_count; i++)
        if (is_among_longest(trace, i) && trace->kernels[i]->counts.launches > 0)
            add_row(text, trace, trace->kernels[i]);
    if (trace->kernel_count > TABLE_ROWS)
        say_line(text, "and %zu more, which take less", trace->kernel_count - TABLE_ROWS);
    say_line(text, "--html and --json give each kernel's advice, and the counts of every line.");
}

// ---- the whole program ----

static void describe_program(Text *text, const Trace *trace)
{
    const ProgramTime time = program_time(trace);
    char launches[ROW_SIZE] = "", copies[ROW_SIZE] = "";
    add_to_row(launches, "%" PRIu64 " launch%s", trace->launches, plural(trace->launches, "es"));
    add_to_row(copies, "%" PRIu64 " %s", trace->copies, trace->copies == 1 ? "copy" : "copies");
    say_line(text, "%-13s %12s %16s %16s", "whole program", "kernels", launches, copies);
    say_line(text, "%-13s %12s %16s %16s", "est. ms", name_time(time.kernels).text,
             name_time(time.launches).text, name_time(time.copies).text);
    if (trace->launches == 1 && time.kernels < time.launches) // it is only a toy
        return;
    if (time.copies > time.kernels && time.copies > time.launches)
        say(text, "Copying costs the most: copy less, or do more with the data while it is on the "
                  "device.");
    else if (time.launches > time.kernels)
        say(text, "Launching costs the most: give each launch more to do.");
}

void print_counts(const Trace *trace)
{
    const Kernel *leading = leading_kernel(trace);
    if (leading == NULL)
        return;
    uint64_t groups = 0, groups_done = 0;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        groups += trace->kernels[i]->counts.groups;
        groups_done += trace->kernels[i]->counts.groups_done;
    }

    Text text = {0};
    if (groups_done < groups)
        say(&text,
            "These counts fall short: they cover %" PRIu64 " of %" PRIu64 " work-groups, "
            "and the others only as far as they got.",
            groups_done, groups);
    describe_leading(&text, trace, leading, name_kernel(trace, leading).text);
    say_line(&text, "%s", "");
    if (trace->kernel_count == 1)
        describe_kernel(&text, &leading->counts, trace->warp);
    else
        list_kernels(&text, trace);
    say_line(&text, "%s", "");
    describe_program(&text, trace);
    printf("\n%s", text.chars);
}
