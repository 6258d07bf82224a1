// ./cnn classify: predicts the class of the object in a picture.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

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
    if (!crop_picture(&picture, pixels))
        fail(EXIT_FAILURE, "found no object in %s; it needs one, on a plain background",
             settings->picture);
    free_picture(&picture);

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
