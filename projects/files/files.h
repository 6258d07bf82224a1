// File input and output for both projects. Any failure prints the file's name and exits.
#ifndef FILES_FILES_H
#define FILES_FILES_H

#include "common.h"

// ---- output.c: a file is written completely or not at all ----

typedef struct {
    FILE *file;            // open for writing bytes
    const char *path;      // the name that it has once it is closed
    struct TempFile *temp; // NULL for a pipe or a device, which is written directly
} OutputFile;

OutputFile open_output(const char *path); // `path` stays as it is until close_output()
void close_output(OutputFile *output);    // also fails if an earlier write to the file failed

// ---- picture.c: PNG and JPEG ----

enum { MAX_PICTURE_SIDE = 65500, MAX_PICTURE_PIXELS = 128000000 };

enum { GAMA, CHRM, SRGB, CICP, COLOUR_CHUNK_COUNT }; // the PNG chunks that describe colours

// Says which colours a picture's values stand for. It is carried from file to file, and never
// applied. All zeros mean that the file did not say, which viewers take for sRGB.
typedef struct {
    uint8_t *profile; // an ICC profile, or NULL
    size_t profile_size;
    bool has_chunk[COLOUR_CHUNK_COUNT];
    uint8_t chunks[COLOUR_CHUNK_COUNT][32]; // as the PNG stored them
} ColourSpace;

typedef struct {
    size_t width, height;
    uint8_t *pixels; // [height][width][4]: red, green, blue, alpha
    bool is_grey, has_alpha;
    bool is_16_bit; // each channel is then a uint16_t instead of a byte
    ColourSpace colour_space;
} Picture;

Picture read_picture(const char *path);                       // applies the EXIF orientation
void free_picture(const Picture *picture);                    // frees its pixels and its profile
void write_picture(const char *path, const Picture *picture); // the extension gives the format
void require_picture_extension(const char *path); // exits unless it is .png, .jpg or .jpeg

static inline size_t pixel_bytes(const Picture *picture)
{
    return picture->is_16_bit ? sizeof(cl_ushort4) : sizeof(cl_uchar4);
}

// Returns the value of a channel that is white, or opaque.
static inline int max_level(const Picture *picture)
{
    return picture->is_16_bit ? UINT16_MAX : UINT8_MAX;
}

// Returns channel c, from 0 to max_level(), of the pixel whose index is y * width + x.
static inline int get_channel(const Picture *picture, size_t pixel, int c)
{
    const size_t i = 4 * pixel + (size_t)c;
    return picture->is_16_bit ? ((const uint16_t *)picture->pixels)[i] : picture->pixels[i];
}

#endif
