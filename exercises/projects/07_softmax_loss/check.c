#include "check.h"

#define OVERFLOW_TEXT "exp has left the range of a float. First take the largest score off each."

enum { FAR = 200 };

// Images take turns: all scores near -200, one near 200, all near 200, and some of each.
static void spread_far(float *scores, int images, int classes)
{
    for (int i = 0; i < images * classes; i++) {
        const int image = i / classes;
        const bool is_high[] = {false, i % classes == image / 4 % classes, true, random_int(0, 1)};
        scores[i] += is_high[image % 4] ? FAR : -FAR;
    }
}

static void add_case(int images, int classes, int size, int group)
{
    begin_case("images = %d, classes = %d, scores out to %d, groups of %d", images, classes, size,
               group);
    float *scores = input(FLOAT, "scores", images, classes);
    if (size == FAR)
        spread_far(scores, images, classes);
    else
        redraw_input(-size, size);
    const int *labels = input(INT, "labels", 1, images);
    redraw_input(0, classes - 1);
    const double tolerance = 1e-5 + 1e-6 * size;
    double *losses = output(FLOAT, "losses", 1, images, tolerance);
    double *raw_ratio = mistake(OVERFLOW_TEXT), *raw_total = mistake(OVERFLOW_TEXT);
    double *vanished =
        mistake("The label's probability has rounded to 0, whose log is infinite. Work "
                "out the loss from the score and the sum, without the probability.");
    double *divided = mistake("Only the gradients are divided by images, not the losses.");
    double *d_scores = output(FLOAT, "d_scores", images, classes, tolerance / images);
    double *undivided = mistake("The gradients should be divided by images.");
    scalar_int("images", images);
    scalar_int("classes", classes);
    range_1d(images, group);

    for (int image = 0; image < images; image++) {
        const int first = image * classes, label = first + labels[image];
        double total = 0; // a double has room for exp(200)
        for (int i = first; i < first + classes; i++)
            total += exp((double)scores[i]);
        for (int i = first; i < first + classes; i++) {
            undivided[i] = exp((double)scores[i]) / total - (i == label);
            d_scores[i] = undivided[i] / images;
        }
        losses[image] = log(total) - scores[label];
        raw_ratio[image] = -logf(expf(scores[label]) / (float)total);
        raw_total[image] = logf((float)total) - scores[label];
        vanished[image] = -logf((float)exp(-losses[image]));
        divided[image] = losses[image] / images;
    }
}

void make_cases(void)
{
    add_case(1, 2, 1, 4);
    add_case(2, 1, 1, 4);
    add_case(2, 3, 1, 4);
    add_case(4, 3, FAR, 4);
    add_case(random_int(13, 15), 3, FAR, 4);
    add_case(64, 2, 10, 64);
    count_budget(COUNT_STEPS, 59, 800, NEEDED_TO_PASS);
    add_case(70, 10, 10, 64);
    large();
    count_budget(COUNT_STEPS, 259, 3000, NEEDED_TO_PASS);
    add_case(128, 10, 20, 64); // the network's
    large();
    add_case(96, 10, FAR, 64);
    large();
    add_case(3, 100, 5, 64);
    large();
    add_case(33001, 2, 5, 64); // more than a short can count
    large();
}
