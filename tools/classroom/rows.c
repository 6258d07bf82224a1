// Makes the rows of grades.csv, by giving each person in the gradebook their submission.
#include "class.h"

static Row *add_row(Class *class, Record *record, Person *person)
{
    const size_t overrides = class->assignment->count + OTHER_OVERRIDES;
    class->rows = reallocate(class->rows, (class->count + 1) * sizeof(Row));
    Row *row = &class->rows[class->count++];
    *row = (Row){record, record->from.student, base_name(record->answers), person,
                 .overrides = allocate(overrides, sizeof(Override))};
    if (person != NULL) {
        person->submissions++;
        record->from.is_late = is_late(row); // for runs without Moodle's worksheet
    }
    return row;
}

// Returns whether there is a team of that name. An LMS leaves punctuation out of a file's name.
static bool add_team_rows(Class *class, Record *record, const char *name)
{
    const People *people = &class->book.people;
    const char *team = NULL;
    for (Person *person = people->all; person < people->all + people->count; person++) {
        if (person->team[0] == '\0' || strcmp(normalise(person->team), name) != 0)
            continue;
        if (team != NULL && strcasecmp(team, person->team) != 0)
            fail(EXIT_USAGE, "the teams '%s' and '%s' cannot be told apart; rename one",
                 printable(team), printable(person->team));
        team = person->team;
        Row *row = add_row(class, record, person);
        row->is_in_team = true;
        row->label = format_text("%s (%s)", person->label, record->from.student);
        row->stem = file_stem(join(record->from.student, "_", normalise(person->identity)));
    }
    return team != NULL;
}

// An id counts only with that person's name: Canvas gives a team's work the id of one member, and
// Moodle the team's own id, which may be anyone's. Returns whether the submission is somebody's.
static bool add_rows_of(Class *class, Record *record)
{
    const People *people = &class->book.people;
    const Submitter *from = &record->from;
    const char *name = from->layout == LAYOUT_BLACKBOARD ? from->id : from->name;
    Person *with_id = NULL, *owner = NULL;
    bool has_ids = false;
    for (Person *person = people->all; person < people->all + people->count; person++) {
        const char *id = person->ids[from->layout];
        has_ids |= id[0] != '\0' && !class->book.is_new_column;
        with_id = id[0] != '\0' && strcasecmp(id, from->id) == 0 ? person : with_id;
    }
    if (with_id != NULL && (is_called(with_id, normalise(name)) ||
                            is_called(with_id, normalise(join(name, "_", from->id)))))
        owner = with_id;
    else if (add_team_rows(class, record, normalise(name)))
        return true;
    else if (with_id == NULL && !has_ids)
        owner = find_person(people, name);
    add_row(class, record, owner);
    // Where the LMS lists its ids, someone without one has left, whoever shares their name.
    const bool has_left = has_ids && with_id == NULL && strcmp(name, "anon") != 0;
    class->has_unmatched |= owner == NULL && !has_left;
    return owner != NULL;
}

static int by_label(const void *one, const void *other)
{
    return strcmp(((const Row *)one)->label, ((const Row *)other)->label);
}

void make_rows(Class *class)
{
    const People *people = &class->book.people;
    bool has_matched = people->count == 0, knows_lateness = class->book.is_worksheet;
    for (Record *record = class->records; record < class->records + class->record_count; record++) {
        if (record->from.layout == LAYOUT_BLACKBOARD)
            record->from.is_late = is_past_due(class->assignment, record->from.attempt);
        knows_lateness |= record->from.layout == LAYOUT_CANVAS ||
                          (record->from.layout == LAYOUT_BLACKBOARD && class->assignment->due > 0);
        has_matched |= add_rows_of(class, record) || strcmp(record->from.name, "anon") == 0;
    }
    if (class->assignment->late_penalty > 0 && !knows_lateness)
        add_string(&class->warnings, "late_penalty needs Canvas's download, Moodle's worksheet, or "
                                     "Blackboard's download and a due time.");
    if (!has_matched && class->count > 0)
        fail(EXIT_USAGE,
             "no submission, such as '%s', is that of one person or team in %s. For teams, give "
             "Moodle's worksheet with its Group column, or --teams.",
             class->rows->label, class->book.sheet.path);
    for (Person *person = people->all; person < people->all + people->count; person++) {
        if (person->submissions > 0)
            continue;
        Record *record = allocate(1, sizeof *record);
        *record = new_record(class->assignment, person->label, "", "");
        for (size_t i = 0; i < class->assignment->count; i++)
            mark_missing(record, i);
        add_note(&record->notes, "Handed in nothing.");
        add_row(class, record, person)->is_absent = true;
    }
    if (class->count > 0)
        qsort(class->rows, class->count, sizeof(Row), by_label);
}
