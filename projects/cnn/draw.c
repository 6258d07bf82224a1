// --draw: writes an SVG with the loss curve, the first layer's filters and some mistakes.
#include "cnn.h"

#include <math.h>

static void put_text(FILE *svg, double x, double y, const char *style, const char *text)
{
    fprintf(svg, "<text x='%g' y='%g' %s>%s</text>\n", x, y, style, text);
}

static void draw_curve(FILE *svg, const LossCurve *curve)
{
    const double left = 50, bottom = 230, width = 450, scale = 72, max_loss = 2.5;
    char text[32];
    put_text(svg, 20, 28, "font-weight='bold'", "The loss falls");
    for (int line = 0; line <= 5; line++) {
        const double y = bottom - line * 0.5 * scale;
        fprintf(svg, "<path d='M%g %gh%g' stroke='#d1d9e0'/>\n", left, y, width);
        snprintf(text, sizeof text, "%.1f", line * 0.5);
        put_text(svg, left - 8, y + 5, "text-anchor='end'", text);
    }
    snprintf(text, sizeof text, "step %zu", curve->steps);
    put_text(svg, left + width, bottom + 20, "text-anchor='end'", text);
    put_text(svg, left, bottom + 20, "", "0");

    fputs("<polyline fill='none' stroke='#0969da' stroke-width='2' points='", svg);
    for (int i = 0; i < CURVE_POINTS; i++)
        if (curve->image_counts[i] > 0) {
            const double loss = fmin(curve->loss_sums[i] / curve->image_counts[i], max_loss);
            fprintf(svg, "%.1f,%.1f ", left + width * i / (CURVE_POINTS - 1),
                    bottom - scale * loss);
        }
    fputs("'/>\n", svg);
}

// Draws conv1's weights. Grey is 0, and white and black are plus and minus the largest magnitude.
static void draw_filters(FILE *svg, const float *weights)
{
    put_text(svg, 540, 28, "font-weight='bold'", "What conv1 looks for");
    for (int filter = 0; filter < FILTERS1; filter++) {
        const float *taps = weights + CONV1_WEIGHT + filter * 9;
        double largest = 1e-30;
        for (int tap = 0; tap < 9; tap++)
            largest = fmax(largest, fabsf(taps[tap]));
        const int left = 540 + filter % 4 * 51, top = 44 + filter / 4 * 51;
        for (int tap = 0; tap < 9; tap++)
            fprintf(svg, "<path d='M%d %dh14v14h-14z' fill='#%06lx'/>", left + tap % 3 * 14,
                    top + tap / 3 * 14,
                    0x010101UL * (unsigned long)lround(127.5 + 127 * taps[tap] / largest));
        fprintf(svg, "<path d='M%d %dh42v42h-42z' fill='none' stroke='#59636e'/>\n", left, top);
    }
}

// Draws an image with one path for each of 16 shades, which keeps the file small.
static void draw_image(FILE *svg, const uint8_t *pixels, int left, int top)
{
    fprintf(svg,
            "<g transform='translate(%d %d) scale(3)' shape-rendering='crispEdges'>"
            "<path d='M0 0h%dv%dH0z' fill='#000'/>",
            left, top, SIDE, SIDE);
    for (unsigned shade = 1; shade < 16; shade++) {
        fprintf(svg, "<path stroke='#%03x' d='M0 0", 0x111 * shade);
        for (int i = 0; i < PIXELS; i++)
            if (pixels[i] / 16U == shade)
                fprintf(svg, "M%d %d.5h1", i % SIDE, i / SIDE);
        fputs("'/>", svg);
    }
    fputs("</g>\n", svg);
}

static void draw_mistakes(FILE *svg, Dataset test_set, Evaluation evaluation)
{
    static const char *const DIGITS[CLASSES] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *const *names = is_fashion_mnist(test_set) ? CLASS_NAMES : DIGITS;
    char text[160];
    snprintf(text, sizeof text,
             "Test accuracy: %.2f%%. The first mistakes, with "
             "<tspan fill='#cf222e'>the prediction</tspan> and the label:",
             evaluation.accuracy);
    put_text(svg, 20, 284, "font-weight='bold'", text);
    int left = 20;
    for (size_t i = 0; i < test_set.count && left < 700; i++)
        if (evaluation.predictions[i] != test_set.labels[i]) {
            draw_image(svg, test_set.pixels + i * PIXELS, left, 298);
            put_text(svg, left + 42, 400, "text-anchor='middle' fill='#cf222e'",
                     names[evaluation.predictions[i]]);
            put_text(svg, left + 42, 418, "text-anchor='middle'", names[test_set.labels[i]]);
            left += 91;
        }
}

void draw(FILE *svg, const LossCurve *curve, const float *weights, Dataset test_set,
          Evaluation evaluation)
{
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 434' width='760' height='434' "
          "font-family='Helvetica,Arial,sans-serif' font-size='14' fill='#1f2328'>\n"
          "<title>A network learns</title>\n<rect width='760' height='434' fill='#f6f8fa'/>\n",
          svg);
    draw_curve(svg, curve);
    draw_filters(svg, weights);
    draw_mistakes(svg, test_set, evaluation);
    fputs("</svg>\n", svg);
}
