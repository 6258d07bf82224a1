// The error of the top matmul rungs and of the peers, on inputs chosen to show where they differ.
#include "bench.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SIDE = 512, CELLS = SIDE * SIDE };

typedef struct {
    const char *name;
    size_t k;
    bool positive;
    int lowest, highest; // each input is scaled by a random power of two in this range
} Case;

static const Case CASES[] = {
    {"signed", 4096, false, 0, 0}, {"positive", 4096, true, 0, 0}, {"signed", 256, false, 0, 0},
    {"signed", 16, false, 0, 0},   {"signed", 1, false, 0, 0},     {"wide", 4096, false, -40, 40},
};

static float *make_input(const Case *test, uint64_t seed)
{
    float *values = random_floats(SIDE * test->k, seed);
    seed += 100;
    for (size_t i = 0; i < SIDE * test->k; i++) {
        const uint32_t choices = (uint32_t)(test->highest - test->lowest + 1);
        const int exponent = test->lowest + (int)(next_random(&seed) % choices);
        values[i] = ldexpf(test->positive ? fabsf(values[i]) : values[i], exponent);
    }
    return values;
}

// Each cell in double precision, and the scale for its error: the larger of the sum and of the
// root of its squared terms. A small cell then counts as much as a large one, unless it is small
// only because its terms cancel.
static void compute_reference(const Problem *p, double *exact, double *scale)
{
    const float *a = p->a, *b = p->b;
    for (size_t row = 0; row < SIDE; row++) {
        double sums[SIDE] = {0}, squares[SIDE] = {0};
        for (size_t i = 0; i < p->k; i++) {
            for (size_t col = 0; col < SIDE; col++) {
                const double term = (double)a[row * p->k + i] * b[i * SIDE + col];
                sums[col] += term;
                squares[col] += term * term;
            }
        }
        for (size_t col = 0; col < SIDE; col++) {
            exact[row * SIDE + col] = sums[col];
            scale[row * SIDE + col] = fmax(fabs(sums[col]), sqrt(squares[col])) + DBL_MIN;
        }
    }
}

// Returns the root mean square of the cells' errors, and stops the program if one is far out.
static double check_cells(const char *name, const Problem *p, const double *exact,
                          const double *scale, double *worst)
{
    const double tolerance = FLT_EPSILON * (32 + 8 * sqrt((double)p->k));
    const float *actual = p->result;
    double squares = 0;
    *worst = 0;
    for (size_t i = 0; i < CELLS; i++) {
        const double error = fabs(actual[i] - exact[i]) / scale[i];
        if (!(error <= tolerance))
            fail(EXIT_FAILURE, "%s: wrong result at index %zu: expected %.10g, got %.10g", name, i,
                 exact[i], actual[i]);
        squares += error * error;
        *worst = fmax(*worst, error);
    }
    return sqrt(squares / CELLS);
}

static void run_case(const Case *test, cl_device_id device, bool csv)
{
    Problem problem =
        open_problem(MATMUL, SIDE, test->k, SIDE, device, make_input(test, 1), make_input(test, 2));
    double *exact = allocate(CELLS, sizeof *exact), *scale = allocate(CELLS, sizeof *scale);
    compute_reference(&problem, exact, scale);
    char name[NAME_SIZE];
    device_text(device, CL_DEVICE_NAME, name);
    FILE *table = csv ? stderr : stdout;
    fprintf(table, "\n%s inputs, k = %zu\n  %-12s %8s %8s\n", test->name, test->k, "", "typical",
            "worst");

    Contender contenders[MAX_CONTENDERS];
    const size_t count = list_contenders(&problem, &(RungOptions){0}, contenders);
    for (const Contender *contender = contenders; contender < contenders + count; contender++) {
        if (contender->role == RUNG)
            continue;
        poison_result(&problem);
        Trial trial = {.problem = &problem, .rung = contender->rung};
        if (!contender->start(&trial)) {
            report_skipped(contender->name, trial.note, csv);
            continue;
        }
        contender->run(&trial);
        contender->finish(&trial);
        double worst;
        const double typical = check_cells(contender->name, &problem, exact, scale, &worst);
        fprintf(table, "  %-12s %8.1e %8.1e  %s\n", contender->name, typical, worst, trial.note);
        if (csv) {
            printf("%s,%zu,%s,%.1e,%.1e", test->name, test->k, contender->name, typical, worst);
            print_csv_text(name);
            print_csv_text(trial.note);
            print_csv_role(contender->role);
        }
        fflush(stdout);
    }
    free(scale);
    free(exact);
    close_problem(&problem);
}

void compare_accuracy(cl_device_id device, bool csv)
{
    print_device(csv ? stderr : stdout, device);
    if (csv)
        puts("inputs,k,impl,typical_error,worst_error,device,note,role");
    for (size_t i = 0; i < COUNT(CASES); i++)
        run_case(&CASES[i], device, csv);
}
