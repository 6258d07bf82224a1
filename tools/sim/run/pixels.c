// The formats of an image's pixels. The numbers are those of OpenCL's headers.
#include <math.h>

#include "machine.h"

typedef enum { UNSIGNED_NORMAL, SIGNED_NORMAL, UNSIGNED_WHOLE, SIGNED_WHOLE, REAL } Encoding;

typedef struct {
    unsigned number;
    Encoding encoding;
    unsigned width;     // of a channel, in bits
    unsigned packed[3]; // or of red, green and blue, if they share `width` bits, with blue lowest
} ChannelType;

static const ChannelType TYPES[] = {
    {0x10D0, SIGNED_NORMAL, 8, {0}},             // CL_SNORM_INT8
    {0x10D1, SIGNED_NORMAL, 16, {0}},            // CL_SNORM_INT16
    {0x10D2, UNSIGNED_NORMAL, 8, {0}},           // CL_UNORM_INT8
    {0x10D3, UNSIGNED_NORMAL, 16, {0}},          // CL_UNORM_INT16
    {0x10D4, UNSIGNED_NORMAL, 16, {5, 6, 5}},    // CL_UNORM_SHORT_565
    {0x10D5, UNSIGNED_NORMAL, 16, {5, 5, 5}},    // CL_UNORM_SHORT_555
    {0x10D6, UNSIGNED_NORMAL, 32, {10, 10, 10}}, // CL_UNORM_INT_101010
    {0x10D7, SIGNED_WHOLE, 8, {0}},              // CL_SIGNED_INT8
    {0x10D8, SIGNED_WHOLE, 16, {0}},             // CL_SIGNED_INT16
    {0x10D9, SIGNED_WHOLE, 32, {0}},             // CL_SIGNED_INT32
    {0x10DA, UNSIGNED_WHOLE, 8, {0}},            // CL_UNSIGNED_INT8
    {0x10DB, UNSIGNED_WHOLE, 16, {0}},           // CL_UNSIGNED_INT16
    {0x10DC, UNSIGNED_WHOLE, 32, {0}},           // CL_UNSIGNED_INT32
    {0x10DD, REAL, 16, {0}},                     // CL_HALF_FLOAT
    {0x10DE, REAL, 32, {0}},                     // CL_FLOAT
};

typedef struct {
    unsigned number;
    bool has_clear_border;
    const char *sources; // of red, green, blue and alpha: a channel's place in the pixel, or -
} ChannelOrder;

static const ChannelOrder ORDERS[] = {
    {0x10B0, false, "0---"}, // CL_R
    {0x10B1, true, "---0"},  // CL_A
    {0x10B2, false, "01--"}, // CL_RG
    {0x10B3, true, "0--1"},  // CL_RA
    {0x10B4, false, "012-"}, // CL_RGB
    {0x10B5, true, "0123"},  // CL_RGBA
    {0x10B6, true, "2103"},  // CL_BGRA
    {0x10B7, true, "1230"},  // CL_ARGB
    {0x10B8, true, "0000"},  // CL_INTENSITY
    {0x10B9, false, "000-"}, // CL_LUMINANCE
    {0x10BA, true, "0---"},  // CL_Rx
    {0x10BB, true, "01--"},  // CL_RGx
    {0x10BC, true, "012-"},  // CL_RGBx
};

// Both return NULL for a number that they do not know.
static const ChannelType *type_of(const SimImage *image)
{
    const size_t row = image->channel_type - TYPES[0].number;
    return row < COUNT(TYPES) ? &TYPES[row] : NULL;
}

static const ChannelOrder *order_of(const SimImage *image)
{
    const size_t row = image->channel_order - ORDERS[0].number;
    return row < COUNT(ORDERS) ? &ORDERS[row] : NULL;
}

static size_t channel_count(const ChannelOrder *order)
{
    size_t count = 1;
    while (strchr(order->sources, '0' + (int)count) != NULL)
        count++;
    return count;
}

