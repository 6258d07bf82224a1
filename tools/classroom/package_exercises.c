// Which files of an exercise go into a package, and the proof that they are enough.
#include "classroom.h"

#define STANDARD "@(exercise.ini|task.md|hints.md|check.c|driver.c|kernel.cl|key.txt)"
#define SECRET "@(*solution*|*answer*|*hidden*|right|wrong)"

typedef struct {
    const Package *package;
    const Exercise *exercise;
    Strings needed, graders_own;
    const char *added, *left_out; // names, for the teacher
} Packing;

static bool matches(const char *path, const char *pattern)
{
    return fnmatch(pattern, base_name(path), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static const char *find_place(const Package *package, const Exercise *exercise)
{
    const char *group = exercise->day > 0 ? make_text("day%02d", exercise->day) : exercise->group;
    return make_text("%s/exercises/%s/%s", package->copy, group != NULL ? group : "further",
                     base_name(exercise->folder));
}

static bool is_among(const char *path, const Strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (is_same_file(path, paths->items[i]))
            return true;
    return false;
}

// Puts the file where it lies as seen from the exercise's folder: up to three levels above that.
static void pack(Packing *packing, const char *path, bool is_standard)
{
    const char *folder = packing->exercise->folder;
    const char *name = starts_with(path, join(folder, "", "/")) ? path + strlen(folder) + 1 : NULL;
    const char *copy = join(find_place(packing->package, packing->exercise), "/", name);
    if (name == NULL || has_match(name, "(\\.\\./.*){4}", NULL) ||
        (make_parents(copy) && exists(copy) &&
         hash_file(EMPTY_HASH, copy) != hash_file(EMPTY_HASH, path)))
        fail(EXIT_FAILURE,
             "%s includes %s, for which a package has no place; move it into or just above the "
             "exercise's folder, and include it by a relative path and a name of its own",
             packing->exercise->name, path);
    if (!exists(copy)) {
        const Bytes bytes = read_bytes(path, SIZE_MAX);
        require_written(create_file(copy, bytes), copy);
        free(bytes.data);
        packing->added = join(packing->added, " ", is_standard ? "" : make_text("%s", name));
    }
}

// A list of what goes out, not of what stays: a teacher's folder may hold anything.
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static void pack_folder(Packing *packing, const char *folder)
{
    const Strings files = list_folder(folder);
    keep(files.items);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *name = path + strlen(packing->exercise->folder) + 1;
        const bool is_secret = matches(path, SECRET) || is_among(path, &packing->graders_own);
        if (fnmatch(STANDARD, name, FNM_EXTMATCH) == 0 ||
            strcmp(name, join("starter", "", packing->exercise->extension)) == 0)
            pack(packing, path, true);
        else if (!is_secret && is_folder(path))
            pack_folder(packing, path);
        else if (!is_secret && matches(path, "*.@(h|svg|png|jpg|jpeg|gif|webp|pdf)"))
            pack(packing, path, false);
        else if (!is_among(path, &packing->needed))
            packing->left_out =
                join(packing->left_out, " ", join(name, "", is_folder(path) ? "/" : ""));
    }
}

void add_exercise(const Package *package, const Exercise *exercise)
{
    Packing packing = {package, exercise,
                       .needed = list_included(exercise, !package->is_for_students),
                       .graders_own = list_included(exercise, true)};
    pack_folder(&packing, exercise->folder);
    for (size_t i = 0; i < packing.needed.count; i++) {
        const char *path = packing.needed.items[i];
        if (package->is_for_students && matches(path, "*@(solution|hidden)*"))
            fail(EXIT_FAILURE, "the checks of %s include %s, which students must not get",
                 exercise->name, path);
        pack(&packing, path, false);
    }
    printf(
        "%s: left out %s\n", exercise->name,
        join(packing.left_out != NULL ? packing.left_out : "nothing", "; put in ", packing.added));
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
    const char *folder = find_place(proof->package, original);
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
