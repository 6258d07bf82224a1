// The card that the estimate is for: an NVIDIA H100 80GB HBM3, through OpenCL. The sizes are its
// maker's, and the rest is fitted to the times of tests/estimate/fitted/ and of day 5.
#include "estimate.h"

// Those that were not measured are given the cost of a function of their kind that was.
static const FunctionCost FUNCTIONS[] = {
    {"sqrt", 8, 8},     {"rsqrt", 8, 8},   {"divide", 8, 8},     {"recip", 8, 8},
    {"exp", 10, 8},     {"exp2", 10, 8},   {"exp10", 10, 8},     {"expm1", 18, 0},
    {"log", 27, 8},     {"log2", 27, 8},   {"log10", 27, 8},     {"log1p", 27, 0},
    {"sin", 30, 8},     {"cos", 30, 8},    {"tan", 40, 24},      {"sincos", 20, 0},
    {"sinpi", 30, 0},   {"cospi", 30, 0},  {"tanpi", 40, 0},     {"tanh", 18, 0},
    {"sinh", 27, 0},    {"cosh", 18, 0},   {"asinh", 45, 0},     {"acosh", 45, 0},
    {"atanh", 45, 0},   {"asin", 27, 0},   {"acos", 27, 0},      {"atan", 27, 0},
    {"asinpi", 27, 0},  {"acospi", 27, 0}, {"atanpi", 27, 0},    {"atan2", 45, 0},
    {"atan2pi", 45, 0}, {"erf", 27, 0},    {"erfc", 45, 0},      {"cbrt", 27, 0},
    {"hypot", 23, 0},   {"fmod", 23, 0},   {"remainder", 23, 0}, {"remquo", 23, 0},
    {"pow", 90, 16},    {"powr", 90, 16},  {"pown", 45, 0},      {"rootn", 90, 0},
    {"tgamma", 90, 0},  {"lgamma", 90, 0}, {"lgamma_r", 45, 0},  {0}};

const Card CARD = {
    .name = "an H100",
    .cycles_per_ns = 1.98,
    .launch_time = 5000,
    .group_start_time = 80,

    .units = 132,
    .instructions_per_cycle = 4,
    .groups_per_unit = 32,
    .warps_per_unit = 64,
    .local_capacity = 228 << 10,
    .registers = 64 << 10,

    .l2_sectors_per_ns = 140,
    .l2_store_time = 0.0175,
    .l2_capacity = 25 << 20, // of its 50 MB, since each half of the card keeps its own copy
    .memory_bytes_per_ns = 2800,
    .random_read_bytes = 80,
    .random_write_bytes = 200,
    .atomic_time = 0.73,
    .swap_retries = 0.33,

    .l1_latency = 18,
    .l2_latency = 170,
    .memory_latency = 360,
    .barrier_latency = 50,
    .instruction_latency = 1.5,
    .turns_at_once = 6,

    .simple_integer = 0.5,
    .branch = 2,
    .division_by_constant = 6,
    .division = 27,
    .float_division = 8,
    .conversion = 4,
    .wide_factor = 2,
    .wide_function_factor = 3,
    .private_passes = 8,
    .image_passes = 4,
    .functions = FUNCTIONS,

    .copy_time = 15000,
    .pageable_bytes_per_ns = 8.5,
    .pinned_bytes_per_ns = 48,
    .enqueue_time = 3000,
};
