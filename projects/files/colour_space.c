// Answers questions about a colour space, so that no picture is written with the wrong one.
#include "formats.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PROFILE_HEADER_SIZE = 128, PROFILE_CHANNELS_OFFSET = 16 };
enum { TRANSFER_PQ = 16, TRANSFER_HLG = 18 }; // cICP's two codes for high dynamic range

bool has_profile_for(const ColourSpace *space, const char *channels)
{
    return space->profile_size >= PROFILE_HEADER_SIZE &&
           memcmp(space->profile + PROFILE_CHANNELS_OFFSET, channels, 4) == 0;
}

// Returns whether a chunk is absent, or holds these numbers. PNG stores them in units of 0.00001,
// and programs round them in different ways.
static bool is_absent_or_near(const ColourSpace *space, int chunk, const int *numbers, size_t count)
{
    if (!space->has_chunk[chunk])
        return true;
    for (size_t i = 0; i < count; i++)
        if (llabs((long long)png_get_uint_32(space->chunks[chunk] + 4 * i) - numbers[i]) > 100)
            return false;
    return true;
}

// A JPEG can hold a profile, and without one it is sRGB. It has no place for PNG's chunks. If a PNG
// has several, then cICP counts first, then the profile, then sRGB, and last gAMA and cHRM.
bool fits_in_jpeg(const ColourSpace *space)
{
    static const uint8_t SRGB_CODES[] = {1, 13, 0, 1}; // primaries, transfer, matrix, full range
    static const int SRGB_GAMMA[] = {45455};
    static const int SRGB_CHROMATICITIES[] = {31270, 32900, 64000, 33000,
                                              30000, 60000, 15000, 6000};

    if (space->has_chunk[CICP]) {
        const uint8_t *codes = space->chunks[CICP];
        if (space->profile == NULL)
            return memcmp(codes, SRGB_CODES, sizeof SRGB_CODES) == 0;
        return codes[1] != TRANSFER_PQ && codes[1] != TRANSFER_HLG; // the profile says the same
    }
    if (space->profile != NULL || space->has_chunk[SRGB])
        return true;
    return is_absent_or_near(space, GAMA, SRGB_GAMMA, COUNT(SRGB_GAMMA)) &&
           is_absent_or_near(space, CHRM, SRGB_CHROMATICITIES, COUNT(SRGB_CHROMATICITIES));
}
