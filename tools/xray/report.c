// The estimate, the advice and the counts, in the terminal.
#include <inttypes.h>

#include "counts_words.h"
#include "xray.h"

enum { TABLE_ROWS = 8, NAME_WIDTH = 27 };

// ---- the kernel that takes longest ----

// A kernel with a fault gets no advice, since it has to be right before it is fast.
static void describe_leading(Text *text, const Trace *trace, const Kernel *kernel, const char *name)
{
    const bool is_small = main_limit(&kernel->counts.estimate) == LIMIT_LAUNCH;
    char *subject = format_text(
        "%s%s", name, trace->kernel_count > 1 && !is_small ? ", which takes longest," : "");
    say_estimate(text, &kernel->counts, trace->warp, subject, kernel->finding_count == 0);
    free(subject);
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
    add_to_row(launches, "%" PRIu64 " %s", trace->launches,
               trace->launches == 1 ? "launch" : "launches");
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
    if (trace->kernel_count == 1) {
        say_counts(&text, &leading->counts, trace->warp);
        say_line(&text, "--html and --json give the counts of every line.");
    } else {
        list_kernels(&text, trace);
    }
    say_line(&text, "%s", "");
    describe_program(&text, trace);
    printf("\n%s", text.chars);
}
