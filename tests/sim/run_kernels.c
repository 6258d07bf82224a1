// Runs every kernel of the IR on standard input. It needs only C11, so it runs as WebAssembly too.
//
//     run_kernels             prints what they print, and "LINE: ..." for each finding or refusal
//     run_kernels --counts    prints their counts, as in tests/hardware/counters.csv
//     run_kernels --flags     prints SIM_CLANG_FLAGS; likewise --header
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "conventions.h"

enum { MAX_IR_BYTES = 8 << 20, STEP_LIMIT = 2000000 };

static const char *const SPACES[] = {"private", "global", "constant", "local"};
static const char *const ACCESSES[] = {"at", "read", "write", "atomic", "swap"};
static const char *const BETWEEN[] = {"", " fence", " wrong-flag", " other-group"};
static const char *const ORIGINS[] = {"variable", "return", "dead", "shuffle", "constants"};
static const char *const REFUSALS[] = {"accepted",   "no-such-kernel", "undefined",   "recursion",
                                       "bad-range",  "bad-argument",   "unsupported", "too-large",
                                       "unreadable", "cancelled"};
static const char *const KINDS[SIM_FINDING_KINDS] = {"too-much-memory", "bad-index",
                                                     "overrun",         "bad-pixel",
                                                     "bad-pointer",     "misaligned",
                                                     "read-only",       "write-only",
                                                     "bad-sampler",     "bad-channel-type",
                                                     "division",        "unreachable",
                                                     "barrier-missed",  "different-barriers",
                                                     "different-turns", "different-arguments",
                                                     "not-awaited",     "race",
                                                     "same-value",      "unset",
                                                     "endless-swap",    "endless",
                                                     "too-many-steps",  "wrapped",
                                                     "double"};

static void print_site(const SimSite *site)
{
    if (site->is_copy)
        printf(" %s copy", ACCESSES[site->access]);
    else
        printf(" %s %" PRIu64, ACCESSES[site->access], site->item[0]);
}

// Each field that is set is printed. The second site's line is relative to the first's.
static void print_finding(const SimFinding *finding)
{
    const SimSite *sites = finding->sites;
    printf("%u: %s", sites[0].line, KINDS[finding->kind]);
    if (sites[0].line != 0)
        print_site(&sites[0]);
    if (finding->kind == SIM_UNSET)
        printf(" from %s", ORIGINS[finding->origin]);
    if (finding->name[0] != '\0')
        printf(" %s %s", SPACES[finding->space], finding->name);
    if (finding->element_size != 0)
        printf("[%" PRId64 "] of %" PRIu64 "/%" PRIu64, finding->index, finding->size,
               finding->element_size);
    if (finding->kind == SIM_TOO_MUCH_MEMORY)
        printf(" %" PRIu64 " > %" PRIu64, finding->size, finding->limit);
    if (finding->kind == SIM_PIXEL_OUT_OF_BOUNDS)
        printf(" (%" PRId64 ", %" PRId64 ")", finding->pixel[0], finding->pixel[1]);
    if (finding->group_size != 0)
        printf(" %u of %u", finding->arrived, finding->group_size);
    if (sites[1].line != 0) {
        printf(", line %+d", (int)sites[1].line - (int)sites[0].line);
        if (finding->kind != SIM_UNSET)
            print_site(&sites[1]);
    }
    printf("%s%s\n", BETWEEN[finding->between], finding->is_sub_group ? " sub-group" : "");
}

static void print_counts(const KernelCounts *counts)
{
    static const AccessKind kinds[] = {GLOBAL_LOAD, GLOBAL_STORE, LOCAL_LOAD, LOCAL_STORE};
    const Work *work = &counts->work;
    printf("%s", counts->name);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        printf(",%" PRIu64 ",%" PRIu64, work->access[kinds[i]].requests,
               work->access[kinds[i]].cost);
    printf(",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", work->steps,
           work->busiest_steps, work->warp_steps, work->flops, work->barriers);
}

static void print_refusal(const SimRefusal *refusal)
{
    if (refusal->kind != SIM_ACCEPTED)
        printf("%u: %s %s\n", refusal->line, REFUSALS[refusal->kind], refusal->name);
}

static void run_kernel(const SimModule *module, const char *name, bool wants_counts)
{
    SimRefusal refusal;
    SimKernel *kernel = sim_load(module, name, &refusal);
    print_refusal(&refusal);
    if (kernel == NULL)
        return;
    SimResult result = run_by_convention(kernel, STEP_LIMIT);
    print_refusal(&result.refusal);
    fputs(result.printed, stdout);
    if (wants_counts)
        print_counts(&result.counts);
    for (size_t i = 0; i < result.finding_count && !wants_counts; i++)
        print_finding(&result.findings[i]);
    sim_free_result(&result);
    sim_free_kernel(kernel);
}

int main(int argc, char **argv)
{
    const char *option = argc > 1 ? argv[1] : "";
    if (strcmp(option, "--flags") == 0 || strcmp(option, "--header") == 0)
        return fputs(strcmp(option, "--flags") == 0 ? SIM_CLANG_FLAGS : SIM_HEADER, stdout) < 0;

    char *ir = sim_allocate(MAX_IR_BYTES + 1, 1);
    const size_t size = fread(ir, 1, MAX_IR_BYTES, stdin);
    SimRefusal refusal;
    SimModule *module = sim_read(ir, &refusal);
    free(ir);
    print_refusal(&refusal);
    size_t count = 0;
    for (; module != NULL && sim_kernel_name(module, count) != NULL; count++)
        run_kernel(module, sim_kernel_name(module, count), strcmp(option, "--counts") == 0);
    sim_free_module(module);
    return count > 0 && size < MAX_IR_BYTES ? EXIT_SUCCESS : EXIT_FAILURE;
}
