// From answers to marks, and the commands. Each part names the file that holds its code. A function
// that cannot go on ends the program with the cause, unless it says otherwise.
#ifndef CLASSROOM_CLASSROOM_H
#define CLASSROOM_CLASSROOM_H

#include "download.h"
#include "judge.h"
#include "sandbox.h"

typedef struct { // the command line; what it leaves out is NULL
    const char *command, *input, *out;
    const char *assignment, *gradebook, *column, *teams, *layout;
    const char *jobs, *device, *shared, *allows_no_sandbox;
} Arguments;

// ---- record.c: one submitter's verdicts, which a later run resumes from ----

#define MISSING "missing" // the fault where no file could be the answer

typedef struct {
    Outcome outcome; // OUTCOME_MACHINE_FAULT while it is not judged
    const char *key; // a hash of all that the verdict depends on; "" if it must not be kept
    const char *fault, *file, *feedback;
    const char *cause;  // why the file cannot be used, or why only a person can mark it; or ""
    const char *hidden; // what the hidden cases showed, if they changed the verdict; or ""
    int stars, right, questions; // the last two are a quiz's
} Mark;

typedef struct {
    const Assignment *assignment;
    const char *path, *answers; // of its file, and of the folder with the files that count
    Submitter from, previous;   // after this run, and before it
    Uploads uploads;            // in this run's download; the latest is first
    json_t *marks;              // by exercise
    json_t *seen, *sources;     // a key for each answer so far; by exercise, its answer's download
    int was_in_class_download, replaces_punctual;
    Notes notes;
    int judged; // how many answers the last run had to judge
} Record;

Record new_record(const Assignment *assignment, const char *student, const char *path,
                  const char *answers);
void load_record(Record *record); // from its path
void save_record(const Record *record);
Mark mark_of(const Record *record, size_t item);         // none of its texts is NULL
void set_mark(Record *record, size_t item, Mark mark);   // of its texts, only feedback is needed
Points points_earned(const Record *record, size_t item); // or NO_POINTS

// ---- included.c ----

bool has_hidden_cases(const Exercise *exercise);
// The paths of its C files and of all that they include, but for the kit and the system's headers.
Strings list_included(const Exercise *exercise, bool with_hidden);

// ---- grader.c: the coach's judge inside the sandbox, set to one assignment ----

typedef struct {
    const Assignment *assignment;
    Sandbox sandbox;
    Judge judge;
    char scratch[PATH_SIZE]; // holds every temporary file of the run, and goes at exit
    uint64_t *conditions;    // for each item, a hash of all but the answer that a verdict rests on
    const char *description; // of the device and the sandbox
} Grader;

void begin_grader(Grader *grader, const Assignment *assignment);
const char *prepare_judge(Judge *judge, const Assignment *assignment); // as judge_prepare()
// Prints what it chose, and returns 0; or an exit status with the reason why nothing can be graded.
int prepare_grader(Grader *grader, const Arguments *arguments, char problem[PROBLEM_SIZE]);

// ---- judging.c and marking.c: bring a record up to date, judging only what has no valid mark ----

void judge_if_changed(Record *record, size_t item, Grader *grader, const char *shown, Bytes bytes);
// `download` is the path that the record's uploads came from. It calls `save` after each verdict.
void update_record(Record *record, Grader *grader, const char *download,
                   void (*save)(const Record *));
void mark_missing(Record *record, size_t item);
const char *kept_answer(const Record *record, size_t item); // its path in the record's `answers`

// ---- package.c, package_exercises.c and proof.c: make a handout or an autograder ----

typedef struct {
    const Assignment *assignment;
    const char *course, *folder; // the second is hidden, beside the package's destination
    const char *copy;            // where in that folder the course's files go
    bool is_for_students;
} Package;

// Copies the course's files and the exercises, and prints what it left out of those.
Package begin_package(const Assignment *assignment, const char *out, bool is_for_students);
// A file of templates/, with its line "# @@" replaced by `text`.
void add_template(const Package *package, const char *name, const char *template, const char *text);
Strings list_package(const Package *package); // its files, by their paths within it
void add_exercise(const Package *package, const Exercise *exercise);
const char *exercise_copy(const Package *package, const Exercise *exercise); // that folder's path
// Each solution must pass the package's copy of its checks. Names a handout's kernels that do too.
void prove_package(const Package *package);

// ---- the commands, each in the file of its name ----

void grade(Assignment *assignment, const Arguments *arguments);
void autograde(Assignment *assignment, const Arguments *arguments);
void handout(Assignment *assignment, const Arguments *arguments);
void gradescope(Assignment *assignment, const Arguments *arguments);

#endif
