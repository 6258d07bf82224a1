// What a kernel would ask of a GPU, as data. docs/xray-counts.md has the rules.
#ifndef SIM_COUNTS_H
#define SIM_COUNTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "estimate.h"

enum {
    DEFAULT_WARP = 32,
    MAX_WARP = 64,
    SECTOR_BYTES = 32, // global memory moves in pieces of this size
    BANKS = 32,        // local memory has this many banks,
    BANK_BYTES = 4,    // each this wide
    MAX_CELLS = 1024,
};

typedef enum {
    GLOBAL_LOAD,   // cost: sectors
    GLOBAL_STORE,  // cost: sectors
    LOCAL_LOAD,    // cost: passes through the banks
    LOCAL_STORE,   // cost: passes through the banks
    CONSTANT_LOAD, // cost: distinct addresses, which are served one after another
    GLOBAL_ATOMIC, // cost: operations; the fewest is their distinct addresses, and the rest collide
    LOCAL_ATOMIC,  // likewise
    ACCESS_KINDS
} AccessKind;

// A request is one access to memory, made by the active lanes of one warp together.
typedef struct {
    uint64_t requests;
    uint64_t cost;
    uint64_t fewest;  // the least cost at which the same requests could carry the same bytes
    uint64_t bytes;   // as the work-items asked for them; an atomic both reads and writes its bytes
    uint64_t repeats; // requests for the same places as in the turn before; only with an estimate
} Tally;

// The counts of one source line, or of a whole kernel, over all launches.
typedef struct {
    Tally access[ACCESS_KINDS];
    uint64_t steps;         // of all work-items together
    uint64_t busiest_steps; // the most that one work-item took in one launch
    uint64_t warp_steps;    // a step counts once for a warp, however many of its lanes take it
    uint64_t flops;
    uint64_t barriers; // a barrier counts once for a work-group
    // The rest is counted only together with an estimate.
    uint64_t turns;      // that work-items take of the loops that start here
    uint64_t lane_turns; // the same, with those that they spend waiting for the rest of their warp
    double savings[REMEDIES];  // each tells which lines a remedy is for; the unit means nothing
    size_t costliest_function; // that could be cheaper: its place in CARD.functions plus 1, or 0
} Work;

typedef struct {
    uint64_t launch, group; // both from 0; groups are numbered along dimension 0 first
    uint64_t first_item;    // the flattened local id of lane 0
    uint64_t active;        // bit i is set if lane i takes part
    uint64_t size;          // bytes a lane: 1 to 16
    uint64_t whole_size;    // more than size if this is one piece of a struct or a vector
    uint64_t cost, fewest;
    uint64_t offsets[MAX_WARP]; // in bytes, from the start of the array
} Request;

typedef struct {
    uint32_t offset;  // in bytes, from the start of the array
    uint32_t touches; // how often the group's items accessed it
} Cell;

// The rows of an array that is declared with them, such as tile[16][17]. All is in bytes but the
// count, and all is 0 for any other array.
typedef struct {
    uint64_t size, count;
    uint64_t start;   // of the first row, if the rows are a member of a struct
    uint64_t spacing; // from there to the same member of the next struct, or else the array's size
} Rows;

// What one work-group touches: the first that gets there, in the launch where it touches most.
typedef struct {
    uint64_t launch, group;
    uint64_t size;    // bytes a cell
    uint64_t count;   // of cells, which are sorted by offset
    uint64_t dropped; // accesses to cells for which there was no room
    Rows rows;        // in which the first access lies
    Cell cells[MAX_CELLS];
} Footprint;

// All accesses of one kind that one line makes to one array.
typedef struct {
    uint64_t kind;                 // an AccessKind
    char array[COUNTED_NAME_SIZE]; // the kernel's name for it, or "unnamed"
    Tally tally;
    Request worst; // furthest above its fewest; of several, one with the most lanes
    Footprint footprint;
} ArrayUse;

typedef struct {
    const char *file; // as the compiler calls it
    size_t line;      // from 1; 0 for what the compiler gave no line
    const char *text; // of that line, for whoever has the source; the simulator leaves it empty
    Work work;
    ArrayUse *uses;
    size_t use_count;
} LineCounts;

typedef struct {
    char name[COUNTED_NAME_SIZE];
    uint64_t launches, items;
    uint64_t groups, groups_done; // they differ if the run was cut short
    uint64_t local_size[3];       // of the first launch
    Work work;                    // the sum of the lines; busiest_steps is of all lines together
    LineCounts *lines;            // those that ran, by file name and then by line
    size_t line_count;
    Estimate estimate; // all 0 unless it was asked for
} KernelCounts;

// ---- counts.c: sums ----

void add_tally(Tally *sum, const Tally *more);
void add_work(Work *sum, const Work *more);      // busiest_steps becomes the larger of the two
void note_function(Work *work, size_t function); // if it is the costliest so far
uint64_t global_bytes(const Work *work);         // to and from global memory, atomics included
uint64_t constant_bytes(const Work *work);       // read from __constant memory
uint64_t wasted(const Tally *tally); // cost above the fewest; of atomics, those that collide
double active_share(const Work *work, unsigned warp); // of a warp's lanes, from 0 to 1
double flops_per_byte(const Work *work);              // of global memory; 0 if it moves none
bool wastes_more(const Request *request, const Request *worst);
void sort_lines(KernelCounts *counts);

// ---- footprint.c ----

// Notes an access to each of `pieces` cells of `size` bytes, from the offset `start` on.
void touch_cells(Footprint *footprint, uint64_t start, uint64_t size, uint64_t pieces);

// ---- cost.c ----

void price_request(Request *request, AccessKind kind); // sets its cost and its fewest
// The share of neighbouring lanes that are as far apart as the two before, give or take an element.
double evenness(const Request *request);
// Lists the distinct pieces of `unit` bytes in which some lanes' accesses start, and counts them.
unsigned distinct_pieces(const Request *request, uint64_t lanes, uint64_t unit,
                         uint64_t pieces[MAX_WARP]);

#endif
