// ./bench shapes: the best matmul rung against one peer, on products of every shape.
#include "bench.h"

#include <math.h>

// These only measure. Nothing that chooses a rung or its blocks knows of them.
static const Shape SHAPES[] = {{"square", {256, 256, 256}},      {"square", {512, 512, 512}},
                               {"square", {1024, 1024, 1024}},   {"square", {2048, 2048, 2048}},
                               {"square", {4096, 4096, 4096}},   {"square", {8192, 8192, 8192}},
                               {"odd", {257, 259, 261}},         {"odd", {1001, 1999, 1501}},
                               {"odd", {2047, 2049, 2051}},      {"odd", {4099, 1031, 2053}},
                               {"tall", {25088, 288, 64}},       {"tall", {100352, 144, 32}},
                               {"tall", {16385, 511, 255}},      {"wide", {64, 288, 25088}},
                               {"wide", {32, 144, 100352}},      {"wide", {255, 511, 16385}},
                               {"few rows", {1, 4096, 4096}},    {"few rows", {5, 3001, 7001}},
                               {"few rows", {16, 4096, 4096}},   {"few columns", {4096, 4096, 1}},
                               {"few columns", {7001, 3001, 5}}, {"few columns", {4096, 4096, 16}},
                               {"long sums", {128, 3136, 128}},  {"long sums", {288, 25088, 64}},
                               {"long sums", {64, 100000, 64}},  {"long sums", {9, 400001, 16}},
                               {"short sums", {4096, 1, 4096}},  {"short sums", {4096, 16, 4096}},
                               {"short sums", {3001, 31, 2001}}, {"short sums", {200000, 9, 16}}};

// From 1 or more to `most`, with every order of magnitude as likely as the next.
static size_t random_side(uint64_t *seed, double least, double most)
{
    return (size_t)(least * pow((most + 1) / least, next_random(seed) / 4294967296.0));
}

Shape random_shape(uint64_t *seed, size_t number, double least_work)
{
    static const struct {
        const char *name;
        double least, most[3];
    } KINDS[] = {{"stout", 100, {4000, 4000, 4000}},
                 {"any", 1, {1e6, 1e6, 1e6}},
                 {"few rows", 1, {16, 1e6, 1e6}},
                 {"few columns", 1, {1e6, 1e6, 16}},
                 {"short sums", 1, {1e6, 32, 1e6}}};
    const size_t kind = number % COUNT(KINDS), step = next_random(seed) % 2 == 0 ? 4 : 1;
    for (;;) {
        Shape shape = {.kind = KINDS[kind].name};
        for (size_t i = 0; i < 3; i++) {
            const size_t side = random_side(seed, KINDS[kind].least, KINDS[kind].most[i]);
            shape.size[i] = i == 0 ? side : round_up(side, step); // half of them have aligned rows
        }
        const double m = (double)shape.size[0], k = (double)shape.size[1],
                     n = (double)shape.size[2];
        if (m * k * n >= least_work && fmax(m * k, fmax(k * n, m * n)) <= RANDOM_OPERAND)
            return shape;
    }
}

static void summarise(FILE *table, const Shape *shapes, const Outcome *outcomes, size_t count)
{
    fprintf(table, "\n  %-12s %-20s %-8s %s\n", "shape", "size", "rung", "speed against the peer");
    double logs = 0, worst = HUGE_VAL;
    size_t compared = 0;
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &outcomes[i];
        char size[64];
        snprintf(size, sizeof size, "%zux%zux%zu", shapes[i].size[0], shapes[i].size[1],
                 shapes[i].size[2]);
        fprintf(table, "  %-12s %-20s ", shapes[i].kind, size);
        if (outcome->rung == NULL || outcome->peer == NULL) {
            fprintf(table, "not compared\n");
            continue;
        }
        const double ratio = outcome->peer_seconds / outcome->rung_seconds;
        fprintf(table, "%-8s %.2f times %s\n", outcome->rung, ratio, outcome->peer);
        logs += log(ratio);
        worst = fmin(worst, ratio);
        compared++;
    }
    if (compared > 0)
        fprintf(table, "Geometric mean %.2f, worst %.2f, over %zu of %zu shapes\n",
                exp(logs / (double)compared), worst, compared, count);
}

void race_shapes(cl_device_id device, const size_t *only, uint64_t seed, bool csv)
{
    const double patience = is_cpu(device) ? 10 : 1; // seconds for one run
    const size_t count = only != NULL ? 1 : COUNT(SHAPES);
    const bool at_random = seed != 0;
    Shape shapes[COUNT(SHAPES)];
    Outcome outcomes[COUNT(SHAPES)] = {0};
    double top_rate = 0; // multiplications a second, so far
    for (size_t i = 0; i < count; i++) {
        shapes[i] = only != NULL ? (Shape){"given", {only[0], only[1], only[2]}}
                    : at_random  ? random_shape(&seed, i, 256 * 256 * 256)
                                 : SHAPES[i];
        const size_t *size = shapes[i].size;
        const double work = (double)size[0] * (double)size[1] * (double)size[2];
        if (top_rate > 0 && work / top_rate > patience) {
            fprintf(csv ? stderr : stdout, "\nmatmul %zux%zux%zu is skipped: about %.0f s a run\n",
                    size[0], size[1], size[2], work / top_rate);
            continue;
        }
        require_room_for(size, device);
        outcomes[i] = race(MATMUL, size, device, &(RungOptions){.kernel = "best"}, csv);
        if (outcomes[i].rung != NULL)
            top_rate = fmax(top_rate, work / outcomes[i].rung_seconds);
    }
    summarise(csv ? stderr : stdout, shapes, outcomes, count);
}
