// The folder --out: the one assignment that it belongs to, its seed, and its records.
#include <fcntl.h>

#include "class.h"

// Returns the file's first line, or NULL if there is no such file.
static const char *first_line(const char *folder, const char *name)
{
    const char *path = join(folder, "/", name), *text = exists(path) ? read_whole(path) : NULL;
    return text != NULL ? make_text("%.*s", (int)strcspn(text, "\r\n"), text) : NULL;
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
    const char *path = make_text("%s/state/.lock", folder);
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
        title = make_text("%.*s", (int)(strrchr(summary, ':') - summary), summary);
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

static Record *add_record(Class *class, const char *student, const char *stem)
{
    class->records = reallocate(class->records, (class->record_count + 1) * sizeof(Record));
    Record *record = &class->records[class->record_count++];
    *record =
        new_record(class->assignment, student, make_text("%s/state/%s.json", class->folder, stem),
                   make_text("%s/answers/%s", class->folder, stem));
    return record;
}

void open_out_folder(Class *class, Assignment *assignment)
{
    const char *folder = class->folder;
    lock_folder(folder);
    Strings files = list_folder(make_text("%s/state", folder));
    for (size_t i = 0; i < files.count; i++) {
        regmatch_t groups[MAX_GROUPS]; // the oldest records have the student in their name alone
        const char *name = base_name(files.items[i]);
        if (has_match(name, "^((.*)~[0-9a-f]{16}|(.*))\\.json$", groups))
            load_record(
                add_record(class, printable(group_text(name, groups[groups[2].rm_so >= 0 ? 2 : 1])),
                           group_text(name, groups[1])));
    }
    free_strings(&files);
    if (exists(join(folder, "/", "grades.csv")))
        class->last_grades = read_sheet(join(folder, "/", "grades.csv"), "^(student|total|notes)$");
    refuse_other_assignment(class);

    const char *seed = assignment->has_seed ? NULL : first_line(folder, "state/.seed");
    if (seed != NULL && !read_whole_number(seed, 0, UINT64_MAX, &assignment->seed))
        fail(EXIT_FAILURE, DAMAGED, make_text("%s/state/.seed", folder));
    if (!assignment->has_seed)
        save_bytes(bytes_of(make_text("%" PRIu64, assignment->seed)),
                   join(folder, "/", "state/.seed"));
    char path[PATH_SIZE];
    save_bytes(bytes_of(realpath(assignment->path, path) != NULL ? path : ""),
               join(folder, "/", "state/.assignment"));
    save_bytes(bytes_of(assignment->title), join(folder, "/", "state/.title"));
}

static int by_student(const void *one, const void *other)
{
    const Submitter *a = &((const Upload *)one)->from, *b = &((const Upload *)other)->from;
    if (strcmp(a->student, b->student) != 0)
        return strcmp(a->student, b->student);
    if (a->attempt != b->attempt)
        return a->attempt > b->attempt ? -1 : 1;
    return a->file_id != b->file_id ? (a->file_id > b->file_id ? -1 : 1)
                                    : strcmp(a->entry, b->entry);
}

// An earlier run may have read the same entry by another layout, and so as another student, or have
// had the same file of Canvas's without its student's name.
static void drop_renamed(Class *class, const Submitter *from)
{
    for (Record *record = class->records; record < class->records + class->record_count; record++) {
        const Submitter *old = &record->from;
        if (strcmp(old->student, from->student) != 0 &&
            (strcmp(old->entry, from->entry) == 0 ||
             (strcmp(old->name, "anon") == 0 && old->file_id > 0 &&
              old->file_id == from->file_id))) {
            require_written(unlink(record->path) == 0, record->path);
            remove_tree(record->answers);
            *record = class->records[--class->record_count];
            return;
        }
    }
}

// Work that came by hand, in a plain folder, takes nothing from what the LMS has stated. It stays
// until the LMS has a submission that is known to be newer.
static void update_submitter(Record *record, Submitter from, bool has_layout)
{
    const Submitter *old = &record->from;
    const bool is_by_hand = old->layout == LAYOUT_PLAIN && old->entry[0] != '\0';
    if (from.layout == LAYOUT_PLAIN && old->layout != LAYOUT_PLAIN)
        return;
    // In one student's own folder, "hw1" looks like a student, and the next one's would replace it.
    if (!has_layout && from.source[0] != '\0' &&
        (strcasecmp(from.student, "answers") == 0 ||
         (old->source[0] != '\0' && strcmp(old->source, from.source) != 0)))
        fail(EXIT_USAGE,
             "%s may be one student's own work, but the row would be '%s'. Put it into late/NAME/, "
             "and grade late. If the row's name is right, give --layout plain.",
             from.source, from.student);
    const bool is_earlier =
        from.layout == LAYOUT_CANVAS ? from.file_id < old->file_id : from.attempt < old->attempt;
    record->is_outdated = is_earlier || (is_by_hand && from.layout != LAYOUT_PLAIN);
    from.is_late |= from.layout == LAYOUT_MOODLE && old->is_late; // only a worksheet says
    if (!is_earlier)
        record->from = from;
}

void add_download(Class *class, const Strings *paths, const Arguments *arguments)
{
    const bool has_layout = arguments->layout != NULL;
    Layout layout = has_layout ? layout_named(arguments->layout) : detect_layout(paths);
    // A late student's cs101_2026_17_ada.zip, on its own, cannot be told from Canvas's.
    if (!has_layout && layout == LAYOUT_CANVAS && paths->count == 1 && class->record_count > 1 &&
        class->records[0].from.layout == LAYOUT_PLAIN && archive_ending(paths->items[0]) > 0)
        layout = LAYOUT_PLAIN;
    printf("Layout: %s%s\n", layout_name(layout), has_layout ? "" : " (--layout overrides that)");
    Upload *uploads = read_uploads(paths, layout), *end = uploads + paths->count;
    qsort(uploads, paths->count, sizeof *uploads, by_student);
    size_t folders = 0;
    for (Upload *upload = uploads; upload < end; upload++) {
        drop_renamed(class, &upload->from);
        folders += is_folder(upload->path) || archive_ending(upload->path) > 0;
        if (upload->from.layout == LAYOUT_BLACKBOARD)
            upload->from.is_late = is_past_due(class->assignment, upload->from.attempt);
    }
    for (Upload *upload = uploads; upload < end; upload++) {
        if (upload->from.layout == LAYOUT_CANVAS && strcmp(upload->from.name, "studenttest") == 0) {
            printf("Left out Canvas's test student: %s\n", upload->from.entry);
            continue;
        }
        Record *record = class->records;
        while (record < class->records + class->record_count &&
               strcmp(base_name(record->answers), upload->stem) != 0)
            record++;
        if (record == class->records + class->record_count)
            record = add_record(class, upload->from.student, upload->stem);
        if (record->uploads.count++ > 0)
            continue;
        record->uploads.uploads = upload;
        upload->from.source = layout == LAYOUT_PLAIN && folders <= 1 ? class->download : "";
        update_submitter(record, upload->from, has_layout);
    }
}
