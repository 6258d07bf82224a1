// A whole class as `grade` reports it. Each part names the file that holds its code.
#ifndef CLASSROOM_CLASS_H
#define CLASSROOM_CLASS_H

#include "classroom.h"

// ---- sheet.c: CSV as spreadsheets save it ----

#define BOM "\xEF\xBB\xBF"
#define NO_COLUMN SIZE_MAX

typedef struct {
    const char *text;  // without its quotes and the spaces round it
    size_t start, end; // in the sheet's bytes, with both
} Cell;

typedef struct {
    Cell *cells;
    size_t count;
    int number; // in the file
} Line;

typedef struct {
    const char *path;
    Bytes bytes; // of the file; as UTF-8 if that was UTF-16
    char delimiter;
    Line *lines; // those that are not empty
    size_t count;
    const Line *header; // NULL only if there are no lines
} Sheet;

// The header is the first line with the most cells whose normalise() matches `headings`, and the
// delimiter is the one that gives it the most. A file that cannot be read ends the program.
Sheet read_sheet(const char *path, const char *headings);
const Line *first_row(const Sheet *sheet);                    // the line below the header
size_t column_named(const Sheet *sheet, const char *pattern); // by its heading's normalise()
const char *cell_at(const Line *line, size_t column);         // "" if the line is NULL or too short

const char *as_cell(const char *text); // with a ' wherever a spreadsheet would start a formula
void print_cell(FILE *stream, const char *text); // in quotes if need be

// ---- the class ----

typedef struct { // a line of the gradebook
    const Line *line;
    const char *label, *identity; // its first cells that say who it is, and all of those
    Strings keys;                 // the full name in either order, ids and addresses, normalised
    const char *ids[LAYOUTS];     // as each LMS has it in the names of files; or ""
    const char *team, *status;    // the second is that of Moodle's worksheet; either may be ""
    size_t submissions;           // how many are theirs
} Person;

typedef struct {
    Person *all;
    size_t count;
} People;

typedef struct {
    Sheet sheet; // its path is NULL if there is no gradebook
    People people;
    size_t column;
    const char *heading;
    Points maximum;                   // or NO_POINTS
    bool is_new_column, is_worksheet; // the second is Moodle's grading worksheet
} Gradebook;

typedef struct {
    Points points;
    const char *reason; // NULL if there is no override
} Override;

typedef struct { // of grades.csv; the members of a team share a record
    Record *record;
    const char *label, *stem; // the second names its feedback
    Person *person;           // NULL unless it is in the gradebook
    bool is_absent, is_in_team, has_own_override;
    bool is_withheld;        // from import.csv
    Override *overrides;     // one for each item, and then those below
    const char *adjustments; // the overrides and the late penalty, in words; or NULL
    Notes notes;             // after the record's
    const Line *last_line;   // in the last run's grades.csv; or NULL
    json_t *last_state;
} Row;

enum { OVERRIDE_TOTAL, OVERRIDE_EXTRA, OVERRIDE_LATE, OTHER_OVERRIDES };

typedef struct {
    const Assignment *assignment;
    const char *folder, *download; // --out, and the full path of what this run grades
    Gradebook book;
    Record *records;
    size_t record_count;
    Row *rows;
    size_t count;
    bool has_unmatched; // a submission that may be that of someone who seems absent
    Sheet last_grades;
    json_t *state;             // what the last run left in state/.run.json
    Strings changes, warnings; // the second are about no single row
} Class;

// ---- out_folder.c and merge.c: what --out remembers, and what a download adds to that ----

#define RUN_STATE "state/.run.json"
#define GRADES_COPY "state/.grades.csv" // in case grades.csv is taken away

const char *recall_assignment(const char *folder);          // its path; or NULL
void open_out_folder(Class *class, Assignment *assignment); // and reads its records
void remember_assignment(const char *folder, const Assignment *assignment);
Record *add_record(Class *class, const char *student, const char *stem);
void add_download(Class *class, const Strings *paths, const char *given_layout);

// ---- people.c and gradebook.c: an LMS's export or a class list ----

// The normalised headings of the columns that say who someone is.
#define IDENTITY                                                                                \
    "^(sis|canvas|integration|student|participant|user|login|net|full|first|last|given|family|" \
    "preferred|sortable|sur|name|e?mail|address|id|identifier|number|no|vor|nach|benutzer|"     \
    "anmelde|vollstandiger|adresse|matrikel|nummer|nom|prenom|nombre|apellidos?|学号|姓名)+$"

#define MOODLE_MAXIMUM "^(maximumgrade|bestwertung|notemaximale|calificacionmaxima)$"

// Without a heading that says so, each column before `marks` may say who someone is.
People read_people(const Sheet *sheet, size_t marks);
bool is_called(const Person *person, const char *normalised);
// Returns NULL unless just one person has that name, or the id of five digits or more within it.
Person *find_person(const People *people, const char *name);
void read_teams(const People *people, const char *path);
void read_gradebook(Class *class, const char *path, const char *column); // `column` may be NULL

// ---- rows.c: gives each person the submission that is theirs ----

void make_rows(Class *class);

// ---- overrides.c and points.c ----

const char *override_name(const Assignment *assignment, size_t index); // as in overrides.csv
Points read_signed_points(const char *text); // also with a decimal comma; or NO_POINTS
void read_overrides(Class *class); // those of OUT/overrides.csv, which it starts if there is none
const Override *other_override(const Row *row, size_t which);
Points points_of(const Row *row, size_t item); // or NO_POINTS
bool is_late(const Row *row);
Points late_penalty(const Row *row);
Points total_of(const Row *row);                        // or NO_POINTS
const char *describe_mark(const Row *row, size_t item); // "wrong values"
void note_adjustments(Row *row);                        // sets its `adjustments`
void note_marks(Row *row);                              // says what cost points

// ---- changes.c: compares each row with the last run's ----

void recall_last_run(Class *class); // before anything is judged
void list_changes(Class *class);
size_t last_column(const Class *class, const char *heading);
Points last_points(const Class *class, const Line *line, const char *heading); // or NO_POINTS

// ---- cells.c, import.c, feedback.c, reports.c and summary.c: what a run writes ----

// Returns the text for the row's cell, or NULL to leave it. Warns unless that is the row's total.
const char *fill_cell(Class *class, Row *row, bool has_commas);
void write_import(Class *class);
void write_feedback_files(const Class *class);
void pack_feedback(Class *class, const char *scratch);  // of the rows that import.csv has
void write_reports(Class *class, const Grader *grader); // and prints the summary
void print_pass_rates(FILE *stream, const Class *class);

#endif
