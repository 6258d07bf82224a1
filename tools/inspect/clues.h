// What a running program has told of itself so far. Only inspection.c and its helpers use this.
#ifndef INSPECT_CLUES_H
#define INSPECT_CLUES_H

#include "inspection.h"

// Adds a zeroed element to an array that has `count` of them, and points to it.
#define APPEND(array, count)                                       \
    ((array) = reallocate(array, ((count) + 1) * sizeof *(array)), \
     memset(&(array)[(count)++], 0, sizeof *(array)))

typedef struct {
    const char *module;
    uint64_t address;
    bool is_looked_up;
    Strings lines; // "FILE:LINE", innermost first; several where functions were inlined
} Frame;

typedef struct {
    uint64_t id;
    const char *name;
    Frame *frames;
    size_t frame_count;
    int64_t unfinished, process; // how many such calls have not returned, and who made the last
    const char *kernel;          // that the last one launched, or NULL
    int error;                   // of the last one that failed
    bool is_blamed;              // for an error that another call relied on
} CallSite;

typedef struct {
    NoteKind kind;
    CallSite *site, *other;
    int64_t number;
    const char *text;
} Note;

typedef struct {
    int64_t id;
    CallSite *site;
    const char *folder; // the working directory
    char *source;
} ProgramText;

typedef struct { // one kernel of one program, over all its launches
    const char *name;
    int64_t program;
    uint64_t last_launch;
    int64_t *buffers; // those that this launch may write
    size_t buffer_count;
    Finding *findings;
    size_t finding_count;
    BlindSwaps blind_swaps;
    bool gets_poison; // from a fault that is known: uninitialised values are nothing new here
} KernelLog;

typedef struct {
    const char *path;
    char *text;     // NULL if it cannot be read
    char *squeezed; // see kernel_lines.c
} KnownFile;

typedef struct {
    Inspection *inspection;
    void *site_tree;
    CallSite **sites;
    size_t site_count;
    Note *notes; // faults and debts, one for each kind and site
    size_t note_count;
    CallSite *last_failed;
    ProgramText *programs;
    size_t program_count;
    const char *folder;
    Strings command_files;

    KernelLog *kernels;
    size_t kernel_count;
    uint64_t launches;
    int64_t *poisoned; // buffers into which a faulty kernel may have put uninitialised values
    size_t poisoned_count;
    bool is_next_fatal, is_misled;

    KnownFile *files;
    size_t file_count;
    bool has_searched;
} Clues;

// ---- inspection.c ----

const char *keep_text(Clues *clues, const char *text); // a copy that lasts as the inspection does

// ---- host_faults.c: the layer's notes ----

void take_note(Clues *clues, const char *line);
ProgramText *find_program(const Clues *clues, int64_t id); // or NULL
void list_host_findings(Clues *clues);
void free_sites(Clues *clues);

// ---- kernel_faults.c: Oclgrind's log ----

const char *take_launch(Clues *clues, const char *name, int64_t program); // returns a lasting name
void take_buffer(Clues *clues, int64_t buffer, bool is_writable);
void take_entry(Clues *clues, const char *entry);
void list_kernel_findings(Clues *clues);

// ---- host_lines.c ----

KnownFile *known_file(Clues *clues, const char *path); // valid until the next is asked for
Spot make_spot(Clues *clues, const char *path, long line, const char *text); // which may be NULL
bool is_same_spot(Spot one, Spot other);
bool is_system_file(const char *path);
Spot spot_in(Clues *clues, const char *path, long line);
HostCall locate_call(Clues *clues, CallSite *site); // `site` may be NULL

// ---- kernel_lines.c ----

// `file`, `line` and `column` are the compiler's.
Spot locate_kernel_line(Clues *clues, const ProgramText *program, const char *file, long line,
                        long column);
void name_listings(Clues *clues, KernelCounts *kernel, Listings *listings);

#endif
