// ./bench tune: times the top rungs' candidates on random products, and stores their costs.
#include "tune.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench.h"
#include "check_product.h"
#include "files.h"
#include "projects/matmul/tuning.h"

enum { ROUNDS = 4, SAMPLES_A_ROUND = 4000, MOST_BUILDS = 4 * TUNED_COUNT };
static const double LONGEST_RUN[ROUNDS] = {2e5, 1e6, 3e6,
                                           5e6}; // ns; at first the estimate is rough
static const double IN_THE_RUNNING = 2; // a candidate estimated so much slower is not timed

typedef struct {
    Problem problem; // its buffers serve every product
    cl_mem parts;
    DeviceModel model;
    GemmPlan builds[MOST_BUILDS];
    size_t build_count, sample_count, products;
    Sample samples[ROUNDS * SAMPLES_A_ROUND];
    uint64_t seed;
    double building; // seconds so far
} Tuner;

static double timing_clock(const Tuner *tuner)
{
    return now_seconds() - tuner->building;
}

// Runs a tiling with the kernels of an earlier build and the one scratch buffer. Returns its
// seconds.
static double run(const Tuner *tuner, GemmPlan plan, Tiling tiling)
{
    const Problem *p = &tuner->problem;
    plan.tiling = tiling;
    plan.parts = tuner->parts;
    const double start = now_seconds();
    gemm_launch(&plan, p->queue, p->a_buffer, p->b_buffer, p->result_buffer);
    CHECK(clFinish(p->queue));
    return now_seconds() - start;
}

static void check_build(Tuner *tuner, const GemmPlan *build)
{
    const Problem *p = &tuner->problem;
    Tiling tiling = build->tiling;
    const size_t m = tiling.m = 37;
    const size_t k = tiling.k = is_aligned(&build->tiling) ? 516 : 515;
    const size_t n = tiling.n = is_aligned(&build->tiling) ? 68 : 67;
    tiling.slices = 2;
    poison_buffer(p->queue, p->result_buffer);
    run(tuner, *build, tiling);
    CHECK(clEnqueueReadBuffer(p->queue, p->result_buffer, CL_TRUE, 0, m * n * sizeof(float),
                              p->result, 0, NULL, NULL));
    if (check_product(p->a, p->b, p->result, m, k, n, sum_tolerance(k, TYPICAL_PRODUCT)).is_wrong)
        fail(EXIT_FAILURE, "%s: wrong result at %zux%zux%zu", CANDIDATES[tiling.candidate].family,
             m, k, n);
}

// Returns the kernels for a tiling, which are built and checked the first time.
static const GemmPlan *find_build(Tuner *tuner, Tiling tiling)
{
    GemmPlan *build = tuner->builds;
    for (; build < tuner->builds + tuner->build_count; build++)
        if (build->tiling.candidate == tiling.candidate &&
            cost_column(&build->tiling) == cost_column(&tiling) &&
            build->tiling.vector_width == tiling.vector_width)
            return build;

    const double start = now_seconds();
    const GemmRung *rung = gemm_find_rung(CANDIDATES[tiling.candidate].family);
    show_progress("building", rung->name);
    tiling.slices = 1; // so that it gets no scratch buffer of its own
    *build = gemm_build(tuner->problem.context, tuner->problem.device, rung, tiling);
    tuner->build_count++;
    if (gemm_can_launch(build, tuner->problem.device))
        check_build(tuner, build);
    tuner->building += now_seconds() - start;
    return build;
}

// Returns the median time in nanoseconds, or HUGE_VAL if the tiling cannot run.
static double time_tiling(Tuner *tuner, Tiling tiling)
{
    const GemmPlan *build = find_build(tuner, tiling);
    if (!gemm_can_launch(build, tuner->problem.device))
        return HUGE_VAL;
    run(tuner, *build, tiling); // the caches still hold another product
    double seconds[100];
    size_t runs = 0;
    for (double spent = 0; spent < 0.002 && runs < COUNT(seconds); runs++) {
        seconds[runs] = run(tuner, *build, tiling);
        spent += seconds[runs];
    }
    return summarise_times(seconds, runs).median * 1e9;
}

