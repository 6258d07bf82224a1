// Hands each entry of a download to the record of its submitter.
#include "class.h"

// Canvas's id of a user outlasts a change of name, and its id of a file an anonymous download.
static Record *find_record(Class *class, const Upload *upload)
{
    const Submitter *from = &upload->from;
    for (Record *record = class->records; record < class->records + class->record_count; record++) {
        const Submitter *old = &record->from;
        const bool has_same_id = old->layout == LAYOUT_CANVAS && from->layout == LAYOUT_CANVAS &&
                                 strcmp(old->id, from->id) == 0;
        const bool was_anonymous =
            strcmp(old->name, "anon") == 0 && old->file_id > 0 && old->file_id == from->file_id;
        if (strcmp(base_name(record->answers), upload->stem) == 0 || has_same_id || was_anonymous ||
            strcmp(old->student, from->student) == 0)
            return record;
        if (strcmp(old->entry, from->entry) == 0)
            fail(EXIT_USAGE, "%s was graded as '%s' before; give --layout %s, or another --out",
                 from->entry, old->student, layout_name(old->layout));
    }
    return add_record(class, from->student, upload->stem);
}

// Work that came by hand, in a plain folder, changes nothing that the LMS has stated. A row keeps
// its name, since overrides go by that.
static void add_upload(Record *record, Upload upload)
{
    Uploads *list = &record->uploads;
    list->uploads = reallocate(list->uploads, (list->count + 1) * sizeof upload);
    list->uploads[list->count++] = upload;
    if (is_later(&upload.from, &list->uploads[0].from)) {
        list->uploads[list->count - 1] = list->uploads[0];
        list->uploads[0] = upload;
    }
    const Submitter *old = &record->previous;
    if (list->uploads[0].from.layout != LAYOUT_PLAIN || old->layout == LAYOUT_PLAIN)
        record->from = list->uploads[0].from;
    if (strcmp(old->name, "anon") != 0)
        record->from.student = old->student;
    record->from.is_late |= old->layout == LAYOUT_MOODLE && old->is_late; // only a worksheet says
}

void add_download(Class *class, const Strings *paths, const char *given_layout)
{
    Layout layout = given_layout != NULL ? layout_named(given_layout) : detect_layout(paths);
    // A late student's cs101_2026_17_ada.zip, on its own, cannot be told from Canvas's.
    if (given_layout == NULL && layout == LAYOUT_CANVAS && paths->count == 1 &&
        class->record_count > 1 && class->records[0].from.layout == LAYOUT_PLAIN &&
        archive_ending(paths->items[0]) > 0)
        layout = LAYOUT_PLAIN;
    printf("Layout: %s%s\n", layout_name(layout),
           given_layout == NULL ? " (--layout overrides that)" : "");
    size_t folders = 0;
    for (size_t i = 0; i < paths->count; i++)
        folders += is_folder(paths->items[i]) || archive_ending(paths->items[i]) > 0;
    Upload *uploads = read_uploads(paths, layout);
    for (Upload *upload = uploads; upload < uploads + paths->count; upload++) {
        Submitter *from = &upload->from;
        if (from->layout == LAYOUT_CANVAS && strcmp(from->name, "studenttest") == 0) {
            printf("Left out Canvas's test student: %s\n", from->entry);
            continue;
        }
        from->is_late |=
            from->layout == LAYOUT_BLACKBOARD && is_past_due(class->assignment, from->attempt);
        from->source = layout == LAYOUT_PLAIN && folders == 1 ? class->download : "";
        Record *record = find_record(class, upload);
        // In a student's own folder, "hw1" looks like a student, and the next one would replace it.
        const char *earlier = record->previous.source;
        const bool is_taken = earlier[0] != '\0' && strcmp(earlier, from->source) != 0;
        if (given_layout == NULL && from->source[0] != '\0' &&
            (is_taken || strcasecmp(from->student, "answers") == 0))
            fail(EXIT_USAGE,
                 "the row would be '%s'%s. If that is right, give --layout plain. If %s is one "
                 "student's own work, put it into late/NAME/, and grade late.",
                 from->student, is_taken ? join(", and replace that from", " ", earlier) : "",
                 from->source);
        add_upload(record, *upload);
    }
}
