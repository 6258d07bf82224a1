// Has clang compile a kernel into the IR that the simulator reads.
#include <errno.h>

#include "evidence.h"

#define IR_FILE "kernel.ll"

enum { IR_LIMIT = 32 << 20 }; // the simulator refuses less than this

static Process run_clang(const Judge *judge, const char *folder, const char *options)
{
    Strings argv = {0};
    add_string(&argv, "%s", clang_name());
    add_words(&argv, SIM_CLANG_FLAGS);
    add_words(&argv, options);
    add_words(&argv, ANSWER_CLANG_FLAGS " " KERNEL_FILE " -o " IR_FILE);
    const Process process =
        run_step(&(Command){.argv = argv.items,
                            .folder = folder,
                            .environment = (char *[]){"LC_ALL=C", "TMPDIR=.", NULL},
                            .cpu_seconds = time_limit(judge),
                            .memory_mib = memory_limit(judge),
                            .hook = judge->options.hook});
    free_strings(&argv);
    return process;
}

static char *compile_in(const char *folder, const Judge *judge, const char *source,
                        const char *options, Process *clang)
{
    const bool is_ready = create_in(folder, KERNEL_FILE, bytes_of(source), false) &&
                          create_in(folder, SIM_HEADER_NAME, bytes_of(SIM_HEADER), false);
    *clang = is_ready ? run_clang(judge, folder, options) : not_started(errno);
    return succeeded(clang) ? read_untrusted(folder, IR_FILE, IR_LIMIT).data : NULL;
}

char *compile_kernel(const Judge *judge, const char *source, const char *options, Process *clang)
{
    char folder[PATH_SIZE];
    if (!make_scratch(folder)) {
        *clang = not_started(errno);
        return NULL;
    }
    char *ir = compile_in(folder, judge, source, options, clang);
    remove_tree(folder);
    return ir;
}

// A sandbox's user may not be allowed to search all of PATH, and its programs exit as a shell does.
static bool is_missing(const Process *clang)
{
    enum { NOT_FOUND = 127 };
    if (clang->ending == ENDED_NOT_STARTED)
        return clang->code == ENOENT || clang->code == EACCES;
    return clang->ending == ENDED_EXIT && clang->code == NOT_FOUND;
}

ClangState try_clang(Judge *judge)
{
    char folder[PATH_SIZE];
    if (!open_scratch(folder, judge->problem))
        return CLANG_BROKEN;
    Process clang;
    char *ir = compile_in(folder, judge, KNOWN_GOOD_KERNEL, "", &clang);
    remove_tree(folder);

    SimRefusal refusal;
    SimModule *module = ir != NULL ? sim_read(ir, &refusal) : NULL;
    SimKernel *kernel = module != NULL ? sim_load(module, "known_good", &refusal) : NULL;
    ClangState state = CLANG_WORKS;
    if (clang.ending == ENDED_NOT_STARTED && !is_missing(&clang)) {
        state = CLANG_UNTRIED;
        report(judge->problem, "%s could not run: %s.", clang_name(), why_step_is_lost(&clang));
    } else if (kernel == NULL) {
        state = CLANG_BROKEN;
        report(judge->problem,
               "Kernels are compiled by clang, 14 or later, but %s %s. Run ./setup.sh, or name "
               "another in the variable CLANG, as in CLANG=clang-19.\n%.300s",
               clang_name(),
               is_missing(&clang) ? "is not installed" : "fails on one that is known to be good",
               clang.output.data);
    }
    sim_free_kernel(kernel);
    sim_free_module(module);
    free(ir);
    free(clang.output.data);
    return state;
}
