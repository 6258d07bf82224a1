// While a launch runs, these files add up what it would demand of a GPU, for estimate.c.
#ifndef SIM_DEMAND_H
#define SIM_DEMAND_H

#include "machine.h"

enum {
    RECENT_VALUES = 256,                 // about as many as a work-item has registers
    L1_SECTORS = 8192,                   // that a compute unit's cache holds
    SMALL_ARRAY_BYTES = SIM_LOCAL_BYTES, // it stays in that cache, and would fit in local memory
    L2_SLICES = 64,                      // each serves the atomics on its own addresses,
    SLICE_BYTES = 512,                   // in stretches of this size
};

typedef enum {
    CONSTANT, // the compiler knows it
    UNIFORM,  // it is the same in all lanes
    VARYING,
} Knowledge;

typedef struct {     // of the value in one register
    uint64_t number; // values that are computed alike from the same operands have the same
    double arrival;  // the time at which the loads that it comes from have all arrived
    Knowledge knowledge;
    Lanes lanes; // that have a value there
} Fact;

typedef struct {
    uint64_t number;
    // These two are for an address.
    uint64_t content; // the number of the value there
    uint64_t stores;  // how many there had been when that was known
} RecentValue;

typedef struct {
    uint64_t turns; // of this warp, since it entered the loop
    unsigned lanes; // that entered it
    double start;   // of this turn
} LoopVisit;

struct WarpTimer {
    Fact *facts;           // by a register's first value
    uint64_t *last_places; // by operation: the number of the address that it used last
    LoopVisit *loops;      // by loop
    RecentValue recent[RECENT_VALUES];
    uint64_t epoch;                 // changing it forgets all recent values
    uint64_t barriers;              // changing it forgets those that are addresses
    uint64_t stores[SIM_LOCAL + 1]; // to each space
    double now, last_arrival, private_arrival;

    // Of the operation that is running:
    double weight;    // how many of the launch's warps it stands for
    bool is_needless; // a compiler would leave it out
    bool is_repeat;   // it uses the same address as the last time that it ran
};

typedef struct {
    bool has_counter;   // so a compiler can write out several turns at once
    bool cannot_unroll; // its length is not known when compiling, or it is too long
} LoopShape;

typedef struct { // the reads of one array, or its writes
    double needs[RESOURCES];
    double passes, scattered_passes; // through the first-level cache or local memory
    double sectors;                  // that go to or from the second-level cache
    double spare_sectors;            // that would not, if strided requests were coalesced
    double random_lines;
    uint64_t end; // of the bytes that are used
} ArrayTraffic;

typedef struct {
    uint64_t sector, group; // that has fetched it
} CachedSector;

typedef struct {
    uint64_t number;     // the same for all operations that compute the same
    double instructions; // for one warp
    Remedy remedy;       // that would save so many of them:
    double saving;
    size_t function; // as in Work
} OperationCost;

struct LaunchTimer {
    Demand demand;
    OperationCost *operations;
    LoopShape *loops;
    bool has_restrict;         // on all of its __global pointers
    ArrayTraffic (*arrays)[2]; // by region: its reads, and its writes
    CachedSector l1_cache[L1_SECTORS];
    double atomic_turns[L2_SLICES];
    uint64_t last_number; // that is like no other
    double group_end;     // the time at which the last of the group's warps has ended, so far
};

// ---- demand.c ----

// Both take an amount for one warp, and count it with the weight of the running operation.
void spend(const Warp *warp, Resource resource, double amount);
void could_save(const Warp *warp, const Op *op, Remedy remedy, Resource resource, double amount);
double wait_until(Warp *warp, double time); // returns for how long

// ---- instructions.c ----

OperationCost price_operation(const Machine *machine, const Op *op);
void spend_instructions(Warp *warp, const Op *op);

// ---- compiler.c ----

void begin_facts(const Machine *machine, WarpTimer *timer);
void note_latency(Warp *warp, const Op *op, double latency); // of a load that is not needless

// ---- traffic.c ----

void time_private_access(Warp *warp, const Op *op);
void time_image_access(Warp *warp, const Op *op);
void add_memory_traffic(Machine *machine); // once the launch has ended

static inline Fact fact_of(const Warp *warp, Register place)
{
    return warp->timer->facts[place.first];
}

#endif
