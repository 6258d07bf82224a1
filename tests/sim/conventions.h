// Launches any kernel, with arguments that follow from the names of its parameters.
#ifndef TESTS_SIM_CONVENTIONS_H
#define TESTS_SIM_CONVENTIONS_H

#include "sim.h"

SimResult run_by_convention(const SimKernel *kernel, uint64_t step_limit);

#endif
