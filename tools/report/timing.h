// An estimate in words: how long, bound by what, and what to try.
#ifndef REPORT_TIMING_H
#define REPORT_TIMING_H

#include "waste.h"

// ---- timing.c ----

Phrase name_rounded(double number);          // to two figures: "1.5" or "30"
Phrase name_time(double seconds);            // likewise, in milliseconds
Phrase name_bound(const Estimate *estimate); // "scattered reads of a[]"
// "about 3.4 ms on an H100, bound by scattered reads of a[]"
Phrase name_estimate(const KernelCounts *kernel, unsigned warp);
// Whether so few groups have run to their end that the estimate is clearly too low.
bool falls_short(double groups_done, double groups);
const char *limit_key(Limit limit); // "l2_cache"; it never changes

// ---- remedies.c ----

typedef struct {
    Remedy remedy;
    const LineCounts *line; // that has most to gain; NULL if it is about the launch
    const ArrayUse *use;    // whose worst request shows the waste; else NULL
    char text[2 * SENTENCE_SIZE];
} Advice;

enum { MAX_ADVICE = 3 };

// Lists what would gain much, with the best first, and returns how many there are.
size_t list_advice(const KernelCounts *kernel, unsigned warp, Advice advice[MAX_ADVICE]);
const char *remedy_key(Remedy remedy); // "coalesce"; it never changes

#endif
