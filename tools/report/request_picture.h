// Shows a request to a person.
#ifndef REPORT_REQUEST_PICTURE_H
#define REPORT_REQUEST_PICTURE_H

#include "counts.h"
#include "screen.h"

typedef struct {
    const char *key;  // "global_load"; it never changes
    const char *name; // "global loads"
    const char *verb; // "reads"
    const char *unit; // of its cost: "sectors"
    const char *one;  // "sector"
} AccessWords;

const AccessWords *access_words(AccessKind kind);

// Adds a caption, the lanes of the use's worst request, and the sectors or banks that they hit.
void draw_request(Text *text, const ArrayUse *use, unsigned warp);

#endif
