// The reference: each filter in plain C with doubles. It shares no code with the kernels.
#include "filters.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { CHECK_READS = 1 << 26 }; // about a second's work

typedef double Pixel[4]; // not rounded

static long clamp(long index, size_t size)
{
    return index < 0 ? 0 : index >= (long)size ? (long)size - 1 : index;
}

// Returns the index of the nearest pixel that exists.
static size_t pixel_at(const Picture *picture, long x, long y)
{
    return (size_t)(clamp(y, picture->height) * (long)picture->width + clamp(x, picture->width));
}

// ---- blur, sharpen and resize: each pixel is a weighted mean, down and then across ----

typedef struct {
    long first, count; // the input pixels that it covers
    double *weights;
} Window;

// Moves a window to output pixel `to`. Resize has new triangle weights at each pixel, while the
// Gaussian weights are the same everywhere and are computed only once.
static void move_window(Window *window, const Filter *filter, long to, size_t old_size,
                        size_t new_size)
{
    const double scale = (double)old_size / (double)new_size, reach = fmax(scale, 1);
    const double centre = ((double)to + 0.5) * scale - 0.5;
    const bool is_first = window->weights == NULL;
    if (is_first)
        window->weights = allocate(2 * (size_t)(reach + filter->radius) + 4, sizeof(double));
    if (filter->kind == RESIZE) {
        window->first = clamp((long)(centre - reach), old_size);
        window->count = clamp((long)(centre + reach), old_size) + 1 - window->first;
        for (long i = 0; i < window->count; i++)
            window->weights[i] = fmax(1 - fabs((double)(window->first + i) - centre) / reach, 0);
    } else {
        window->first = to - filter->radius;
        window->count = 2 * filter->radius + 1;
        for (long i = 0; is_first && i < window->count; i++)
            window->weights[i] = exp(-pow((double)(i - filter->radius) / filter->sigma, 2) / 2);
    }
}

static void mean_row(const Filter *filter, const Picture *in, const Picture *out, long y,
                     Pixel *row)
{
    Window down = {0}, across = {0};
    Pixel *columns = allocate(in->width, sizeof *columns);
    double total_down = 0;
    move_window(&down, filter, y, in->height, out->height);
    for (long j = 0; j < down.count; j++) {
        total_down += down.weights[j];
        size_t pixel = pixel_at(in, 0, down.first + j);
        for (size_t x = 0; x < in->width; x++, pixel++) {
            const double weight = down.weights[j] * get_channel(in, pixel, 3);
            for (int c = 0; c < 3; c++)
                columns[x][c] += weight * get_channel(in, pixel, c);
            columns[x][3] += weight;
        }
    }
    for (long x = 0; x < (long)out->width; x++) {
        Pixel sum = {0};
        double total_across = 0;
        move_window(&across, filter, x, in->width, out->width);
        for (long i = 0; i < across.count; i++) {
            total_across += across.weights[i];
            for (int c = 0; c < 4; c++)
                sum[c] += across.weights[i] * columns[clamp(across.first + i, in->width)][c];
        }
        for (int c = 0; c < 3; c++)
            row[x][c] = sum[3] > 0 ? sum[c] / sum[3] : 0;
        row[x][3] = sum[3] / (total_down * total_across);
    }
    free(across.weights);
    free(down.weights);
    free(columns);
}

static void sharpen_pixel(double amount, const Picture *in, size_t pixel, Pixel blurred)
{
    for (int c = 0; c < 3; c++)
        blurred[c] = get_channel(in, pixel, c) + amount * (get_channel(in, pixel, c) - blurred[c]);
    blurred[3] = get_channel(in, pixel, 3);
}

// ---- edges ----

static inline double brightness(const Picture *in, size_t pixel)
{
    return (299 * get_channel(in, pixel, 0) + 587 * get_channel(in, pixel, 1) +
            114 * get_channel(in, pixel, 2)) /
           1000.0;
}

static void edge_pixel(const Picture *in, long x, long y, Pixel result)
{
    static const int SOBEL[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
    double across[2] = {0}, down[2] = {0};
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++) {
            const size_t pixel = pixel_at(in, x + i - 1, y + j - 1);
            const double alpha = get_channel(in, pixel, 3);
            const double values[2] = {brightness(in, pixel) * alpha / max_level(in), alpha};
            for (int k = 0; k < 2; k++) {
                across[k] += SOBEL[j][i] * values[k];
                down[k] += SOBEL[i][j] * values[k];
            }
        }
    result[0] = result[1] = result[2] = fmax(hypot(across[0], down[0]), hypot(across[1], down[1]));
    result[3] = max_level(in);
}

// ---- median: the smallest value whose running total reaches half of the histogram ----

// Returns a channel's median, rounded down to the start of its bin. The histogram has 256 bins of
// 2^shift values each, starting at `base`. A value outside them counts in the nearest bin.
static int median_bin(const Picture *in, int radius, long x, long y, int c, int base, int shift)
{
    int histogram[256] = {0}, total = 0, found = 255;
    for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
            const size_t pixel = pixel_at(in, x + i, y + j);
            const int bin = (int)clamp((get_channel(in, pixel, c) >> shift) - (base >> shift), 256);
            const int weight = c < 3 ? get_channel(in, pixel, 3) : 1;
            histogram[bin] += weight;
            total += weight;
            found = bin < found ? bin : found;
        }
    for (int running_total = histogram[found]; 2 * running_total < total;)
        running_total += histogram[++found];
    return base + (found << shift);
}

