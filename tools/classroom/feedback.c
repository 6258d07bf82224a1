// Writes each student's feedback, and packs it under the names by which the LMS finds them.
#include "class.h"

static const char *out_of(Points points, Points most)
{
    return points != NO_POINTS ? join(points_text(points), " of ", points_text(most))
                               : "not judged";
}

static const char *feedback_of(const Row *row)
{
    const Assignment *assignment = row->record->assignment;
    const char *total = total_of(row) != NO_POINTS
                            ? join(out_of(total_of(row), full_marks(assignment)), " ", "points")
                            : "no total yet, as not all could be judged";
    const char *text =
        format_text("%s\n%s: %s", assignment->title, row->record->from.student,
                    join(total, "\n\n", join(row->record->notes.all, " ", row->notes.all)));
    for (size_t i = 0; i < assignment->count; i++) {
        const Item *item = &assignment->items[i];
        const Mark mark = mark_of(row->record, i);
        text =
            format_text("%s%s\n== %s: %s%s\n%s", text, i == 0 ? "\n" : "", item->exercise->name,
                        out_of(points_of(row, i), item->points),
                        mark.file[0] != '\0' ? format_text(" (%s)", mark.file) : "", mark.feedback);
        if (mark.hidden[0] != '\0' && mark.outcome != OUTCOME_MACHINE_FAULT)
            text = join(text, "",
                        "That is on the coach's cases. It did worse on those that only the grader "
                        "has, which count.\n");
    }
    return text;
}

static const char *feedback_path(const Class *class, const Row *row)
{
    return format_text("%s/feedback/%s.txt", class->folder, row->stem);
}

void write_feedback_files(const Class *class)
{
    for (const Row *row = class->rows; row < class->rows + class->count; row++)
        if (!row->is_absent)
            save_bytes(bytes_of(feedback_of(row)), feedback_path(class, row));
}

// Moodle reads the number in a name as a participant's, so only the worksheet's will do. Canvas
// needs the name of an upload, and shows a team's feedback to all its members. Returns NULL where
// the LMS cannot take it.
static const char *name_for_lms(const Row *row)
{
    const Submitter *from = &row->record->from;
    if (row->person != NULL && row->person->ids[LAYOUT_MOODLE][0] != '\0')
        return format_text("participant_%s_assignsubmission_file_feedback.txt",
                           normalise(row->person->ids[LAYOUT_MOODLE]));
    if (from->layout == LAYOUT_PLAIN || from->layout == LAYOUT_BLACKBOARD)
        return join(row->stem, "", ".txt");
    if (from->layout != LAYOUT_CANVAS || (row->is_in_team && row->has_own_override))
        return NULL;
    return archive_ending(from->entry) > 0 || has_match(from->entry, "\\.(cl?|txt)$", NULL)
               ? from->entry
               : NULL;
}

void pack_feedback(Class *class, const char *scratch)
{
    const char *folder = join(scratch, "/", "feedback"), *unsent = NULL;
    Strings names = {0};
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        const char *name = name_for_lms(row), *path = join(folder, "/", name);
        if (row->is_absent || row->is_withheld || (name != NULL && exists(path)))
            continue;
        if (name == NULL) {
            unsent = join(unsent, ", ", row->label);
            continue;
        }
        // Canvas hands it over under the upload's name, so it must be that kind of file.
        const Bytes text = bytes_of(read_whole(feedback_path(class, row)));
        save_bytes(text, archive_ending(name) > 0 ? join(scratch, "/", "feedback.txt") : path);
        if (archive_ending(name) > 0)
            save_archive(path, scratch, (Strings){(char *[]){"feedback.txt"}, 1});
        add_string(&names, "%s", name);
    }
    save_archive(join(class->folder, "/", "feedback.zip"), folder, names);
    if (unsent != NULL)
        add_string(&class->warnings,
                   "feedback.zip lacks these, as Moodle needs its worksheet for --gradebook, and "
                   "Canvas an upload of their own: %s.",
                   unsent);
}
