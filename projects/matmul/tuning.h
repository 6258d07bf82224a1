// The file in which `./bench tune` stores a device's costs. docs/performance.md has its format.
#ifndef MATMUL_TUNING_H
#define MATMUL_TUNING_H

#include "costs.h"

typedef enum { NOT_TUNED, TUNED, TUNING_UNUSABLE } Tuning;

bool tuning_path(cl_device_id device, char path[PATH_SIZE]); // false if there is no place for it
Tuning load_costs(cl_device_id device, Costs *costs);        // the built-in ones, unless TUNED
void write_costs(FILE *file, cl_device_id device, const Costs *costs);

#endif
