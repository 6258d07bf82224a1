// ./cnn train: the loop round a step. The images and the weights stay on the device all along.
#include "cnn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

#define FIRST_RATE 0.003 // it falls in a line, to 0 after the last step

typedef struct {
    const Network *net;
    Rung rung;
    Set set;
    uint64_t random;
    size_t step; // how many are done
    Curve curve;
    FILE *talk;
} Training;

// Only the order is shuffled: the images stay where they are.
static void shuffle(Training *training)
{
    const size_t count = training->set.count;
    cl_int *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const size_t other = next_random(&training->random) % (i + 1);
        order[i] = order[other];
        order[other] = (cl_int)i;
    }
    CHECK(clEnqueueWriteBuffer(training->net->queue, training->set.order, CL_TRUE, 0,
                               count * sizeof *order, order, 0, NULL, NULL));
    free(order);
}

// Waits for the steps that took the places from `first` to `end`, and returns their summed loss.
static double show_progress(Training *training, size_t first, size_t end)
{
    const size_t batch = training->net->batch, count = end - first;
    const size_t first_step = training->step - round_up(count, batch) / batch;
    float *losses = read_floats(training->net, training->set.losses, first, count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t point = (first_step + i / batch) * CURVE_POINTS / training->curve.steps;
        training->curve.losses[point] += losses[i];
        training->curve.images[point]++;
        sum += losses[i];
    }
    free(losses);
    if (!isfinite(sum))
        fail(EXIT_FAILURE, "by step %zu the loss is no longer a number", training->step);

    const double loss = sum / (double)count;
    fprintf(training->talk, "step %5zu of %zu   loss %.3f  ", training->step, training->curve.steps,
            loss);
    for (int i = 0; i < 48 && i < loss * 20; i++)
        fputc('#', training->talk);
    fputc('\n', training->talk);
    fflush(training->talk);
    return sum;
}

// Returns the mean loss.
static double run_epoch(Training *training)
{
    const Network *net = training->net;
    const size_t count = training->set.count, steps = training->curve.steps;
    const size_t between_lines = training->rung >= FUSED ? 256 : 16;
    size_t done = 0, shown = 0;
    double sum = 0;
    shuffle(training);
    while (done < count && training->step < steps) {
        const size_t images = count - done < net->batch ? count - done : net->batch;
        const Batch batch = {.set = &training->set, .first = (int)done, .images = (int)images};
        const double rate = FIRST_RATE * (1 - (double)training->step / (double)steps);
        const size_t step = ++training->step;
        forward(net, training->rung, batch);
        backward(net, training->rung, batch);
        update(net, rate, step);
        done += images;

        // A read makes the host wait, and then the device. So read seldom, but often at first.
        const bool is_due = step % between_lines == 0 || (step & (step - 1)) == 0;
        if (is_due || done == count || step == steps) {
            sum += show_progress(training, shown, done);
            shown = done;
        }
    }
    return sum / (double)done;
}

static size_t count_steps(const Request *request, const Network *net, size_t images)
{
    const size_t each = round_up(images, net->batch) / net->batch;
    if (request->steps > 0 && (request->epochs == 0 || request->steps < request->epochs * each))
        return request->steps;
    if (request->epochs > 0)
        return request->epochs * each;
    return is_simulator(net->device) ? 1 : 3 * each;
}

static bool is_svg(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending != NULL && (strcmp(ending, ".svg") == 0 || strcmp(ending, ".SVG") == 0);
}

void train(const Request *request)
{
    if ((request->draw != NULL && !is_svg(request->draw)) ||
        (request->save != NULL && is_svg(request->save)))
        fail(EXIT_USAGE, "the file of --draw must end in .svg, and that of --save must not");
    // A wrong name should not come to light only after the training.
    OutputFile saved = request->save != NULL ? open_output(request->save) : (OutputFile){0};
    OutputFile drawn = request->draw != NULL ? open_output(request->draw) : (OutputFile){0};
    if (saved.file == stdout || drawn.file == stdout)
        fail(EXIT_USAGE, "--save and --draw need files of their own, apart from standard output");
    Images lessons = read_images(request->data, true), exam = read_images(request->data, false);

    FILE *talk = request->is_csv ? stderr : stdout;
    Training training = {.random = request->seed, .talk = talk};
    Network *net = open_network(request, &training.rung, false, talk);
    training.net = net;
    training.set = upload_set(net, lessons);
    training.curve.steps = count_steps(request, net, lessons.count);
    free_images(&lessons);

    // The plain kernels would need longer for the test than for a short training.
    Rung test_rung = training.rung;
    if (is_simulator(net->device)) {
        exam.count = 1;
    } else {
        require_right(net, training.rung);
        test_rung = load_rung(net, FAST);
    }
    fprintf(talk, "The %s kernels learn from %zu images, %zu at a step. The test has %zu.\n\n",
            RUNG_NAMES[training.rung], training.set.count, net->batch, exam.count);

    float *weights = random_weights(&training.random);
    start_from(net, weights);
    free(weights);
    if (request->is_csv)
        printf("epoch,seconds,loss,accuracy\n");
    Marks marks = {0};
    for (size_t epoch = 1; training.step < training.curve.steps; epoch++) {
        const double began = now_seconds();
        const double loss = run_epoch(&training);
        CHECK(clFinish(net->queue));
        const double seconds = now_seconds() - began;

        free(marks.guesses);
        marks = mark(net, test_rung, exam); // only shown: nothing in the training depends on it
        printf(request->is_csv ? "%zu,%.4f,%.4f,%.2f\n"
                               : "epoch %zu: %.3f s, loss %.3f; %.2f%% of the test is right\n",
               epoch, seconds, loss, marks.accuracy);
        fflush(stdout);
    }

    weights = read_floats(net, net->weights, 0, ALL_WEIGHTS);
    if (request->save != NULL) {
        write_weights(saved.file, weights);
        close_output(&saved);
    }
    if (request->draw != NULL) {
        draw(drawn.file, &training.curve, weights, exam, marks);
        close_output(&drawn);
    }
    if (net->own_kernels > 0)
        fprintf(talk, "\nThis network learnt on %zu kernel%s that you wrote.\n", net->own_kernels,
                net->own_kernels == 1 ? "" : "s");
    free(weights);
    free(marks.guesses);
    free_images(&exam);
    release_set(&training.set);
    release_network(net);
}
