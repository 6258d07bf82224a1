// Runs any program under Oclgrind, with the layer and the plugin, and gives what it shows as data.
#ifndef INSPECT_INSPECTION_H
#define INSPECT_INSPECTION_H

#include "findings.h"
#include "layer/notes.h"
#include "process.h"
#include "program_counts.h"

#define NO_FILE "(kernel text)" // for a file's name, where none holds the text

typedef struct {
    const char *name; // NULL if there is no such call
    Spot spot;        // the program's own line, not that of a system header
    Spot caller;      // the line that called the function which holds it
} HostCall;

typedef struct {
    NoteKind kind; // layer/notes.h says what the other members mean for each
    HostCall call, other;
    int64_t number; // of a debt: how many are owed; of a retry, the error code
    const char *text;
} HostFinding;

typedef struct {
    Finding finding;
    Spot spots[2]; // those of its sites
} KernelFinding;

typedef struct {
    Process process;
    HostFinding *host; // each distinct fault once, in the order in which they showed
    size_t host_count;
    KernelFinding *kernel; // likewise, without those that only follow from another
    size_t kernel_count;
    Counts counts;
    bool are_counts_damaged;

    bool has_launched;
    bool is_watched;          // the layer saw a call
    HostCall unfinished;      // the call in which a process ended
    const char *dying_kernel; // the kernel that this call was running, or NULL
    HostCall last_failed;     // whether the program noticed or not
    int last_error;
    const char *lacked;          // the first call that Oclgrind does not have, or NULL
    const char *gave_up;         // why Oclgrind abandoned a launch, in its own words; or NULL
    bool uninitialised_gave_out; // its check for uninitialised values did so
    Strings texts;               // all that the above point to
} Inspection;

typedef struct {
    char *const *argv;
    unsigned warp;
    bool checks_uninitialised;
    // Called many times a second once a kernel has been launched; may be NULL.
    void (*progress)(const LaunchProgress *launch, bool has_faults);
} Inspector;

// ---- inspection.c ----

// The program shares our stdin, stdout and stderr. False if this machine lacks something.
bool inspect(const Inspector *inspector, Inspection *inspection, char problem[PROBLEM_SIZE]);
void free_inspection(Inspection *inspection);

// ---- host_words.c ----

Fault host_fault(const HostFinding *finding);
void describe_host_finding(Text *text, const HostFinding *finding); // with what to do about it
void quote_call(Text *text, const HostCall *call);

#endif
