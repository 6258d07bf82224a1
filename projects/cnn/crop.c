// Makes a picture look like a training image: a light object on black that just fits in the square.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

enum { WORKING_SIDE = 512 }; // shrinking a photograph to this first averages out most of its noise
enum { TERMS = 4, FIT_ROUNDS = 30 };
static const double MIN_TOLERANCE = 12;     // a border pixel this near the fit counts as background
static const double NOISE_TOLERANCE = 2.25; // the same in standard deviations, if that is more
static const double MIN_CONTRAST = 6;       // anything fainter counts as background
static const double NOISE_CONTRAST = 3;     // and so many standard deviations are added to that
static const double MIN_PART = 0.05;        // a separate part with a smaller share is a speck

typedef struct {
    size_t width, height;
    float *values; // [height][width], from 0 to 255
} GreyImage;

static GreyImage create_image(size_t width, size_t height)
{
    return (GreyImage){width, height, allocate(width * height, sizeof(float))};
}

// ---- grey values ----

static double brightness(const Picture *picture, size_t pixel) // from 0 to 255
{
    const double sum = 0.299 * get_channel(picture, pixel, 0) +
                       0.587 * get_channel(picture, pixel, 1) +
                       0.114 * get_channel(picture, pixel, 2);
    return sum * 255 / max_level(picture);
}

// Transparent parts become black or white, whichever contrasts more with the visible pixels.
static GreyImage to_grey(const Picture *picture)
{
    const size_t count = picture->width * picture->height;
    double lightness = 0;
    for (size_t i = 0; i < count; i++)
        lightness += (brightness(picture, i) - 127.5) * get_channel(picture, i, 3);
    const double backdrop = lightness > 0 ? 0 : 255;

    const GreyImage image = create_image(picture->width, picture->height);
    for (size_t i = 0; i < count; i++) {
        const double alpha = (double)get_channel(picture, i, 3) / max_level(picture);
        image.values[i] = (float)(alpha * brightness(picture, i) + (1 - alpha) * backdrop);
    }
    return image;
}

// ---- resizing ----

typedef struct {
    double start, length; // in pixels, along one side of an image
} Span;

// Returns how much of the pixel at `at` lies in a span.
static double overlap(size_t at, Span span)
{
    return fmin((double)at + 1, span.start + span.length) - fmax((double)at, span.start);
}

// Returns the mean of a rectangle. Whatever lies outside the image counts as 0.
static float mean_of(const GreyImage *image, Span across, Span down)
{
    const double right = fmin(across.start + across.length, (double)image->width);
    const double bottom = fmin(down.start + down.length, (double)image->height);
    double sum = 0;
    for (size_t y = (size_t)fmax(down.start, 0); (double)y < bottom; y++)
        for (size_t x = (size_t)fmax(across.start, 0); (double)x < right; x++)
            sum += image->values[y * image->width + x] * overlap(x, across) * overlap(y, down);
    return (float)(sum / (across.length * down.length));
}

// Resizes a rectangle of an image. Each new pixel is the mean of the old ones that it covers.
static GreyImage resize(const GreyImage *image, Span across, Span down, size_t width, size_t height)
{
    const GreyImage resized = create_image(width, height);
    const double step_x = across.length / (double)width, step_y = down.length / (double)height;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            resized.values[y * width + x] =
                mean_of(image, (Span){across.start + (double)x * step_x, step_x},
                        (Span){down.start + (double)y * step_y, step_y});
    return resized;
}

// Returns a copy of an image whose longer side is at most WORKING_SIDE.
static GreyImage shrink(const GreyImage *image)
{
    const double width = (double)image->width, height = (double)image->height;
    const double factor = fmax(fmax(width, height) / WORKING_SIDE, 1);
    return resize(image, (Span){0, width}, (Span){0, height},
                  (size_t)fmax(round(width / factor), 1), (size_t)fmax(round(height / factor), 1));
}

// ---- the background ----

// Light is seldom even, so the background is a weighted sum of four terms: a constant, a slope
// across, a slope down, and a darkening towards the corners.
static double term(const GreyImage *image, size_t i, int which)
{
    const size_t x = i % image->width, y = i / image->width;
    const double u = (2 * (double)x + 1) / (double)image->width - 1; // from -1 to 1
    const double v = (2 * (double)y + 1) / (double)image->height - 1;
    const double vignette = u * u + v * v - 4.0 / 3; // its mean on the border is 0
    const double terms[TERMS] = {1, u, v, vignette};
    return terms[which];
}

// Returns how much lighter pixel i is than the background.
static double residual(const GreyImage *image, size_t i, const double weights[TERMS])
{
    double background = 0;
    for (int k = 0; k < TERMS; k++)
        background += weights[k] * term(image, i, k);
    return image->values[i] - background;
}

