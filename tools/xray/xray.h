// What xray's own files share: all that a run has shown. It lasts until xray ends, and is never
// freed. Each part names the file that holds its code.
#ifndef XRAY_XRAY_H
#define XRAY_XRAY_H

#include <jansson.h>

#include "records.h"

#include "feedback.h"
#include "listing.h"
#include "process.h"

typedef struct {
    const char *module;
    uint64_t address;
    bool is_looked_up;
    Strings lines; // "FILE:LINE", innermost first; several where functions were inlined
} Frame;

typedef struct {
    uint64_t place;
    const char *call;
    Frame *frames;
    size_t frame_count;
} Stack;

typedef struct { // all builds of one source, whatever their options
    const char *source, *folder;
    Listings listings; // that source, and the included files from which a line is needed
} Program;

typedef struct {
    long process;
    Build build;
    Program *program;
} BuildSeen;

typedef struct {
    KernelCounts counts; // the sum of its launches
    Program *program;
    uint64_t launches[WATCH_KINDS];
    uint64_t sampled_groups, groups_watched; // of the launches that were sampled
    uint64_t guesses;                        // launches whose counts are another's
    KernelFinding *findings;
    size_t finding_count;
} Kernel;

typedef struct {
    HostFinding finding;
    long ended_process; // that has found it at its end; else 0
} HostFindingSeen;

typedef struct {
    BufferUse use; // the most that any of them has
    size_t count;
} BufferGroup;

typedef struct { // one process of the program
    long id;
    bool has_ended;
    Kernel *running;    // NULL between launches
    KernelFinding loop; // in which the watching of that launch has stopped; its line is 0 if none
} Client;

typedef struct {
    char *const *argv;
    unsigned warp;
    bool watches_all_groups;

    Process process;
    bool is_damaged; // a record made no sense
    Client *clients;
    Stack *stacks;
    BuildSeen *builds;
    Kernel **kernels; // in the order of their first launches
    HostFindingSeen *findings;
    BufferGroup *buffers;
    size_t client_count, stack_count, build_count, kernel_count, finding_count, buffer_count;
    uint64_t launches, small_reads, copies;
    double copy_seconds;
    HostFinding last_failure;  // its code is 0 if no call has failed
    Site crash;                // its place is 0 unless a process has died in a call
    const char *lacked;        // the first thing that the simulator did not have, or NULL
    const char *real_device;   // that has computed some launch, or NULL
    const Kernel *lost_kernel; // whose values nobody could compute, or NULL
    bool has_driver_crashed;   // and that is why
} Trace;

// ---- run.c and collect.c ----

typedef struct { // what is left of a record
    const char *at, *end;
    bool is_short;
} Reader;

void run_program(Trace *trace); // it shares our stdin, stdout and stderr
void take_record(Trace *trace, RecordStart start, Reader *reader);
void take_bytes(Reader *reader, void *data, size_t size); // zeros if there is too little
const char *take_text(Reader *reader);                    // it lasts as long as the record

// ---- sums.c ----

void add_counts(Kernel *kernel, Reader *reader, double scale, uint64_t launch);
void finish_counts(Trace *trace); // gives each line its text, and its file's name as it is shown
const char *kernel_file(const KernelCounts *kernel); // where most of its steps are
bool is_all_watched(const Trace *trace);
const Kernel *leading_kernel(const Trace *trace); // that takes longest; NULL if none has run

typedef struct {                      // estimates, in seconds
    double kernels, launches, copies; // the kernels' time is without that of launching them
} ProgramTime;

ProgramTime program_time(const Trace *trace);

// ---- lines.c ----

typedef struct {
    const char *name; // NULL if there is no such call
    Spot spot;        // the program's own line, not that of a system header
    Spot caller;      // the line that called the function which holds it
} HostCall;

HostCall locate_call(Trace *trace, Site site);
void quote_call(Text *text, HostCall call);
Spot locate_kernel_line(Program *program, const char *file, long line); // as the compiler calls it

// ---- entries.c, advice.c and faults.c: the faults and notes, in words ----

typedef struct {
    Fault fault; // FAULT_NONE for a note
    Spot spots[2];
    const char *text;
    const char *kernel, *call; // one of them is NULL
    const KernelFinding *race; // or NULL
} Entry;

typedef struct {
    Entry *items;
    size_t count, fault_count;
} Entries;

Entries list_entries(Trace *trace);
void advise_on_kernel(Text *text, Trace *trace, const KernelFinding *found);
void print_entries(const Entries *entries);
json_t *entries_json(const Entries *entries, bool are_notes); // the caller owns the reference

// ---- report.c, coverage.c, counts_json.c and page.c ----

void print_counts(const Trace *trace); // it leads with the kernel that takes longest
void print_buffers(Trace *trace);
void add_coverage(Kernel *sum, const Kernel *more);
void describe_coverage(Text *text, const Trace *trace); // says nothing if all was watched
void print_coverage(const Trace *trace);
json_t *buffers_json(Trace *trace);
json_t *kernels_json(const Trace *trace);
// Writes the self-contained page, with `command` for a title. False if that fails.
bool write_page(FILE *stream, const char *command, const Trace *trace, const Entries *entries);

// ---- against.c ----

enum { JSON_FORMAT = 1 };

json_t *read_old_report(const char *path); // or exits
void print_changes(const char *path, const json_t *old, const json_t *report);

// ---- ending.c ----

void show_progress(const Trace *trace, const LaunchFacts *launch, uint64_t groups_done,
                   const char *real_device);
// Returns whether anything has cut the run short.
bool describe_ending(Text *text, Trace *trace, bool has_faults);

#endif
