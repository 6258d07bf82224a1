// Reads and writes images, and samples them as section 8.2 of OpenCL 1.2 defines it.
#include <math.h>

#include "access.h"

enum { // a sampler's CLK_ flags
    NORMALIZED_COORDS = 1,
    ADDRESS_BITS = 0xE,
    ADDRESS_NONE = 0,
    ADDRESS_CLAMP_TO_EDGE = 2,
    ADDRESS_CLAMP = 4,
    ADDRESS_REPEAT = 6,
    ADDRESS_MIRRORED_REPEAT = 8,
    FILTER_LINEAR = 0x20
};

typedef struct { // one work-item's call
    Warp *warp;
    const Op *op;
    Lane lane;
    Value pointer;
    const Region *region;
    const SimImage *image;
    double coordinates[3];
    uint64_t sampler; // 0, if there is none, is ADDRESS_NONE with whole coordinates
} ImageCall;

typedef struct { // the two pixels between which a coordinate lies, along one dimension
    int64_t pixels[2];
    double weights[2];
} Neighbours;

static SimFinding *report(const ImageCall *call, SimFindingKind kind)
{
    SimSite site = lane_site(call->warp, call->lane, call->op);
    site.access = call->op->opcode == OP_WRITE_IMAGE ? SIM_WRITE : SIM_READ;
    SimFinding *finding = add_finding(call->warp->machine, kind, site, (SimSite){0});
    if (finding != NULL)
        name_finding(finding, call->region->variable.name, SIM_GLOBAL);
    return finding;
}

static int64_t whole(double number) // rounds down, and keeps a huge one far outside any image
{
    return (int64_t)fmin(fmax(floor(number), -0x1p40), 0x1p40);
}

static bool is_inside(const SimImage *image, const int64_t pixel[3])
{
    for (size_t d = 0; d < 3; d++)
        if (pixel[d] < 0 || (uint64_t)pixel[d] >= image->size[d])
            return false;
    return true;
}

// Returns false after a finding.
static bool require_inside(const ImageCall *call, const int64_t pixel[3])
{
    if (is_inside(call->image, pixel))
        return true;
    SimFinding *finding = report(call, SIM_PIXEL_OUT_OF_BOUNDS);
    if (finding != NULL)
        memcpy(finding->pixel, pixel, sizeof finding->pixel);
    return false;
}

static Place reach_pixel(const ImageCall *call, const int64_t pixel[3], SimAccess kind)
{
    Value pointer = call->pointer;
    for (size_t d = 0; d < 3; d++)
        pointer.bits += (uint64_t)pixel[d] * call->image->pitch[d];
    Access access;
    begin_access(&access, call->warp, call->op, kind, sim_pixel_size(call->image));
    call->warp->machine->effort += EFFORT_OF_PIXEL;
    return reach(&access, call->lane, pointer, NULL);
}

// ---- sampling ----

static bool is_sampler_defined(const ImageCall *call)
{
    const uint64_t addressing = call->sampler & ADDRESS_BITS;
    const bool is_normalized = call->sampler & NORMALIZED_COORDS;
    const bool is_linear = call->sampler & FILTER_LINEAR;
    if (!call->op->in[1].is_real && (is_normalized || is_linear))
        return false;
    if (is_linear && call->op->builtin->variant != REAL_COLOUR)
        return false;
    return addressing <= ADDRESS_CLAMP || (is_normalized && addressing <= ADDRESS_MIRRORED_REPEAT);
}

// Returns the coordinate in pixels. A GPU computes it as a float.
static double scaled_coordinate(const ImageCall *call, size_t d)
{
    double coordinate = call->coordinates[d];
    if ((call->sampler & ADDRESS_BITS) == ADDRESS_REPEAT)
        coordinate -= floor(coordinate);
    else if ((call->sampler & ADDRESS_BITS) == ADDRESS_MIRRORED_REPEAT)
        coordinate = fabs(coordinate - 2 * rint(coordinate / 2));
    if (call->sampler & NORMALIZED_COORDS)
        coordinate = (float)(coordinate * (double)call->image->size[d]);
    return coordinate;
}

static int64_t clamp_pixel(int64_t pixel, int64_t size)
{
    return pixel < 0 ? 0 : pixel < size ? pixel : size - 1;
}

// Only ADDRESS_CLAMP leaves a pixel outside the image, where it has the colour of the border.
static Neighbours find_neighbours(const ImageCall *call, size_t d)
{
    const int64_t size = (int64_t)call->image->size[d];
    if (d >= call->image->dimensions) // the layer of an array, or 0
        return (Neighbours){{clamp_pixel(whole(rint(call->coordinates[d])), size)}, {1}};
    const bool is_linear = call->sampler & FILTER_LINEAR;
    const double position = scaled_coordinate(call, d) - (is_linear ? 0.5 : 0);
    const double share = is_linear && isfinite(position) ? position - floor(position) : 0;
    Neighbours neighbours = {{whole(position), whole(position) + 1}, {1 - share, share}};
    for (size_t i = 0; i < 2; i++) {
        if ((call->sampler & ADDRESS_BITS) == ADDRESS_REPEAT)
            neighbours.pixels[i] = (neighbours.pixels[i] + size) % size;
        else if ((call->sampler & ADDRESS_BITS) != ADDRESS_CLAMP)
            neighbours.pixels[i] = clamp_pixel(neighbours.pixels[i], size);
    }
    return neighbours;
}

