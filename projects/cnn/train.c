// ./cnn train: the training loop. The images and the weights stay on the device throughout.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define INITIAL_RATE 0.003 // the learning rate falls linearly from this to 0

typedef struct {
    const Network *net;
    Rung rung;
    DeviceDataset data;
    uint64_t random_state;
    size_t step; // the number of steps done
    LossCurve curve;
    FILE *messages;
} Training;

// Shuffles the images' indexes, by the Fisher-Yates method. The images stay where they are.
static void shuffle(Training *training)
{
    const size_t count = training->data.count;
    cl_int *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const size_t other = next_random(&training->random_state) % (i + 1);
        order[i] = order[other];
        order[other] = (cl_int)i;
    }
    CHECK(clEnqueueWriteBuffer(training->net->queue, training->data.order, CL_TRUE, 0,
                               count * sizeof *order, order, 0, NULL, NULL));
    free(order);
}

// Reads back the losses of the images from `first` to `end`, adds them to the curve, and prints
// their mean. Returns their sum.
static double show_progress(Training *training, size_t first, size_t end)
{
    const size_t batch = training->net->batch, count = end - first;
    const size_t first_step = training->step - round_up(count, batch) / batch;
    float *losses = read_floats(training->net, training->data.losses, first, count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t point = (first_step + i / batch) * CURVE_POINTS / training->curve.steps;
        training->curve.loss_sums[point] += losses[i];
        training->curve.image_counts[point]++;
        sum += losses[i];
    }
    free(losses);
    if (!isfinite(sum))
        fail(EXIT_FAILURE, "the loss is not finite after step %zu", training->step);

    const double loss = sum / (double)count;
    const int bar_length = (int)fmin(ceil(20 * loss), sizeof BAR);
    fprintf(training->messages, "step %5zu of %zu   loss %.3f  %.*s\n", training->step,
            training->curve.steps, loss, bar_length, BAR);
    fflush(training->messages);
    return sum;
}

// Trains for one epoch, or until the last step. Returns the mean loss.
static double run_epoch(Training *training)
{
    const Network *net = training->net;
    const size_t count = training->data.count, steps = training->curve.steps;
    const size_t report_interval = training->rung >= FUSED ? 256 : 16;
    size_t done = 0, shown = 0;
    double sum = 0;
    shuffle(training);
    while (done < count && training->step < steps) {
        const size_t images = count - done < net->batch ? count - done : net->batch;
        const Batch batch = {.data = &training->data, .first = (int)done, .images = (int)images};
        const double rate = INITIAL_RATE * (1 - (double)training->step / (double)steps);
        const size_t step = ++training->step;
        forward(net, training->rung, batch);
        backward(net, training->rung, batch);
        update(net, rate, step);
        done += images;

        // Reading back stalls the device, so it is done rarely: at powers of two, and at intervals.
        const bool is_due = step % report_interval == 0 || (step & (step - 1)) == 0;
        if (is_due || done == count || step == steps) {
            sum += show_progress(training, shown, done);
            shown = done;
        }
    }
    return sum / (double)done;
}

// Returns how many steps to train for. With both --steps and --epochs, the smaller limit applies.
static size_t count_steps(const Settings *settings, const Network *net, size_t images)
{
    const size_t steps_per_epoch = round_up(images, net->batch) / net->batch;
    if (settings->steps > 0 &&
        (settings->epochs == 0 || settings->steps < settings->epochs * steps_per_epoch))
        return settings->steps;
    if (settings->epochs > 0)
        return settings->epochs * steps_per_epoch;
    return 3 * steps_per_epoch;
}

static bool is_svg(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension != NULL && (strcmp(extension, ".svg") == 0 || strcmp(extension, ".SVG") == 0);
}

void train(const Settings *settings)
{
    if ((settings->draw != NULL && !is_svg(settings->draw)) ||
        (settings->save != NULL && is_svg(settings->save)))
        fail(EXIT_USAGE, "the file of --draw must end in .svg, and that of --save must not");
    // Open the outputs first, so that a wrong path is reported before the training and not after.
    OutputFile weights_out = settings->save != NULL ? open_output(settings->save) : (OutputFile){0};
    OutputFile svg_out = settings->draw != NULL ? open_output(settings->draw) : (OutputFile){0};
    if (weights_out.file == stdout || svg_out.file == stdout)
        fail(EXIT_USAGE, "--save and --draw need files of their own, apart from standard output");
    Dataset train_set = read_dataset(settings->data, true);
    Dataset test_set = read_dataset(settings->data, false);

    FILE *messages = settings->messages;
    Training training = {.random_state = settings->seed, .messages = messages};
    Network *net = open_network(settings, &training.rung);
    training.net = net;
    training.data = upload_dataset(net, train_set);
    training.curve.steps = count_steps(settings, net, train_set.count);
    free_dataset(&train_set);

    require_correct(net, training.rung);
    // Test with the fast kernels: the plain ones would take longer than a short training run.
    const Rung test_rung = load_rung(net, FAST);
    fprintf(messages, "The %s kernels train on %zu images, %zu per batch, and test on %zu.\n\n",
            RUNG_NAMES[training.rung], training.data.count, net->batch, test_set.count);

    float *weights = random_weights(&training.random_state);
    set_weights(net, weights);
    free(weights);
    if (settings->is_csv)
        printf("epoch,seconds,loss,accuracy\n");
    Evaluation evaluation = {0};
    for (size_t epoch = 1; training.step < training.curve.steps; epoch++) {
        const double start = now_seconds();
        const double loss = run_epoch(&training);
        CHECK(clFinish(net->queue));
        const double seconds = now_seconds() - start;

        free(evaluation.predictions);
        evaluation = evaluate(net, test_rung, test_set); // this does not affect the training
        printf(settings->is_csv ? "%zu,%.4f,%.4f,%.2f\n"
                                : "epoch %zu: %.3f s, loss %.3f, test accuracy %.2f%%\n",
               epoch, seconds, loss, evaluation.accuracy);
        fflush(stdout);
    }

    weights = read_floats(net, net->weights, 0, ALL_WEIGHTS);
    if (settings->save != NULL) {
        write_weights(weights_out.file, weights);
        close_output(&weights_out);
    }
    if (settings->draw != NULL) {
        draw(svg_out.file, &training.curve, weights, test_set, evaluation);
        close_output(&svg_out);
    }
    if (net->answer_count > 0)
        fprintf(messages, "\nThis network learnt on %zu kernel%s that you wrote.\n",
                net->answer_count, net->answer_count == 1 ? "" : "s");
    free(weights);
    free(evaluation.predictions);
    free_dataset(&test_set);
    release_dataset(&training.data);
    release_network(net);
}
