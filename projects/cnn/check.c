// ./cnn check: a gradient check. Finite differences check the C reference, the reference checks the
// plain kernels, and the plain kernels check the other rungs.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-4 // rounding gives about 1e-6, and a missing term 1e-3 or more

// All results of a batch lie in one array: the gradients, then the scores, then the losses.
enum { SCORES = ALL_WEIGHTS, LOSSES = SCORES + MAX_BATCH * CLASSES, RESULTS = LOSSES + MAX_BATCH };
enum { ROWS = TENSOR_COUNT + 2 };
enum { SKIPPED = 2 }; // images before the batch, so that a kernel that ignores `first` fails

typedef struct {
    double weights[ALL_WEIGHTS], expected[RESULTS];
    uint8_t pixels[SKIPPED + MAX_BATCH][PIXELS], labels[SKIPPED + MAX_BATCH];
} TestBatch;

static void read_doubles(const Network *net, cl_mem buffer, size_t first, size_t count, double *to)
{
    float *values = read_floats(net, buffer, first, count);
    for (size_t i = 0; i < count; i++)
        to[i] = values[i];
    free(values);
}

// Makes a random image with one blank corner, where pixels tie in pooling as in a real background.
// It tries again after a near tie, because rounding would then decide which pixel is the maximum.
static void random_image(const double *weights, uint64_t *seed, uint8_t pixels[PIXELS])
{
    do
        for (size_t i = 0; i < PIXELS; i++)
            pixels[i] = i / SIDE < 12 && i % SIDE < 12 ? 0 : (uint8_t)next_random(seed);
    while (run_reference(weights, pixels, 0, NULL).margin < 5e-6);
}

// Makes a batch and its expected results. The reference is slow, so the batch repeats `distinct`
// different images.
static TestBatch *make_test_batch(size_t images, size_t distinct)
{
    TestBatch *sample = allocate(1, sizeof *sample);
    uint64_t seed = 14;
    float *weights = random_weights(&seed);
    for (size_t i = 0; i < ALL_WEIGHTS; i++)
        sample->weights[i] = weights[i];
    free(weights);
    for (size_t first = 0; first < images && first < distinct; first++) {
        uint8_t pixels[PIXELS];
        const uint8_t label = (uint8_t)((3 * first + 1) % CLASSES);
        double *gradients = allocate(ALL_WEIGHTS, sizeof *gradients);
        random_image(sample->weights, &seed, pixels);
        const ReferenceResult result = run_reference(sample->weights, pixels, label, gradients);
        double share = 0;
        for (size_t image = first; image < images; image += distinct) {
            memcpy(sample->pixels[SKIPPED + image], pixels, sizeof pixels);
            sample->labels[SKIPPED + image] = label;
            memcpy(sample->expected + SCORES + image * CLASSES, result.scores,
                   sizeof result.scores);
            sample->expected[LOSSES + image] = result.loss;
            share += 1 / (double)images;
        }
        for (size_t i = 0; i < ALL_WEIGHTS; i++)
            sample->expected[i] += share * gradients[i];
        free(gradients);
    }
    return sample;
}

// Returns which results a row of the table compares: a tensor's gradient, scores or losses.
static Tensor table_row(size_t row, size_t images)
{
    if (row < TENSOR_COUNT)
        return TENSORS[row];
    if (row == TENSOR_COUNT)
        return (Tensor){.name = "scores", .start = SCORES, .shape = {images, CLASSES}};
    return (Tensor){.name = "losses", .start = LOSSES, .shape = {images}};
}

// Returns |actual - expected| / |expected| for one tensor, by the Euclidean norm.
static double relative_error(const double *actual, const double *expected, Tensor tensor)
{
    double difference = 0, length = 0;
    for (size_t i = tensor.start; i < tensor.start + tensor_size(&tensor); i++) {
        difference += (actual[i] - expected[i]) * (actual[i] - expected[i]);
        length += expected[i] * expected[i];
    }
    return sqrt(difference / length);
}

// Moves a tensor's weights a tiny distance in a random direction. Returns the relative difference
// between the loss's change and the change that the gradient predicts.
static double finite_difference(const TestBatch *sample, const Tensor *tensor)
{
    const double epsilon = 1e-8;
    const uint8_t *pixels = sample->pixels[SKIPPED], label = sample->labels[SKIPPED];
    double *gradients = allocate(ALL_WEIGHTS, sizeof *gradients);
    double *moved = allocate(ALL_WEIGHTS, sizeof *moved);
    memcpy(moved, sample->weights, sizeof sample->weights);
    float *direction = random_floats(ALL_WEIGHTS, 5);
    const double before = run_reference(sample->weights, pixels, label, gradients).loss;
    double predicted = 0, length = 0;
    for (size_t i = tensor->start; i < tensor->start + tensor_size(tensor); i++) {
        moved[i] += epsilon * direction[i];
        predicted += gradients[i] * direction[i];
        length += gradients[i] * gradients[i];
    }
    const double measured = (run_reference(moved, pixels, label, NULL).loss - before) / epsilon;
    free(direction);
    free(moved);
    free(gradients);
    return fabs(measured - predicted) / sqrt(length);
}

