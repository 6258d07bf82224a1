// Source text as the compiler numbers it.
#ifndef XRAY_LISTING_H
#define XRAY_LISTING_H

#include <stddef.h>

// Consecutive lines of one file. A #line directive starts a new listing.
typedef struct {
    char *file; // from malloc; whoever knows a better name may replace it
    size_t first_line, line_count;
    char **lines; // without their ends
} Listing;

enum { MAX_LISTINGS = 1000 };

typedef struct { // start from {0}
    Listing *items;
    size_t count;
} Listings;

// Adds a text that is called `file` until a directive renames it. Pointers to the items go stale.
// What would come after MAX_LISTINGS is left out.
void add_listings(Listings *listings, const char *file, const char *text);
// The last one that holds this line of the file; else the last one of that file; else NULL.
const Listing *find_listing(const Listings *listings, const char *file, size_t line);
const char *listed_line(const Listing *listing, size_t line); // "" if it is not in there

#endif
