#include "counts_words.h"

#include <inttypes.h>

#include "request_picture.h"
#include "timing.h"

enum { QUOTE_WIDTH = SCREEN_COLUMNS - 4 };

// ---- the estimate and the advice ----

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

void say_estimate(Text *text, const KernelCounts *kernel, unsigned warp, const char *subject,
                  bool gives_advice)
{
    say(text, "The estimate for %s is %s.", subject, name_estimate(kernel, warp).text);
    if (main_limit(&kernel->estimate) == LIMIT_LAUNCH)
        say(text, "There is too little work in a launch for the kernel's own speed to matter.");
    if (gives_advice && !falls_short((double)kernel->groups_done, (double)kernel->groups))
        say_advice(text, kernel, warp);
}

// ---- the counts ----

static const char *plural(uint64_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

void say_counts(Text *text, const KernelCounts *kernel, unsigned warp)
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
}
