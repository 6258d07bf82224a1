// playground FILE runs a kernel, and reports its faults, its values, its estimate and its counts.
#include <inttypes.h>

#include "counts_words.h"
#include "playground.h"

// These limits are in the simulator's steps, so they are the same on every machine.
enum {
    WHOLE_STEPS = 60000000,        // a launch that takes more gets a sample,
    SAMPLE_STEPS = 20000000,       // of about so many steps,
    WIDE_SAMPLE_STEPS = 100000000, // or of so many if it takes those to cover every edge
    MOST_STEPS = 400000000,        // a sample is stopped at so many
    SHOWN_FAULTS = 4,
};

static _Noreturn void exit_with_refusal(Source source, const SimRefusal *refusal)
{
    Text text = {0};
    say(&text, "The kernel cannot run.");
    say_refusal(&text, source, refusal);
    exit_with_failure(&text);
}

static const SimKernel *load_kernel(const LaunchComment *comment, Compilation *compilation)
{
    const char *ir = compile_source(compilation, comment->options);
    if (ir == NULL) {
        Text text = {0};
        say(&text, "The kernel does not compile.");
        say_kernel_build_log(&text, compilation->log, comment->source);
        exit_with_failure(&text);
    }
    SimRefusal refusal;
    const SimModule *module = sim_read(ir, &refusal);
    if (module == NULL)
        exit_with_refusal(comment->source, &refusal);
    const char *first = sim_kernel_name(module, 0), *named = comment->kernel.values;
    if (first == NULL)
        refuse_line(comment->source, 0, "There is nothing to launch: no function is a __kernel.");
    if (named == NULL && sim_kernel_name(module, 1) != NULL)
        refuse_line(comment->source, 0, "Choose one of the kernels, as in: kernel = %s", first);
    const SimKernel *kernel = sim_load(module, named != NULL ? named : first, &refusal);
    if (kernel == NULL)
        exit_with_refusal(comment->source, &refusal);
    return kernel;
}

// A launch that takes too long is undone. It has then shown how long a group takes, and a sample
// of the groups runs in its place.
static SimResult run_launch(const SimKernel *kernel, SimLaunch launch, const Array *arrays)
{
    SimLaunch attempt = launch;
    attempt.step_limit = WHOLE_STEPS;
    attempt.undoes_part = true;
    SimResult whole = sim_run(kernel, &attempt);
    if (whole.refusal.kind != SIM_ACCEPTED || !whole.is_stopped ||
        whole.progress.steps < WHOLE_STEPS)
        return whole;

    for (size_t i = 0; i < launch.argument_count; i++)
        forget_writes(&arrays[i]);
    for (unsigned d = 0; d < launch.dimensions; d++)
        launch.local[d] = (size_t)whole.counts.local_size[d];
    const uint64_t group_steps = whole.progress.steps / (whole.progress.groups + 1);
    const SimSampling sampling = {.first = whole.progress,
                                  .wanted = (size_t)(SAMPLE_STEPS / (group_steps + 1)),
                                  .affordable = (size_t)(WIDE_SAMPLE_STEPS / (group_steps + 1))};
    sim_free_result(&whole);
    return sim_run_sample(kernel, launch, sampling);
}

// One mistake may set off several findings. Only the first of its causes is shown.
static bool is_worth_showing(const SimResult *run, const SimFinding *finding)
{
    for (const SimFinding *other = run->findings; other < run->findings + run->finding_count;
         other++) {
        if (follows_from_another(finding, other) ||
            (other < finding && is_same_fault(other, finding)))
            return false;
    }
    return finding->kind < SIM_FIRST_NOTE;
}

static void say_faults(Text *text, const SimResult *run, Source source, unsigned dimensions)
{
    size_t count = 0;
    for (size_t i = 0; i < run->finding_count && count < SHOWN_FAULTS; i++) {
        const SimFinding *finding = &run->findings[i];
        if (!is_worth_showing(run, finding))
            continue;
        if (count++ > 0)
            say_line(text, "%s", "");
        say_sim_finding(text, finding, source, dimensions);
        if (finding->kind == SIM_UNSET && finding->space == SIM_GLOBAL)
            say(text, "A buffer starts with no values unless the launch comment gives it some, as "
                      "with = random.");
        else
            say_cure(text, finding);
    }
}

static void say_values(Text *text, const SimResult *run, const SimSignature *signature,
                       const Array *arrays)
{
    if (run->is_stopped || run->counts.launches == 0)
        return;
    if (run->progress.groups < run->counts.groups) {
        say(text,
            "This launch is large, so %" PRIu64 " of its %" PRIu64 " groups ran and stand for all. "
            "A fault in another would be missed. A smaller launch also shows its values.",
            run->progress.groups, run->counts.groups);
        return;
    }
    for (size_t i = 0; i < signature->parameter_count; i++)
        if (run->uses[i].written.to > 0)
            say_first_values(text, signature->parameters[i].name, &arrays[i]);
    say_printed(text, run->printed);
}

static void give_lines_their_text(KernelCounts *counts, Source source)
{
    for (LineCounts *line = counts->lines; line < counts->lines + counts->line_count; line++) {
        line->file = source.shown;
        const char *start = find_line(source.text, (long)line->line);
        if (start == NULL)
            continue;
        const size_t length = (size_t)line_length(start);
        line->text = memcpy(allocate(length + 1, 1), start, length);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fail(EXIT_USAGE, "usage: playground FILE");
    const Source source = open_source(argv[1]);
    static LaunchComment comment;
    read_launch_comment(source, &comment);
    Compilation compilation = {.source = source};
    const SimKernel *kernel = load_kernel(&comment, &compilation);

    const SimSignature *signature = sim_signature(kernel);
    Array *arrays = allocate(signature->parameter_count, sizeof *arrays);
    SimArgument *arguments = allocate(signature->parameter_count, sizeof *arguments);
    SimLaunch launch = {.arguments = arguments,
                        .argument_count = signature->parameter_count,
                        .step_limit = MOST_STEPS,
                        .wants_estimate = true};
    make_arguments(&comment, signature, arrays, arguments);
    set_range(&comment, &launch);
    SimResult run = run_launch(kernel, launch, arrays);
    if (run.refusal.kind != SIM_ACCEPTED)
        exit_with_refusal(source, &run.refusal);

    Text text = {0};
    const SimFinding *fault = first_fault(&run);
    if (fault != NULL)
        say_heading(&text, run.counts.name, fault_of_finding(fault->kind), 0);
    else
        say(&text, "%s: no fault found", run.counts.name);
    say_faults(&text, &run, source, launch.dimensions);
    say_first_warning(&text, compilation.log, source);
    say_line(&text, "%s", "");
    say_values(&text, &run, signature, arrays);
    const bool has_counts = run.counts.launches > 0 && !run.is_stopped;
    if (has_counts) {
        give_lines_their_text(&run.counts, source);
        say_line(&text, "%s", "");
        say_estimate(&text, &run.counts, DEFAULT_WARP, run.counts.name, fault == NULL);
        say_line(&text, "%s", "");
        say_counts(&text, &run.counts, DEFAULT_WARP);
    }

    json_t *report = make_report(&text, fault != NULL ? OUTCOME_FAILED : OUTCOME_PASSED);
    if (has_counts) {
        put(report, "estimate", text_json(name_estimate(&run.counts, DEFAULT_WARP).text));
        put_lanes(report, "this launch", &run.counts);
    }
    send_report(report);
    return EXIT_SUCCESS;
}
