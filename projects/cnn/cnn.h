// The commands, and what they share. Each part names the file that holds its code.
#ifndef CNN_CNN_H
#define CNN_CNN_H

#include "files.h"
#include "network.h"

#define BAR \
    "################################################" // a bar chart prints a prefix of this

// ---- command_line.c ----

typedef enum { NO_COMMAND, TRAIN, TEST, CLASSIFY, CHECK_GRADIENTS, LADDER, TIMELINE } Command;

typedef struct {
    Command command;
    const char *data, *load, *save, *draw, *picture, *device, *fork; // NULL if not given
    size_t epochs, steps, batch, launches;                           // 0 if not given
    uint64_t seed;
    Rung rung;
    bool uses_answers, is_csv;
    FILE *messages; // stdout, or stderr with --csv
} Settings;

Settings parse_command_line(int argc, char **argv); // exits with EXIT_USAGE if it is wrong
Network *open_network(const Settings *settings, Rung *rung);

// ---- the commands, each in the file of its name; ladder and timeline are in speed.c ----

void train(const Settings *settings);
void test(const Settings *settings);
void classify(const Settings *settings);
void check(const Settings *settings);
void ladder(const Settings *settings);
void timeline(const Settings *settings);

// ---- check.c and reference.c: are the kernels right? ----

typedef struct {
    double scores[CLASSES], loss;
    double margin; // the smallest gap between two unequal values that a ReLU or a pooling compared
} ReferenceResult;

ReferenceResult run_reference(const double *weights, const uint8_t *pixels, int label,
                              double *gradients);
void require_correct(const Network *net, Rung rung);

// ---- test.c ----

typedef struct {
    uint8_t *predictions;  // a class for each image; the caller frees them
    double loss, accuracy; // the mean loss, and the percentage of correct predictions
} Evaluation;

Evaluation evaluate(const Network *net, Rung rung, Dataset dataset);
size_t predicted_class(const float scores[CLASSES]);

// ---- crop.c ----

bool crop_picture(const Picture *picture, uint8_t pixels[PIXELS]); // false if it shows no object

// ---- answers.c ----

size_t use_answers(Network *net, FILE *messages);

// ---- idx.c: the data sets ----

extern const char *const CLASS_NAMES[CLASSES];
bool is_fashion_mnist(Dataset test_set);
Dataset read_dataset(const char *folder, bool is_training); // NULL means Debian's Fashion-MNIST
void free_dataset(Dataset *dataset);

// ---- safetensors.c: the weights, as an array of ALL_WEIGHTS floats ----

float *read_weights(const char *path); // the caller frees them
void write_weights(FILE *file, const float *weights);

// ---- draw.c ----

enum { CURVE_POINTS = 200 }; // each point covers an equal share of the steps
typedef struct {
    size_t steps; // in the whole training run
    double loss_sums[CURVE_POINTS], image_counts[CURVE_POINTS];
} LossCurve;

void draw(FILE *svg, const LossCurve *curve, const float *weights, Dataset test_set,
          Evaluation evaluation);

#endif
