// Which files of an exercise go into a package, and the proof that they are enough.
#include <fnmatch.h>

#include "package.h"

#define STANDARD "@(exercise.ini|task.md|hints.md|check.c|driver.c|kernel.cl|key.txt)"
#define SECRET "*@(solution|answer|hidden)*"

typedef struct {
    Package *package;
    const Exercise *exercise;
    const char *place; // its folder's name in the package
    Strings needed, graders_own;
    const char *added, *left_out; // names, for the teacher
} Packing;

static const char *find_place(const Package *package, const Exercise *exercise)
{
    const char *group = exercise->day > 0 ? make_text("day%02d", exercise->day) : exercise->group;
    return make_text("%sexercises/%s/%s", package->prefix, group != NULL ? group : "further",
                     base_name(exercise->folder));
}

static bool is_among(const char *path, const Strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (is_same_file(path, paths->items[i]))
            return true;
    return false;
}

// Puts the file where it lies as seen from the exercise's folder, which may be above that.
static void pack(Packing *packing, const char *path)
{
    const char *folder = packing->exercise->folder, *own = packing->package->prefix;
    char name[PATH_SIZE], copy[PATH_SIZE];
    make_path(name, "%s", packing->place);
    bool is_inside = starts_with(path, folder) && path[strlen(folder)] == '/';
    make_path(copy, "%s", is_inside ? path + strlen(folder) + 1 : "");
    for (char *rest = copy, *part; is_inside && (part = strsep(&rest, "/")) != NULL;) {
        char *slash = strrchr(name + strlen(own), '/');
        if (strcmp(part, "..") != 0 && strcmp(part, ".") != 0)
            snprintf(name + strlen(name), PATH_SIZE - strlen(name), "/%s", part);
        else if (part[1] == '.' && (is_inside = slash != NULL))
            *slash = '\0';
    }
    make_path(copy, "%s/%s", packing->package->folder, name);
    if (!is_inside || (exists(copy) && hash_file(EMPTY_HASH, copy) != hash_file(EMPTY_HASH, path)))
        fail(EXIT_FAILURE,
             "%s includes %s, for which a package has no place; move it into or just above the "
             "exercise's folder, and include it by a relative path and a name of its own",
             packing->exercise->name, path);
    if (!exists(copy))
        add_tree(packing->package, name, path);
}

// A list of what goes out, not of what stays: a teacher's folder may hold anything.
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static void pack_folder(Packing *packing, const char *folder)
{
    char starter[PATH_SIZE];
    exercise_file(packing->exercise, "starter", NULL, starter);
    Strings files = list_folder(folder);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *name = path + strlen(packing->exercise->folder) + 1;
        const bool is_secret = matches(path, SECRET) || matches(path, "@(right|wrong)") ||
                               is_among(path, &packing->graders_own);
        if (fnmatch(STANDARD, name, FNM_EXTMATCH) == 0 || strcmp(path, starter) == 0) {
            pack(packing, path);
        } else if (is_among(path, &packing->needed)) {
            continue;
        } else if (!is_secret && is_folder(path)) {
            pack_folder(packing, path);
        } else if (!is_secret && matches(path, "*.@(h|svg|png|jpg|jpeg|gif|webp|pdf)")) {
            pack(packing, path);
            packing->added = make_text("%s", join(packing->added, " ", name));
        } else {
            packing->left_out =
                join(packing->left_out, " ", join(name, "", is_folder(path) ? "/" : ""));
        }
    }
    free_strings(&files);
}

static void add_exercise(Package *package, const Exercise *exercise)
{
    const bool is_for_students = package->is_for_students;
    Packing packing = {package,
                       exercise,
                       find_place(package, exercise),
                       list_included(exercise, !is_for_students),
                       list_included(exercise, true),
                       "",
                       ""};
    for (size_t i = 0; i < packing.needed.count; i++) {
        const char *path = packing.needed.items[i];
        if (is_for_students && matches(path, "*@(solution|hidden)*"))
            fail(EXIT_FAILURE, "the checks of %s include %s, which students must not get",
                 exercise->name, path);
        pack(&packing, path);
        if (!matches(path, STANDARD))
            packing.added = join(packing.added, " ", path + strlen(exercise->folder) + 1);
    }
    pack_folder(&packing, exercise->folder);
    printf("%s: left out %s\n", exercise->name,
           join(packing.left_out[0] != '\0' ? packing.left_out : "nothing", "; put in ",
                packing.added));
    free_strings(&packing.needed);
    free_strings(&packing.graders_own);
}

void add_exercises(Package *package)
{
    for (size_t i = 0; i < package->assignment->count; i++)
        add_exercise(package, package->assignment->items[i].exercise);
}

typedef struct {
    const Package *package;
    Judge judge;
} Proof;

// Without a solution, the starter shows at least that the checks run.
static bool holds(Judge *judge, const Exercise *checks, const Exercise *original)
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
    const char *folder = join(proof->package->folder, "/", find_place(proof->package, original));
    Exercise copy = *original;
    require_written(realpath(folder, copy.folder) != NULL, folder);
    Exercise hidden = has_hidden_cases(&copy) ? copy : *original;
    hidden.uses_hidden_cases = true;
    if (proof->package->is_for_students) // a project cannot run without its kernels, so they go out
        name_shipped_solution(proof->package, &proof->judge, &copy);
    return holds(&proof->judge, &copy, original) &&
           (!has_hidden_cases(&hidden) || holds(&proof->judge, &hidden, original));
}

void prove_package(const Package *package)
{
    const Assignment *assignment = package->assignment;
    Proof proof = {package,
                   {.options = {.seed = assignment->seed, .cpu_seconds = assignment->time_limit}}};
    const char *unfit = judge_prepare(&proof.judge);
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
