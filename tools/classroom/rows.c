// Makes the rows of grades.csv, by giving each person in the gradebook the submission that is
// theirs.
#include <ctype.h>

#include "class.h"

enum { LEAST_DIGITS = 5 };

typedef enum { NO_MATCH, BY_NUMBER, BY_NAME, BY_TEAM, BY_ID } Match; // a later one is better

// As 20231234 is in "20231234_ada".
static bool has_number_of(const char *name, const Person *person)
{
    for (size_t i = 0; i < person->keys.count; i++) {
        const char *key = person->keys.items[i], *found = strstr(name, key);
        if (found != NULL && strlen(key) >= LEAST_DIGITS &&
            key[strspn(key, "0123456789")] == '\0' &&
            (found == name || !isdigit((unsigned char)found[-1])) &&
            !isdigit((unsigned char)found[strlen(key)]))
            return true;
    }
    return false;
}

// An id counts only with that person's name: Canvas gives a team's work the id of one member, and
// Moodle the team's own id, which may be anyone's.
static Match match(const Submitter *from, const char *name, const Person *person, const char *id)
{
    const bool is_own_id = id[0] != '\0' && strcasecmp(id, from->id) == 0;
    if (is_own_id && (is_called(person, name) || is_called(person, fold(from->student))))
        return BY_ID;
    if (person->team[0] != '\0' && strcmp(person->team, name) == 0)
        return BY_TEAM;
    if (is_called(person, name))
        return BY_NAME;
    if (from->layout != LAYOUT_PLAIN || name[0] == '\0')
        return NO_MATCH;
    if (strcmp(person->first_name, name) == 0 || strcmp(person->last_name, name) == 0)
        return BY_NAME;
    return has_number_of(from->name, person) ? BY_NUMBER : NO_MATCH;
}

static Row *add_row(Class *class, Record *record, Person *person)
{
    class->rows = reallocate(class->rows, (class->count + 1) * sizeof(Row));
    Row *row = &class->rows[class->count++];
    *row =
        (Row){record, record->from.student,
              record->answers != NULL ? base_name(record->answers) : "", person,
              .overrides = allocate(class->assignment->count + OTHER_OVERRIDES, sizeof(Override))};
    return row;
}

// Returns whether the submission is anyone's.
static bool add_rows_of(Class *class, Record *record)
{
    const Gradebook *book = &class->book;
    const Submitter *from = &record->from;
    const char *name = fold(from->layout == LAYOUT_BLACKBOARD ? from->id : from->name);
    Match *matches = allocate(book->people.count, sizeof *matches), best = NO_MATCH;
    bool has_ids = false, is_id_listed = false;
    size_t count = 0;
    for (size_t i = 0; i < book->people.count; i++) {
        const char *id = book->people.all[i].ids[from->layout];
        has_ids |= id[0] != '\0' && !book->is_new_column;
        is_id_listed |= id[0] != '\0' && strcasecmp(id, from->id) == 0;
        matches[i] = match(from, name, &book->people.all[i], id);
        count = matches[i] > best ? 1 : count + (matches[i] == best);
        best = matches[i] > best ? matches[i] : best;
    }
    // Where the LMS lists its ids, someone without one has left, whoever shares their name.
    const bool is_matched =
        best >= BY_TEAM || (best > NO_MATCH && count == 1 && !has_ids && !is_id_listed);
    for (size_t i = 0; i < book->people.count && is_matched; i++) {
        Person *person = &book->people.all[i];
        if (matches[i] != best)
            continue;
        Row *row = add_row(class, record, person);
        person->submissions++;
        if (moodle_status(book, person)[0] != '\0' && from->layout == LAYOUT_MOODLE)
            record->from.is_late = has_match(moodle_status(book, person), " late( |$)", NULL);
        row->is_in_team = best == BY_TEAM;
        if (row->is_in_team) {
            row->label = make_text("%s (%s)", person->label, from->student);
            row->stem = file_stem(make_text("%s_%s", from->student, fold(person->label)));
        }
    }
    free(matches);
    if (is_matched)
        return true;
    add_row(class, record, NULL)->unmatched =
        is_id_listed ? "has the id of someone with another name in the gradebook; if it is a "
                       "team's, give --teams"
        : best > NO_MATCH && count > 1 ? "matches several people in the gradebook"
                                       : "matches nobody in the gradebook";
    class->has_unmatched |= is_id_listed || !has_ids || from->layout == LAYOUT_MOODLE ||
                            strcmp(from->name, "anon") == 0;
    return false;
}

static int by_label(const void *one, const void *other)
{
    return strcmp(((const Row *)one)->label, ((const Row *)other)->label);
}

void make_rows(Class *class)
{
    const People *people = &class->book.people;
    const char *stranger = NULL;
    bool has_matched = false;
    for (Record *record = class->records; record < class->records + class->record_count; record++) {
        Submitter *from = &record->from;
        if (from->layout == LAYOUT_BLACKBOARD)
            from->is_late = is_past_due(class->assignment, from->attempt);
        if (people->count == 0)
            add_row(class, record, NULL);
        else if (add_rows_of(class, record))
            has_matched = true;
        else if ((from->layout == LAYOUT_CANVAS || from->layout == LAYOUT_MOODLE) &&
                 strcmp(from->name, "anon") != 0)
            stranger = from->student;
    }
    if (stranger != NULL && !has_matched)
        fail(
            EXIT_USAGE,
            "no submission, such as '%s', has the name and id of a person or a team in %s. For "
            "teams, give Moodle's grading worksheet with its Group column, or a list with --teams.",
            stranger, class->book.sheet.path);
    for (Person *person = people->all; person < people->all + people->count; person++) {
        if (person->submissions > 0)
            continue;
        Record *record = allocate(1, sizeof *record);
        *record = new_record(class->assignment, person->label);
        for (size_t i = 0; i < class->assignment->count; i++)
            mark_missing(record, i);
        add_note(&record->notes, "Handed in nothing.");
        add_row(class, record, person)->is_absent = true;
    }
    qsort(class->rows, class->count, sizeof(Row), by_label);
}
