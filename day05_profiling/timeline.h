// Shows the timestamps of commands as a table, as a timeline, and as a trace file.
#ifndef DAY05_TIMELINE_H
#define DAY05_TIMELINE_H

#include "common.h"

typedef struct {
    char name[32];                       // of the command
    cl_ulong queued, submit, start, end; // nanoseconds on the device's clock
} Timestamps;

double seconds_between(cl_ulong earlier, cl_ulong later);
// Returns the seconds from when the first command was queued until the last one ended.
double timeline_seconds(const Timestamps *commands, size_t count);
// Returns NULL if the timestamps can be drawn, and otherwise a few words that say what is wrong.
const char *event_clock_problem(const Timestamps *commands, size_t count);
// Compares the events' time with the time that the host measured around the same commands.
bool clocks_agree(double event_seconds, double host_seconds);

// Both count time from when the first command was queued.
void print_timestamps(const Timestamps *commands, size_t count);
void print_timeline(const Timestamps *commands, size_t count, double full_width_seconds);

// These write one JSON file for https://ui.perfetto.dev. Without open_trace(), they do nothing.
void open_trace(const char *path);
void add_to_trace(const char *title, const Timestamps *commands, size_t count);
void close_trace(void);

#endif
