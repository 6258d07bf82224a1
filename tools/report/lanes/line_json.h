// The counts of a line, as data. parts.js has the same shapes as types.
#ifndef LANES_LINE_JSON_H
#define LANES_LINE_JSON_H

#include "counts.h"
#include "json.h"

// Adds the keys that a line and a whole kernel have in common.
void put_work(json_t *object, const Work *work, const KernelCounts *kernel, unsigned warp);
// Returns the line's place, text, totals, waste and advice.
json_t *line_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp);
// Returns the same with the line's requests and footprints, which is what drawLine() takes.
json_t *line_with_uses_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp);

#endif
