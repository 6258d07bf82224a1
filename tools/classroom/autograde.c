// Grades one submission into Gradescope's results.json, which is whole after every answer.
#include "classroom.h"

#define NO_MARK \
    "This is no mark: the grader could not finish. Submit again, or tell your teacher.\n"

static json_t *as_number(Points points)
{
    return points % POINT == 0 ? json_integer(points / POINT) : json_real((double)points / POINT);
}

// What was not judged gets no score. With hidden cases, the points and all that those showed wait
// for the deadline, and the test that students see at once is the same whatever they showed.
static void add_tests(json_t *tests, const Record *record, size_t index)
{
    const Item *item = &record->assignment->items[index];
    const Mark mark = mark_of(record, index);
    const Points points = points_earned(record, index);
    const bool is_hidden = has_hidden_cases(item->exercise);
    const char *name = item->exercise->name;
    if (is_hidden)
        append_json(tests,
                    json_pack("{ss+ ss ss ss}", "name", name, ": the coach's cases", "output",
                              mark.feedback, "output_format", "text", "visibility", "visible"));
    json_t *scored = json_pack(
        "{ss so* so ss ss ss ss}", "name", name, "score",
        points != NO_POINTS ? as_number(points) : NULL, "max_score", as_number(item->points),
        "status", mark.outcome == OUTCOME_PASSED ? "passed" : "failed", "output",
        mark.hidden[0] != '\0' ? mark.hidden : mark.feedback, "output_format", "text", "visibility",
        is_hidden ? "after_due_date" : "visible");
    append_json(tests, scored);
}

static Points sum_of(const Record *record) // or NO_POINTS
{
    Points sum = 0;
    for (size_t i = 0; i < record->assignment->count && sum != NO_POINTS; i++)
        sum = points_earned(record, i) != NO_POINTS ? sum + points_earned(record, i) : NO_POINTS;
    return sum;
}

static void save_results(const Record *record)
{
    const bool is_complete = sum_of(record) != NO_POINTS;
    json_t *tests = json_array();
    for (size_t i = 0; i < record->assignment->count; i++)
        add_tests(tests, record, i);
    save_json(json_pack("{so* ss ss ss so}", "score",
                        is_complete ? as_number(sum_of(record)) : NULL, "output",
                        join(is_complete ? "" : NO_MARK, "", record->notes.all), "output_format",
                        "text", "stdout_visibility", "hidden", "tests", tests),
              record->path);
}

void autograde(Assignment *assignment, const Arguments *arguments)
{
    char problem[PROBLEM_SIZE], folder[PATH_SIZE];
    Grader grader;
    begin_grader(&grader, assignment);
    Record record = new_record(assignment, "", arguments->out, grader.scratch);
    save_results(&record);
    int status = EXIT_USAGE;
    if (realpath(arguments->input, folder) == NULL)
        report(problem, "%s: %s", arguments->input, strerror(errno));
    else
        status = prepare_grader(&grader, arguments, problem);
    if (status != EXIT_SUCCESS) {
        add_note(&record.notes, printable(problem));
        save_results(&record);
        fail(status, "%s", problem);
    }
    record.uploads =
        (Uploads){&(Upload){.from = record.from, .path = folder, .own_name = base_name(folder)}, 1};
    update_record(&record, &grader, "", save_results);
    if (interruption() == 0 && sum_of(&record) == NO_POINTS)
        fail(EXIT_FAILURE, "some answers were not judged; %s says why", arguments->out);
}
