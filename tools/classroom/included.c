// What an exercise's checks are made of, as the compiler sees it.
#include "classroom.h"

bool has_hidden_cases(const Exercise *exercise)
{
    char path[PATH_SIZE];
    exercise_file(exercise, "hidden", ".c", path);
    return exercise->kind != KIND_QUIZ && exists(path);
}

// The compiler prints a rule for make. Only what the source names by a path starts with '/' there:
// the kit is not on its search path, and -MG leaves such headers' names as they are written.
static void add_included(Strings *paths, char *source)
{
    char *const argv[] = {"cc", "-std=gnu11", "-w", "-MM", "-MG", "-MT", "x", source, NULL};
    const char *rest =
        output_of(&(Command){.argv = argv, .folder = "/"}, join("read", " ", source));
    regmatch_t groups[MAX_GROUPS];
    for (; has_match(rest, " (/(\\\\ |[^ \n])+)", groups); rest += groups[0].rm_eo) {
        char *path = format_text("%s", group_text(rest, groups[1]));
        for (char *c = path; *c != '\0'; c++)
            if (starts_with(c, "\\ ") || starts_with(c, "\\#") || starts_with(c, "$$"))
                memmove(c, c + 1, strlen(c));
        if (exists(path))
            add_string(paths, "%s", path);
    }
}

Strings list_included(const Exercise *exercise, bool with_hidden)
{
    static const char *const sources[] = {"hidden", "check", "driver"};
    Strings paths = {0};
    for (size_t i = with_hidden ? 0 : 1; i < COUNT(sources); i++) {
        char source[PATH_SIZE];
        exercise_file(exercise, sources[i], ".c", source);
        if (exists(source))
            add_included(&paths, source);
    }
    return paths;
}
