// The pieces that xray's JSON and its page's data share.
#ifndef XRAY_COUNTS_JSON_H
#define XRAY_COUNTS_JSON_H

#include "json.h"
#include "xray.h"

// Jansson fails only for lack of memory, given valid text. This stops the program if it does.
json_t *made(json_t *value);

json_t *program_json(const Kernel *kernel, unsigned warp); // without its lines

#endif
