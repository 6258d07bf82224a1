// Judges an answer to an exercise. This and catalog.h are all that a command needs. The calling
// process never loads an OpenCL driver or runs an answer's code.
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "budget.h"
#include "catalog.h"
#include "findings.h"
#include "process.h"

typedef enum {
    OUTCOME_PASSED,      // in all the checks that were not left out
    OUTCOME_OVER_BUDGET, // right in every other way
    OUTCOME_FAILED,
    OUTCOME_MACHINE_FAULT // says nothing about the answer; an answer cannot bring it about
} Outcome;

#define LEFT_OUT_TOO_MUCH (LEFT_OUT_SIMULATOR | LEFT_OUT_BUDGET) // to call it passed
enum {                          // bits: the checks that were left out
    LEFT_OUT_DEVICE = 1,        // no working device: Oclgrind alone judged, at small sizes
    LEFT_OUT_SIMULATOR = 2,     // no Oclgrind: overruns, races, barriers, uninitialised reads
    LEFT_OUT_BUDGET = 4,        // no Oclgrind, or no plugin for it, and the exercise has a budget
    LEFT_OUT_UNINITIALISED = 8, // Oclgrind's check for these crashed on this answer
    LEFT_OUT_LARGE_GROUPS = 16, // the device cannot hold the work-groups of some cases
    LEFT_OUT_THIS_ANSWER = 32   // with LEFT_OUT_SIMULATOR: Oclgrind works, but gave out on this one
};

typedef struct {
    Budget budget;
    uint64_t counted;
    size_t case_index; // among the counted cases
} Measure;

typedef struct {
    Outcome outcome;
    Fault fault;
    Finding finding;         // the details, where it was Oclgrind that found the fault
    bool leaks_wrong_values; // the case that showed a leak has wrong values too
    unsigned left_out;
    int stars;                    // 1 to 3 for a pass of an exercise that has tiers; else 0
    int right_answers, questions; // of a quiz; else 0
    Measure measures[MAX_BUDGETS];
    size_t measure_count; // 0 unless the answer got as far as being counted
    Text feedback;        // all of it in words, for people only
} Verdict;

#define DEFAULT_SEED 1

typedef struct {        // all zero is a good default, but for the seed
    const char *device; // as for --device; NULL for the usual choice, or Oclgrind if that fails
    bool without_device;
    uint64_t seed;
    int cpu_seconds;            // for each step; 0 for 10, which Oclgrind gets twice
    int memory_mib;             // for each step; 0 for 1024
    const char *picture_folder; // where picture exercises leave their images; NULL for nowhere
    // For each step that handles an answer. Beyond the system's compiler and OpenCL runtime a step
    // needs only its folder, which is new and holds no expected value. It names files by relative
    // paths, so the folder may be mounted anywhere; the judge reads what the step leaves in it.
    Hook hook;
} JudgeOptions;

typedef struct { // start from {.options = ...}; it holds nothing that needs freeing
    JudgeOptions options;
    // What judge_prepare() found:
    bool is_prepared;
    unsigned left_out;      // any of LEFT_OUT_DEVICE, LEFT_OUT_SIMULATOR and LEFT_OUT_BUDGET
    bool device_is_unknown; // it failed because no device has that name
    char device_name[NAME_SIZE];
    char problem[PROBLEM_SIZE];
} Judge;

// Finds the device and Oclgrind, and proves both on a known-good kernel, through the hook. Returns
// NULL, or why nothing can be judged here. judge_answer() does this itself if need be; call it
// first to share the work among processes that you fork.
const char *judge_prepare(Judge *judge);

// `shown` is what the feedback calls the file at `path`.
Verdict judge_answer(Judge *judge, const Exercise *exercise, const char *path, const char *shown);

// Runs the exercise's check.c, and returns whether no budget has this at stake; false if that
// fails.
bool lacks_budget(const Exercise *exercise, Stake stake);
const char *count_name(CountKind kind); // "sectors of global memory"

#endif
