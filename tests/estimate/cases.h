// Reads the launches that a kernel file states for itself, each in a comment on one line:
//
//     //> KERNEL[/LABEL] GLOBAL LOCAL ARGUMENT...
//
// A size is like 4096 or 1024x1024, and any whole number may end in K or M, for 2^10 or 2^20.
//     floats:N, doubles:N    a buffer of N random numbers from 0 to 1
//     ints:N:LIMIT           a buffer of N random ints from 0 to LIMIT - 1
//     ramp:N:STEP            a buffer of the N ints 0, STEP, 2 * STEP and so on
//     local:BYTES            a __local pointer
//     17, 0.5f               an int, a float
// A launch is timed many times over, so its work must not depend on what it has written.
#ifndef TESTS_ESTIMATE_CASES_H
#define TESTS_ESTIMATE_CASES_H

#include "common.h"

enum { MAX_CASE_ARGUMENTS = 12 };

typedef struct {
    enum { BUFFER, LOCAL, SCALAR } kind;
    void *data;
    size_t size;
} CaseArgument;

typedef struct {
    char name[NAME_SIZE], kernel[NAME_SIZE]; // the name is FAMILY/KERNEL[/LABEL]
    cl_uint dimensions;
    size_t global[3], local[3];
    CaseArgument arguments[MAX_CASE_ARGUMENTS];
    cl_uint argument_count;
} Case;

// Calls `run` for each launch of the file, or only for the one that the variable ONLY names.
void for_each_case(const char *path, void (*run)(const Case *item, void *context), void *context);

#endif
