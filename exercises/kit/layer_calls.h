// What CHECK and the judge's own macros call. OpenCL's functions keep their names: the simulated
// device is linked into the answer.
#ifndef KIT_LAYER_CALLS_H
#define KIT_LAYER_CALLS_H

#include <stddef.h>

#include "opencl_1_2.h"

void layer_at(int next); // the line of the answer that makes the next call
void layer_check(cl_int code, const char *call, int line);
void layer_size_room(size_t bytes); // of the variable in which a call is to store a size_t
void *layer_malloc(size_t size);
void *layer_calloc(size_t count, size_t size);
void *layer_realloc(void *memory, size_t size);
void layer_free(void *memory);

#endif
