// ./cnn test: measures the accuracy on the test set, which the network was not trained on.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>

// Returns the class with the highest score.
size_t predicted_class(const float scores[CLASSES])
{
    size_t best = 0;
    for (size_t c = 0; c < CLASSES; c++) {
        if (!isfinite(scores[c]))
            fail(EXIT_FAILURE, "a score is not finite: the weights or a kernel must be wrong");
        if (scores[c] > scores[best])
            best = c;
    }
    return best;
}

// Runs the forward pass on every image of a data set.
Evaluation evaluate(const Network *net, Rung rung, Dataset dataset)
{
    const size_t count = dataset.count;
    const DeviceDataset data = upload_dataset(net, dataset);
    for (size_t first = 0; first < count; first += net->batch) {
        const size_t size = count - first < net->batch ? count - first : net->batch;
        forward(net, rung, (Batch){.data = &data, .first = (int)first, .images = (int)size});
        if (first / net->batch % 256 == 255) // keeps the queue from growing without limit
            CHECK(clFinish(net->queue));
    }
    float *scores = read_floats(net, data.scores, 0, count * CLASSES);
    float *losses = read_floats(net, data.losses, 0, count);

    Evaluation evaluation = {.predictions = allocate(count, 1)};
    size_t correct = 0;
    for (size_t i = 0; i < count; i++) {
        evaluation.predictions[i] = (uint8_t)predicted_class(scores + i * CLASSES);
        evaluation.loss += losses[i] / (double)count;
        correct += evaluation.predictions[i] == dataset.labels[i];
    }
    evaluation.accuracy = 100.0 * (double)correct / (double)count;
    free(losses);
    free(scores);
    release_dataset(&data);
    return evaluation;
}

void test(const Settings *settings)
{
    float *weights = read_weights(settings->load);
    Dataset dataset = read_dataset(settings->data, false);
    Rung rung;
    Network *net = open_network(settings, &rung);
    set_weights(net, weights);
    const Evaluation evaluation = evaluate(net, rung, dataset);
    printf("%.2f%% of %zu test images are right; loss %.4f\n", evaluation.accuracy, dataset.count,
           evaluation.loss);
    free(evaluation.predictions);
    release_network(net);
    free_dataset(&dataset);
    free(weights);
}