// Returns the origin of the pixel, if that is unset.
static uint8_t read_pixel(const ImageCall *call, const int64_t pixel[3], double colour[4])
{
    border_colour(call->image, colour);
    if (!is_inside(call->image, pixel))
        return 0;
    const Place place = reach_pixel(call, pixel, SIM_READ);
    if (place.data == NULL)
        return 0;
    unpack_pixel(call->image, place.data, colour);
    return unset_at(place, 0, sim_pixel_size(call->image));
}

// Adds up the eight corners of the box around the coordinates, each by its weight.
static uint8_t sample(const ImageCall *call, double sum[4])
{
    int64_t nearest[3] = {0};
    for (size_t d = 0; d < call->image->dimensions; d++)
        nearest[d] = whole(scaled_coordinate(call, d));
    if ((call->sampler & ADDRESS_BITS) == ADDRESS_NONE && !require_inside(call, nearest))
        return 0;

    const Neighbours along[3] = {find_neighbours(call, 0), find_neighbours(call, 1),
                                 find_neighbours(call, 2)};
    uint8_t unset = 0;
    for (size_t corner = 0; corner < 8; corner++) {
        int64_t pixel[3];
        double weight = 1, colour[4];
        for (size_t d = 0; d < 3; d++) {
            pixel[d] = along[d].pixels[corner >> d & 1];
            weight *= along[d].weights[corner >> d & 1];
        }
        if (weight == 0)
            continue;
        unset = either_unset(unset, read_pixel(call, pixel, colour));
        for (size_t i = 0; i < 4; i++)
            sum[i] = weight == 1 ? colour[i] : sum[i] + weight * colour[i];
    }
    return unset;
}

// ---- the built-ins ----

static NumberType colour_type(const ImageCall *call, Register colour)
{
    return (NumberType){colour.width, colour.is_real, call->op->builtin->variant == SIGNED_COLOUR};
}

static void read_image(const ImageCall *call, Value *out)
{
    double colour[4] = {0};
    uint8_t unset = 0;
    if (is_sampler_defined(call))
        unset = sample(call, colour);
    else
        report(call, SIM_BAD_SAMPLER);
    for (size_t i = 0; i < smaller(call->op->out.count, 4); i++)
        out[i] = (Value){bits_of_number(colour[i], colour_type(call, call->op->out)), unset};
}

static void write_image(const ImageCall *call)
{
    const Register given = call->op->in[2];
    const Value *values = values_of(call->warp, given, call->lane);
    double colour[4];
    for (size_t i = 0; i < 4; i++) {
        if (has_channel(call->image, i))
            require_set(call->warp, call->lane, call->op, values[i].unset);
        colour[i] = number_of(values[i].bits, colour_type(call, given));
    }
    const int64_t pixel[3] = {whole(call->coordinates[0]), whole(call->coordinates[1]),
                              whole(call->coordinates[2])};
    const Place place =
        require_inside(call, pixel) ? reach_pixel(call, pixel, SIM_WRITE) : (Place){0};
    if (place.data != NULL)
        sim_pack_pixel(call->image, colour, place.data);
    if (place.data != NULL && place.region->buffer != NULL)
        note_write(place.region, place.data, sim_pixel_size(call->image));
}

static void answer_query(const ImageCall *call, Value *out)
{
    const SimImage *image = call->image;
    const Variant variant = call->op->builtin->variant;
    if (variant == IMAGE_SIZES)
        for (size_t d = 0; d < smaller(call->op->out.count, image->dimensions); d++)
            out[d].bits = image->size[d];
    else if (variant == IMAGE_CHANNEL_ORDER)
        out->bits = image->channel_order;
    else if (variant == IMAGE_CHANNEL_TYPE)
        out->bits = image->channel_type;
    else if (variant == IMAGE_LAYERS)
        out->bits = image->size[smaller(image->dimensions, 2)];
    else
        out->bits = image->size[variant - IMAGE_WIDTH];
}

// Returns false after a finding.
static bool read_coordinates(ImageCall *call)
{
    const Register given = call->op->in[1];
    const Value *values = values_of(call->warp, given, call->lane);
    for (size_t d = 0; d < call->image->dimensions + call->image->is_array; d++) {
        if (!require_set(call->warp, call->lane, call->op, values[d].unset))
            return false;
        call->coordinates[d] =
            number_of(values[d].bits, (NumberType){given.width, given.is_real, true});
    }
    return true;
}

static void run_for_lane(ImageCall *call)
{
    const Op *op = call->op;
    Value *out = values_of(call->warp, op->out, call->lane);
    memset(out, 0, op->out.count * sizeof *out);
    if (call->image == NULL) {
        report(call, SIM_BAD_POINTER);
    } else if (op->opcode == OP_IMAGE_QUERY) {
        answer_query(call, out);
    } else if (colour_kind(call->image) != op->builtin->variant) {
        report(call, SIM_WRONG_CHANNEL_TYPE);
    } else if (!read_coordinates(call)) {
        return;
    } else if (op->opcode == OP_READ_IMAGE) {
        call->sampler = values_of(call->warp, op->in[2], call->lane)->bits;
        read_image(call, out);
    } else {
        write_image(call);
    }
}

void run_image_operation(Warp *warp, const Op *op)
{
    FOR_EACH_LANE (lane, warp->active) {
        ImageCall call = {warp, op, lane, .pointer = *values_of(warp, op->in[0], lane)};
        call.region = region_at(warp->machine, call.pointer.bits);
        call.image = call.region->image;
        run_for_lane(&call);
    }
}
