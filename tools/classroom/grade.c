// Grades a class into --out. Only state/ and answers/ change while answers are judged. Each record
// gets a process, so that no submission can stop the run.
#include <signal.h>
#include <sys/prctl.h>

#include "class.h"

typedef struct {
    Class class;
    Grader grader;
    size_t finished;
} Run;

static bool judge_record(size_t index, void *context)
{
    Run *run = context;
    Record *record = &run->class.records[index];
    adopt_sandbox(&run->grader.sandbox);
    if (!exists(record->path)) // whatever happens next, a later run knows of this student
        save_record(record);
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0)
        return false;
    update_record(record, &run->grader, run->class.download, save_record);
    return interruption() == 0;
}

static void finish_record(size_t index, bool has_succeeded, void *context)
{
    Run *run = context;
    Record *record = &run->class.records[index];
    if (has_succeeded)
        load_record(record);
    else
        json_object_clear(record->marks);
    fprintf(stderr, "[%zu/%zu] %s\n", ++run->finished, run->class.record_count,
            record->from.student);
}

static void note_lateness(Class *class)
{
    bool is_anyone_late = false;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        is_anyone_late |= row->record->from.is_late;
        if (late_penalty(row) > 0 && other_override(row, OVERRIDE_LATE)->reason == NULL) {
            const char *note = make_text("Late, which costs %s.", points_text(late_penalty(row)));
            add_note(&row->notes, note);
            row->adjustments = join(row->adjustments, " ", note);
        }
    }
    if (class->assignment->late_penalty > 0 && !is_anyone_late)
        add_string(&class->warnings,
                   "Nobody is known to be late. That takes Canvas's download, Moodle's worksheet "
                   "in English, or Blackboard's download and a due time.");
}

void grade(Assignment *assignment, const Arguments *arguments)
{
    char problem[PROBLEM_SIZE], input[PATH_SIZE] = "";
    if (realpath(arguments->input, input) != NULL && is_same_file(input, arguments->out))
        fail(EXIT_USAGE, "--out must be another folder than that of the submissions");
    static Run run;
    Class *class = &run.class;
    *class =
        (Class){.assignment = assignment, .folder = arguments->out, .download = printable(input)};
    begin_grader(&run.grader, assignment);
    const char *const own[] = {arguments->out, assignment->path, arguments->gradebook,
                               arguments->teams, NULL};
    const Strings paths = find_class(arguments->input, run.grader.scratch, own, &class->warnings);
    if (arguments->gradebook != NULL)
        read_gradebook(class, arguments->gradebook, arguments->column);
    if (arguments->teams != NULL)
        read_teams(&class->book.people, arguments->teams);
    open_out_folder(class, assignment);
    add_download(class, &paths, arguments);
    make_rows(class);
    read_overrides(class);
    recall_last_run(class);
    const int status = prepare_grader(&run.grader, arguments, problem);
    if (status != EXIT_SUCCESS && interruption() == 0)
        fail(status, "%s", problem);

    run_pool(class->record_count, count_jobs(arguments->jobs),
             (Chore){judge_record, finish_record, &run});
    if (interruption() != 0)
        exit(EXIT_FAILURE);

    note_lateness(class);
    return_feedback(class, run.grader.scratch); // first: the notes that follow are for the teacher
    bool has_faulted = false;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        note_marks(row);
        for (size_t i = 0; i < assignment->count && total_of(row) == NO_POINTS; i++)
            has_faulted |= points_of(row, i) == NO_POINTS && mark_of(row->record, i).key[0] == '\0';
    }
    list_changes(class);
    write_import(class);
    write_reports(class, &run.grader);
    save_json(class->state, make_text("%s/" RUN_STATE, class->folder));
    if (has_faulted)
        fail(EXIT_FAILURE, "a fault of this machine left some marks empty; those students' "
                           "feedback, or an error above, names it. Mend it and run this again.");
}