static int by_estimate(const void *one, const void *other)
{
    const double a = ((const Sample *)one)->nanoseconds, b = ((const Sample *)other)->nanoseconds;
    return (a > b) - (a < b);
}

// The device's candidates for a product, with their estimates, quickest first. Returns how many.
static size_t rank(const Tuner *tuner, const DeviceModel *model, Shape shape,
                   Sample ranked[TUNED_COUNT])
{
    size_t count = 0;
    for (size_t i = 0; i < TUNED_COUNT; i++) {
        Tiling tiling = {.m = shape.size[0], .k = shape.size[1], .n = shape.size[2]};
        if (use_candidate(&tiling, i, true, model) &&
            is_for_cpu(&tiling) == is_cpu(tuner->problem.device))
            ranked[count++] = (Sample){tiling, estimate_time(&tiling, model), 0};
    }
    if (count == 0)
        fail(EXIT_FAILURE, "nothing to tune: this device is too small for the top rungs");
    qsort(ranked, count, sizeof *ranked, by_estimate);
    return count;
}

// A random product that should take no longer than this, if one turns up.
static bool draw_product(Tuner *tuner, double longest, Shape *shape)
{
    Sample ranked[TUNED_COUNT];
    *shape = random_shape(&tuner->seed, tuner->products++, 1 << 18);
    rank(tuner, &tuner->model, *shape, ranked);
    return ranked[0].nanoseconds - tuner->model.costs.launch <= longest;
}

static void sample_product(Tuner *tuner, Shape shape)
{
    Sample ranked[TUNED_COUNT], *first = &tuner->samples[tuner->sample_count], *next = first;
    const size_t count = rank(tuner, &tuner->model, shape, ranked);
    double shortest = HUGE_VAL;
    for (size_t i = 0; i < count && ranked[i].nanoseconds <= IN_THE_RUNNING * ranked[0].nanoseconds;
         i++) {
        *next = (Sample){ranked[i].tiling, time_tiling(tuner, ranked[i].tiling), 0};
        shortest = fmin(shortest, next->nanoseconds);
        if (next->nanoseconds < HUGE_VAL)
            next++;
    }
    for (; first < next; first++, tuner->sample_count++)
        first->weight = pow(shortest / first->nanoseconds, 2);
}

// How many times as fast the fitted costs' choices are as the built-in ones', on new products.
static double prove(Tuner *tuner, const DeviceModel *untuned, double seconds, size_t *count)
{
    double logs = 0;
    Shape shape;
    for (const double end = timing_clock(tuner) + seconds; timing_clock(tuner) < end;) {
        if (!draw_product(tuner, LONGEST_RUN[ROUNDS - 1], &shape))
            continue;
        Sample ranked[2][TUNED_COUNT];
        rank(tuner, untuned, shape, ranked[0]);
        rank(tuner, &tuner->model, shape, ranked[1]);
        double times[2];
        const size_t first = *count % 2; // neither always goes first
        times[first] = time_tiling(tuner, ranked[first][0].tiling);
        times[1 - first] = time_tiling(tuner, ranked[1 - first][0].tiling);
        if (times[0] + times[1] < HUGE_VAL) {
            logs += log(times[0] / times[1]);
            ++*count;
        }
    }
    return *count > 0 ? exp(logs / (double)*count) : 0;
}

