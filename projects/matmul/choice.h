// Chooses a product's block and slices: of all that the device allows, the quickest by the model.
#ifndef MATMUL_CHOICE_H
#define MATMUL_CHOICE_H

#include "model.h"

enum { SCRATCH_FLOATS = 1 << 23 }; // the slices' partial results never take more: 32 MiB

// Both read the sizes m, k and n from *tiling, and fill in the rest. They use several slices only
// if `may_slice` is true, and return false if the device is too small.
bool use_candidate(Tiling *tiling, size_t candidate, bool may_slice, const DeviceModel *model);
bool choose_tiling(Tiling *tiling, const char *family, bool may_slice, const DeviceModel *model);

#endif
