// The coach's commands. Each part names the file that holds its code.
#ifndef COACH_COACH_H
#define COACH_COACH_H

#include "judge.h"

typedef struct {
    Catalog catalog;
    Judge judge;
    const char *program;     // how the learner starts the coach: "./coach" or "coach"
    char answers[PATH_SIZE]; // the folder, as it is shown and opened
} Coach;

// ---- answers.c: the learner's files, which are never overwritten or deleted ----

void find_answers_folder(char folder[PATH_SIZE]);
void answer_path(const Coach *coach, const Exercise *exercise, char path[PATH_SIZE]);
bool is_untouched(const Coach *coach, const Exercise *exercise); // absent, or still the starter
bool start_answer(const Coach *coach, const Exercise *exercise); // true if it copied the starter
void reset_answer(const Coach *coach, const Exercise *exercise);

// ---- progress.c: answers/.progress ----

// STATE_PARTLY: the values are right, but no simulator could look for faults.
typedef enum { STATE_NEW, STATE_UNCHECKED, STATE_FAILED, STATE_PARTLY, STATE_PASSED } State;

State state_of(const Coach *coach, const Exercise *exercise);
int stars_of(const Coach *coach, const Exercise *exercise); // of 3; 0 if it has none
bool is_done(State state);
// The first that is not done, going on from `previous` (or the start) and round again; or NULL.
const Exercise *next_exercise(const Coach *coach, const Exercise *previous);
void record_verdict(const Coach *coach, const Exercise *exercise, uint64_t answer,
                    const Verdict *verdict);
size_t count_hint(const Coach *coach, const Exercise *exercise); // how many were asked for so far

// ---- show.c ----

void show_progress(const Coach *coach);
void show_list(const Coach *coach);
void show_task(const Coach *coach, const Exercise *exercise); // also makes its answer file
void show_hint(const Coach *coach, const Exercise *exercise);
void show_solution(const Exercise *exercise);
void show_verdict(const Verdict *verdict);
Verdict check_answer(Coach *coach, const Exercise *exercise); // judges, records and shows

// ---- watch.c ----

int watch(Coach *coach, const Exercise *first);

// ---- verify.c ----

int verify(Judge *judge, const Exercise *exercises, size_t count, bool solutions_only, size_t jobs);

#endif