static Costs measure_costs(Tuner *tuner, double seconds)
{
    const DeviceModel untuned = tuner->model;
    Shape shape;
    for (size_t round = 0; round < ROUNDS; round++) {
        const double end = timing_clock(tuner) + seconds / (ROUNDS + 1);
        while (timing_clock(tuner) < end &&
               tuner->sample_count + TUNED_COUNT <= (round + 1) * SAMPLES_A_ROUND) {
            show_progress("timing", "the candidates");
            if (draw_product(tuner, LONGEST_RUN[round], &shape))
                sample_product(tuner, shape);
        }
        fit_costs(&tuner->model, untuned.costs, tuner->samples, tuner->sample_count);
        show_progress(NULL, NULL);
        printf("Round %zu of %d: %zu timings of %zu kernels so far\n", round + 1, ROUNDS,
               tuner->sample_count, tuner->build_count);
        fflush(stdout);
    }
    if (tuner->sample_count == 0)
        fail(EXIT_FAILURE, "no candidate ran in that time, so nothing is stored");
    printf("The estimates miss by %.0f%% with the fitted costs, and by %.0f%% with the built-in "
           "ones\n",
           100 * typical_miss(&tuner->model, tuner->samples, tuner->sample_count),
           100 * typical_miss(&untuned, tuner->samples, tuner->sample_count));

    size_t count = 0;
    const double gain = prove(tuner, &untuned, seconds / (ROUNDS + 1), &count);
    show_progress(NULL, NULL);
    printf("On %zu new products, the fitted costs' choices run %.3f times as fast%s\n", count, gain,
           gain > 1 ? "" : ", so the built-in costs stay");
    return gain > 1 ? tuner->model.costs : untuned.costs;
}

// Better to hear of it now than in a minute.
static void require_writable(const char *path)
{
    struct stat facts;
    if (*base_name(path) == '\0' || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)))
        fail(EXIT_FAILURE, "cannot write %s: set MATMUL_TUNING to an ordinary file's name", path);
    TempFile temp;
    if (!make_parents(path) || (access(path, W_OK) != 0 && errno != ENOENT) ||
        !open_temp_file(&temp, path) || fclose(temp.file) != 0 || remove(temp.hidden) != 0)
        fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

static void store(const char *path, cl_device_id device, const Costs *costs)
{
    TempFile temp;
    if (open_temp_file(&temp, path)) {
        write_costs(temp.file, device, costs);
        if (commit_temp_file(&temp))
            return;
    }
    fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

void tune(cl_device_id device, double seconds)
{
    char path[PATH_SIZE];
    if (!tuning_path(device, path))
        fail(EXIT_FAILURE, "no place for the result: set MATMUL_TUNING to a file's name");
    require_writable(path);
    const size_t side = (size_t)sqrt(RANDOM_OPERAND);
    require_room_for((size_t[]){side, side, side}, device);

    Tuner *tuner = allocate(1, sizeof *tuner);
    tuner->problem =
        open_problem(MATMUL, side, side, side, device, random_floats(RANDOM_OPERAND, 1),
                     random_floats(RANDOM_OPERAND, 2));
    cl_int err;
    tuner->parts = clCreateBuffer(tuner->problem.context, CL_MEM_READ_WRITE,
                                  SCRATCH_FLOATS * sizeof(float), NULL, &err);
    CHECK(err, "clCreateBuffer");
    tuner->model = describe_device(device);
    tuner->model.costs = built_in_costs(is_cpu(device));

    const Costs costs = measure_costs(tuner, seconds);
    store(path, device, &costs);
    printf("Stored in %s; delete that to undo the tuning\n", path);

    for (size_t i = 0; i < tuner->build_count; i++)
        gemm_release(&tuner->builds[i]);
    CHECK(clReleaseMemObject(tuner->parts));
    close_problem(&tuner->problem);
    free(tuner);
}

void report_tuning(FILE *table, cl_device_id device)
{
    char path[PATH_SIZE];
    Costs costs;
    const Tuning tuning = load_costs(device, &costs);
    if (tuning != NOT_TUNED && tuning_path(device, path))
        fprintf(table, "Tuning: %s%s\n", path,
                tuning == TUNED ? ""
                                : " is ignored: it is damaged, or for another device, driver or "
                                  "version; run ./bench tune");
}
