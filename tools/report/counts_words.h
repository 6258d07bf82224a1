// One kernel's estimate, advice and counts, as text for a screen.
#ifndef REPORT_COUNTS_WORDS_H
#define REPORT_COUNTS_WORDS_H

#include "counts.h"
#include "screen.h"

// Says "The estimate for SUBJECT is ...". The advice and its picture follow if they are asked for,
// unless too few of the kernel's groups have run to their end.
void say_estimate(Text *text, const KernelCounts *kernel, unsigned warp, const char *subject,
                  bool gives_advice);
// Says how many requests, steps and operations the whole kernel takes.
void say_counts(Text *text, const KernelCounts *kernel, unsigned warp);

#endif
