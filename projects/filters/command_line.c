// Parses the command line, and the chain of filters in it, such as "median,resize=800,sharpen".
#include "filters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {
    [BLUR] = "blur",     [SHARPEN] = "sharpen", [EDGES] = "edges",
    [MEDIAN] = "median", [RESIZE] = "resize",   [EQUALISE] = "equalise"};

static FilterKind parse_kind(const char *name)
{
    for (FilterKind kind = BLUR; kind < KIND_COUNT; kind++)
        if (strcmp(name, NAMES[kind]) == 0)
            return kind;
    if (strcmp(name, "equalize") == 0)
        return EQUALISE;
    fail(EXIT_USAGE, "unknown filter '%s'; allowed: blur, sharpen, edges, median, resize, equalise",
         name);
}

static Rung parse_rung(const char *name)
{
    if (name == NULL || strcmp(name, "best") == 0)
        return SEPARABLE;
    for (Rung rung = DIRECT; rung < RUNG_COUNT; rung++)
        if (strcmp(name, rung_name(rung)) == 0)
            return rung;
    fail(EXIT_USAGE, "unknown kernel '%s'; allowed: direct, tiled, separable, image, best", name);
}

static double parse_number(const char *what, const char *text, double min, double max)
{
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= min && value <= max)) // NaN fails too
        fail(EXIT_USAGE, "bad %s '%s'; allowed: a number from %g to %g, with a point for decimals",
             what, text, min, max);
    return value;
}

static int parse_radius(const char *text)
{
    enum { MAX_RADIUS = 10 };
    char *end;
    const long value = strtol(text, &end, 10);
    if (*end != '\0' || value < 1 || value > MAX_RADIUS)
        fail(EXIT_USAGE, "bad radius '%s'; allowed: a whole number from 1 to %d", text, MAX_RADIUS);
    return (int)value;
}

static const char *or_default(const char *text, const char *fallback)
{
    return text != NULL ? text : fallback;
}

// Parses one filter. `value` is the text after its =, or NULL. It overrides the filter's option.
static Filter parse_filter(FilterKind kind, const char *value, const Settings *settings)
{
    Filter filter = {.kind = kind, .rung = SEPARABLE};
    if (kind == BLUR || kind == SHARPEN) {
        const char *sigma = or_default(settings->sigma, kind == BLUR ? "2" : "1");
        filter.sigma = parse_number("sigma", or_default(value, sigma), 0.01, 1000);
        filter.radius = (int)ceil(3 * filter.sigma);
        if (kind == BLUR)
            filter.rung = parse_rung(settings->kernel);
        else
            filter.amount = parse_number("amount", or_default(settings->amount, "1"), 0, 10);
    } else if (kind == MEDIAN) {
        const char *radius = or_default(settings->radius, "1");
        filter.radius = parse_radius(or_default(value, radius));
    } else if (kind == RESIZE) {
        const char *size = or_default(value, settings->size);
        if (size == NULL)
            fail(EXIT_USAGE, "resize needs --size: a width such as 800, or 800x600");
        size_t sides[2] = {0};
        parse_size(size, strpbrk(size, "xX") != NULL ? "WxH" : "W", sides);
        filter.width = sides[0];
        filter.height = sides[1];
    } else if (value != NULL) {
        fail(EXIT_USAGE, "%s takes no value", NAMES[kind]);
    }
    return filter;
}

static void refuse_unused(const char *text, bool is_used, const char *option, const char *filters)
{
    if (text != NULL && !is_used)
        fail(EXIT_USAGE, "%s is for %s, and would do nothing here", option, filters);
}

Chain parse_chain(const Settings *settings)
{
    Chain chain = {0};
    bool has[KIND_COUNT] = {false}, has_bare[KIND_COUNT] = {false}; // bare: without an =
    for (const char *next = settings->filters;; next++) {
        char name[TEXT_SIZE];
        const size_t length = strcspn(next, ",");
        if (chain.count == MAX_FILTERS || length >= sizeof name)
            fail(EXIT_USAGE, "a chain may have %d filters, of %zu characters each", MAX_FILTERS,
                 sizeof name - 1);
        snprintf(name, sizeof name, "%.*s", (int)length, next);
        char *value = strchr(name, '=');
        if (value != NULL)
            *value++ = '\0';
        const FilterKind kind = parse_kind(name);
        has[kind] = true;
        if (value == NULL)
            has_bare[kind] = true;
        chain.filters[chain.count++] = parse_filter(kind, value, settings);
        next += length;
        if (*next == '\0')
            break;
    }
    refuse_unused(settings->sigma, has_bare[BLUR] || has_bare[SHARPEN], "--sigma",
                  "blur and sharpen without an =");
    refuse_unused(settings->kernel, has[BLUR], "--kernel", "blur");
    refuse_unused(settings->amount, has[SHARPEN], "--amount", "sharpen");
    refuse_unused(settings->radius, has_bare[MEDIAN], "--radius", "median without an =");
    refuse_unused(settings->size, has_bare[RESIZE], "--size", "resize without an =");
    return chain;
}

