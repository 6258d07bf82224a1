// The folder that students get.
#include "classroom.h"

static const char *describe_item(const Item *item)
{
    const char *text =
        format_text("| `answers/%s%s` | %s | %s", item->exercise->name, item->exercise->extension,
                    item->exercise->title, points_text(item->points));
    for (int s = 0; s < SHORTFALLS; s++) {
        const char *when = s == ONE_STAR    ? "one star"
                           : s == TWO_STARS ? "two stars"
                                            : fault_phrase((Fault)s);
        if (item->parts[s] > 0)
            text = format_text("%s (%s %s)", text, points_text(item->parts[s]),
                               s == FAULT_BUDGET ? "if right but over budget"
                                                 : join("with", " ", when));
    }
    return text;
}

// The lessons link to every exercise. Turns "[text](../target)" into "text" where the handout lacks
// the target.
static void drop_dead_links(const char *page)
{
    const char *rest = read_whole(page), *text = "";
    regmatch_t groups[MAX_GROUPS];
    for (; has_match(rest, "\\[([^][]*)\\]\\((\\.\\./[^)#]*)[^)]*\\)", groups);
         rest += groups[0].rm_eo) {
        const char *target =
            format_text("%.*s%s", (int)(base_name(page) - page), page, group_text(rest, groups[2]));
        text = format_text("%s%.*s%s", text, groups[0].rm_so, rest,
                           group_text(rest, groups[exists(target) ? 0 : 1]));
    }
    save_bytes(bytes_of(join(text, "", rest)), page);
}

void handout(Assignment *assignment, const Arguments *arguments)
{
    char real[PATH_SIZE];
    const char *out = realpath(arguments->out, real) != NULL ? real : arguments->out;
    if (list_folder(out).count > 0)
        fail(EXIT_FAILURE, "%s is not empty, and may hold someone's work; name a new folder", out);
    const Package package = begin_package(assignment, out, true);
    const char *tasks = format_text("# %s\n\n| your file | task | points |\n| --- | --- | --- |\n",
                                    assignment->title);
    const char *limit = "", *checks = "";
    if (assignment->time_limit > 0)
        limit = format_text(" --time-limit %d", assignment->time_limit);
    for (const Item *item = assignment->items; item < assignment->items + assignment->count;
         item++) {
        tasks = format_text("%s%s |\n", tasks, describe_item(item));
        checks = format_text("%scheck %s%s%s\n", checks, item->exercise->name,
                             item->exercise->extension, limit);
    }
    if (assignment->late_penalty > 0)
        tasks = format_text("%s\nLate work costs %s points.\n", tasks,
                            points_text(assignment->late_penalty));
    add_template(&package, "README.md", "handout/README.md.in", tasks);
    add_template(&package, "exercises/README.md", "handout/exercises.md.in", "");
    add_template(&package, "check-answers.sh", "handout/check-answers.sh", checks);
    add_template(&package, ".github/workflows/answers.yml", "handout/answers.yml", "");
    add_template(&package, ".gitignore", "handout/gitignore", "");
    const Strings names = list_package(&package);
    for (size_t i = 0; i < names.count; i++)
        if (ends_with(names.items[i], ".md"))
            drop_dead_links(join(package.folder, "/", names.items[i]));
    prove_package(&package);
    require_written(rename(package.folder, out) == 0, out);
    printf("Wrote %s: the lessons, the projects, the coach and the exercises.\n", arguments->out);
}