// Stores the indexes of the pixels on the image's border, and returns how many there are.
static size_t list_border(const GreyImage *image, size_t border[4 * WORKING_SIDE])
{
    size_t count = 0;
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++)
            if (x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1)
                border[count++] = y * image->width + x;
    return count;
}

static double median_of_corners(const GreyImage *image)
{
    const float *top = image->values, *bottom = top + (image->height - 1) * image->width;
    const double corners[] = {top[0], top[image->width - 1], bottom[0], bottom[image->width - 1]};
    double sum = 0, darkest = 255, lightest = 0;
    for (size_t i = 0; i < COUNT(corners); i++) {
        sum += corners[i];
        darkest = fmin(darkest, corners[i]);
        lightest = fmax(lightest, corners[i]);
    }
    return (sum - darkest - lightest) / 2;
}

// Fits the background to the image's border by least squares, one weight at a time. It leaves out
// the pixels that are far from the fit so far, since the object may touch the border. Returns the
// standard deviation of the others, which is the noise.
static double fit_background(const GreyImage *image, double weights[TERMS])
{
    size_t border[4 * WORKING_SIDE];
    const size_t border_count = list_border(image, border);
    double noise = 0;
    weights[0] = median_of_corners(image);
    for (int step = 0; step < FIT_ROUNDS * TERMS; step++) {
        const int k = step % TERMS;
        double products = 0, term_squares = 0, error_squares = 0, count = 0;
        for (size_t i = 0; i < border_count; i++) {
            const double error = residual(image, border[i], weights);
            if (fabs(error) > fmax(MIN_TOLERANCE, NOISE_TOLERANCE * noise))
                continue;
            const double value = term(image, border[i], k);
            products += error * value;
            term_squares += value * value;
            error_squares += error * error;
            count++;
        }
        weights[k] += products / fmax(term_squares, 1);
        noise = sqrt(error_squares / fmax(count, 1));
    }
    return noise;
}

// Replaces each pixel with its contrast to the background, or with 0 if that may be noise.
static void subtract_background(GreyImage *image)
{
    double weights[TERMS] = {0};
    const double threshold = MIN_CONTRAST + NOISE_CONTRAST * fit_background(image, weights);
    for (size_t i = 0; i < image->width * image->height; i++) {
        const double contrast = fabs(residual(image, i, weights));
        image->values[i] = contrast > threshold ? (float)contrast : 0;
    }
}

// ---- the object ----

// Returns the span of the object, given the sums of the rows or of the columns. A part is a run of
// sums that are not 0, and the span reaches from the first large part to the last.
static Span find_span(const double *sums, size_t count)
{
    double total = 0, part = 0;
    for (size_t i = 0; i < count; i++)
        total += sums[i];
    size_t first = count, end = 0, part_start = 0;
    for (size_t i = 0; i < count; i++) {
        if (sums[i] == 0) {
            part = 0;
            part_start = i + 1;
        }
        part += sums[i];
        if (part > MIN_PART * total) {
            first = first < part_start ? first : part_start;
            end = i + 1;
        }
    }
    if (end == 0) // no part is large, so the span is the whole side
        return (Span){0, (double)count};
    return (Span){(double)first, (double)(end - first)};
}

// Returns the square around the object as a 28 x 28 image. An image that already has that size
// keeps its margin, since the training images may have one too, as MNIST's digits do.
static GreyImage crop_to_object(const GreyImage *image)
{
    if (image->width == SIDE && image->height == SIDE)
        return resize(image, (Span){0, SIDE}, (Span){0, SIDE}, SIDE, SIDE);

    double columns[WORKING_SIDE] = {0}, rows[WORKING_SIDE] = {0};
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++) {
            columns[x] += image->values[y * image->width + x];
            rows[y] += image->values[y * image->width + x];
        }
    const Span across = find_span(columns, image->width), down = find_span(rows, image->height);
    const double side = fmax(across.length, down.length);
    return resize(image, (Span){across.start - (side - across.length) / 2, side},
                  (Span){down.start - (side - down.length) / 2, side}, SIDE, SIDE);
}

bool crop_picture(const Picture *picture, uint8_t pixels[PIXELS])
{
    const GreyImage grey = to_grey(picture);
    GreyImage contrast = shrink(&grey);
    subtract_background(&contrast);
    const GreyImage square = crop_to_object(&contrast);

    // Each training image has its lightest pixel at 255.
    double lightest = 0;
    for (size_t i = 0; i < PIXELS; i++)
        lightest = fmax(lightest, square.values[i]);
    for (size_t i = 0; i < PIXELS && lightest > 0; i++)
        pixels[i] = (uint8_t)lround(255 * square.values[i] / lightest);
    free(square.values);
    free(contrast.values);
    free(grey.values);
    return lightest > 0;
}
