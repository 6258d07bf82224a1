// Reads and writes PNG files with libpng. Its simplified API would change gamma and skip EXIF.
#include "formats.h"

#include <png.h>
#include <stdlib.h>

static void on_error(png_structp png, png_const_charp message)
{
    fail_picture(png_get_error_ptr(png), message);
}

// Ignores a warning. These are about metadata, such as an odd colour profile, and not the pixels.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

// A PNG stores the high byte of a 16-bit value first, and most processors store it last.
static void use_host_byte_order(png_structp png)
{
    const uint16_t one = 1;
    if (*(const uint8_t *)&one == 1)
        png_set_swap(png);
}

Picture read_png(FILE *file, const char *path)
{
    PictureFile opened = {.file = file, .path = path, .format = "PNG"};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &opened, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info == NULL)
        fail_picture(&opened, "libpng did not start");
    png_init_io(png, file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // our own limits are checked below
    png_read_info(png, info);

    const int type = png_get_color_type(png, info);
    Picture picture = {
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
        .is_grey = !(type & PNG_COLOR_MASK_COLOR),
        .has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS),
        .is_16_bit = png_get_bit_depth(png, info) == 16,
    };
    require_picture_size(path, picture.width, picture.height);

    png_set_expand(png); // expands a palette, fewer than 8 bits, and a transparent colour key
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    use_host_byte_order(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    picture.pixels = allocate(picture.width * picture.height, pixel_bytes(&picture));
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < picture.height; y++)
            png_read_row(png, picture.pixels + y * picture.width * pixel_bytes(&picture), NULL);
    png_read_end(png, info); // EXIF may follow the pixels

    png_bytep exif;
    png_uint_32 exif_size;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        apply_orientation(&picture, exif, exif_size);
    png_destroy_read_struct(&png, &info, NULL);
    return picture;
}

void write_png(FILE *file, const char *path, const Picture *picture)
{
    PictureFile opened = {.file = file, .path = path, .format = "PNG", .is_writing = true};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &opened, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info == NULL)
        fail_picture(&opened, "libpng did not start");
    png_init_io(png, file);
    png_set_compression_level(png, 3); // the usual 6 is much slower, for a slightly smaller file
    const int type = (picture->is_grey ? 0 : PNG_COLOR_MASK_COLOR) |
                     (picture->has_alpha ? PNG_COLOR_MASK_ALPHA : 0);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height,
                 picture->is_16_bit ? 16 : 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);

    const bool is_kept[4] = {true, !picture->is_grey, !picture->is_grey, picture->has_alpha};
    uint8_t *row = allocate(picture->width, pixel_bytes(picture));
    for (size_t y = 0; y < picture->height; y++) {
        size_t used = 0;
        for (size_t x = 0; x < picture->width; x++) {
            const cl_ushort4 pixel = get_pixel(picture, x, y);
            for (size_t c = 0; c < 4; c++) {
                if (is_kept[c] && picture->is_16_bit)
                    row[used++] = (uint8_t)(pixel.s[c] >> 8);
                if (is_kept[c])
                    row[used++] = (uint8_t)pixel.s[c];
            }
        }
        png_write_row(png, row);
    }
    free(row);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}
