// The reference: the network in plain C with doubles. A single thread cannot race, so each layer's
// forward and backward pass share one loop, which scatters gradients where a kernel gathers them.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

// A layer's output, and the gradient of the loss with respect to each of its values.
typedef struct {
    double *value, *d;
} Activations;

// The weights and their gradients. A layer runs forward if `d` is NULL, and otherwise backward.
typedef struct {
    const double *value;
    double *d;
} Weights;

// Handles one term, out[to] += weights[weight] * in[from], forward or backward.
static void term(Weights weights, int weight, Activations in, int from, Activations out, int to)
{
    if (weights.d == NULL) {
        out.value[to] += weights.value[weight] * in.value[from];
    } else {
        weights.d[weight] += out.d[to] * in.value[from];
        in.d[from] += out.d[to] * weights.value[weight];
    }
}

static void bias(Weights weights, int weight, Activations out, int to)
{
    if (weights.d == NULL)
        out.value[to] = weights.value[weight];
    else
        weights.d[weight] += out.d[to];
}

static void conv(Weights weights, int taps, int biases, Activations in, Activations out,
                 int channels, int filters, int side)
{
    for (int to = 0; to < filters * side * side; to++) {
        const int filter = to / (side * side), y = to / side % side, x = to % side;
        bias(weights, biases + filter, out, to);
        for (int row = y - 1; row <= y + 1; row++)
            for (int col = x - 1; col <= x + 1; col++) {
                if (row < 0 || row >= side || col < 0 || col >= side)
                    continue;
                const int tap = (row - y + 1) * 3 + col - x + 1;
                for (int c = 0; c < channels; c++)
                    term(weights, taps + (filter * channels + c) * 9 + tap, in,
                         (c * side + row) * side + col, out, to);
            }
    }
}

static void dense(Weights weights, int first, int biases, Activations in, Activations out,
                  int inputs, int outputs)
{
    for (int to = 0; to < outputs; to++) {
        bias(weights, biases + to, out, to);
        for (int from = 0; from < inputs; from++)
            term(weights, first + to * inputs + from, in, from, out, to);
    }
}

// ReLU and max pooling over windows of `square` x `square` values. Returns the smallest gap between
// two unequal values that it compared.
static double relu_and_pool(bool is_backward, Activations in, Activations out, int count, int side,
                            int square)
{
    double margin = INFINITY;
    for (int to = 0; to < count; to++) {
        const int across = side / square, corner = (to / across * side + to % across) * square;
        int winner = -1;
        double best = 0;
        for (int i = 0; i < square * square; i++) {
            const int from = corner + i / square * side + i % square;
            if (in.value[from] != best)
                margin = fmin(margin, fabs(in.value[from] - best));
            if (in.value[from] > best) {
                best = in.value[from];
                winner = from;
            }
        }
        out.value[to] = best;
        if (is_backward && winner >= 0)
            in.d[winner] = out.d[to];
    }
    return margin;
}

// Runs one image forward. Unless `gradients` is NULL, it also runs backward and adds to them.
ReferenceResult run_reference(const double *weights, const uint8_t *pixels, int label,
                              double *gradients)
{
    enum { MAX_VALUES = 4 * POOLED }; // the size of the largest layer
    double *memory = allocate(2 * LAYERS * MAX_VALUES, sizeof *memory);
    Activations layer[LAYERS];
    for (size_t i = 0; i < LAYERS; i++)
        layer[i] = (Activations){memory + 2 * i * MAX_VALUES, memory + (2 * i + 1) * MAX_VALUES};
    for (size_t i = 0; i < PIXELS; i++)
        layer[INPUT].value[i] = (pixels[i] / 255.0 - 0.286) / 0.353;

    Weights w = {.value = weights};
    conv(w, CONV1_WEIGHT, CONV1_BIAS, layer[INPUT], layer[CONV1], 1, FILTERS1, SIDE);
    const double first = relu_and_pool(false, layer[CONV1], layer[POOL1], POOLED, SIDE, 2);
    conv(w, CONV2_WEIGHT, CONV2_BIAS, layer[POOL1], layer[CONV2], FILTERS1, FILTERS2, SIDE / 2);
    const double second = relu_and_pool(false, layer[CONV2], layer[POOL2], FEATURES, SIDE / 2, 2);
    dense(w, FC1_WEIGHT, FC1_BIAS, layer[POOL2], layer[FC1], FEATURES, HIDDEN);
    const double third = relu_and_pool(false, layer[FC1], layer[RELU3], HIDDEN, 1, 1);
    dense(w, FC2_WEIGHT, FC2_BIAS, layer[RELU3], layer[FC2], HIDDEN, CLASSES);

    ReferenceResult result = {.margin = fmin(first, fmin(second, third))};
    double total = 0;
    for (int c = 0; c < CLASSES; c++) {
        result.scores[c] = layer[FC2].value[c];
        total += exp(result.scores[c]);
    }
    result.loss = log(total) - result.scores[label];

    if (gradients != NULL) {
        w.d = gradients;
        for (int c = 0; c < CLASSES; c++)
            layer[FC2].d[c] = exp(result.scores[c]) / total - (c == label);
        dense(w, FC2_WEIGHT, FC2_BIAS, layer[RELU3], layer[FC2], HIDDEN, CLASSES);
        relu_and_pool(true, layer[FC1], layer[RELU3], HIDDEN, 1, 1);
        dense(w, FC1_WEIGHT, FC1_BIAS, layer[POOL2], layer[FC1], FEATURES, HIDDEN);
        relu_and_pool(true, layer[CONV2], layer[POOL2], FEATURES, SIDE / 2, 2);
        conv(w, CONV2_WEIGHT, CONV2_BIAS, layer[POOL1], layer[CONV2], FILTERS1, FILTERS2, SIDE / 2);
        relu_and_pool(true, layer[CONV1], layer[POOL1], POOLED, SIDE, 2);
        conv(w, CONV1_WEIGHT, CONV1_BIAS, layer[INPUT], layer[CONV1], 1, FILTERS1, SIDE);
    }
    free(memory);
    return result;
}
