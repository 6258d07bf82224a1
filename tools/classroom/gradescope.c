// The autograder's zip: classroom's own sources, which its setup.sh builds, and the assignment.
#include <sys/stat.h>

#include "package.h"

void gradescope(Assignment *assignment, const Arguments *arguments)
{
    if (!ends_with(arguments->out, ".zip"))
        fail(EXIT_USAGE, "bad --out '%s'; allowed: a file name that ends in .zip", arguments->out);
    umask(S_IRWXG | S_IRWXO); // it holds the seed
    Package package = begin_package(assignment, arguments->out, false);
    add_template(&package, "setup.sh", "gradescope/setup.sh", NULL);
    add_template(&package, "run_autograder", "gradescope/run_autograder", NULL);
    add_template(&package, "assignment.ini", "gradescope/assignment.ini.in", print_assignment);
    add_course_files(&package, "autograder-parts");
    add_exercises(&package);
    prove_package(&package);
    Strings paths = {0};
    for (size_t i = 0; i < package.names.count; i++)
        add_string(&paths, "%s/%s", package.folder, package.names.items[i]);
    save_archive(arguments->out, &package.names, &paths);
    printf("Wrote %s, worth %s points. It holds the seed: give it to Gradescope only.\n",
           arguments->out, points_text(full_marks(assignment)));
    if (assignment->late_penalty > 0)
        puts("It takes nothing off for lateness, whatever late_penalty says.");
    if (!assignment->has_seed)
        printf("To keep the marks if you build it again, add to [assignment]: seed = %llu\n",
               (unsigned long long)assignment->seed);
}
