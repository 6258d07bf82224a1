// Makes the rows of grades.csv, by giving each person in the gradebook their submission.
#include "class.h"

static Row *add_row(Class *class, Record *record, Person *person)
{
    const size_t overrides = class->assignment->count + OTHER_OVERRIDES;
    class->rows = reallocate(class->rows, (class->count + 1) * sizeof(Row));
    Row *row = &class->rows[class->count++];
    *row = (Row){record, record->from.student, base_name(record->answers), person,
                 .overrides = allocate(overrides, sizeof(Override))};
    if (person != NULL && moodle_status(&class->book, person)[0] != '\0')
        record->from.is_late = has_match(moodle_status(&class->book, person), " late( |$)", NULL);
    return row;
}

// An id counts only with that person's name: Canvas gives a team's work the id of one member, and
// Moodle the team's own id, which may be anyone's. Returns whether the submission is somebody's.
static bool add_rows_of(Class *class, Record *record)
{
    const People *people = &class->book.people;
    const Submitter *from = &record->from;
    const char *name = from->layout == LAYOUT_BLACKBOARD ? from->id : from->name,
               *folded = fold(name);
    Person *owner = NULL, *end = people->all + people->count;
    bool has_ids = false;
    for (Person *person = people->all; person < end; person++) {
        const char *id = person->ids[from->layout];
        has_ids |= id[0] != '\0' && !class->book.is_new_column;
        owner = id[0] != '\0' && strcasecmp(id, from->id) == 0 ? person : owner;
    }
    // Where the LMS lists its ids, someone without one has left, whoever shares their name.
    const bool has_left =
        has_ids && owner == NULL && from->layout != LAYOUT_MOODLE && strcmp(name, "anon") != 0;
    if (owner == NULL && !has_ids)
        owner = find_person(people, name, from->layout != LAYOUT_PLAIN);
    else if (owner != NULL && !is_called(owner, folded) && !is_called(owner, fold(from->student)))
        owner = NULL;
    const size_t first = class->count;
    for (Person *person = people->all; person < end; person++) {
        if (owner != NULL ? person != owner
                          : folded[0] == '\0' || strcmp(person->team, folded) != 0)
            continue;
        Row *row = add_row(class, record, person);
        person->submissions++;
        row->is_in_team = owner == NULL;
        if (row->is_in_team) {
            row->label = make_text("%s (%s)", person->label, from->student);
            row->stem = file_stem(join(from->student, "_", fold(person->label)));
        }
    }
    if (class->count > first)
        return true;
    add_row(class, record, NULL);
    class->has_unmatched |= !has_left;
    return false;
}

static int by_label(const void *one, const void *other)
{
    return strcmp(((const Row *)one)->label, ((const Row *)other)->label);
}

void make_rows(Class *class)
{
    const People *people = &class->book.people;
    bool has_matched = people->count == 0;
    for (Record *record = class->records; record < class->records + class->record_count; record++) {
        if (record->from.layout == LAYOUT_BLACKBOARD)
            record->from.is_late = is_past_due(class->assignment, record->from.attempt);
        has_matched |= add_rows_of(class, record) || strcmp(record->from.name, "anon") == 0;
    }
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
