// Times the course's rungs beside the vendors' libraries.
#include "bench.h"

#include <sched.h>
#include <unistd.h>

#include "text.h"

static const struct {
    const char *on_cpu, *on_gpu;
} SIZES[] = {
    [MATMUL] = {"2048", "4096"}, [MAX] = {"67108864", "268435456"}, [MATVEC] = {"8192", "16384"}};

// With CSV on stdout, all else goes to stderr.
static void print_heading(cl_device_id device, bool csv)
{
    FILE *table = csv ? stderr : stdout;
    char driver[NAME_SIZE];
    device_text(device, CL_DRIVER_VERSION, driver);
    print_device(table, device);
    fprintf(table, "Driver: %s\n", driver);
    report_tuning(table, device);
    if (csv)
        print_csv_header();
}

static void run_ladders(const char *what, const char *size_text, const RungOptions *wanted,
                        const char *device_name, bool csv)
{
    Op ops[COUNT(OP_NAMES)];
    size_t count = 0, sizes[COUNT(OP_NAMES)][3];
    for (size_t op = 0; op < COUNT(OP_NAMES); op++)
        if (what == NULL || strcmp(what, OP_NAMES[op]) == 0)
            ops[count++] = (Op)op;
    if (count == 0)
        fail(EXIT_USAGE,
             "unknown benchmark '%s'; allowed: matmul, max, matvec, accuracy, shapes, tune", what);
    for (size_t i = 0; i < count && size_text != NULL; i++)
        read_size(ops[i], size_text, sizes[i]);

    cl_device_id device = choose_device(device_name);
    for (size_t i = 0; i < count; i++) {
        if (size_text == NULL)
            read_size(ops[i], is_cpu(device) ? SIZES[ops[i]].on_cpu : SIZES[ops[i]].on_gpu,
                      sizes[i]);
        require_room_for(sizes[i], device);
        const Problem problem = {
            .op = ops[i], .m = sizes[i][0], .k = sizes[i][1], .n = sizes[i][2], .device = device};
        Contender contenders[MAX_CONTENDERS];
        list_rungs(&problem, wanted, contenders); // refuses a bad option before anything runs
    }
    print_heading(device, csv);
    for (size_t i = 0; i < count; i++)
        race(ops[i], sizes[i], device, wanted, csv);
}

static void run_shapes(const char *size_text, const char *seed_text, const char *device_name,
                       bool csv)
{
    if (size_text != NULL && seed_text != NULL)
        fail(EXIT_USAGE, "give either --size or --seed, not both");
    const uint64_t seed = number_option("--seed", seed_text, 0, 1, UINT32_MAX);
    size_t size[3];
    if (size_text != NULL)
        read_size(MATMUL, size_text, size);
    cl_device_id device = choose_device(device_name);
    if (size_text != NULL)
        require_room_for(size, device);
    print_heading(device, csv);
    race_shapes(device, size_text != NULL ? size : NULL, seed, csv);
}

// Left to itself, Linux often wakes two of PoCL's threads on one core, which halves their speed.
// PoCL can pin each to a core, but then disregards taskset, so this needs all the cores to be ours.
static void pin_pocl_threads(void)
{
#ifdef __linux__
    cpu_set_t ours;
    if (sched_getaffinity(0, sizeof ours, &ours) == 0 &&
        CPU_COUNT(&ours) == sysconf(_SC_NPROCESSORS_ONLN) && setenv("POCL_AFFINITY", "1", 0) != 0)
        fail(EXIT_FAILURE, "cannot set POCL_AFFINITY");
#endif
}

static bool is(const char *what, const char *name)
{
    return what != NULL && strcmp(what, name) == 0;
}

int main(int argc, char **argv)
{
    const char *what = NULL, *size_text = NULL, *seed = NULL, *seconds = NULL, *csv = NULL;
    const char *device_name = NULL;
    RungOptions wanted = {0};
    const Option options[] = {
        {"WHAT", NULL, "matmul, max or matvec (default: all three), accuracy, shapes or tune",
         &what},
        {"--size", "S", "MxKxN for matmul, N for max, MxN for matvec; one number for all sides",
         &size_text},
        {"--kernel", "NAME", "race only this rung, or best, against the vendor's library",
         &wanted.kernel},
        {"--once", NULL, "time one launch of each rung, and no peer", &wanted.once},
        {"--seed", "N", "for shapes: draw them at random, from this seed", &seed},
        {"--seconds", "N", "for tune: how long to time, besides building (default: 30)", &seconds},
        {"--csv", NULL, "write only a header and rows of CSV to stdout", &csv},
        {"--file", "FILE", "race your own kernel too, as the lesson takes it", &wanted.own.file},
        {"--item", "S", "as in the lesson, for that kernel", &wanted.own.item},
        {"--local", "S", "likewise", &wanted.own.local},
        {"--device", "DEVICE", DEVICE_HELP, &device_name},
        {0}};
    parse_options(argc, argv,
                  "Times the course's kernels beside CLBlast, OpenBLAS, cuBLAS and CUB.", options);
    if (size_text != NULL && (is(what, "accuracy") || is(what, "tune")))
        fail(EXIT_USAGE, "%s has sizes of its own; --size is for matmul, max, matvec and shapes",
             what);
    if (seed != NULL && !is(what, "shapes"))
        fail(EXIT_USAGE, "--seed is only for shapes");
    if (seconds != NULL && !is(what, "tune"))
        fail(EXIT_USAGE, "--seconds is only for tune");
    if (csv != NULL && is(what, "tune"))
        fail(EXIT_USAGE, "tune has no rows for --csv");
    const bool names_kernel = wanted.kernel != NULL || wanted.own.file != NULL ||
                              wanted.own.item != NULL || wanted.own.local != NULL;
    if (names_kernel && !is(what, "matmul") && !is(what, "max") && !is(what, "matvec"))
        fail(EXIT_USAGE,
             "each of --kernel, --file, --item and --local needs matmul, max or matvec");
    if (wanted.once != NULL && (is(what, "accuracy") || is(what, "shapes") || is(what, "tune")))
        fail(EXIT_USAGE, "--once is only for matmul, max and matvec");

    pin_pocl_threads();
    if (is(what, "accuracy")) {
        compare_accuracy(choose_device(device_name), csv != NULL);
    } else if (is(what, "shapes")) {
        run_shapes(size_text, seed, device_name, csv != NULL);
    } else if (is(what, "tune")) {
        const uint64_t limit = number_option("--seconds", seconds, 30, 1, 3600);
        cl_device_id device = choose_device(device_name);
        print_device(stdout, device);
        tune(device, (double)limit);
    } else {
        run_ladders(what, size_text, &wanted, device_name, csv != NULL);
    }
    return EXIT_SUCCESS;
}
