// The counts on one screen.
#include <inttypes.h>

#include "request_picture.h"
#include "xray.h"

enum { TABLE_ROWS = 8, NAME_WIDTH = 23, FIELD_SIZE = 32, QUOTE_WIDTH = SCREEN_COLUMNS - 4 };

static const char *plural(uint64_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

static void draw_lanes(Text *text, const Work *work, unsigned warp)
{
    char lanes[MAX_WARP + 1] = "";
    const double active = active_share(work, warp) * warp;
    for (unsigned lane = 0; lane < warp; lane++)
        lanes[lane] = lane + 0.5 < active ? '#' : '-';
    say_line(text, "  %s  on average, %.1f of %u", lanes, active, warp);
}

static void describe_worst(Text *text, const Waste *waste, unsigned warp)
{
    const LineCounts *line = waste->line;
    say(text, "The line that wastes most is %s:%zu, in %s:", line->file, line->line,
        waste->kernel->name);
    const char *code = line->text + strspn(line->text, " \t");
    if (strlen(code) > QUOTE_WIDTH)
        say_line(text, "    %.*s ...", QUOTE_WIDTH - 4, code);
    else if (code[0] != '\0')
        say_line(text, "    %s", code);

    char sentence[SENTENCE_SIZE];
    state_waste(waste, warp, sentence);
    say(text, "%s", sentence);
    advise(waste, warp, sentence);
    say(text, "%s", sentence);
    if (waste->kind == WASTE_MEMORY) {
        say_line(text, "%s", "");
        draw_request(text, waste->use, warp);
    } else {
        draw_lanes(text, &line->work, warp);
    }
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
            say_line(text, "  %-14s %9" PRIu64 " request%-1s %10" PRIu64 " %-10s %10" PRIu64 " %s",
                     access_words(kind)->name, tally->requests, plural(tally->requests, "s"),
                     tally->cost, access_words(kind)->unit,
                     is_atomic ? wasted(tally) : tally->fewest,
                     is_atomic ? "collide" : "at fewest");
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

// Loads and stores together: "139264 x5.7" is that cost, and 5.7 times the fewest.
static void format_cost(char field[FIELD_SIZE], const Work *work, AccessKind load, AccessKind store)
{
    Tally sum = work->access[load];
    add_tally(&sum, &work->access[store]);
    if (sum.fewest == 0)
        snprintf(field, FIELD_SIZE, "-");
    else
        snprintf(field, FIELD_SIZE, "%" PRIu64 " %4.1fx", sum.cost,
                 (double)sum.cost / (double)sum.fewest);
}

// Kernels of one name, as the rungs of a ladder are, are told apart by their files or by numbers.
static void name_row(char name[ROW_SIZE], const Trace *trace, size_t index)
{
    const KernelCounts *kernel = &trace->kernels[index]->counts;
    size_t namesakes = 0, earlier = 0, twins = 0;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *other = &trace->kernels[i]->counts;
        if (i != index && strcmp(other->name, kernel->name) == 0) {
            namesakes++;
            earlier += i < index;
            twins += strcmp(kernel_file(other), kernel_file(kernel)) == 0;
        }
    }
    add_to_row(name, "%s", kernel->name);
    if (twins > 0 || (namesakes > 0 && strcmp(kernel_file(kernel), UNNAMED_SOURCE) == 0))
        snprintf(name, ROW_SIZE, "%.*s #%zu", NAME_WIDTH - 4, kernel->name, earlier + 1);
    else if (namesakes > 0)
        snprintf(name, ROW_SIZE, "%.*s %s", NAME_WIDTH / 2 - 1, kernel->name,
                 base_name(kernel_file(kernel)));
}

static void add_row(Text *text, const Trace *trace, size_t index)
{
    const KernelCounts *kernel = &trace->kernels[index]->counts;
    char name[ROW_SIZE] = "";
    name_row(name, trace, index);
    char sectors[FIELD_SIZE], passes[FIELD_SIZE];
    format_cost(sectors, &kernel->work, GLOBAL_LOAD, GLOBAL_STORE);
    format_cost(passes, &kernel->work, LOCAL_LOAD, LOCAL_STORE);
    say_line(text, "%-*.*s %8" PRIu64 " %15s %15s %4.0f%% %9.2f", NAME_WIDTH, NAME_WIDTH, name,
             kernel->launches, sectors, passes, 100 * active_share(&kernel->work, trace->warp),
             flops_per_byte(&kernel->work));
}

// With too many kernels for the screen, those with the most steps stay.
static bool is_listed(const Trace *trace, size_t kernel)
{
    size_t ahead = 0;
    const uint64_t steps = trace->kernels[kernel]->counts.work.warp_steps;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const uint64_t other = trace->kernels[i]->counts.work.warp_steps;
        ahead += other > steps || (other == steps && i < kernel);
    }
    return ahead < TABLE_ROWS;
}

static void list_kernels(Text *text, const Trace *trace)
{
    say_line(text, "%-*s %8s %15s %15s %5s %9s", NAME_WIDTH, "kernel", "launches", "global sectors",
             "local passes", "lanes", "FLOP/byte");
    for (size_t i = 0; i < trace->kernel_count; i++)
        if (is_listed(trace, i) && trace->kernels[i]->counts.launches > 0)
            add_row(text, trace, i);
    if (trace->kernel_count > TABLE_ROWS)
        say_line(text, "and %zu more, with fewer steps", trace->kernel_count - TABLE_ROWS);
    say_line(text, "2.0x is twice the fewest. --html and --json give the counts of every line.");
}

void print_counts(const Trace *trace)
{
    Waste worst = {0};
    uint64_t groups = 0, groups_done = 0;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *kernel = &trace->kernels[i]->counts;
        const Waste waste = worst_of_kernel(kernel, trace->warp);
        if (is_worse(&waste, &worst))
            worst = waste;
        groups += kernel->groups;
        groups_done += kernel->groups_done;
    }
    if (groups == 0)
        return;

    Text text = {0};
    if (groups_done < groups)
        say(&text,
            "These counts fall short: they cover %" PRIu64 " of %" PRIu64 " work-groups, "
            "and the others only as far as they got.",
            groups_done, groups);
    if (worst.kind != WASTE_NONE)
        describe_worst(&text, &worst, trace->warp);
    else if (groups_done == groups)
        say(&text, "No line wastes much of a GPU's memory traffic or lanes.");
    say_line(&text, "%s", "");
    if (trace->kernel_count == 1)
        describe_kernel(&text, &trace->kernels[0]->counts, trace->warp);
    else
        list_kernels(&text, trace);
    printf("\n%s", text.chars);
}
