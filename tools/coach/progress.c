// answers/.progress: a first line "coach-progress 1", then "NAME RESULT FINGERPRINT HINTS" for each
// exercise, and " STARS" if it has earned any. A result holds only for the file that it was given
// for. Unknown lines are kept.
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "coach.h"

#define HEADING "coach-progress "
enum { VERSION = 1 };

static const char *const RESULTS[] = {[STATE_NEW] = "none",
                                      [STATE_UNCHECKED] = "none",
                                      [STATE_FAILED] = "failed",
                                      [STATE_PARTLY] = "passed-partly",
                                      [STATE_PASSED] = "passed"};

typedef struct {
    State result;
    uint64_t answer;
    size_t hints;
    long stars;
} Entry;

// The lines after the heading; the caller frees them.
static char *load_entries(const Coach *coach, char path[PATH_SIZE])
{
    char problem[PROBLEM_SIZE];
    make_path(path, "%s/.progress", coach->answers);
    char *text = exists(path) ? load_text(path, path, problem) : allocate(1, 1);
    if (text == NULL)
        fail(EXIT_FAILURE, "%s. If it is damaged, delete it and check your answers again.",
             problem);
    if (!starts_with(text, HEADING)) // damaged: whatever lines still make sense count
        return text;
    if (strtol(text + strlen(HEADING), NULL, 10) > VERSION)
        fail(EXIT_FAILURE,
             "%s was written by a later release of the coach. Use that one, or delete the file and "
             "check your answers again.",
             path);
    const char *entries = after(text, "\n") != NULL ? after(text, "\n") : "";
    return memmove(text, entries, strlen(entries) + 1);
}

static bool is_about(const char *line, const Exercise *exercise)
{
    return starts_with(line, exercise->name) && line[strlen(exercise->name)] == ' ';
}

static Entry find_entry(const Coach *coach, const Exercise *exercise)
{
    char path[PATH_SIZE], *text = load_entries(coach, path);
    Entry entry = {.result = STATE_UNCHECKED};
    for (char *rest = text, *line; (line = take_line(&rest)) != NULL;) {
        char *result = is_about(line, exercise) ? line + strlen(exercise->name) + 1 : NULL;
        char *numbers = result != NULL ? strchr(result, ' ') : NULL;
        if (numbers == NULL)
            continue;
        *numbers++ = '\0';
        for (State state = STATE_UNCHECKED; state <= STATE_PASSED; state++)
            if (strcmp(result, RESULTS[state]) == 0)
                entry.result = state;
        entry.answer = strtoull(numbers, &numbers, 16);
        entry.hints = strtoul(numbers, &numbers, 10);
        entry.stars = strtol(numbers, NULL, 10);
    }
    free(text);
    return entry;
}

static void write_entry(const Coach *coach, const Exercise *exercise, Entry entry)
{
    char path[PATH_SIZE], *text = load_entries(coach, path);
    TempFile temp;
    const bool has_begun = open_temp_file(&temp, path);
    if (has_begun) {
        fprintf(temp.file, HEADING "%d\n", VERSION);
        for (char *rest = text, *line; (line = take_line(&rest)) != NULL;)
            if (!is_about(line, exercise))
                fprintf(temp.file, "%s\n", line);
        fprintf(temp.file, "%s %s %016llx %zu", exercise->name, RESULTS[entry.result],
                (unsigned long long)entry.answer, entry.hints);
        fprintf(temp.file, entry.stars > 0 ? " %ld\n" : "\n", entry.stars);
    }
    if (!has_begun || !commit_temp_file(&temp))
        fprintf(stderr, "warning: your progress could not be saved in %s: %s\n", path,
                strerror(errno));
    free(text);
}

// Keeps a second coach, in another terminal, from losing this one's update. close() unlocks.
static int lock_answers(const Coach *coach)
{
    const int folder = make_folder(coach->answers) ? open(coach->answers, O_RDONLY) : -1;
    if (folder >= 0)
        flock(folder, LOCK_EX); // some network drives have no locks; then go on without
    return folder;
}

void record_verdict(const Coach *coach, const Exercise *exercise, uint64_t answer,
                    const Verdict *verdict)
{
    const int lock = lock_answers(coach);
    Entry entry = find_entry(coach, exercise);
    const bool is_partly =
        verdict->outcome == OUTCOME_PASSED && (verdict->left_out & LEFT_OUT_SIMULATOR);
    if (is_partly && entry.result == STATE_PASSED && entry.answer == answer) {
        close(lock); // a lesser check takes away no pass
        return;
    }
    entry.answer = answer;
    entry.stars = verdict->score.stars;
    entry.result = verdict->outcome != OUTCOME_PASSED ? STATE_FAILED
                   : is_partly                        ? STATE_PARTLY
                                                      : STATE_PASSED;
    write_entry(coach, exercise, entry);
    close(lock);
}

size_t count_hint(const Coach *coach, const Exercise *exercise)
{
    const int lock = lock_answers(coach);
    Entry entry = find_entry(coach, exercise);
    entry.hints++;
    write_entry(coach, exercise, entry);
    close(lock);
    return entry.hints;
}

State state_of(const Coach *coach, const Exercise *exercise)
{
    char path[PATH_SIZE];
    answer_path(coach, exercise, path);
    const Entry entry = find_entry(coach, exercise);
    if (entry.answer != 0 && entry.answer == hash_file(EMPTY_HASH, path))
        return entry.result;
    return is_untouched(coach, exercise) ? STATE_NEW : STATE_UNCHECKED;
}

int stars_of(const Coach *coach, const Exercise *exercise)
{
    const long stars = find_entry(coach, exercise).stars;
    return state_of(coach, exercise) == STATE_PASSED && stars > 0 && stars <= 3 ? (int)stars : 0;
}

bool is_done(State state)
{
    return state == STATE_PASSED || state == STATE_PARTLY;
}

const Exercise *next_exercise(const Coach *coach, const Exercise *previous)
{
    const Catalog *catalog = &coach->catalog;
    const size_t start = previous != NULL ? (size_t)(previous - catalog->exercises) + 1 : 0;
    for (size_t i = 0; i < catalog->count; i++) {
        const Exercise *exercise = &catalog->exercises[(start + i) % catalog->count];
        if (!is_done(state_of(coach, exercise)))
            return exercise;
    }
    return NULL;
}
