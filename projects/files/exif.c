// A camera stores the pixels as its sensor saw them, and records its orientation in an EXIF block.
#include "formats.h"

#include <stdlib.h>
#include <string.h>

enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12, SHORT_TYPE = 3 };

// Returns the `length`-byte number at `offset`, or 0 if that is outside the block. The block's
// first letter gives the byte order: M for big-endian, I for little-endian.
static size_t read_number(const uint8_t *exif, size_t size, size_t offset, size_t length)
{
    size_t number = 0;
    for (size_t i = 0; i < length && offset < size && length <= size - offset; i++)
        number = number << 8 | exif[offset + (exif[0] == 'M' ? i : length - 1 - i)];
    return number;
}

static size_t find_orientation(const uint8_t *exif, size_t size)
{
    if (read_number(exif, size, 2, 2) != 42)
        return 0;
    const size_t table = read_number(exif, size, 4, 4), entries = read_number(exif, size, table, 2);
    for (size_t i = 0; i < entries; i++) {
        const size_t entry = table + 2 + i * ENTRY_SIZE; // tag, type, count, value
        const size_t length = read_number(exif, size, entry + 2, 2) == SHORT_TYPE ? 2 : 4;
        if (read_number(exif, size, entry, 2) == ORIENTATION_TAG)
            return read_number(exif, size, entry + 8, length);
    }
    return 0;
}

void apply_orientation(Picture *picture, const uint8_t *exif, size_t size)
{
    const size_t orientation = find_orientation(exif, size);
    if (orientation < 2 || orientation > 8)
        return;
    // An orientation combines up to three operations: transpose, mirror x, and mirror y.
    const bool transposes = orientation >= 5;
    const bool mirrors_x = orientation % 4 >= 2;
    const bool mirrors_y = orientation == 3 || orientation == 4 || orientation >= 7;

    const Picture stored = *picture;
    const size_t bytes = pixel_bytes(picture);
    picture->width = transposes ? stored.height : stored.width;
    picture->height = transposes ? stored.width : stored.height;
    picture->pixels = allocate(stored.width * stored.height, bytes);
    for (size_t y = 0; y < stored.height; y++)
        for (size_t x = 0; x < stored.width; x++) {
            size_t to_x = transposes ? y : x, to_y = transposes ? x : y;
            to_x = mirrors_x ? picture->width - 1 - to_x : to_x;
            to_y = mirrors_y ? picture->height - 1 - to_y : to_y;
            memcpy(picture->pixels + bytes * (to_y * picture->width + to_x),
                   stored.pixels + bytes * (y * stored.width + x), bytes);
        }
    free(stored.pixels);
}