// Parses the options of a run without a file: the demo's blur, and the size of its picture.
static void parse_demo_options(Settings *settings)
{
    if (settings->amount != NULL || settings->radius != NULL)
        fail(EXIT_USAGE, "--amount and --radius need a filter and two files");
    if (settings->save != NULL && settings->kernel != NULL)
        fail(EXIT_USAGE, "--kernel runs only one rung, so there is nothing to --save");
    if (settings->save != NULL)
        require_picture_extension(settings->save);
    settings->chain.filters[0] = parse_filter(BLUR, NULL, settings);
    settings->chain.count = 1;
    if (settings->size != NULL) { // a width alone gives an aspect ratio of 3:2
        const Filter resize = parse_filter(RESIZE, NULL, settings);
        settings->shape = output_shape(&resize, &(Picture){.width = 3, .height = 2});
    }
}

Settings parse_command_line(int argc, char **argv)
{
    Settings settings = {0};
    const char *check = NULL;
    const Option options[] = {
        {"FILTERS", NULL, "blur, sharpen, edges, median, resize or equalise", &settings.filters},
        {"IN", NULL, "a PNG or JPEG file", &settings.in},
        {"OUT", NULL, "the file to write: .png, .jpg or .jpeg", &settings.out},
        {"--sigma", "S", "width of blur (default 2) or sharpen (1), in pixels", &settings.sigma},
        {"--amount", "A", "strength of sharpen (default 1)", &settings.amount},
        {"--radius", "R", "radius of median (default 1, for 3 x 3)", &settings.radius},
        {"--size", "W[xH]", "size for resize, or of the demo's picture", &settings.size},
        {"--kernel", "NAME", "blur's rung: direct, tiled, separable or image", &settings.kernel},
        {"--check", "yes|no", "compare with C (default yes, but no for a chain)", &check},
        {"--save", "FILE", "write the demo's picture and results, side by side", &settings.save},
        {"--device", "DEVICE", DEVICE_HELP, &settings.device},
        {0},
    };
    parse_options(argc, argv,
                  "Filters a picture file. Without one, it runs a demo of every filter.\n"
                  "  filter blur --sigma 3 in.jpg out.png\n"
                  "  filter median,resize=800,sharpen=0.7 in.jpg out.jpg     (a chain)",
                  options);
    if (check != NULL && strcmp(check, "yes") != 0 && strcmp(check, "no") != 0)
        fail(EXIT_USAGE, "bad --check '%s'; allowed: yes, no", check);

    if (settings.filters == NULL) {
        parse_demo_options(&settings);
    } else {
        if (settings.out == NULL)
            fail(EXIT_USAGE, "name a filter and two files, as in: filter blur in.jpg out.png");
        if (settings.save != NULL)
            fail(EXIT_USAGE, "--save is for the demo's picture; a file's result goes to OUT");
        settings.chain = parse_chain(&settings);
        require_picture_extension(settings.out);
    }
    settings.check = check != NULL ? strcmp(check, "yes") == 0 : settings.chain.count == 1;
    return settings;
}

void describe_filter(const Filter *filter, char text[TEXT_SIZE])
{
    const char *name = NAMES[filter->kind];
    if (filter->kind == BLUR || filter->kind == SHARPEN)
        snprintf(text, TEXT_SIZE, "%s=%g", name, filter->sigma);
    else if (filter->kind == MEDIAN)
        snprintf(text, TEXT_SIZE, "%s=%d", name, filter->radius);
    else
        snprintf(text, TEXT_SIZE, "%s", name);
}

void require_output_size(double width, double height)
{
    if (fmax(width, height) > MAX_PICTURE_SIDE || width * height > MAX_PICTURE_PIXELS)
        fail(EXIT_USAGE,
             "%.0f x %.0f pixels are too many; the limit is %d million in all, and %d a side",
             width, height, MAX_PICTURE_PIXELS / 1000000, MAX_PICTURE_SIDE);
}

Picture output_shape(const Filter *filter, const Picture *in)
{
    Picture out = *in;
    out.pixels = NULL;
    if (filter->kind == EDGES) {
        out.is_grey = true;
        out.has_alpha = false;
        out.colour_space = (ColourSpace){0}; // a gradient's length is not a colour
    } else if (filter->kind == RESIZE) {
        const double width = (double)filter->width;
        double height = (double)filter->height;
        if (filter->height == 0)
            height = fmax(round(width * (double)in->height / (double)in->width), 1);
        require_output_size(width, height);
        out.width = filter->width;
        out.height = (size_t)height;
    }
    return out;
}
