// Finds out what this machine can check with.
#include <unistd.h>

#include "evidence.h"

bool kernel_works(Judge *judge, char problem[PROBLEM_SIZE])
{
    int32_t start = 0;
    const Argument out = {
        .name = "out", .role = ROLE_OUTPUT, .type = INT, .rows = 1, .cols = 1, .data = &start};
    const Case item = {
        .dimensions = 1, .global = {1}, .local = {1}, .argument_count = 1, .arguments = {out}};
    const Job job = {.kernel_name = "known_good",
                     .kernel_source = KNOWN_GOOD_KERNEL,
                     .cases = {&item},
                     .case_count = 1};
    Judge patient = *judge;
    patient.options.cpu_seconds = TRUSTED_CPU_SECONDS;
    Run *run = run_job(&patient, &job);
    const bool works = run->finished == 1 && run->left_out_count == 0 &&
                       element_at(INT, run->results[0].outputs[0], 0) == 42;
    const char *detail = run->process.ending == ENDED_NOT_STARTED ? why_step_is_lost(&run->process)
                         : run->build_log != NULL                 ? run->build_log
                         : run->stop.text != NULL                 ? run->stop.text
                                                                  : run->process.output.data;
    if (!works)
        report(problem,
               "%s cannot run a kernel that is known to be good; ./doctor says why.\n%.300s",
               judge->device_name, detail);
    free_run(run);
    return works;
}

// Runs in a child, so that no driver is ever loaded into the judge. A driver may print what it
// likes, so the name goes through a file.
static void name_device(const Command *command, void *device_name)
{
    char name[NAME_SIZE];
    device_text(choose_device(device_name), CL_DEVICE_NAME, name);
    if (create_in(command->folder, "name", bytes_of(name), false))
        _exit(EXIT_SUCCESS);
}

bool find_device(Judge *judge)
{
    char folder[PATH_SIZE];
    if (judge->has_device)
        return true;
    if (!open_scratch(folder, judge->problem))
        return false;
    const Process process = run_process(
        &(Command){.folder = folder,
                   .cpu_seconds = DEFAULT_CPU_SECONDS,
                   .hook = {.exec = name_device, .context = (void *)judge->options.device}});
    const Bytes name = read_untrusted(folder, "name", NAME_SIZE - 1);
    remove_tree(folder);
    const bool is_found = succeeded(&process) && name.data != NULL;
    snprintf(judge->device_name, NAME_SIZE, "%s", is_found ? name.data : "");
    judge->device_is_unknown = process.ending == ENDED_EXIT && process.code == EXIT_USAGE;
    const char *printed = process.output.data;
    report(judge->problem, "%s",
           process.ending == ENDED_NOT_STARTED ? strerror(process.code)
           : process.ending != ENDED_EXIT      ? "the OpenCL driver crashed or hung; run ./doctor"
                                          : printed + (starts_with(printed, "error: ") ? 7 : 0));
    free(name.data);
    free(process.output.data);
    judge->has_device = is_found && kernel_works(judge, judge->problem);
    return judge->has_device;
}

const char *judge_prepare(Judge *judge, ExerciseKind kind)
{
    if (kind == KIND_QUIZ)
        return NULL;
    // Host code can do without the device, but a wrong name for one is still refused.
    if (judge->options.runs_kernels_on_device && !find_device(judge) &&
        (kind == KIND_KERNEL || judge->device_is_unknown))
        return trim(judge->problem);
    if (!judge->has_clang)
        judge->has_clang = try_clang(judge) != CLANG_BROKEN;
    return judge->has_clang ? NULL : trim(judge->problem);
}

const char *describe_means(const Judge *judge, char means[MEANS_SIZE])
{
    const bool is_on_device = judge->has_device && judge->options.runs_kernels_on_device;
    snprintf(means, MEANS_SIZE, "Kernels: %s%s%s", judge->has_clang ? "the simulator" : "none",
             is_on_device ? ", and " : "", is_on_device ? judge->device_name : "");
    return means;
}
