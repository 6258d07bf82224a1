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
        record->marks = json_object();
    fprintf(stderr, "[%zu/%zu] %s\n", ++run->finished, run->class.record_count,
            record->from.student);
}

void grade(Assignment *assignment, const Arguments *arguments)
{
    char problem[PROBLEM_SIZE], input[PATH_SIZE] = "";
    if (realpath(arguments->input, input) != NULL && is_same_file(input, arguments->out))
        fail(EXIT_USAGE, "--out must be another folder than that of the submissions");
    Run run = {0};
    Class *class = &run.class;
    *class =
        (Class){.assignment = assignment, .folder = arguments->out, .download = printable(input)};
    begin_grader(&run.grader, assignment);
    const char *const own[] = {arguments->out, assignment->path, arguments->gradebook,
                               arguments->teams, NULL};
    const Strings paths = find_class(arguments->input, run.grader.scratch, own, &class->warnings);
    open_out_folder(class, assignment);
    if (arguments->gradebook != NULL)
        read_gradebook(class, arguments->gradebook, arguments->column);
    if (arguments->teams != NULL)
        read_teams(&class->book.people, arguments->teams);
    add_download(class, &paths, arguments->layout);
    make_rows(class);
    read_overrides(class);
    recall_last_run(class);
    const int status = prepare_grader(&run.grader, arguments, problem);
    if (status != EXIT_SUCCESS && interruption() == 0)
        fail(status, "%s", problem);

    remember_assignment(class->folder, assignment);
    run_pool(class->record_count, count_jobs(arguments->jobs),
             (Chore){judge_record, finish_record, &run});
    if (interruption() != 0)
        exit(EXIT_FAILURE);

    for (size_t i = 0; i < class->count; i++)
        note_adjustments(&class->rows[i]);
    write_feedback_files(class); // first: the notes that follow are for the teacher
    bool has_faulted = false;
    for (Row *row = class->rows; row < class->rows + class->count; row++) {
        note_marks(row);
        for (size_t i = 0; i < assignment->count && total_of(row) == NO_POINTS; i++)
            has_faulted |=
                points_of(row, i) == NO_POINTS && mark_of(row->record, i).cause[0] == '\0';
    }
    list_changes(class);
    write_import(class);
    pack_feedback(class, run.grader.scratch);
    write_reports(class, &run.grader);
    save_json(class->state, format_text("%s/" RUN_STATE, class->folder));
    if (has_faulted)
        fail(EXIT_FAILURE, "a fault of this machine left some marks empty; those students' "
                           "feedback, or an error above, names it. Mend it and run this again.");
}
