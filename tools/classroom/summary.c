// The pass rates and commonest faults of a class.
#include "class.h"

enum { FAULTS_IN_ROW = 3, FAULTS_IN_ALL = 5 };

static const char *name_of(Fault fault) // FAULT_NONE stands for a missing answer
{
    return fault == FAULT_NONE ? MISSING : fault_name(fault);
}

// Prints one line for the items from `first` to before `end`.
static void print_rate(FILE *stream, const Class *class, const char *name, int width, size_t first,
                       size_t end)
{
    size_t passed = 0, judged = 0, faults[FAULT_KINDS] = {0};
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        for (size_t i = first; i < end; i++) {
            const Mark mark = mark_of(row->record, i);
            judged += mark.outcome != OUTCOME_MACHINE_FAULT;
            passed += mark.outcome == OUTCOME_PASSED;
            faults[fault_named(mark.fault)] +=
                mark.outcome == OUTCOME_FAILED || mark.outcome == OUTCOME_OVER_BUDGET;
        }
    }
    fprintf(stream, "%-*s %4zu of %-4zu", width, name, passed, judged);
    if (judged > 0)
        fprintf(stream, "%4zu%%", (100 * passed + judged / 2) / judged);
    for (int i = 0; i < (end - first == 1 ? FAULTS_IN_ROW : FAULTS_IN_ALL); i++) {
        Fault top = FAULT_NONE; // the commonest that is left; of equals, the first in the alphabet
        for (Fault f = FAULT_NONE; f < FAULT_KINDS; f++)
            if (faults[f] > faults[top] ||
                (faults[f] == faults[top] && strcmp(name_of(f), name_of(top)) < 0))
                top = f;
        if (faults[top] > 0)
            fprintf(stream, "%s %s %zu", i > 0 ? "," : " ", name_of(top), faults[top]);
        faults[top] = 0;
    }
    fputc('\n', stream);
}

void print_pass_rates(FILE *stream, const Class *class)
{
    const Assignment *assignment = class->assignment;
    Points sum = 0;
    size_t complete = 0;
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        sum += total_of(row) != NO_POINTS ? total_of(row) : 0;
        complete += total_of(row) != NO_POINTS;
    }
    fprintf(stream, "%s: %zu student%s", assignment->title, class->count,
            class->count == 1 ? "" : "s");
    if (complete > 0)
        fprintf(stream, ", mean %s of %s points", points_text(divide_points(sum, (long)complete)),
                points_text(full_marks(assignment)));
    int width = (int)strlen("exercise");
    for (size_t i = 0; i < assignment->count; i++)
        if ((int)strlen(assignment->items[i].exercise->name) > width)
            width = (int)strlen(assignment->items[i].exercise->name);
    fprintf(stream, "\n\n%-*s    passed    rate  commonest faults\n", width, "exercise");
    for (size_t i = 0; i < assignment->count; i++)
        print_rate(stream, class, assignment->items[i].exercise->name, width, i, i + 1);
    print_rate(stream, class, "all", width, 0, assignment->count);
    if (complete < class->count)
        fprintf(stream, "\nWithout a total: %zu\n", class->count - complete);
}
