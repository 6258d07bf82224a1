// A copy of part of the course, put together in a hidden folder beside its destination.
#include "package.h"

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

Package begin_package(const Assignment *assignment, const char *out, bool is_for_students)
{
    const char *exercises = assignment->catalog.course;
    const Package package = {assignment,
                             make_text("%.*s.", (int)(base_name(exercises) - exercises), exercises),
                             make_text("%s/.classroom-%d", dirname(make_text("%s", out)), getpid()),
                             is_for_students,
                             is_for_students ? "" : "course/",
                             {0}};
    remove_tree(package.folder);
    require_written(make_parents(package.folder) && mkdir(package.folder, 0777) == 0, out);
    remove_at_exit(package.folder);
    return package;
}

Bytes read_whole(const char *path)
{
    const Bytes bytes = read_bytes(path, SIZE_MAX);
    if (bytes.data == NULL)
        fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    return bytes;
}

static void add_bytes(Package *package, const char *name, Bytes bytes) // and frees them
{
    const char *path = make_text("%s/%s", package->folder, name);
    require_written(make_parents(path) &&
                        create_in(package->folder, name, bytes, starts_with(bytes.data, "#!")),
                    path);
    add_string(&package->names, "%s", name);
    free(bytes.data);
}

bool matches(const char *path, const char *pattern)
{
    return fnmatch(pattern, base_name(path), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
void add_tree(Package *package, const char *name, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISDIR(facts.st_mode) || access(path, R_OK) != 0)
        add_bytes(package, name, read_whole(path));
    Strings listing = list_folder(path);
    for (size_t i = 0; i < listing.count; i++) {
        const char *inner = make_text("%s/%s", name, base_name(listing.items[i]));
        // Leftovers and assignments stay behind, and the teacher's guides are not for students.
        if (!matches(inner, "*@(~|.bak|.orig|.o|.ini)") &&
            (strcmp(name, "docs") != 0 ||
             matches(inner, "@(!(teaching|grading|writing-exercises).md|figures|measured|beyond)")))
            add_tree(package, inner, listing.items[i]);
    }
    free_strings(&listing);
}

// Only make knows a lesson from a copy of one.
void add_course_files(Package *package, const char *target)
{
    char *const argv[] = {"make", "-s", (char *)target, NULL}, *const unset[] = {"MAKEFLAGS", NULL};
    const Process make =
        run_process(&(Command){.argv = argv, .folder = package->course, .environment = unset});
    char *list = (char *)after(make.output.data, "parts: ");
    if (!succeeded(&make) || list == NULL)
        fail(EXIT_FAILURE, "make cannot list the course in %s: %s", package->course,
             why_failed(&make));
    for (list = take_line(&list); list != NULL;) {
        const char *part = strsep(&list, " ");
        add_tree(package, join(package->prefix, "", part), join(package->course, "/", part));
    }
    free(make.output.data);
}

void add_template(Package *package, const char *name, const char *template,
                  void (*print)(FILE *, const Assignment *))
{
    const char *path = join(package->course, "/tools/classroom/templates/", template);
    Bytes text = read_whole(path), filled;
    FILE *stream = open_memstream(&filled.data, &filled.size);
    require_written(stream != NULL, name);
    for (char *rest = text.data, *line; (line = take_line(&rest)) != NULL;) {
        if (print != NULL && strcmp(line, "# @@") == 0)
            print(stream, package->assignment);
        else
            fprintf(stream, "%s\n", line);
    }
    require_written(fclose(stream) == 0, name);
    add_bytes(package, name, filled);
    free(text.data);
}
