// Sets the judge up for a class, and refuses if that would be unsafe.
#include "classroom.h"

void begin_grader(Grader *grader, const Assignment *assignment)
{
    *grader = (Grader){.assignment = assignment};
    // PoCL shows the judge no device unless it has a cache, and the home folder may be read-only.
    if (!make_scratch(grader->scratch) || setenv("TMPDIR", grader->scratch, 1) != 0 ||
        setenv("POCL_CACHE_DIR", grader->scratch, 1) != 0)
        fail(EXIT_FAILURE, "cannot make a temporary folder (see TMPDIR): %s", strerror(errno));
    remove_at_exit(grader->scratch);
    catch_signals();
}

static bool is_unreadable(const Grader *grader, const char *path, char problem[PROBLEM_SIZE])
{
    const Sandbox *sandbox = &grader->sandbox;
    if (!could_be_read(sandbox, path))
        return true;
    const bool is_by_mode = sandbox->kind == SANDBOX_OTHER_USER && !sandbox->has_landlock;
    return report(problem, "answers could read %s. %s, or accept that with --allow-no-sandbox.",
                  path,
                  is_by_mode ? "Close it, or a folder above it, to others (chmod go-rwx)"
                             : "Move it out of the folders that the sandbox shows");
}

static bool is_safe(const Grader *grader, const Arguments *arguments, char problem[PROBLEM_SIZE])
{
    const Assignment *assignment = grader->assignment;
    if (grader->sandbox.kind == SANDBOX_NONE)
        return report(problem,
                      "there is no sandbox for the answers: bubblewrap does not work (%s), and "
                      "only root could run them as another user. Install bubblewrap "
                      "(./setup.sh --classroom), or run them as yourself with --allow-no-sandbox. "
                      "On Ubuntu 24.04, AppArmor blocks it: docs/grading.md has the cure.",
                      grader->sandbox.why_no_bubblewrap);
    for (size_t i = 0; i < assignment->catalog.count; i++)
        if (!is_unreadable(grader, assignment->catalog.exercises[i].folder, problem))
            return false;
    return is_unreadable(grader, arguments->input, problem) &&
           is_unreadable(grader, arguments->out, problem) &&
           is_unreadable(grader, assignment->path, problem) &&
           is_unreadable(grader, grader->scratch, problem);
}

const char *prepare_judge(Judge *judge, const Assignment *assignment)
{
    const char *unfit = NULL;
    for (size_t i = 0; i < assignment->count && unfit == NULL; i++)
        unfit = judge_prepare(judge, assignment->items[i].exercise->kind);
    return unfit;
}

// Unless a device is named, a host answer's large launches go to the CPU, since nothing stops an
// endless kernel on a GPU.
static const char *open_judge(Grader *grader, const char *device)
{
    Judge *judge = &grader->judge;
    *judge = (Judge){.options = {.device = device != NULL ? device : "cpu",
                                 .runs_kernels_on_device = device != NULL,
                                 .seed = grader->assignment->seed,
                                 .cpu_seconds = grader->assignment->time_limit,
                                 .memory_mib = MEMORY_MIB,
                                 .hook = sandbox_hook(&grader->sandbox)}};
    return prepare_judge(judge, grader->assignment);
}

static uint64_t hash_folder(uint64_t hash, const char *folder)
{
    Strings listing = list_folder(folder);
    for (size_t i = 0; i < listing.count; i++)
        if (!ends_with(listing.items[i], ".md"))
            hash = hash * 31 + hash_file(EMPTY_HASH, listing.items[i]);
    return hash;
}

// Hashes what every verdict depends on. The points are not among that.
static uint64_t hash_conditions(const Grader *grader)
{
    const Assignment *assignment = grader->assignment;
    const Judge *judge = &grader->judge;
    char text[PATH_SIZE];
    snprintf(text, sizeof text, "%" PRIu64 " %d %d %d %s", assignment->seed, assignment->time_limit,
             (int)grader->sandbox.kind, judge->options.runs_kernels_on_device, judge->device_name);
    uint64_t hash = hash_file(add_to_hash(EMPTY_HASH, bytes_of(text)), "/proc/self/exe");
    char script[] = "exec 2>&-; cc --version; \"$0\" --version; clinfo --prop "
                    "CL_DRIVER_VERSION";
    char *const versions[] = {"sh", "-c", script, (char *)clang_name(), NULL};
    const Process tools = run_process(&(Command){.argv = versions, .cpu_seconds = 10});
    hash = add_to_hash(hash, tools.output);
    free(tools.output.data);
    find_course_file("exercises/kit", text);
    return hash_folder(hash, text);
}

static uint64_t hash_exercise(uint64_t hash, const Exercise *exercise)
{
    Strings included = list_included(exercise, true);
    for (size_t i = 0; i < included.count; i++)
        hash = hash * 31 + hash_file(EMPTY_HASH, included.items[i]);
    return hash_folder(hash, exercise->folder);
}

int prepare_grader(Grader *grader, const Arguments *arguments, char problem[PROBLEM_SIZE])
{
    const char *device = arguments->device;
    open_sandbox(&grader->sandbox, arguments->shared, device != NULL && strcmp(device, "cpu") != 0);
    if (arguments->allows_no_sandbox == NULL && !is_safe(grader, arguments, problem))
        return EXIT_FAILURE;
    const char *unfit = open_judge(grader, device);
    if (unfit != NULL) {
        report(problem, "this machine cannot grade: %s", unfit);
        return grader->judge.device_is_unknown ? EXIT_USAGE : EXIT_FAILURE;
    }
    const uint64_t conditions = hash_conditions(grader);
    grader->conditions = allocate(grader->assignment->count, sizeof *grader->conditions);
    for (size_t i = 0; i < grader->assignment->count; i++)
        grader->conditions[i] = hash_exercise(conditions, grader->assignment->items[i].exercise);
    char means[MEANS_SIZE];
    grader->description = format_text("%s\nSandbox: %s", describe_means(&grader->judge, means),
                                      describe_sandbox(&grader->sandbox));
    puts(grader->description);
    return EXIT_SUCCESS;
}
