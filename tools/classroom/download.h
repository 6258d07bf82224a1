// From a download to each student's answers. Each part names the file that holds its code.
#ifndef CLASSROOM_DOWNLOAD_H
#define CLASSROOM_DOWNLOAD_H

#include "assignment.h"

// ---- layout.c: how Canvas, Moodle and Blackboard name the entries of a download ----

typedef enum { LAYOUT_PLAIN, LAYOUT_CANVAS, LAYOUT_MOODLE, LAYOUT_BLACKBOARD, LAYOUTS } Layout;

typedef struct {           // what an entry's name says; the texts are printable
    const char *student;   // the row's name in grades.csv
    const char *name, *id; // of a student or a team, as the LMS has them
    const char *entry;     // the whole name
    const char *source;    // the download's path, if that holds nobody else; or ""
    Layout layout;         // plain if the name does not fit the download's layout
    json_int_t attempt;    // Blackboard's time, YYYYMMDDhhmmss; for Canvas, 1 if it is late
    json_int_t file_id;    // Canvas's; or 0
    int is_late;
} Submitter;

typedef struct { // a file or folder at the top of a download
    Submitter from;
    const char *path, *stem; // the second names the student's files in --out
    const char *own_name;    // what the student called it; "" for a receipt
} Upload;

const char *layout_name(Layout layout);
bool is_later(const Submitter *one, const Submitter *other);
Layout layout_named(const char *name);                     // or LAYOUTS
Layout detect_layout(const Strings *paths);                // they must be sorted
Upload *read_uploads(const Strings *paths, Layout layout); // one for each path

// ---- unpack.c: zip and tar archives that nobody has vouched for ----

typedef struct { // what may still be unpacked; too much has been if any is below 0
    int64_t bytes, files, hidden_bytes;
} Quota;

#define LEFT_OUT "links, paths that lead outside, or names used twice"

bool is_over(const Quota *quota);
bool is_junk(const char *name);          // hidden, or left by macOS, Windows or an LMS
size_t archive_ending(const char *name); // the length of ".zip", ".tar.gz" and so on; or 0
// Writes only folders and plain files, and none outside `folder`. It counts the entries that it
// had to leave out. Returns NULL, or what is wrong with the archive.
const char *unpack(const char *path, const char *folder, Quota *quota, size_t *left_out);

// ---- download.c: finds the class ----

typedef struct {
    Upload *uploads;
    size_t count;
} Uploads;

bool is_same_file(const char *path, const char *other); // `other` may be a link to it
bool is_folder(const char *path);                       // and no link to one
// Returns the paths at the top of the class, but for `own`, the teacher's files and a NULL.
// An archive is unpacked below `scratch`. The class may lie in its only folder, or in the only
// folder of `place` if an LMS has named the entries there.
Strings find_class(const char *place, const char *scratch, const char *const *own,
                   Strings *warnings);

// ---- submission.c: reads the files that could be a student's answers ----

typedef struct {
    const Upload *upload;
    const char *path; // within the submission, and printable
    Bytes bytes;
    bool is_named; // like the answer to some exercise
} File;

typedef struct {
    File *files;
    size_t count;
} Submission;

Submission read_submission(Uploads uploads, const Catalog *catalog, const char *scratch,
                           Notes *notes);

// ---- choice.c: which file is an exercise's answer ----

typedef struct {
    const File *file;    // NULL if there is none
    bool is_tie;         // another file, with other bytes, has as good a claim
    const char *warning; // about the choice; or NULL
} Choice;

bool has_answers_name(const char *path, const Exercise *exercise); // also "Vector-Add (1).cl"
bool names_any_answer(const Catalog *catalog, const char *path);
bool is_worth_reading(const Catalog *catalog, const char *path, int64_t size);
Choice choose_answer(const Submission *submission, const Exercise *exercise);

#endif
