// Adds up the counts of a kernel's launches, line by line.
#include <math.h>

#include "xray.h"

static uint64_t scaled(uint64_t count, double scale)
{
    return scale == 1 ? count : (uint64_t)round((double)count * scale);
}

static void add_scaled_tally(Tally *sum, Tally more, double scale)
{
    add_tally(sum, &(Tally){scaled(more.requests, scale), scaled(more.cost, scale),
                            scaled(more.fewest, scale), scaled(more.bytes, scale),
                            scaled(more.repeats, scale)});
}

static void add_scaled_work(Work *sum, const Work *more, double scale)
{
    for (size_t kind = 0; kind < ACCESS_KINDS; kind++)
        add_scaled_tally(&sum->access[kind], more->access[kind], scale);
    add_work(sum, &(Work){.steps = scaled(more->steps, scale),
                          .busiest_steps = more->busiest_steps,
                          .warp_steps = scaled(more->warp_steps, scale),
                          .flops = scaled(more->flops, scale),
                          .barriers = scaled(more->barriers, scale),
                          .turns = scaled(more->turns, scale),
                          .lane_turns = scaled(more->lane_turns, scale),
                          .costliest_function = more->costliest_function});
    for (size_t remedy = 0; remedy < REMEDIES; remedy++)
        sum->savings[remedy] += scale * more->savings[remedy];
}

static void add_use(LineCounts *line, Reader *reader, double scale, uint64_t launch)
{
    ArrayUse more;
    take_bytes(reader, &more, offsetof(ArrayUse, footprint.cells));
    reader->is_short |= more.kind >= ACCESS_KINDS || more.footprint.count > MAX_CELLS;
    if (reader->is_short)
        return;
    take_bytes(reader, more.footprint.cells, more.footprint.count * sizeof(Cell));
    more.worst.launch = more.footprint.launch = launch;
    ArrayUse *use = line->uses;
    while (use < line->uses + line->use_count &&
           (use->kind != more.kind || strcmp(use->array, more.array) != 0))
        use++;
    if (use == line->uses + line->use_count) {
        use = NEW_ELEMENT(line->uses, line->use_count);
        use->kind = more.kind;
        memcpy(use->array, more.array, sizeof use->array - 1);
    }
    add_scaled_tally(&use->tally, more.tally, scale);
    if (wastes_more(&more.worst, &use->worst))
        use->worst = more.worst;
    if (more.footprint.count > use->footprint.count)
        use->footprint = more.footprint;
}

static LineCounts *find_counted_line(KernelCounts *sum, const char *file, size_t number)
{
    for (size_t i = 0; i < sum->line_count; i++)
        if (sum->lines[i].line == number && strcmp(sum->lines[i].file, file) == 0)
            return &sum->lines[i];
    LineCounts *line = NEW_ELEMENT(sum->lines, sum->line_count);
    *line = (LineCounts){.file = format_text("%s", file), .line = number, .text = ""};
    return line;
}

void add_counts(Kernel *kernel, Reader *reader, double scale, uint64_t launch)
{
    KernelCounts *sum = &kernel->counts, more;
    take_bytes(reader, &more, sizeof more);
    if (sum->launches++ == 0)
        memcpy(sum->local_size, more.local_size, sizeof sum->local_size);
    sum->items += scaled(more.items, scale);
    sum->groups += scaled(more.groups, scale);
    sum->groups_done += scaled(more.groups_done, scale);
    add_scaled_work(&sum->work, &more.work, scale);
    add_estimate(&sum->estimate, &more.estimate, scale);
    for (size_t i = 0; i < more.line_count && !reader->is_short; i++) {
        LineCounts given;
        take_bytes(reader, &given, sizeof given);
        LineCounts *line = find_counted_line(sum, take_text(reader), given.line);
        add_scaled_work(&line->work, &given.work, scale);
        for (size_t j = 0; j < given.use_count && !reader->is_short; j++)
            add_use(line, reader, scale, launch);
    }
}

void finish_counts(Trace *trace)
{
    for (size_t i = 0; i < trace->kernel_count; i++) {
        KernelCounts *counts = &trace->kernels[i]->counts;
        for (LineCounts *line = counts->lines; line < counts->lines + counts->line_count; line++) {
            const Spot spot =
                locate_kernel_line(trace->kernels[i]->program, line->file, (long)line->line);
            line->file = spot.line != 0 ? spot.file : line->file;
            line->text = spot.line != 0 ? spot.text : "";
        }
        sort_lines(counts);
    }
}

const char *kernel_file(const KernelCounts *kernel)
{
    const LineCounts *busiest = kernel->lines;
    for (size_t i = 0; i < kernel->line_count; i++)
        if (kernel->lines[i].work.steps > busiest->work.steps)
            busiest = &kernel->lines[i];
    return busiest != NULL ? busiest->file : UNNAMED_SOURCE;
}

bool is_all_watched(const Trace *trace)
{
    uint64_t whole = 0;
    for (size_t i = 0; i < trace->kernel_count; i++)
        whole += trace->kernels[i]->launches[WATCHED_WHOLE];
    return whole == trace->launches;
}

static double best_speedup(const Estimate *estimate)
{
    double best = 1;
    for (Remedy remedy = REMEDY_MORE_ITEMS; remedy < REMEDIES; remedy++)
        best = fmax(best, speedup_of(estimate, remedy));
    return best;
}

// Two kernels that are launched equally often, and are both bound by the launch, take about the
// same time. Then the one with more to gain leads.
static bool leads(const KernelCounts *one, const KernelCounts *other)
{
    if (one->launches == other->launches && main_limit(&one->estimate) == LIMIT_LAUNCH &&
        main_limit(&other->estimate) == LIMIT_LAUNCH)
        return best_speedup(&one->estimate) > best_speedup(&other->estimate);
    return one->estimate.seconds > other->estimate.seconds;
}

const Kernel *leading_kernel(const Trace *trace)
{
    const Kernel *leading = NULL;
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const Kernel *kernel = trace->kernels[i];
        if (kernel->counts.launches > 0 &&
            (leading == NULL || leads(&kernel->counts, &leading->counts)))
            leading = kernel;
    }
    return leading;
}

ProgramTime program_time(const Trace *trace)
{
    ProgramTime time = {.copies = trace->copy_seconds};
    for (size_t i = 0; i < trace->kernel_count; i++) {
        const KernelCounts *counts = &trace->kernels[i]->counts;
        const double launches = (double)counts->launches * CARD.launch_time / 1e9;
        time.launches += launches;
        time.kernels += fmax(counts->estimate.seconds - launches, 0);
    }
    return time;
}