// Runs the forward and backward pass on the test batch. The caller frees the results.
static double *run_rung(const Network *net, Rung rung, const TestBatch *sample)
{
    const size_t images = net->batch;
    float *weights = allocate(ALL_WEIGHTS, sizeof *weights);
    for (size_t i = 0; i < ALL_WEIGHTS; i++)
        weights[i] = (float)sample->weights[i];
    set_weights(net, weights);

    // Poison the outputs, so that an earlier rung's results cannot pass. The padding stays 0.
    for (size_t i = 0; i < TENSOR_COUNT; i++)
        memset(weights + TENSORS[i].start, 0xFF, tensor_size(&TENSORS[i]) * sizeof *weights);
    write_floats(net, net->gradients, ALL_WEIGHTS, weights);
    free(weights);
    for (size_t i = 0; i < LAYERS; i++) {
        poison_buffer(net->queue, net->values[i]);
        poison_buffer(net->queue, net->d_values[i]);
    }

    const DeviceDataset data =
        upload_dataset(net, (Dataset){SKIPPED + images, sample->pixels[0], sample->labels});
    const Batch batch = {.data = &data, .first = SKIPPED, .images = (int)images};
    forward(net, rung, batch);
    backward(net, rung, batch);
    double *results = allocate(RESULTS, sizeof *results);
    read_doubles(net, net->gradients, 0, ALL_WEIGHTS, results);
    read_doubles(net, data.scores, SKIPPED * CLASSES, images * CLASSES, results + SCORES);
    read_doubles(net, data.losses, SKIPPED, images, results + LOSSES);
    release_dataset(&data);
    return results;
}

// Returns the error of two Adam updates. With the same gradient both times, each must move a weight
// by rate * gradient / (|gradient| + 1e-8).
static double adam_error(const Network *net, const double *gradients)
{
    double *actual = allocate(ALL_WEIGHTS, sizeof *actual);
    double *expected = allocate(ALL_WEIGHTS, sizeof *expected);
    float *zeros = allocate(ALL_WEIGHTS, sizeof *zeros);
    set_weights(net, zeros);
    update(net, 0.002, 1);
    update(net, 0.001, 2);
    read_doubles(net, net->weights, 0, ALL_WEIGHTS, actual);
    for (size_t i = 0; i < ALL_WEIGHTS; i++)
        expected[i] = -0.003 * gradients[i] / (fabs(gradients[i]) + 1e-8);
    const double error = relative_error(actual, expected, (Tensor){.shape = {ALL_WEIGHTS}});
    free(zeros);
    free(expected);
    free(actual);
    return error;
}

static bool is_small(double error)
{
    return error <= TOLERANCE; // false for NaN
}

// A quick check of one rung on a whole batch. It exits at the first wrong result.
void require_correct(const Network *net, Rung rung)
{
    TestBatch *sample = make_test_batch(net->batch, 3);
    double *results = run_rung(net, rung, sample);
    for (size_t row = ROWS; row-- > 0;) { // in the order in which they were computed
        const Tensor tensor = table_row(row, net->batch);
        if (!is_small(relative_error(results, sample->expected, tensor)))
            fail(EXIT_FAILURE, "the %s kernels get %s%s wrong; `cnn check%s` shows more",
                 RUNG_NAMES[rung], row < TENSOR_COUNT ? "the gradient of " : "the ", tensor.name,
                 net->answer_count > 0 ? " --answers" : "");
    }
    if (!is_small(adam_error(net, results)))
        fail(EXIT_FAILURE, "adam_step updates the weights incorrectly");
    free(results);
    free(sample);
}

static int print_error(double error) // returns 1 if it is too large, and otherwise 0
{
    printf(" %9.1e%c", error, is_small(error) ? ' ' : '*');
    return !is_small(error);
}

void check(const Settings *settings)
{
    Rung top;
    Network *net = open_network(settings, &top);
    TestBatch *sample = make_test_batch(net->batch, net->batch);
    double *results[RUNG_COUNT] = {NULL};
    for (Rung rung = PLAIN; rung <= top; rung++)
        results[rung] = run_rung(net, load_rung(net, rung), sample);

    printf("Relative errors, for a batch of %zu. Finite differences check the reference,\n"
           "the reference checks plain, and plain checks the other rungs.\n\n%-12s %9s ",
           net->batch, "", "reference");
    for (Rung rung = PLAIN; rung <= top; rung++)
        printf(" %9s ", RUNG_NAMES[rung]);
    int wrong = 0;
    for (size_t row = ROWS; row-- > 0;) {
        const Tensor tensor = table_row(row, net->batch);
        printf("\n%-12s", tensor.name);
        if (row < TENSOR_COUNT)
            wrong += print_error(finite_difference(sample, &tensor));
        else
            printf("%11s", "");
        wrong += print_error(relative_error(results[PLAIN], sample->expected, tensor));
        for (Rung rung = SPLIT; rung <= top; rung++)
            wrong += print_error(relative_error(results[rung], results[PLAIN], tensor));
    }
    printf("\n%-23s", "Adam's step");
    wrong += print_error(adam_error(net, results[top]));
    printf("\n\n");
    if (wrong > 0)
        fail(EXIT_FAILURE, "errors marked * exceed %g. Fix the top one, which may cause the rest.",
             TOLERANCE);
    printf("Checked: all are below %g.\n", TOLERANCE);

    for (Rung rung = PLAIN; rung <= top; rung++)
        free(results[rung]);
    free(sample);
    release_network(net);
}
