// A copy of part of the course, put together in a hidden folder beside its destination.
#include <libgen.h>

#include "classroom.h"

Package begin_package(const Assignment *assignment, const char *out, bool is_for_students)
{
    char parent[PATH_SIZE];
    const char *wanted = format_text("%s/", dirname(format_text("%s", out)));
    require_written(make_parents(wanted) && realpath(wanted, parent) != NULL, out);
    const char *folder = format_text("%s/.classroom-%d", parent, getpid());
    const Package package = {assignment, dirname(format_text("%s", assignment->catalog.course)),
                             folder, is_for_students ? folder : join(folder, "/", "course"),
                             is_for_students};
    remove_tree(folder);
    require_written(mkdir(folder, 0777) == 0 && make_folder(package.copy), out);
    remove_at_exit(folder);
    // Only make knows a lesson from a copy of one.
    char *const argv[] = {"make", "-s", is_for_students ? "handout-parts" : "autograder-parts",
                          NULL};
    char *const environment[] = {"MAKEFLAGS", format_text("COPY=%s", package.copy), NULL};
    output_of(&(Command){.argv = argv, .folder = package.course, .environment = environment},
              "copy the course");
    for (size_t i = 0; i < assignment->count; i++)
        add_exercise(&package, assignment->items[i].exercise);
    return package;
}

void add_template(const Package *package, const char *name, const char *template, const char *text)
{
    const char *page = read_whole(join(package->course, "/tools/classroom/templates/", template));
    const char *gap = strstr(page, "# @@\n"), *path = join(package->folder, "/", name);
    if (gap != NULL)
        page = format_text("%.*s%s%s", (int)(gap - page), page, text, after(gap, "\n"));
    require_written(make_parents(path) &&
                        create_in(package->folder, name, bytes_of(page), starts_with(page, "#!")),
                    path);
}

Strings list_package(const Package *package)
{
    char *const argv[] = {"find", ".", "-type", "f", NULL};
    char *rest = output_of(&(Command){.argv = argv, .folder = package->folder}, "list the package");
    Strings names = {0};
    for (const char *line; (line = take_line(&rest)) != NULL;)
        add_string(&names, "%s", line + strlen("./"));
    return names;
}
