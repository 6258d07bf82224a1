// Reads and writes JPEG files with libjpeg.
#include "formats.h"

#include <jpeglib.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h> // after jpeglib.h, whose settings decide its numbering

enum { QUALITY = 92, EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };

static void on_error(j_common_ptr jpeg)
{
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    // libjpeg reads ahead, so being at the end of the file need not be the cause of the error.
    const PictureFile *opened = jpeg->client_data;
    if (jpeg->err->msg_code != JWRN_JPEG_EOF && !ferror(opened->file))
        clearerr(opened->file);
    fail_picture(opened, message);
}

// For a damaged file, libjpeg only warns and fills the rest with grey. This turns its warnings into
// errors, except for the harmless ones that some cameras' files cause.
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_NOT_SEQUENTIAL && code != JWRN_ADOBE_XFORM && code != JWRN_BOGUS_ICC)
        on_error(jpeg);
}

static struct jpeg_error_mgr *strict_errors(struct jpeg_error_mgr *errors)
{
    jpeg_std_error(errors);
    errors->error_exit = on_error;
    errors->emit_message = on_message;
    return errors;
}

// Converts a grey, RGB or CMYK pixel to RGBA. In CMYK, 0 stands for the most ink.
static void to_rgba(const uint8_t *from, size_t channels, uint8_t *pixel)
{
    for (size_t c = 0; c < 3; c++)
        pixel[c] = channels == 4 ? (uint8_t)((from[c] * from[3] + 127) / 255) : from[c % channels];
    pixel[3] = 255;
}

// Keeps the ICC profile, unless it is meant for other channels. Viewers ignore such a profile,
// except that some apply an RGB profile to a grey JPEG, so that picture counts as RGB.
static void read_profile(j_decompress_ptr jpeg, Picture *picture)
{
    ColourSpace space = {0};
    unsigned size;
    if (!jpeg_read_icc_profile(jpeg, &space.profile, &size))
        return;
    space.profile_size = size;
    if (has_profile_for(&space, "RGB "))
        picture->is_grey = false;

    const char *channels = picture->is_grey ? "GRAY" : "RGB ";
    if (jpeg->out_color_space == JCS_CMYK)
        channels = "CMYK";
    if (has_profile_for(&space, channels))
        picture->colour_space = space;
    else
        free(space.profile);
}

Picture read_jpeg(FILE *file, const char *path)
{
    PictureFile opened = {.file = file, .path = path, .format = "JPEG"};
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = strict_errors(&errors), .client_data = &opened};
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file);
    jpeg_save_markers(&jpeg, EXIF_MARKER, 0xFFFF);
    jpeg_save_markers(&jpeg, ICC_MARKER, 0xFFFF);
    jpeg_read_header(&jpeg, TRUE);
    if (jpeg.out_color_space == JCS_UNKNOWN)
        fail(EXIT_FAILURE, "%s is a JPEG that is neither grey, RGB nor CMYK", path);

    Picture picture = {.width = jpeg.image_width,
                       .height = jpeg.image_height,
                       .is_grey = jpeg.out_color_space == JCS_GRAYSCALE};
    require_picture_size(path, picture.width, picture.height);
    read_profile(&jpeg, &picture);
    jpeg_start_decompress(&jpeg);

    const size_t channels = (size_t)jpeg.output_components;
    uint8_t *row = allocate(picture.width, channels);
    picture.pixels = allocate(picture.width * picture.height, 4);
    for (size_t y = 0; y < picture.height; y++) {
        jpeg_read_scanlines(&jpeg, &row, 1);
        for (size_t x = 0; x < picture.width; x++)
            to_rgba(row + channels * x, channels, picture.pixels + 4 * (y * picture.width + x));
    }
    free(row);

    static const char LABEL[6] = "Exif\0"; // other metadata uses the same marker
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != NULL; marker = marker->next)
        if (marker->data_length > sizeof LABEL && memcmp(marker->data, LABEL, sizeof LABEL) == 0) {
            apply_orientation(&picture, marker->data + sizeof LABEL,
                              marker->data_length - sizeof LABEL);
            break;
        }
    jpeg_finish_decompress(&jpeg);
    jpeg_destroy_decompress(&jpeg);
    return picture;
}

static inline int get_byte(const Picture *picture, size_t pixel, int c)
{
    const int value = get_channel(picture, pixel, c);
    return picture->is_16_bit ? (value + 128) / 257 : value; // 65535 is 257 times 255
}

void write_jpeg(FILE *file, const char *path, const Picture *picture)
{
    PictureFile opened = {.file = file, .path = path, .format = "JPEG", .is_writing = true};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = strict_errors(&errors), .client_data = &opened};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    const size_t channels = picture->is_grey ? 1 : 3;
    jpeg.image_width = (JDIMENSION)picture->width;
    jpeg.image_height = (JDIMENSION)picture->height;
    jpeg.input_components = (int)channels;
    jpeg.in_color_space = picture->is_grey ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, QUALITY, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1; // no chroma subsampling
    jpeg_start_compress(&jpeg, TRUE);
    const ColourSpace *space = &picture->colour_space;
    if (space->profile != NULL)
        jpeg_write_icc_profile(&jpeg, space->profile, (unsigned)space->profile_size);

    uint8_t *row = allocate(picture->width, channels);
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++) {
            // A JPEG has no alpha, so the picture is blended onto a white background.
            const size_t pixel = y * picture->width + x;
            const int alpha = picture->has_alpha ? get_byte(picture, pixel, 3) : 255;
            for (size_t c = 0; c < channels; c++) {
                const int darkness = 255 - get_byte(picture, pixel, (int)c);
                row[channels * x + c] = (uint8_t)(255 - (darkness * alpha + 127) / 255);
            }
        }
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    free(row);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
}
