// What a program's kernels would ask of a GPU, as data. The Oclgrind plugin in plugin/ counts into
// a file, and this reads it. docs/xray-counts.md has the rules.
#ifndef INSPECT_PROGRAM_COUNTS_H
#define INSPECT_PROGRAM_COUNTS_H

#include "counts.h"
#include "listing.h"

typedef struct {
    char *source;      // as the program passed it; empty if it was linked or made from a binary
    Listings listings; // that source, and the included files from which a line ran
} KernelSource;

// A kernel is one name in one program source, whatever the build options. The `file` of each of its
// lines is the very string of the listing that holds the line.
typedef struct {
    unsigned warp;
    bool is_complete;      // false if a launch was cut short, or the file had no room left
    KernelCounts *kernels; // in the order of their first launches
    KernelSource *sources; // one for each of those
    size_t kernel_count;
} Counts;

// ---- switching the plugin on ----

// "NAME=value" texts for the environment of `oclgrind PROGRAM`. `plugin` is the path of plugin.so,
// `file` an absolute path where no file is yet (or an empty one), and `warp` from 1 to MAX_WARP.
// One of them is OCLGRIND_BUILD_OPTIONS=-cl-opt-disable, on which the counts depend: a
// --build-options on Oclgrind's command line replaces it, and so must hold that option too.
enum { COUNTING_VARIABLES = 4 };
typedef struct {
    char *variables[COUNTING_VARIABLES + 1]; // ends with NULL
} CountingEnvironment;

CountingEnvironment counting_environment(const char *plugin, const char *file, unsigned warp);
void free_counting_environment(CountingEnvironment *environment);

// ---- reading: the program under test could write to the file, so nothing in it is trusted ----

typedef struct {
    char kernel[COUNTED_NAME_SIZE];
    uint64_t launches; // of all kernels so far, this one included
    uint64_t groups_done, groups;
} LaunchProgress;

// The latest launch, at the cost of one small read. False if there has been none.
bool read_launch_progress(const char *file, LaunchProgress *progress);

// False, with no kernels, if the file is damaged. A missing or empty file is a run that launched
// nothing. Every number is within its stated range, and no sum wraps round, but texts may hold any
// bytes. Call free_counts() in either case.
bool read_counts(const char *file, Counts *counts);
void free_counts(Counts *counts);
Work total_work(const Counts *counts);
const char *kernel_file(const KernelCounts *kernel); // where most of its steps are

#endif
