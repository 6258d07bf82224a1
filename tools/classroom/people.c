// The people in a gradebook, the names that they go by, and their teams.
#include "class.h"

enum { LABEL_CELLS = 3 };

#define TEAM "^(group|team|gruppe|groupe|grupo)(name)?$"

static void add_key(Person *person, const char *name)
{
    const char *key = normalise(name);
    if (key[0] != '\0')
        add_string(&person->keys, "%s", key);
}

// "Ada Lovelace" is also "Lovelace, Ada", and the part of an address before the @ is a name too.
static void add_keys(Person *person, const char *cell)
{
    const char *gap = strpbrk(cell, "@,") != NULL ? strpbrk(cell, "@,") : strrchr(cell, ' ');
    add_key(person, cell);
    if (gap != NULL)
        add_key(person, format_text("%s%.*s", *gap == '@' ? "" : gap, (int)(gap - cell), cell));
}

static void read_names(Person *person, const Sheet *sheet, const bool *says_who, size_t first,
                       size_t last)
{
    const Line *line = person->line;
    for (size_t c = 0, cells = 0; c < sheet->header->count; c++) {
        const char *cell = cell_at(line, c);
        if (!says_who[c] || normalise(cell)[0] == '\0' ||
            strcmp(cell, cell_at(sheet->header, c)) == 0)
            continue;
        if (strpbrk(cell, "\r\n") != NULL)
            fail(EXIT_USAGE, "%s:%d: a name goes on over several lines; is a quote missing?",
                 sheet->path, line->number);
        person->identity = join(person->identity, " ", printable(cell));
        if (cells++ == 0 || (cells <= LABEL_CELLS && strchr(cell, '@') == NULL))
            person->label = join(person->label, " ", printable(cell));
        if (c == first && last != NO_COLUMN)
            add_keys(person, join(cell, ", ", cell_at(line, last)));
        else if (c != last || first == NO_COLUMN)
            add_keys(person, cell);
    }
    // What grades.csv calls them, before and after they have handed in through Canvas.
    add_key(person, person->label != NULL ? person->label : "");
    if (person->ids[LAYOUT_CANVAS][0] != '\0')
        add_key(person, join(cell_at(line, 0), "_", person->ids[LAYOUT_CANVAS]));
}

People read_people(const Sheet *sheet, size_t marks)
{
    const bool has_identity = column_named(sheet, IDENTITY) != NO_COLUMN;
    bool *says_who = allocate(sheet->header->count, sizeof *says_who);
    for (size_t c = 0; c < sheet->header->count; c++)
        says_who[c] = has_identity ? has_match(normalise(cell_at(sheet->header, c)), IDENTITY, NULL)
                                   : c < marks;
    const size_t first = column_named(sheet, "^((first|given|vor)name|prenom|nombre)$");
    const size_t last = column_named(sheet, "^((last|family|sur|nach)name|nom|apellidos?)$");
    const size_t team = column_named(sheet, TEAM), id = column_named(sheet, "^(canvas)?(user)?id$");
    const size_t username = column_named(sheet, "^(user|benutzer)name$");
    const bool is_canvas = column_named(sheet, "^sisloginid$") != NO_COLUMN;
    const bool is_worksheet = column_named(sheet, MOODLE_MAXIMUM) != NO_COLUMN;
    const size_t status =
        is_worksheet ? column_named(sheet, "^(status|statut|estado)$") : NO_COLUMN;
    const size_t participant = is_worksheet ? column_named(sheet, "^id(entif.*)?$") : NO_COLUMN;
    People people = {allocate(sheet->count, sizeof(Person)), 0};
    for (const Line *line = first_row(sheet); line < sheet->lines + sheet->count; line++) {
        const char *number = cell_at(line, participant); // "Participant 7001"
        const char *user = cell_at(line, id);
        regmatch_t groups[MAX_GROUPS];
        if (has_match(user, "^([0-9]+)[.,]0+$", groups)) // a spreadsheet has made it "101.0"
            user = group_text(user, groups[1]);
        Person person = {
            line, .team = cell_at(line, team), .status = cell_at(line, status),
            .ids = {"", user, number + strcspn(number, "0123456789"), cell_at(line, username)}};
        read_names(&person, sheet, says_who, first, last);
        if (person.label != NULL && !(is_canvas && is_called(&person, "studenttest")) &&
            !has_match(normalise(person.label), "^(pointspossible|totals?|sum|average)$", NULL))
            people.all[people.count++] = person;
    }
    if (people.count == 0)
        fail(EXIT_USAGE, "%s lists nobody", sheet->path);
    return people;
}

bool is_called(const Person *person, const char *key)
{
    for (size_t i = 0; i < person->keys.count; i++)
        if (strcmp(person->keys.items[i], key) == 0)
            return true;
    return false;
}

Person *find_person(const People *people, const char *name)
{
    regmatch_t groups[MAX_GROUPS];
    const char *key = normalise(name);
    const char *id =
        has_match(name, "[0-9]{5,}", groups) ? normalise(group_text(name, groups[0])) : "";
    Person *found = NULL;
    for (Person *person = people->all; person < people->all + people->count; person++) {
        if (!is_called(person, key) && !is_called(person, id))
            continue;
        if (found != NULL)
            return NULL;
        found = person;
    }
    return found;
}

void read_teams(const People *people, const char *path)
{
    const Sheet sheet = read_sheet(path, IDENTITY);
    if (column_named(&sheet, TEAM) == NO_COLUMN)
        fail(EXIT_USAGE, "%s needs a heading 'group', and one such as 'name' or 'id'", path);
    for (size_t i = 0; i < people->count; i++)
        people->all[i].team = "";
    const People members = read_people(&sheet, 0);
    for (const Person *member = members.all; member < members.all + members.count; member++) {
        Person *person = NULL;
        for (size_t i = 0; i < member->keys.count && person == NULL; i++)
            person = find_person(people, member->keys.items[i]);
        if (person == NULL || person->team[0] != '\0')
            fail(EXIT_USAGE, "%s:%d: '%s' %s", path, member->line->number, member->label,
                 person == NULL ? "matches no one person in the gradebook"
                                : "is in a team already");
        person->team = member->team;
    }
}
