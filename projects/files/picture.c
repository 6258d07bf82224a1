// Opens a picture file, and hands it to the code for its format.
#include "formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void fail_picture(const PictureFile *opened, const char *library_message)
{
    const char *reason = library_message;
    if (ferror(opened->file))
        reason = strerror(errno);
    else if (feof(opened->file))
        reason = "the file ends too soon";
    fail(EXIT_FAILURE, "cannot %s %s as a %s: %s", opened->is_writing ? "write" : "read",
         opened->path, opened->format, reason);
}

void require_picture_size(const char *path, size_t width, size_t height)
{
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE ||
        width * height > MAX_PICTURE_PIXELS)
        fail(EXIT_FAILURE, "%s is %zu x %zu pixels; the limit is %d million in all, and %d a side",
             path, width, height, MAX_PICTURE_PIXELS / 1000000, MAX_PICTURE_SIDE);
}

Picture read_picture(const char *path)
{
    FILE *file = fopen(path, "rb");
    const int first = file != NULL ? getc(file) : EOF;
    if (file == NULL || ferror(file))
        fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    if (first == EOF)
        fail(EXIT_FAILURE, "%s is empty", path);

    // The extension may be wrong, so the first byte decides. The library checks the rest.
    if (first != 0x89 && first != 0xFF)
        fail(EXIT_FAILURE, "%s is neither a PNG nor a JPEG; export it as one of those", path);
    ungetc(first, file);
    const Picture picture = first == 0x89 ? read_png(file, path) : read_jpeg(file, path);
    fclose(file);
    return picture;
}

void free_picture(const Picture *picture)
{
    free(picture->pixels);
    free(picture->colour_space.profile);
}

static bool ends_with(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

void require_picture_extension(const char *path)
{
    if (!ends_with(path, ".png") && !ends_with(path, ".jpg") && !ends_with(path, ".jpeg"))
        fail(EXIT_USAGE, "cannot tell which format %s should have; allowed: .png, .jpg, .jpeg",
             path);
}

void write_picture(const char *path, const Picture *picture)
{
    require_picture_extension(path);
    const bool is_png = ends_with(path, ".png");
    if (has_profile_for(&picture->colour_space, "CMYK"))
        fail(EXIT_FAILURE,
             "cannot write %s: the picture has a CMYK profile, so its colours would change; "
             "convert it to RGB in an editor first",
             path);
    if (!is_png && !fits_in_jpeg(&picture->colour_space))
        fail(EXIT_FAILURE,
             "cannot write %s: a JPEG cannot record this PNG's gamma or colour space, so its "
             "colours would change; write a .png instead",
             path);

    OutputFile output = open_output(path);
    if (is_png)
        write_png(output.file, path, picture);
    else
        write_jpeg(output.file, path, picture);
    close_output(&output);
}
