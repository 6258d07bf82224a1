// What one request costs, by the rules of docs/xray-counts.md.
#include "bits.h"

unsigned distinct_pieces(const Request *request, uint64_t lanes, uint64_t unit,
                         uint64_t pieces[MAX_WARP])
{
    unsigned count = 0;
    uint64_t highest = 0;
    const unsigned shift = lowest_one(unit); // it is a power of two, and dividing is slow
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint64_t piece = request->offsets[lowest_one(lanes)] >> shift;
        unsigned i = piece > highest ? 0 : count; // rising addresses need no search
        while (i > 0 && pieces[i - 1] != piece)
            i--;
        if (i == 0)
            pieces[count++] = piece;
        highest = piece > highest ? piece : highest;
    }
    return count;
}

// Whether every active lane has the same address as lane ^ distance, or that lane is idle.
static bool shares_with(const Request *request, unsigned distance)
{
    for (unsigned lane = 0; lane < MAX_WARP; lane++)
        if ((request->active >> lane & request->active >> (lane ^ distance) & 1) &&
            request->offsets[lane] != request->offsets[lane ^ distance])
            return false;
    return true;
}

static void price_banks(Request *request, AccessKind kind)
{
    // One pass carries a word from each bank, so wide accesses are served a part of the warp at a
    // time. A load whose lanes share their addresses in pairs serves twice as many lanes.
    const unsigned width = request->size > BANK_BYTES ? (unsigned)request->size : BANK_BYTES;
    const unsigned slots = BANKS * BANK_BYTES / width;
    const bool is_paired = kind == LOCAL_LOAD && width > BANK_BYTES &&
                           (shares_with(request, 1) || shares_with(request, 2));
    const unsigned together = is_paired ? 2 * slots : slots;

    for (unsigned first = 0; first < MAX_WARP && request->active >> first != 0; first += together) {
        const uint64_t part = ((UINT64_C(1) << together) - 1) << first;
        uint64_t pieces[MAX_WARP];
        const unsigned count = distinct_pieces(request, request->active & part, width, pieces);
        unsigned in_slot[BANKS] = {0}, most = 0;
        for (unsigned i = 0; i < count; i++)
            if (++in_slot[pieces[i] & (slots - 1)] > most)
                most++;
        request->cost += most;
        request->fewest += count > 0;
    }
}

void price_request(Request *request, AccessKind kind)
{
    const bool has_one_lane = (request->active & (request->active - 1)) == 0;
    request->cost = request->fewest = has_one_lane;
    if (has_one_lane)
        return;
    if (kind == LOCAL_LOAD || kind == LOCAL_STORE) {
        price_banks(request, kind);
        return;
    }
    uint64_t pieces[MAX_WARP];
    const unsigned addresses = distinct_pieces(request, request->active, request->size, pieces);
    if (kind == CONSTANT_LOAD) {
        request->cost = addresses;
        request->fewest = 1;
    } else if (kind == GLOBAL_ATOMIC || kind == LOCAL_ATOMIC) {
        request->cost = count_ones(request->active);
        request->fewest = addresses;
    } else {
        request->cost = distinct_pieces(request, request->active, SECTOR_BYTES, pieces);
        request->fewest = (addresses * request->size + SECTOR_BYTES - 1) / SECTOR_BYTES;
    }
}

double evenness(const Request *request)
{
    const uint64_t *offsets = request->offsets;
    const uint64_t threes = request->active & request->active >> 1 & request->active >> 2;
    unsigned even = 0;
    for (uint64_t left = threes; left != 0; left &= left - 1) {
        const unsigned lane = lowest_one(left);
        const uint64_t change = offsets[lane + 2] - 2 * offsets[lane + 1] + offsets[lane];
        even += smaller(change, -change) <= request->whole_size;
    }
    return threes != 0 ? (double)even / count_ones(threes) : 1;
}