// A histogram of 65,536 bins would be too slow, so a 16-bit median is found one byte at a time.
static void median_pixel(const Picture *in, int radius, long x, long y, Pixel result)
{
    for (int c = 0; c < 4; c++) {
        const int base = in->is_16_bit ? median_bin(in, radius, x, y, c, 0, 8) : 0;
        result[c] = median_bin(in, radius, x, y, c, base, 0);
    }
}

// ---- equalise ----

// Returns how much to add to a pixel of each brightness. The caller frees the array.
static double *find_level_changes(const Picture *in)
{
    const int white = max_level(in);
    double *cumulative = allocate((size_t)white + 1, sizeof *cumulative), darkest = 0;
    for (size_t pixel = 0; pixel < in->width * in->height; pixel++)
        cumulative[lround(brightness(in, pixel))] += get_channel(in, pixel, 3) > 0;
    for (int level = 0; level <= white; level++) {
        cumulative[level] += level > 0 ? cumulative[level - 1] : 0;
        darkest = darkest > 0 ? darkest : cumulative[level];
    }
    const double others = cumulative[white] - darkest;
    double *changes = allocate((size_t)white + 1, sizeof *changes);
    for (int level = 0; level <= white; level++)
        changes[level] = others > 0 ? white * (cumulative[level] - darkest) / others - level : 0;
    free(cumulative);
    return changes;
}

static void equalise_pixel(const double *changes, const Picture *in, size_t pixel, Pixel result)
{
    const double change = changes[lround(brightness(in, pixel))];
    for (int c = 0; c < 4; c++)
        result[c] = get_channel(in, pixel, c) + (c < 3 ? change : 0);
}

// ---- the comparison ----

// Returns how many rows the reference can compute in about a second, but at least three.
static size_t rows_to_check(const Filter *filter, const Picture *in, const Picture *out)
{
    double side = 2 * filter->radius + 1; // how many input rows one output row reads
    if (filter->kind == RESIZE)
        side = (double)in->height / (double)out->height;
    const double reads = filter->kind == MEDIAN ? 8 * side * side : 16 + 2 * side;
    const double rows = CHECK_READS / (reads * fmax((double)in->width, (double)out->width));
    return (size_t)fmin(fmax(rows, 3), (double)out->height);
}

// Returns the largest error allowed. Rounding to a level costs 0.5, and write_imagef may be less
// exact. Each term of a float sum adds a little, and sharpening magnifies that.
static double tolerance_of(const Filter *filter, const Picture *in, const Picture *out)
{
    const double reach = filter->radius + (double)in->width / (double)out->width +
                         (double)in->height / (double)out->height;
    const double terms = 2 * reach + 16; // 16 is for the arithmetic around the sums
    return (filter->rung == IMAGE ? 1 : 0.55) +
           (double)max_level(in) * FLT_EPSILON * terms * (1 + filter->amount);
}

static void require_pixel(const Filter *filter, const Picture *out, long x, long y,
                          const Pixel exact, double tolerance)
{
    static const char *const CHANNELS[] = {"red", "green", "blue", "alpha"};
    const int white = max_level(out);
    const size_t pixel = pixel_at(out, x, y);
    const bool is_visible = get_channel(out, pixel, 3) > 0; // if not, it may have any colour
    for (int c = is_visible ? 0 : 3; c < 4; c++) {
        const int actual = get_channel(out, pixel, c);
        const double expected = exact[c] < 0 ? 0 : exact[c] > white ? white : exact[c];
        if (fabs(actual - expected) <= tolerance)
            continue;
        char name[TEXT_SIZE], rung[TEXT_SIZE] = "";
        describe_filter(filter, name);
        if (filter->kind == BLUR)
            snprintf(rung, sizeof rung, ", %s", rung_name(filter->rung));
        fail(EXIT_FAILURE, "%s%s: wrong %s at x = %ld, y = %ld: expected %.2f, got %d", name, rung,
             CHANNELS[c], x, y, expected, actual);
    }
}

// Compares evenly spaced rows of `out` with the reference, and returns how many it compared. At the
// first wrong pixel, it prints both values and exits.
size_t check_filter(const Filter *filter, const Picture *in, const Picture *out)
{
    double *changes = filter->kind == EQUALISE ? find_level_changes(in) : NULL;
    Pixel *row = allocate(out->width, sizeof *row);
    const double tolerance = tolerance_of(filter, in, out);
    const size_t rows = rows_to_check(filter, in, out);
    for (size_t i = 0; i < rows; i++) {
        const long y = rows > 1 ? (long)(i * (out->height - 1) / (rows - 1)) : 0; // top to bottom
        if (filter->kind == BLUR || filter->kind == SHARPEN || filter->kind == RESIZE)
            mean_row(filter, in, out, y, row);
        for (long x = 0; x < (long)out->width; x++) {
            if (filter->kind == SHARPEN)
                sharpen_pixel(filter->amount, in, pixel_at(in, x, y), row[x]);
            else if (filter->kind == EDGES)
                edge_pixel(in, x, y, row[x]);
            else if (filter->kind == MEDIAN)
                median_pixel(in, filter->radius, x, y, row[x]);
            else if (filter->kind == EQUALISE)
                equalise_pixel(changes, in, pixel_at(in, x, y), row[x]);
            require_pixel(filter, out, x, y, row[x], tolerance);
        }
    }
    free(row);
    free(changes);
    return rows;
}