size_t sim_pixel_size(const SimImage *image)
{
    const ChannelType *type = type_of(image);
    if (type == NULL || order_of(image) == NULL)
        return 0;
    const size_t channels = channel_count(order_of(image));
    const bool is_packed = type->packed[0] > 0;
    if (is_packed != (channels == 3))
        return 0;
    return type->width / 8 * (is_packed ? 1 : channels);
}

Variant colour_kind(const SimImage *image)
{
    const Encoding encoding = type_of(image)->encoding;
    return encoding == SIGNED_WHOLE     ? SIGNED_COLOUR
           : encoding == UNSIGNED_WHOLE ? UNSIGNED_COLOUR
                                        : REAL_COLOUR;
}

bool has_channel(const SimImage *image, size_t part_of_colour)
{
    const char *sources = order_of(image)->sources;
    const char source = sources[part_of_colour];
    return source != '-' && strchr(sources, source) == &sources[part_of_colour];
}

void border_colour(const SimImage *image, double colour[4])
{
    colour[0] = colour[1] = colour[2] = 0;
    colour[3] = order_of(image)->has_clear_border ? 0 : 1;
}

typedef struct { // a channel is `width` bits, from bit `shift` of the `size` bytes at `offset`
    size_t offset, size;
    unsigned shift, width;
} Channel;

static Channel find_channel(const ChannelType *type, size_t place)
{
    const size_t size = type->width / 8;
    if (type->packed[0] == 0)
        return (Channel){place * size, size, 0, type->width};
    unsigned shift = 0;
    for (size_t later = place + 1; later < 3; later++)
        shift += type->packed[later];
    return (Channel){0, size, shift, type->packed[place]};
}

static double decode(Encoding encoding, uint64_t bits, unsigned width)
{
    switch (encoding) {
    case UNSIGNED_NORMAL:
        return (double)bits / (double)low_bits(width);
    case SIGNED_NORMAL:
        return fmax((double)signed_of(bits, width) / (double)low_bits(width - 1), -1);
    case UNSIGNED_WHOLE:
        return (double)bits;
    case SIGNED_WHOLE:
        return (double)signed_of(bits, width);
    default:
        return real_of(bits, width);
    }
}

static uint64_t encode(Encoding encoding, double number, unsigned width)
{
    const bool is_signed = encoding == SIGNED_NORMAL || encoding == SIGNED_WHOLE;
    if (encoding == UNSIGNED_NORMAL || encoding == SIGNED_NORMAL)
        number *= (double)low_bits(width - is_signed);
    return bits_of_number(number, (NumberType){width, encoding == REAL, is_signed});
}

void unpack_pixel(const SimImage *image, const uint8_t *bytes, double colour[4])
{
    const ChannelType *type = type_of(image);
    const char *sources = order_of(image)->sources;
    for (size_t i = 0; i < 4; i++) {
        colour[i] = i == 3 ? 1 : 0;
        if (sources[i] == '-')
            continue;
        const Channel channel = find_channel(type, (size_t)(sources[i] - '0'));
        const uint64_t bits = load_bits(bytes + channel.offset, channel.size) >> channel.shift;
        colour[i] = decode(type->encoding, bits & low_bits(channel.width), channel.width);
    }
}

void sim_pack_pixel(const SimImage *image, const double colour[4], uint8_t *bytes)
{
    const ChannelType *type = type_of(image);
    const ChannelOrder *order = order_of(image);
    memset(bytes, 0, sim_pixel_size(image));
    for (size_t place = 0; place < channel_count(order); place++) {
        const double number = colour[strchr(order->sources, '0' + (int)place) - order->sources];
        const Channel channel = find_channel(type, place);
        const uint64_t bits = encode(type->encoding, number, channel.width) << channel.shift;
        store_bits(bytes + channel.offset, channel.size,
                   load_bits(bytes + channel.offset, channel.size) | bits);
    }
}
