// The folder that students get.
#include "package.h"

static void print_tasks(FILE *stream, const Assignment *assignment)
{
    fprintf(stream, "# %s\n\n| your file | task | points |\n| --- | --- | --- |\n",
            assignment->title);
    for (size_t i = 0; i < assignment->count; i++) {
        const Item *item = &assignment->items[i];
        fprintf(stream, "| `answers/%s%s` | %s | %s", item->exercise->name,
                item->exercise->extension, item->exercise->title, points_text(item->points));
        for (int s = 0; s < SHORTFALLS; s++) {
            const char *when = s == FAULT_BUDGET ? "if right but over budget"
                               : s == ONE_STAR   ? "with one star"
                               : s == TWO_STARS  ? "with two stars"
                                                 : join("with", " ", fault_phrase((Fault)s));
            if (item->parts[s] > 0)
                fprintf(stream, " (%s %s)", points_text(item->parts[s]), when);
        }
        fputs(" |\n", stream);
    }
    if (assignment->late_penalty > 0)
        fprintf(stream, "\nLate work costs %s points.\n", points_text(assignment->late_penalty));
}

static void print_checks(FILE *stream, const Assignment *assignment)
{
    for (size_t i = 0; i < assignment->count; i++) {
        const Exercise *exercise = assignment->items[i].exercise;
        fprintf(stream, "check %s%s", exercise->name, exercise->extension);
        if (assignment->time_limit > 0)
            fprintf(stream, " --time-limit %d", assignment->time_limit);
        fputc('\n', stream);
    }
}

// The lessons link to every exercise. Turns "[text](../target)" into "text" where the handout lacks
// the target.
static void drop_dead_links(const char *page)
{
    char *text = read_whole(page).data, target[PATH_SIZE];
    for (char *middle = text; *middle != '\0' && (middle = strstr(middle + 1, "](../")) != NULL;) {
        char *start = memrchr(text, '[', (size_t)(middle - text)), *end = strchr(middle, ')');
        make_path(target, "%.*s%.*s", (int)(base_name(page) - page), page,
                  (int)strcspn(middle + 2, "#)\n"), middle + 2);
        if (start == NULL || end == NULL || exists(target))
            continue;
        memmove(middle, end + 1, strlen(end + 1) + 1);
        memmove(start, start + 1, strlen(start + 1) + 1);
        middle = start;
    }
    require_written(remove(page) == 0 && create_file(page, bytes_of(text)), page);
    free(text);
}

void handout(Assignment *assignment, const Arguments *arguments)
{
    char real[PATH_SIZE];
    const char *out = realpath(arguments->out, real) != NULL ? real : arguments->out;
    if (list_folder(out).count > 0)
        fail(EXIT_FAILURE, "%s is not empty, and may hold someone's work; name a new folder", out);
    Package package = begin_package(assignment, out, true);
    add_course_files(&package, "handout-parts");
    add_exercises(&package);
    add_template(&package, "README.md", "handout/README.md.in", print_tasks);
    add_template(&package, "exercises/README.md", "handout/exercises.md.in", NULL);
    add_template(&package, "check-answers.sh", "handout/check-answers.sh", print_checks);
    add_template(&package, ".github/workflows/answers.yml", "handout/answers.yml", NULL);
    add_template(&package, ".gitignore", "handout/gitignore", NULL);
    for (size_t i = 0; i < package.names.count; i++)
        if (ends_with(package.names.items[i], ".md"))
            drop_dead_links(make_text("%s/%s", package.folder, package.names.items[i]));
    prove_package(&package);
    require_written(rename(package.folder, out) == 0, out);
    printf("Wrote %s: the lessons, the projects, the coach and %zu exercise%s.\n", arguments->out,
           assignment->count, assignment->count == 1 ? "" : "s");
}
