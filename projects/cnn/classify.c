// ./cnn classify: converts a picture to the format of the training images, and predicts its class.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

#include "files.h"

static const uint8_t *pixel_at(const Picture *picture, size_t x, size_t y)
{
    return picture->pixels + 4 * (y * picture->width + x);
}

static double brightness(const uint8_t *pixel) // from 0 to 255
{
    return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

// Estimates the background's brightness as the median of the four corners. If they are transparent,
// it returns black or white, whichever contrasts more with the visible pixels.
static double find_background(const Picture *picture)
{
    double sum = 0, darkest = 255, lightest = 0, alpha = 0;
    for (size_t i = 0; i < 4; i++) {
        const uint8_t *corner =
            pixel_at(picture, i % 2 * (picture->width - 1), i / 2 * (picture->height - 1));
        sum += brightness(corner);
        darkest = fmin(darkest, brightness(corner));
        lightest = fmax(lightest, brightness(corner));
        alpha += corner[3] / 4.0;
    }
    if (alpha > 128)
        return (sum - darkest - lightest) / 2;
    double lightness = 0;
    for (size_t i = 0; i < picture->width * picture->height; i++)
        lightness += (brightness(picture->pixels + 4 * i) - 127.5) * picture->pixels[4 * i + 3];
    return lightness > 0 ? 0 : 255;
}

// Returns how much of the pixel at `at` lies between `from` and `to`.
static double overlap(size_t at, double from, double to)
{
    return fmax(0, fmin((double)at + 1, to) - fmax((double)at, from));
}

// Makes a 28 x 28 image like the training images: a light object on black, centred in a square.
// Each new pixel is the mean of the old ones that it covers.
static void shrink(const Picture *picture, uint8_t pixels[PIXELS])
{
    const double width = (double)picture->width, height = (double)picture->height;
    const double step = fmax(width, height) / SIDE;
    const double background = find_background(picture);
    const double max_contrast = fmax(background, 255 - background);
    for (int row = 0; row < SIDE; row++)
        for (int col = 0; col < SIDE; col++) {
            const double left = width / 2 + (col - SIDE / 2.0) * step;
            const double top = height / 2 + (row - SIDE / 2.0) * step;
            double sum = 0;
            for (size_t y = (size_t)fmax(top, 0); (double)y < fmin(top + step, height); y++)
                for (size_t x = (size_t)fmax(left, 0); (double)x < fmin(left + step, width); x++) {
                    const uint8_t *pixel = pixel_at(picture, x, y);
                    const double contrast =
                        fabs(brightness(pixel) - background) / max_contrast * pixel[3];
                    sum += contrast * overlap(x, left, left + step) * overlap(y, top, top + step);
                }
            pixels[row * SIDE + col] = (uint8_t)lround(sum / (step * step));
        }
}

static void print_pixels(const uint8_t pixels[PIXELS])
{
    for (size_t y = 0; y < SIDE; y += 2) { // a character is about twice as high as it is wide
        for (size_t x = 0; x < SIDE; x++)
            putchar(" .:-=+*#"[(pixels[y * SIDE + x] + pixels[(y + 1) * SIDE + x]) / 64]);
        putchar('\n');
    }
}

void classify(const Settings *settings)
{
    float *weights = read_weights(settings->load);
    const Picture picture = read_picture(settings->picture);
    uint8_t pixels[PIXELS];
    shrink(&picture, pixels);
    free(picture.pixels);

    Rung rung;
    Network *net = open_network(settings, &rung);
    const uint8_t no_label = 0; // the label affects only the loss, which is not used
    const DeviceDataset data =
        upload_dataset(net, (Dataset){.count = 1, .pixels = pixels, .labels = &no_label});
    set_weights(net, weights);
    forward(net, rung, (Batch){.data = &data, .first = 0, .images = 1});
    float *scores = read_floats(net, data.scores, 0, CLASSES);

    const size_t best = predicted_class(scores);
    double total = 0;
    for (size_t c = 0; c < CLASSES; c++)
        total += exp((double)scores[c] - scores[best]);
    printf("\nThe network sees this:\n");
    print_pixels(pixels);
    printf("\nclass  in Fashion-MNIST  probability\n");
    for (size_t c = 0; c < CLASSES; c++) {
        const double probability = exp((double)scores[c] - scores[best]) / total;
        printf("%5zu  %-16s %6.1f%%  %.*s\n", c, CLASS_NAMES[c], 100 * probability,
               (int)round(30 * probability), BAR);
    }
    printf("It is class %zu: %s, if trained on Fashion-MNIST.\n", best, CLASS_NAMES[best]);
    free(scores);
    free(weights);
    release_dataset(&data);
    release_network(net);
}
