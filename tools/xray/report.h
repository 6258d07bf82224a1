// The counts, for people and for programs.
#ifndef XRAY_REPORT_H
#define XRAY_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "program_counts.h"

// report.c: one screen, which leads with the line that wastes most. Needs at least one kernel.
void print_counts(FILE *stream, const Counts *counts);

// counts_json.c: the value of "kernels" in xray's JSON. The caller owns the reference.
json_t *kernels_json(const Counts *counts);

// page.c: writes the self-contained page. `command` is its title, and `findings` the value of
// "findings" in xray's JSON. A finding is drawn as a race if it has "items": [TEXT, TEXT], and may
// have "other_line" and "cell": TEXT. False if the stream could not be written.
bool write_page(FILE *stream, const char *command, const Counts *counts, json_t *findings);

#endif
