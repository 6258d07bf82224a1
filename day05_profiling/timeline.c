// Checks and prints timestamps that the caller has read. This file makes no OpenCL calls.
#include "timeline.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 60 }; // characters in a row of the timeline

double seconds_between(cl_ulong earlier, cl_ulong later)
{
    // Subtract before converting, because a timestamp can have more digits than a double holds.
    if (later < earlier)
        return -1e-9 * (double)(earlier - later);
    return 1e-9 * (double)(later - earlier);
}

double timeline_seconds(const Timestamps *commands, size_t count)
{
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        seconds = fmax(seconds, seconds_between(commands[0].queued, commands[i].end));
    return seconds;
}

const char *event_clock_problem(const Timestamps *commands, size_t count)
{
    double busy = 0;
    for (size_t i = 0; i < count; i++) {
        if (commands[i].end < commands[i].start)
            return "runs backwards";
        busy += seconds_between(commands[i].start, commands[i].end);
    }
    if (busy < 10e-9 * (double)count) // some drivers report 0, 1, 2, 3 instead of real times
        return "reads zero";
    return NULL;
}

bool clocks_agree(double event_seconds, double host_seconds)
{
    // The host started its clock earlier and stopped it later, so it should read a little more.
    return event_seconds <= 1.1 * host_seconds + 1e-4 && event_seconds >= 0.5 * host_seconds - 1e-3;
}

void print_timestamps(const Timestamps *commands, size_t count)
{
    const cl_ulong zero = commands[0].queued;
    printf("  %-9s %10s %10s %10s %10s %13s\n", "ms", "queued", "submit", "start", "end",
           "end - start");
    for (const Timestamps *c = commands; c < commands + count; c++)
        printf("  %-9s %10.3f %10.3f %10.3f %10.3f %13.3f\n", c->name,
               1e3 * seconds_between(zero, c->queued), 1e3 * seconds_between(zero, c->submit),
               1e3 * seconds_between(zero, c->start), 1e3 * seconds_between(zero, c->end),
               1e3 * seconds_between(c->start, c->end));
}

// Fills a row between two fractions of its width. Even the shortest span gets one character.
static void fill_span(char row[WIDTH], double from, double to, char mark)
{
    int column = (int)fmin(fmax(from * WIDTH, 0), WIDTH - 1);
    do
        row[column++] = mark;
    while (column < WIDTH && column + 0.5 < to * WIDTH);
}

void print_timeline(const Timestamps *commands, size_t count, double full_width_seconds)
{
    const cl_ulong zero = commands[0].queued;
    for (const Timestamps *c = commands; c < commands + count; c++) {
        const double queued = seconds_between(zero, c->queued) / full_width_seconds;
        const double submit = seconds_between(zero, c->submit) / full_width_seconds;
        const double start = seconds_between(zero, c->start) / full_width_seconds;
        const double end = seconds_between(zero, c->end) / full_width_seconds;
        char row[WIDTH];
        memset(row, ' ', sizeof row);
        fill_span(row, queued, submit, '.');
        fill_span(row, submit, start, '-');
        fill_span(row, start, end, '#');
        printf("  %-9s |%.*s|\n", c->name, WIDTH, row);
    }
    printf("  %-9s 0 %-41s %15.3f ms\n", "", "  . queued   - submitted   # running",
           1e3 * full_width_seconds);
}

// ---- The trace file, in Chrome's trace event format ----
// The format was made for processes and threads. Here a timeline is a "process", and each of its
// commands is a "thread". The names are our own plain words, so none of them needs escaping.

static FILE *trace;                  // NULL without --trace
static const char *trace_name;       // its path
static size_t process_id, thread_id; // of the timeline and the command being written

static _Noreturn void fail_trace(void)
{
    fail(EXIT_FAILURE, "cannot write the trace to '%s': %s", trace_name, strerror(errno));
}

void open_trace(const char *path)
{
    trace_name = path;
    trace = fopen(path, "w");
    if (trace == NULL || fputs("{\"traceEvents\": [", trace) == EOF || fflush(trace) != 0)
        fail_trace();
}

// Names the current process or thread. `kind` is "process_name" or "thread_name".
static void write_name(const char *kind, const char *name)
{
    fprintf(trace,
            "\n{\"ph\": \"M\", \"pid\": %zu, \"tid\": %zu, \"name\": \"%s\", "
            "\"args\": {\"name\": \"%s\"}}",
            process_id, thread_id, kind, name);
}

// Writes one bar of the current thread, with its start and its duration in microseconds.
static void write_span(const char *name, cl_ulong zero, cl_ulong from, cl_ulong to)
{
    fprintf(trace,
            ",\n{\"ph\": \"X\", \"pid\": %zu, \"tid\": %zu, \"name\": \"%s\", "
            "\"ts\": %.3f, \"dur\": %.3f}",
            process_id, thread_id, name, 1e6 * fmax(seconds_between(zero, from), 0),
            1e6 * fmax(seconds_between(from, to), 0));
}

void add_to_trace(const char *title, const Timestamps *commands, size_t count)
{
    if (trace == NULL)
        return;
    if (process_id > 0)
        fputc(',', trace);
    process_id++;
    write_name("process_name", title);
    for (const Timestamps *c = commands; c < commands + count; c++) {
        thread_id++;
        fputc(',', trace);
        write_name("thread_name", c->name);
        write_span("queued", commands[0].queued, c->queued, c->submit);
        write_span("submitted", commands[0].queued, c->submit, c->start);
        write_span(c->name, commands[0].queued, c->start, c->end);
    }
}

void close_trace(void)
{
    if (trace == NULL)
        return;
    fputs("\n]}\n", trace);
    if (ferror(trace) || fclose(trace) != 0) // ferror reports any earlier write that failed
        fail_trace();
    trace = NULL;
    printf("\nWrote %s. Open it at https://ui.perfetto.dev\n", trace_name);
}
