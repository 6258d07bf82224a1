// Saves a picture case's input, expected and actual output as PNG files.
#include <errno.h>
#include <png.h>

#include "evidence.h"

enum { SHOWN_WIDTH = 480 };

static bool save(const char *folder, const char *name, const Picture *picture)
{
    const Argument *argument = picture->argument;
    const size_t longest = argument->cols > argument->rows ? argument->cols : argument->rows;
    const size_t zoom = longest < SHOWN_WIDTH ? SHOWN_WIDTH / longest : 1;
    const size_t width = argument->cols * zoom, height = argument->rows * zoom;
    png_color *pixels = allocate(width * height, sizeof *pixels);
    for (size_t p = 0; p < width * height; p++) {
        const size_t i = p / width / zoom * argument->cols + p % width / zoom;
        const uint32_t colour = colour_at(picture, i);
        pixels[p] =
            (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
    }
    char path[PATH_SIZE];
    make_path(path, "%s/%s.%s.png", folder, name, picture->name);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    const bool is_saved =
        make_parents(path) && png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
    free(pixels);
    return is_saved;
}

int save_pictures(const CaseResult *result, const char *folder, const char *name)
{
    Picture pictures[MAX_PICTURES];
    const size_t count = list_pictures(result, pictures);
    errno = EIO;
    for (size_t i = 0; i < count; i++)
        if (!save(folder, name, &pictures[i]))
            return errno;
    return 0;
}
