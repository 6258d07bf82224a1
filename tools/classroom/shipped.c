// Finds the exercises that a kernel of a lesson or a project passes, once it is renamed.
#include "classroom.h"

#define KERNEL "__kernel[^;{]*void +(\\w+)(\\([^)]*\\))"

// Returns the commas and stars of a list of parameters. Only lists that agree in them are tried.
static const char *shape_of(const char *parameters)
{
    char *shape = make_text("%s", parameters), *end = shape;
    for (const char *c = parameters; *c != '\0'; c++)
        if (*c == ',' || *c == '*')
            *end++ = *c;
    *end = '\0';
    return shape;
}

// A line such as "#define TILE DEPTH" renames a build option, so it goes with the old name.
static bool passes_as(const Package *package, Judge *judge, const Exercise *exercise,
                      const char *source, const char *kernel)
{
    regmatch_t groups[MAX_GROUPS];
    while (has_match(source, "\n#define [A-Z_]+ [A-Z_]+( *//[^\n]*)?\n", groups))
        source = make_text("%.*s%s", groups[0].rm_so, source, source + groups[0].rm_eo - 1);
    const char *path = make_text("%s/.renamed-%d", package->folder, getpid());
    require_written(
        create_file(path, bytes_of(make_text("#define %s %s\n%s", kernel, exercise->name, source))),
        path);
    const bool passes = judge_answer(judge, exercise, path, kernel).outcome == OUTCOME_PASSED;
    require_written(unlink(path) == 0, path);
    return passes;
}

void name_shipped_solution(const Package *package, Judge *judge, const Exercise *exercise)
{
    const Strings names = list_package(package);
    for (size_t i = 0; i < names.count && exercise->kind == KIND_KERNEL; i++) {
        if (!ends_with(names.items[i], ".cl") || starts_with(names.items[i], "exercises/"))
            continue;
        const char *source = read_whole(join(package->folder, "/", names.items[i]));
        regmatch_t groups[MAX_GROUPS];
        for (const char *rest = source; has_match(rest, KERNEL, groups); rest += groups[0].rm_eo) {
            if (strcmp(shape_of(group_text(rest, groups[2])), shape_of(exercise->signature)) == 0 &&
                passes_as(package, judge, exercise, source, group_text(rest, groups[1]))) {
                printf("%s: students can read a kernel that passes it in %s\n", exercise->name,
                       names.items[i]);
                return;
            }
        }
    }
}
