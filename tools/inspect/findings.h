// What a run under Oclgrind shows, as data. Each part names the file that holds its code.
#ifndef INSPECT_FINDINGS_H
#define INSPECT_FINDINGS_H

#include "faults.h"
#include "text.h"

typedef enum { MEMORY_GLOBAL, MEMORY_LOCAL, MEMORY_PRIVATE } Memory;
typedef enum { USE_WRITE, USE_READ, USE_ATOMIC, USE_COMPARE_AND_SWAP } Use;

typedef struct { // one work-item at one line of a kernel
    long line;   // 0 if it is not known
    long column;
    char file[256]; // as the compiler calls it
    bool has_item;
    long item[3]; // its global id
    Use use;
    bool is_three_wide; // it reads through a pointer to a vector of three
    bool writes_image;
    bool is_copy; // no work-item but a group's asynchronous copy, whose line is not known
} Site;

typedef struct {
    Fault fault;
    char kernel[128];
    Site sites[2]; // the second is the other party to a race, or the barrier where others wait
    Memory memory;
    int64_t offset;           // bytes from the start of the buffer; below 0 before it
    long size;                // bytes of the access that went out of bounds
    long index, length;       // or these, for an array whose length the compiler knew
    long arrived, group_size; // at a barrier; 0 if the items wait at different ones
    char heading[160];        // Oclgrind's own words
} Finding;

// ---- oclgrind.c: how to start it ----

typedef enum { SIMULATE_ALL_CHECKS, SIMULATE_WITHOUT_UNINITIALISED, SIMULATE_COUNTING } Simulation;

// Adds the words that go before a program's own, and the settings for its environment. `plugin` is
// the path of plugin.so, or NULL, which excuses every compare-and-swap (plugin/swaps.h).
void simulate(Simulation simulation, const char *log, const char *plugin, Strings *argv,
              Strings *environment);

// ---- oclgrind_log.c ----

typedef struct { // the lines of those whose result decides nothing; start from {0}
    long lines[16];
    size_t count;
} BlindSwaps;

Finding read_finding(const char *entry);
// Give it a kernel's findings in their order. A compare-and-swap loop's plain read is no fault.
bool is_real_fault(const Finding *finding, BlindSwaps *blind);
bool announces_fatal_error(const char *entry); // the next entry says what Oclgrind cannot do
// The most telling one, or FAULT_NONE. One mistake sets off many, and not the cause first: a
// missing barrier shows as uninitialised values long before the race is reported.
Finding find_cause(const char *log, const char *end);
bool oclgrind_gave_out(const char *log);            // on something that it cannot do
bool uninitialised_check_gave_out(const char *log); // it does on some right kernels
bool announces_misleading(const char *entry);       // after which that check cannot be trusted

// ---- finding_words.c ----

// What happened and where; work-items are named by so many ids at least.
void describe_finding(Text *text, const Finding *finding, Source kernel, unsigned dimensions);
void describe_finding_at(Text *text, const Finding *finding, const Spot spots[2],
                         unsigned dimensions);
enum { DEED_SIZE = 128 };
const char *name_deed(char deed[DEED_SIZE], const Site *site,
                      unsigned dimensions); // "work-item 3 reads"
const char *memory_name(Memory memory);
const char *kernel_advice(const Finding *finding); // what to change in the kernel; may be ""

#endif
