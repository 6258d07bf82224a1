// What a kernel wastes most, and what to try. These are counts, and say nothing of time.
#ifndef REPORT_WASTE_H
#define REPORT_WASTE_H

#include "counts.h"
#include "screen.h"

typedef enum { WASTE_NONE, WASTE_LANES, WASTE_MEMORY } WasteKind; // the higher leads

typedef struct {
    WasteKind kind;
    uint64_t amount; // sectors, passes or operations above the fewest; or steps of idle lanes
    const KernelCounts *kernel;
    const LineCounts *line;
    const ArrayUse *use; // for WASTE_MEMORY
} Waste;

// WASTE_NONE unless it is a large part of what this line, and its kernel, cost.
Waste waste_of_line(const KernelCounts *kernel, const LineCounts *line, unsigned warp);
Waste worst_of_kernel(const KernelCounts *kernel, unsigned warp);
bool is_worse(const Waste *waste, const Waste *other);

enum { SENTENCE_SIZE = 512 };
void state_waste(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE]);
// Leaves the sentence empty unless the counts show a pattern with a known cure.
void advise(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE]);

double mean_steps(const Work *work, const KernelCounts *kernel); // of one work-item

#endif
