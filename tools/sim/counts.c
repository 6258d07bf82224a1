// Sums over counts.
#include <stdlib.h>
#include <string.h>

#include "bits.h"

void add_tally(Tally *sum, const Tally *more)
{
    sum->requests += more->requests;
    sum->cost += more->cost;
    sum->fewest += more->fewest;
    sum->bytes += more->bytes;
    sum->repeats += more->repeats;
}

void note_function(Work *work, size_t function)
{
    const size_t known = work->costliest_function;
    if (function > 0 && (known == 0 || CARD.functions[function - 1].instructions >
                                           CARD.functions[known - 1].instructions))
        work->costliest_function = function;
}

void add_work(Work *sum, const Work *more)
{
    for (size_t kind = 0; kind < ACCESS_KINDS; kind++)
        add_tally(&sum->access[kind], &more->access[kind]);
    sum->steps += more->steps;
    sum->warp_steps += more->warp_steps;
    sum->flops += more->flops;
    sum->barriers += more->barriers;
    sum->turns += more->turns;
    sum->lane_turns += more->lane_turns;
    for (size_t remedy = 0; remedy < REMEDIES; remedy++)
        sum->savings[remedy] += more->savings[remedy];
    note_function(sum, more->costliest_function);
    if (more->busiest_steps > sum->busiest_steps)
        sum->busiest_steps = more->busiest_steps;
}

uint64_t global_bytes(const Work *work)
{
    return work->access[GLOBAL_LOAD].bytes + work->access[GLOBAL_STORE].bytes +
           work->access[GLOBAL_ATOMIC].bytes;
}

uint64_t constant_bytes(const Work *work)
{
    return work->access[CONSTANT_LOAD].bytes;
}

uint64_t wasted(const Tally *tally)
{
    return tally->cost > tally->fewest ? tally->cost - tally->fewest : 0;
}

double active_share(const Work *work, unsigned warp)
{
    const double lanes = (double)work->warp_steps * warp;
    return (double)work->steps < lanes ? (double)work->steps / lanes : 1;
}

double flops_per_byte(const Work *work)
{
    return global_bytes(work) > 0 ? (double)work->flops / (double)global_bytes(work) : 0;
}

bool wastes_more(const Request *request, const Request *worst)
{
    const uint64_t waste = request->cost - request->fewest, most = worst->cost - worst->fewest;
    if (waste != most)
        return waste > most;
    return request->active != worst->active &&
           count_ones(request->active) > count_ones(worst->active);
}

static int by_file_and_line(const void *one, const void *other)
{
    const LineCounts *a = one, *b = other;
    const int order = strcmp(a->file, b->file);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

void sort_lines(KernelCounts *counts)
{
    if (counts->line_count > 0)
        qsort(counts->lines, counts->line_count, sizeof(LineCounts), by_file_and_line);
}
