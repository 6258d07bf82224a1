// Which files of an exercise go into a package.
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

const char *exercise_copy(const Package *package, const Exercise *exercise)
{
    const char *group = exercise->day > 0 ? format_text("day%02d", exercise->day) : exercise->group;
    return format_text("%s/exercises/%s/%s", package->copy, group != NULL ? group : "further",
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
    const char *copy = join(exercise_copy(packing->package, packing->exercise), "/", name);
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
        packing->added = join(packing->added, " ", is_standard ? "" : format_text("%s", name));
    }
}

// A list of what goes out, not of what stays: a teacher's folder may hold anything.
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static void pack_folder(Packing *packing, const char *folder)
{
    const Strings files = list_folder(folder);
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
