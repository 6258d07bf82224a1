// estimate FILE <IR
// Prints "NAME,MICROSECONDS,LIMIT,REMEDY REMEDY..." for each launch that the file states. It
// samples much as xray does, but computes no values, and so is far quicker. The words of the advice
// follow if the variable ONLY names one launch.
#include <stdlib.h>

#include "cases.h"
#include "sim.h"
#include "timing.h"

enum { MAX_IR_BYTES = 8 << 20, SAMPLE_STEPS = 20000000 };

static void estimate(const Case *item, void *module)
{
    SimRefusal refusal;
    SimKernel *kernel = sim_load(module, item->kernel, &refusal);
    if (kernel == NULL)
        fail(EXIT_FAILURE, "%s is refused: %s", item->name, refusal.name);
    SimBuffer buffers[MAX_CASE_ARGUMENTS];
    SimArgument arguments[MAX_CASE_ARGUMENTS];
    for (size_t i = 0; i < item->argument_count; i++) {
        const CaseArgument *given = &item->arguments[i];
        buffers[i] = (SimBuffer){.data = given->data, .size = given->size};
        arguments[i] = (SimArgument){.value = given->kind == SCALAR ? given->data : NULL,
                                     .size = given->size,
                                     .buffer = given->kind == BUFFER ? &buffers[i] : NULL};
    }
    SimLaunch launch = {.dimensions = item->dimensions,
                        .arguments = arguments,
                        .argument_count = item->argument_count};
    for (size_t d = 0; d < 3; d++) {
        launch.global[d] = item->global[d];
        launch.local[d] = item->local[d];
    }

    SimResult result = sim_estimate(kernel, launch, SAMPLE_STEPS);
    if (result.counts.groups == 0 ||
        (result.finding_count > 0 && result.findings[0].kind < SIM_FIRST_NOTE))
        fail(EXIT_FAILURE, "%s has a fault, or a wrong launch", item->name);
    const Estimate *estimate = &result.counts.estimate;
    printf("%s,%.1f,%s,", item->name, 1e6 * estimate->seconds, limit_key(main_limit(estimate)));
    Advice advice[MAX_ADVICE];
    const size_t count = list_advice(&result.counts, DEFAULT_WARP, advice);
    for (size_t i = 0; i < count; i++)
        printf("%s%s", i > 0 ? " " : "", remedy_key(advice[i].remedy));
    printf("\n");
    for (size_t i = 0; i < count && getenv("ONLY") != NULL; i++)
        puts(advice[i].text);
    sim_free_result(&result);
    sim_free_kernel(kernel);
}

int main(int argc, char **argv)
{
    static char ir[MAX_IR_BYTES];
    if (argc != 2 || fread(ir, 1, sizeof ir - 1, stdin) == 0 || !feof(stdin))
        fail(EXIT_USAGE, "give a kernel file's name, and its IR on standard input");
    SimRefusal refusal;
    SimModule *module = sim_read(ir, &refusal);
    if (module == NULL)
        fail(EXIT_FAILURE, "%s is refused: %s", argv[1], refusal.name);
    for_each_case(argv[1], estimate, module);
    sim_free_module(module);
    return 0;
}
