// A problem, and the contenders that race on it.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "common.h"

typedef enum { MATMUL, MAX, MATVEC } Op;

// Every operation has the form result = a (m x k) with b (k x n), in elements of four bytes.
// For matvec n is 1. For max, a holds m unsigned integers, and k, n and the result's length are 1.
typedef struct {
    Op op;
    size_t m, k, n;
    void *a, *b, *result; // on the host
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem a_buffer, b_buffer, result_buffer; // the same on the device
} Problem;

size_t result_count(const Problem *problem);

// One contender at work on one problem.
typedef struct {
    const Problem *problem;
    const void *rung; // its row in a table of rungs, or NULL for a peer
    void *state;      // the contender's own
    char note[256];   // version and settings; after a failed start, the reason
} Trial;

typedef enum {
    PEER,
    RUNG,
    BEST,   // the portable rung that should be the quickest
    VENDOR, // a vendor-specific rung
    OWN,    // the kernel of --file
} Role;

typedef struct {
    const char *name;
    bool (*start)(Trial *trial);  // builds, allocates and uploads; not timed
    void (*run)(Trial *trial);    // computes the result, and waits for it; timed
    void (*finish)(Trial *trial); // leaves the result in problem->result, and releases
    const void *rung;
    Role role;
} Contender;

// Who takes part in a race. With a `kernel`, that rung races the first peer; otherwise all race.
typedef struct {
    const char *kernel; // --kernel's text, or NULL
    const char *once;   // not NULL with --once: each rung is launched once, and no peer takes part
    OwnKernel own;
} RungOptions;

enum { MAX_CONTENDERS = 32 };

// rungs.c: lists the wanted rungs for a problem, of which it reads only the operation, the sizes
// and the device. Returns how many there are. A bad option exits.
size_t list_rungs(const Problem *problem, const RungOptions *wanted,
                  Contender contenders[MAX_CONTENDERS]);

// peers.c: the same, followed by the peers that belong beside this device, the vendor's first
size_t list_contenders(const Problem *problem, const RungOptions *wanted,
                       Contender contenders[MAX_CONTENDERS]);

// peer_*.c
extern const Contender CLBLAST, OPENBLAS, HOST_LOOP, CUBLAS, CUB;

// peers.c: opens the first of these files that loads; otherwise NULL, with the reason in the note
void *open_library(Trial *trial, const char *const *names);
void load_function(void *library, const char *name, void *function_pointer);

// problem.c. open_problem takes over a and b.
void read_size(Op op, const char *text, size_t size[3]); // a bad one exits
void require_room_for(const size_t size[3], cl_device_id device);
Problem open_problem(Op op, size_t m, size_t k, size_t n, cl_device_id device, void *a, void *b);
void poison_result(const Problem *problem);
void read_result(const Problem *problem); // from the device to the host
void close_problem(Problem *problem);

// race.c and accuracy.c
typedef struct {
    const char *rung, *peer; // the first rung and the first peer that ran, or NULL
    double rung_seconds, peer_seconds;
} Outcome;

extern const char *const OP_NAMES[3];
Outcome race(Op op, const size_t size[3], cl_device_id device, const RungOptions *wanted, bool csv);
void compare_accuracy(cl_device_id device, bool csv);

// shapes.c
typedef struct {
    const char *kind;
    size_t size[3]; // m, k, n
} Shape;

enum { RANDOM_OPERAND = 1 << 24 }; // no matrix of a random shape has more cells

Shape random_shape(uint64_t *seed, size_t number, double least_work); // the kinds take turns
// Races the size `only`. If that is NULL, it races the usual shapes, or random ones if `seed` is
// not 0.
void race_shapes(cl_device_id device, const size_t *only, uint64_t seed, bool csv);

// tune.c
void tune(cl_device_id device, double seconds);
void report_tuning(FILE *table, cl_device_id device); // says so if there is a tuning file

// report.c
typedef struct {
    const Contender *contender;
    Timing timing;
    double error;
    const char *note;
} Row;

void show_progress(const char *doing, const char *name); // on a terminal; NULL wipes it
void print_csv_header(void);
void print_csv_text(const char *text);
void print_csv_role(Role role); // the last field of a row
void report_problem(const Problem *problem, bool csv);
void report_row(const Problem *problem, const Row *row, bool csv);
void report_skipped(const char *name, const char *reason, bool csv);
void report_ratio(const Row *rung, const Row *other, bool csv);

#endif
