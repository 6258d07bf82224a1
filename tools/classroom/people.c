// The people in a gradebook, the names that they go by, and their teams.
#include "class.h"

enum { LABEL_CELLS = 3 };

#define TEAM "^(group|team|gruppe|groupe|grupo)(name)?$"

static void add_key(Person *person, const char *name)
{
    if (fold(name)[0] != '\0')
        add_string(&person->keys, "%s", fold(name));
}

// "Ada Lovelace" is also "Lovelace, Ada", and the part of an address before the @ is a name too.
static void add_keys(Person *person, const char *cell)
{
    const char *gap = strpbrk(cell, "@,") != NULL ? strpbrk(cell, "@,") : strrchr(cell, ' ');
    add_key(person, cell);
    if (gap != NULL)
        add_key(person, make_text("%s%.*s", *gap == '@' ? "" : gap, (int)(gap - cell), cell));
}

People read_people(const Sheet *sheet, size_t marks)
{
    const bool has_identity = column_named(sheet, IDENTITY) != NO_COLUMN;
    const size_t first = column_named(sheet, "^((first|given|vor)name|prenom|nombre)$");
    const size_t last = column_named(sheet, "^((last|family|sur|nach)name|nom|apellidos?)$");
    People people = {keep(allocate(sheet->count, sizeof(Person))), 0};
    for (const Line *line = first_row(sheet); line < sheet->lines + sheet->count; line++) {
        Person person = {line, NULL, fold(cell_at(line, first)), fold(cell_at(line, last)),
                         .team = fold(cell_under(sheet, line, TEAM))};
        const char *participant = cell_under(sheet, line, "^id(entif.*)?$"); // "Participant 7001"
        const size_t word = strcspn(participant, "0123456789");
        person.ids[LAYOUT_PLAIN] = "";
        person.ids[LAYOUT_CANVAS] = cell_under(sheet, line, "^(canvas)?(user)?id$");
        person.ids[LAYOUT_MOODLE] = word > 1 ? participant + word : "";
        person.ids[LAYOUT_BLACKBOARD] = cell_under(sheet, line, "^(user|benutzer)name$");
        for (size_t c = 0, cells = 0; c < line->count; c++) {
            const char *cell = cell_at(line, c), *heading = cell_at(sheet->header, c);
            const bool says_who =
                has_identity ? has_match(fold(heading), IDENTITY, NULL) : c < marks;
            if (!says_who || fold(cell)[0] == '\0' || strcmp(cell, heading) == 0)
                continue;
            if (strpbrk(cell, "\r\n") != NULL)
                fail(EXIT_USAGE, "%s:%d: a name goes on over several lines; is a quote missing?",
                     sheet->path, line->number);
            if (cells++ == 0 || (cells <= LABEL_CELLS && strchr(cell, '@') == NULL))
                person.label = join(person.label, " ", printable(cell));
            if (c == first && last != NO_COLUMN)
                add_keys(&person, join(cell, ", ", cell_at(line, last)));
            else if (c != last || first == NO_COLUMN)
                add_keys(&person, cell);
        }
        if (person.ids[LAYOUT_CANVAS][0] != '\0')
            add_key(&person,
                    join(cell_at(line, 0), "_", person.ids[LAYOUT_CANVAS])); // as in grades.csv
        keep(person.keys.items);
        const bool is_test_student =
            column_named(sheet, "^sisloginid$") != NO_COLUMN && is_called(&person, "studenttest");
        if (person.label != NULL && !is_test_student &&
            !has_match(person.label, "^(points possible|totals?|sum|average):?$", NULL))
            people.all[people.count++] = person;
    }
    if (people.count == 0)
        fail(EXIT_USAGE, "%s lists nobody", sheet->path);
    return people;
}

bool is_called(const Person *person, const char *folded)
{
    for (size_t i = 0; i < person->keys.count; i++)
        if (strcmp(person->keys.items[i], folded) == 0)
            return true;
    return false;
}

Person *find_person(const People *people, const char *name, bool is_full_name)
{
    regmatch_t groups[MAX_GROUPS];
    const char *folded = fold(name);
    const char *id = has_match(name, "[0-9]{5,}", groups) ? fold(group_text(name, groups[0])) : "";
    Person *found = NULL;
    for (Person *person = people->all; person < people->all + people->count && *folded != '\0';
         person++) {
        const bool has_part = strcmp(person->first_name, folded) == 0 ||
                              strcmp(person->last_name, folded) == 0 || is_called(person, id);
        if (is_called(person, folded) || (has_part && !is_full_name)) {
            if (found != NULL)
                return NULL;
            found = person;
        }
    }
    return found;
}

void read_teams(const People *people, const char *path)
{
    const Sheet sheet = read_sheet(path, IDENTITY);
    if (column_named(&sheet, TEAM) == NO_COLUMN)
        fail(EXIT_USAGE, "%s needs a heading 'group', and one such as 'name' or 'id'", path);
    const People members = read_people(&sheet, 0);
    for (const Person *member = members.all; member < members.all + members.count; member++) {
        Person *person = NULL;
        for (size_t i = 0; i < member->keys.count && person == NULL; i++)
            person = find_person(people, member->keys.items[i], true);
        if (person == NULL)
            fail(EXIT_USAGE, "%s:%d: '%s' matches no one person in the gradebook", path,
                 member->line->number, member->label);
        person->team = member->team;
    }
}
