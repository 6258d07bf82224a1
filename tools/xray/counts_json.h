// The pieces that xray's JSON and its page's data share.
#ifndef XRAY_COUNTS_JSON_H
#define XRAY_COUNTS_JSON_H

#include "xray.h"

// Jansson fails only for lack of memory, given valid text. These stop the program if it does.
json_t *made(json_t *value);
void put(json_t *object, const char *key, json_t *value); // takes over the reference
void push(json_t *array, json_t *value);                  // likewise
json_t *count_json(uint64_t count);
json_t *text_json(const char *text); // what is neither printable UTF-8 nor a tab becomes '?'

json_t *tally_json(const Tally *tally, AccessKind kind);
json_t *line_json(const KernelCounts *kernel, const LineCounts *line, unsigned warp);
json_t *program_json(const Kernel *kernel, unsigned warp); // without its lines

#endif
