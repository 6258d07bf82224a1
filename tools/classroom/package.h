// What a handout and an autograder are made with. Each part names the file that holds its code.
#ifndef CLASSROOM_PACKAGE_H
#define CLASSROOM_PACKAGE_H

#include "classroom.h"

// ---- package.c ----

typedef struct {
    const Assignment *assignment;
    const char *course, *folder;
    bool is_for_students;
    const char *prefix; // what comes from the course goes below this
    Strings names;      // of the files so far
} Package;

Package begin_package(const Assignment *assignment, const char *out, bool is_for_students);
Bytes read_whole(const char *path);
bool matches(const char *path, const char *pattern); // its last part, by fnmatch(), in any case
void add_tree(Package *package, const char *name, const char *path);
void add_course_files(Package *package, const char *target); // those that this of build.mk lists
// A file of templates/, with its line "# @@" replaced by what `print` prints.
void add_template(Package *package, const char *name, const char *template,
                  void (*print)(FILE *, const Assignment *));

// ---- package_exercises.c ----

void add_exercises(Package *package); // and prints what it left out
void prove_package(
    const Package *package); // each solution must pass the package's copy of its checks

// ---- shipped.c ----

void name_shipped_solution(const Package *package, Judge *judge, const Exercise *exercise);

#endif
