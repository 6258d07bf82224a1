// Shared by picture.c and the code for each format. `path` is only used in messages.
#ifndef FILES_FORMATS_H
#define FILES_FORMATS_H

#include "files.h"

// ---- png_file.c and jpeg_file.c ----

Picture read_png(FILE *file, const char *path);
Picture read_jpeg(FILE *file, const char *path);
void write_png(FILE *file, const char *path, const Picture *picture);
void write_jpeg(FILE *file, const char *path, const Picture *picture);

// ---- colour_space.c ----

bool has_profile_for(const ColourSpace *space, const char *channels); // "GRAY", "RGB " or "CMYK"
bool fits_in_jpeg(const ColourSpace *space);

// ---- exif.c ----

// Rotates and mirrors a picture as its EXIF block says. A damaged block is ignored.
void apply_orientation(Picture *picture, const uint8_t *exif, size_t size);

// ---- picture.c ----

void require_picture_size(const char *path, size_t width, size_t height);

typedef struct {
    FILE *file;
    const char *path, *format;
    bool is_writing;
} PictureFile;

_Noreturn void fail_picture(const PictureFile *opened, const char *library_message);

#endif
