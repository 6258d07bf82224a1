// The autograder's zip: classroom's own sources, which its setup.sh builds, and the assignment.
#include "classroom.h"

// The private exercises lie among the course's own in the package, and the seed is fixed.
static const char *as_ini(const Assignment *assignment)
{
    char problem[PROBLEM_SIZE];
    const char *text = load_text(assignment->path, assignment->path, problem);
    if (text == NULL)
        fail(EXIT_FAILURE, "%s", problem);
    for (regmatch_t groups[MAX_GROUPS];
         has_match(text, "\n[ \t]*(private|seed)[ \t]*[=:][^\n]*", groups);)
        text = format_text("%.*s%s", groups[0].rm_so, text, text + groups[0].rm_eo);
    return format_text("%s\n[assignment]\nseed = %" PRIu64 "\n", text, assignment->seed);
}

void gradescope(Assignment *assignment, const Arguments *arguments)
{
    if (!ends_with(arguments->out, ".zip"))
        fail(EXIT_USAGE, "bad --out '%s'; allowed: a file name that ends in .zip", arguments->out);
    umask(S_IRWXG | S_IRWXO); // it holds the seed
    const Package package = begin_package(assignment, arguments->out, false);
    add_template(&package, "setup.sh", "gradescope/setup.sh", "");
    add_template(&package, "run_autograder", "gradescope/run_autograder", "");
    add_template(&package, "assignment.ini", "gradescope/assignment.ini.in", as_ini(assignment));
    prove_package(&package);
    save_archive(arguments->out, package.folder, list_package(&package));
    printf("Wrote %s, worth %s points. It holds the seed: give it to Gradescope only.\n",
           arguments->out, points_text(full_marks(assignment)));
    if (assignment->late_penalty > 0)
        puts("It takes nothing off for lateness, whatever late_penalty says.");
    if (!assignment->has_seed)
        printf("To keep the marks if you build it again, add to [assignment]: seed = %" PRIu64 "\n",
               assignment->seed);
}
