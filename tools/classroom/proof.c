// Judges, by a package's own checks, each solution and each shipped kernel that could be one.
#include "classroom.h"

#define KERNEL "__kernel[^;{]*void +(\\w+)(\\([^)]*\\))"

typedef struct {
    const Package *package;
    Strings files; // listed before the workers start, since they add and remove files of their own
    Judge judge;
} Proof;

// Returns the commas and stars of a list of parameters. Only lists that agree in them are tried.
static const char *shape_of(const char *parameters)
{
    char *shape = format_text("%s", parameters), *end = shape;
    for (const char *c = parameters; *c != '\0'; c++)
        if (*c == ',' || *c == '*')
            *end++ = *c;
    *end = '\0';
    return shape;
}

// A line such as "#define TILE DEPTH" renames a build option, so it goes with the old name.
static bool passes_as(Proof *proof, const Exercise *exercise, const char *source,
                      const char *kernel)
{
    regmatch_t groups[MAX_GROUPS];
    while (has_match(source, "\n#define [A-Z_]+ [A-Z_]+( *//[^\n]*)?\n", groups))
        source = format_text("%.*s%s", groups[0].rm_so, source, source + groups[0].rm_eo - 1);
    const char *path = format_text("%s/.renamed-%d", proof->package->folder, getpid());
    require_written(create_file(path, bytes_of(format_text("#define %s %s\n%s", kernel,
                                                           exercise->name, source))),
                    path);
    const Verdict verdict = judge_answer(&proof->judge, exercise, path, kernel);
    require_written(unlink(path) == 0, path);
    return verdict.outcome == OUTCOME_PASSED;
}

static void name_shipped_solution(Proof *proof, const Exercise *exercise)
{
    const Strings names = proof->files;
    for (size_t i = 0; i < names.count && exercise->kind == KIND_KERNEL; i++) {
        if (!ends_with(names.items[i], ".cl") || starts_with(names.items[i], "exercises/"))
            continue;
        const char *source = read_whole(join(proof->package->folder, "/", names.items[i]));
        regmatch_t groups[MAX_GROUPS];
        for (const char *rest = source; has_match(rest, KERNEL, groups); rest += groups[0].rm_eo) {
            if (strcmp(shape_of(group_text(rest, groups[2])), shape_of(exercise->signature)) == 0 &&
                passes_as(proof, exercise, source, group_text(rest, groups[1]))) {
                printf("%s: students can read a kernel that passes it in %s\n", exercise->name,
                       names.items[i]);
                return;
            }
        }
    }
}

// Without a solution, the starter shows at least that the checks run.
static bool solution_passes(Judge *judge, const Exercise *checks, const Exercise *original)
{
    char path[PATH_SIZE];
    exercise_file(original, "solution", NULL, path);
    const bool has_solution = exists(path);
    if (!has_solution) {
        fprintf(stderr, "warning: %s has no solution to prove it with\n", original->name);
        exercise_file(original, "starter", NULL, path);
    }
    const Verdict verdict = judge_answer(judge, checks, path, path);
    if (has_solution ? verdict.outcome == OUTCOME_PASSED : verdict.outcome != OUTCOME_MACHINE_FAULT)
        return true;
    fprintf(stderr, "%s, on the %s cases:\n%s", path,
            checks->uses_hidden_cases ? "hidden" : "package's", verdict.feedback.chars);
    return false;
}

static bool prove_exercise(size_t item, void *context)
{
    Proof *proof = context;
    const Exercise *original = proof->package->assignment->items[item].exercise;
    const char *folder = exercise_copy(proof->package, original);
    Exercise copy = *original;
    require_written(realpath(folder, copy.folder) != NULL, folder);
    Exercise hidden = has_hidden_cases(&copy) ? copy : *original;
    hidden.uses_hidden_cases = true;
    if (proof->package->is_for_students) // a project cannot run without its kernels, so they go out
        name_shipped_solution(proof, &copy);
    return solution_passes(&proof->judge, &copy, original) &&
           (!has_hidden_cases(&hidden) || solution_passes(&proof->judge, &hidden, original));
}

void prove_package(const Package *package)
{
    const Assignment *assignment = package->assignment;
    Proof proof = {package,
                   list_package(package),
                   {.options = {.seed = assignment->seed, .cpu_seconds = assignment->time_limit}}};
    const char *unfit = prepare_judge(&proof.judge, assignment);
    if (unfit != NULL)
        fprintf(stderr, "warning: the exercises are not proved, as nothing can judge here: %s\n",
                unfit);
    else if (run_pool(assignment->count, count_jobs(NULL),
                      (Chore){.work = prove_exercise, .context = &proof}) < assignment->count)
        fail(EXIT_FAILURE,
             "an exercise does not work as it would be delivered; nothing was written");
    else
        puts("Proved: each solution passes the checks as they are delivered.");
}
