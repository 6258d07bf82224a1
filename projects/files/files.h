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

// The pixel values are the file's, rounded to 8 bits. Its gamma and colour profile are neither
// applied nor kept.
typedef struct {
    size_t width, height;
    uint8_t *pixels; // [height][width][4]: red, green, blue, alpha; the caller frees them
    bool is_grey, has_alpha;
} Picture;

Picture read_picture(const char *path);                       // applies the EXIF orientation
void write_picture(const char *path, const Picture *picture); // the extension gives the format
void require_picture_extension(const char *path); // exits unless it is .png, .jpg or .jpeg

#endif
