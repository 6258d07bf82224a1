// The folder --out: the one assignment that it belongs to, its seed, and its records.
#include <fcntl.h>

#include "class.h"

// Returns the file's first line, or NULL if there is no such file.
static const char *first_line(const char *folder, const char *name)
{
    const char *path = join(folder, "/", name), *text = exists(path) ? read_whole(path) : NULL;
    return text != NULL ? format_text("%.*s", (int)strcspn(text, "\r\n"), text) : NULL;
}

const char *recall_assignment(const char *folder)
{
    const char *path = first_line(folder, "state/.assignment");
    if (path != NULL && path[0] != '\0' && !exists(path))
        fail(EXIT_USAGE, "the assignment of %s was %s; give its new place with --assignment",
             folder, path);
    return path != NULL && path[0] != '\0' ? path : NULL;
}

// Makes the folder, private as marks are, and keeps other runs out until this process ends.
static void lock_folder(const char *folder)
{
    const char *path = format_text("%s/state/.lock", folder);
    const bool is_new = !exists(folder);
    const int lock = make_parents(path) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    require_written(
        lock >= 0 && access(folder, W_OK) == 0 && (!is_new || chmod(folder, S_IRWXU) == 0), folder);
    if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES))
        fail(EXIT_FAILURE, "another classroom is grading into %s", folder);
}

// An assignment is the same if it has the same title and shares an exercise.
static void refuse_other_assignment(const Class *class)
{
    const Assignment *assignment = class->assignment;
    const char *title = first_line(class->folder, "state/.title");
    const char *summary = first_line(class->folder, "summary.txt"); // "TITLE: 30 students, ..."
    if (title == NULL && summary != NULL && strrchr(summary, ':') != NULL)
        title = format_text("%.*s", (int)(strrchr(summary, ':') - summary), summary);
    if (title != NULL && strcmp(title, assignment->title) != 0)
        fail(EXIT_USAGE,
             "%s holds the marks of '%s', not of '%s'. Give that one's --assignment, or another "
             "--out. If only the title has changed, write the new one into %s/state/.title.",
             class->folder, printable(title), assignment->title, class->folder);
    bool is_shared = class->last_grades.count == 0;
    for (size_t i = 0; i < assignment->count; i++)
        is_shared |= last_column(class, assignment->items[i].exercise->name) != NO_COLUMN;
    if (!is_shared)
        fail(EXIT_USAGE, "%s holds the marks of other exercises; give another --out",
             class->folder);
}

Record *add_record(Class *class, const char *student, const char *stem)
{
    class->records = reallocate(class->records, (class->record_count + 1) * sizeof(Record));
    Record *record = &class->records[class->record_count++];
    *record =
        new_record(class->assignment, student, format_text("%s/state/%s.json", class->folder, stem),
                   format_text("%s/answers/%s", class->folder, stem));
    return record;
}

void open_out_folder(Class *class, Assignment *assignment)
{
    const char *folder = class->folder;
    lock_folder(folder);
    Strings files = list_folder(format_text("%s/state", folder));
    for (size_t i = 0; i < files.count; i++) {
        const char *name = base_name(files.items[i]);
        regmatch_t ending[MAX_GROUPS]; // the oldest records have the student in their name alone
        if (!has_match(name, "(~[0-9a-f]{16})?(\\.json)$", ending))
            continue;
        const char *student = printable(format_text("%.*s", ending[0].rm_so, name));
        load_record(add_record(class, student, format_text("%.*s", ending[2].rm_so, name)));
    }
    const char *grades = join(folder, "/", "grades.csv");
    grades = exists(grades) ? grades : join(folder, "/", GRADES_COPY);
    if (exists(grades))
        class->last_grades = read_sheet(grades, "^(student|total|notes)$");
    refuse_other_assignment(class);

    const char *seed = assignment->has_seed ? NULL : first_line(folder, "state/.seed");
    if (seed != NULL && !read_whole_number(seed, 0, UINT64_MAX, &assignment->seed))
        fail(EXIT_FAILURE, DAMAGED, format_text("%s/state/.seed", folder));
}

void remember_assignment(const char *folder, const Assignment *assignment)
{
    if (!assignment->has_seed)
        save_bytes(bytes_of(format_text("%" PRIu64, assignment->seed)),
                   join(folder, "/", "state/.seed"));
    char path[PATH_SIZE];
    save_bytes(bytes_of(realpath(assignment->path, path) != NULL ? path : ""),
               join(folder, "/", "state/.assignment"));
    save_bytes(bytes_of(assignment->title), join(folder, "/", "state/.title"));
}
