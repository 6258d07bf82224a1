// Writes each student's feedback, and packs it under the names by which the LMS finds them.
#include "class.h"

static void print_feedback(FILE *stream, const Row *row)
{
    const Assignment *assignment = row->record->assignment;
    const char *notes = join(row->record->notes.all, " ", row->notes.all);
    fprintf(stream, "%s\n%s: ", assignment->title,
            row->is_in_team ? row->record->from.student : row->label);
    if (total_of(row) != NO_POINTS)
        fprintf(stream, "%s of %s points\n", points_text(total_of(row)),
                points_text(full_marks(assignment)));
    else
        fputs("no total yet, as not all could be judged\n", stream);
    if (notes[0] != '\0')
        fprintf(stream, "\n%s\n", notes);
    for (size_t i = 0; i < assignment->count; i++) {
        const Mark mark = mark_of(row->record, i);
        const Points points = points_of(row, i);
        fprintf(stream, "\n== %s: %s", assignment->items[i].exercise->name,
                points == NO_POINTS
                    ? "not judged"
                    : join(points_text(points), " of ", points_text(assignment->items[i].points)));
        fprintf(stream, mark.file[0] != '\0' ? " (%s)\n%s" : "%s\n%s", mark.file, mark.feedback);
        if (mark.hidden[0] != '\0' && mark.outcome != OUTCOME_MACHINE_FAULT)
            fputs("That is on the coach's cases. It did worse on those that only the grader has, "
                  "which count.\n",
                  stream);
    }
}

// Moodle reads the number in a name as a participant's, so only the worksheet's will do. Canvas
// needs the name of an upload, and shows a team's feedback to all its members.
static const char *name_for_lms(const Row *row, const Strings *taken)
{
    const Submitter *from = &row->record->from;
    const char *participant = row->person != NULL ? row->person->ids[LAYOUT_MOODLE] : "";
    if (participant[0] != '\0' && row->person->submissions == 1)
        return make_text("%s_%s_assignsubmission_file_feedback.txt", fold(row->person->label),
                         participant);
    bool is_possible =
        from->layout == LAYOUT_CANVAS && !(row->is_in_team && row->has_own_override) &&
        (archive_ending(from->entry) > 0 || has_match(from->entry, "\\.(cl?|txt)$", NULL));
    for (size_t i = 0; i < taken->count; i++)
        is_possible &= strcmp(taken->items[i], from->entry) != 0;
    return is_possible ? from->entry : NULL;
}

void return_feedback(Class *class, const char *scratch)
{
    Strings names = {0}, paths = {0};
    const char *unsent = NULL;
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        if (row->is_absent)
            continue;
        TempFile temp;
        const char *path = make_text("%s/feedback/%s.txt", class->folder, row->stem);
        print_feedback(begin_file(&temp, path), row);
        finish_file(&temp);
        const char *name = name_for_lms(row, &names);
        const Layout layout = row->record->from.layout;
        if (name == NULL &&
            (layout == LAYOUT_MOODLE ||
             (layout == LAYOUT_CANVAS && (!row->is_in_team || row->has_own_override))))
            unsent = join(unsent, ", ", row->label);
        // Canvas hands it to the student under their own file's name, so it must be of that kind.
        if (name != NULL && archive_ending(name) > 0) {
            const char *archive = make_text("%s/feedback-%zu%s", scratch, names.count,
                                            name + strlen(name) - archive_ending(name));
            save_archive(archive, &(Strings){(char *[]){"feedback.txt"}, 1},
                         &(Strings){(char *[]){(char *)path}, 1});
            path = archive;
        }
        if (name != NULL || layout == LAYOUT_PLAIN || layout == LAYOUT_BLACKBOARD) {
            add_string(&names, "%s", name != NULL ? name : base_name(path));
            add_string(&paths, "%s", path);
        }
    }
    save_archive(make_text("%s/feedback.zip", class->folder), &names, &paths);
    if (unsent != NULL)
        add_string(&class->warnings,
                   "feedback.zip lacks these, as Moodle needs its grading worksheet for "
                   "--gradebook, and Canvas an upload of their own that is text or an archive: %s.",
                   unsent);
    free_strings(&names);
    free_strings(&paths);
}
