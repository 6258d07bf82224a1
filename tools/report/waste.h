// What a kernel wastes most, and what to try. This goes by counts alone; timing.h has the time.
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

// WASTE_NONE unless the waste is a large part of the line's cost, and waste of its kind is a large
// part of the kernel's.
Waste waste_of_line(const KernelCounts *kernel, const LineCounts *line, unsigned warp);
Waste worst_of_kernel(const KernelCounts *kernel, unsigned warp);

enum { SENTENCE_SIZE = 512 };
void state_waste(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE]);
// Leaves the sentence empty unless the counts show a pattern with a known cure.
void advise(const Waste *waste, unsigned warp, char sentence[SENTENCE_SIZE]);
void advise_variable(const ArrayUse *use, char sentence[SENTENCE_SIZE]);

bool is_repeated(const ArrayUse *use); // the same work-items use the same places again and again
bool is_shared(const ArrayUse *use);   // different work-items of a group do
double mean_steps(const Work *work, const KernelCounts *kernel); // of one work-item

#endif
