// Reads and writes PNG files with libpng. Its simplified API would change gamma and skip EXIF.
#include "formats.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    png_byte name[5];
    size_t size;
} COLOUR_CHUNKS[] = {
    [GAMA] = {"gAMA", 4}, [CHRM] = {"cHRM", 32}, [SRGB] = {"sRGB", 1}, [CICP] = {"cICP", 4}};

static void on_error(png_structp png, png_const_charp message)
{
    fail_picture(png_get_error_ptr(png), message);
}

// Ignores a warning. These are about faulty metadata, which libpng skips as a viewer does.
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

// Makes libpng hand over the colour chunks as they are. It would otherwise derive some from others.
static void keep_colour_chunks(png_structp png)
{
    for (size_t i = 0; i < COLOUR_CHUNK_COUNT; i++)
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, COLOUR_CHUNKS[i].name, 1);
}

static ColourSpace read_colour_space(png_structp png, png_infop info)
{
    ColourSpace space = {0};
    png_charp name;
    int compression;
    png_bytep profile;
    png_uint_32 size;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size)) {
        space.profile = allocate(size, 1);
        space.profile_size = size;
        memcpy(space.profile, profile, size);
    }

    png_unknown_chunkp chunks;
    const int count = png_get_unknown_chunks(png, info, &chunks);
    for (int i = 0; i < count; i++)
        for (size_t kind = 0; kind < COLOUR_CHUNK_COUNT; kind++)
            if (memcmp(chunks[i].name, COLOUR_CHUNKS[kind].name, 4) == 0 &&
                chunks[i].size == COLOUR_CHUNKS[kind].size) {
                space.has_chunk[kind] = true;
                memcpy(space.chunks[kind], chunks[i].data, chunks[i].size);
            }
    return space;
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
    keep_colour_chunks(png);
    png_read_info(png, info);

    const int type = png_get_color_type(png, info);
    Picture picture = {
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
        .is_grey = !(type & PNG_COLOR_MASK_COLOR),
        .has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS),
        .is_16_bit = png_get_bit_depth(png, info) == 16,
        .colour_space = read_colour_space(png, info),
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

// Writes everything that comes before the pixels.
static void write_header(png_structp png, png_infop info, const Picture *picture)
{
    const int type = (picture->is_grey ? 0 : PNG_COLOR_MASK_COLOR) |
                     (picture->has_alpha ? PNG_COLOR_MASK_ALPHA : 0);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height,
                 picture->is_16_bit ? 16 : 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);

    const ColourSpace *space = &picture->colour_space;
    // Without this option, libpng refuses an old sRGB profile that many photographs have.
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    if (space->profile != NULL)
        png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, space->profile,
                     (png_uint_32)space->profile_size);
    png_write_info(png, info);
    for (size_t kind = 0; kind < COLOUR_CHUNK_COUNT; kind++)
        if (space->has_chunk[kind])
            png_write_chunk(png, COLOUR_CHUNKS[kind].name, space->chunks[kind],
                            COLOUR_CHUNKS[kind].size);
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
    write_header(png, info, picture);

    const bool is_kept[4] = {true, !picture->is_grey, !picture->is_grey, picture->has_alpha};
    uint8_t *row = allocate(picture->width, pixel_bytes(picture));
    for (size_t y = 0; y < picture->height; y++) {
        size_t used = 0;
        for (size_t x = 0; x < picture->width; x++)
            for (int c = 0; c < 4; c++) {
                if (!is_kept[c])
                    continue;
                const int value = get_channel(picture, y * picture->width + x, c);
                if (picture->is_16_bit)
                    row[used++] = (uint8_t)(value >> 8);
                row[used++] = (uint8_t)value;
            }
        png_write_row(png, row);
    }
    free(row);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}
