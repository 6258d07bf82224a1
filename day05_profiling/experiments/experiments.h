// The experiments that --experiment runs. Each is in a file of its name, and can be read alone.
#ifndef DAY05_EXPERIMENTS_H
#define DAY05_EXPERIMENTS_H

#include "common.h"

#define EXPERIMENT_NAMES "clocks, warmup, groups, transfers, overlap, roofline, all"

// `size` is the number of accounts, or 0 for each experiment's default. `use_events` is false if
// the device's timestamps are wrong, so that kernels must be timed with the host's clock.
void run_experiments(const char *name, cl_device_id device, size_t size, bool use_events);
// Exits if the name is unknown, or if the size is too large for the experiments.
void require_experiment(const char *name, cl_device_id device, size_t size);
void list_experiments(void);

void run_clocks(cl_context context, cl_device_id device, size_t count, bool use_events);
void run_warmup(cl_context context, cl_device_id device, size_t count, bool use_events);
void run_groups(cl_context context, cl_device_id device, size_t count, bool use_events);
void run_transfers(cl_context context, cl_device_id device, size_t count, bool use_events);
void run_overlap(cl_context context, cl_device_id device, size_t count, bool use_events);
void run_roofline(cl_context context, cl_device_id device, size_t count, bool use_events);

#endif
