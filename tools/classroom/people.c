// The people in a gradebook, the names that they go by, and their teams.
#include "class.h"

enum { LABEL_CELLS = 3 };

#define TEAM "^(group|team|gruppe|groupe|grupo)(name)?$"

bool is_full_marks(const Line *line)
{
    return strcmp(fold(cell_at(line, 0)), "pointspossible") == 0;
}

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
    const bool has_header = sheet->header != NULL;
    const bool has_identity = column_named(sheet, IDENTITY) != NO_COLUMN;
    const size_t first = column_named(sheet, "^((first|given|vor)name|prenom|nombre)$");
    const size_t last = column_named(sheet, "^((last|family|sur|nach)name|nom|apellidos?)$");
    const size_t team = column_named(sheet, TEAM);
    const size_t canvas_id = column_named(sheet, "^(canvas)?(user)?id$");
    const size_t moodle_id = column_named(sheet, "^id(entif.*)?$");
    const size_t username = column_named(sheet, "^(user|benutzer)name$");
    People people = {allocate(sheet->count + 1, sizeof(Person)), 0};
    for (const Line *line = first_row(sheet); line < sheet->lines + sheet->count; line++) {
        const char *participant = cell_at(line, moodle_id); // a worksheet's "Participant 7001"
        const size_t word = strcspn(participant, "0123456789");
        Person person = {line,
                         NULL,
                         fold(cell_at(line, first)),
                         fold(cell_at(line, last)),
                         .team = fold(cell_at(line, team)),
                         .ids = {"", cell_at(line, canvas_id),
                                 participant + (word > 1 ? word : strlen(participant)),
                                 cell_at(line, username)}};
        size_t cells = 0;
        for (size_t c = 0; c < line->count; c++) {
            const char *cell = cell_at(line, c), *heading = cell_at(sheet->header, c);
            if (fold(cell)[0] == '\0' || strcmp(cell, heading) == 0 ||
                !(has_identity ? has_match(fold(heading), IDENTITY, NULL) : c < marks))
                continue;
            if (strpbrk(cell, "\r\n") != NULL)
                fail(EXIT_USAGE, "%s:%d: a name goes on over several lines; is a quote missing?",
                     sheet->path, line->number);
            if (cells == 0 || (cells < LABEL_CELLS && strchr(cell, '@') == NULL))
                person.label = join(person.label, " ", printable(cell));
            if (first == NO_COLUMN || last == NO_COLUMN || (c != first && c != last))
                add_keys(&person, cell);
            cells++;
        }
        const size_t one = has_header ? first : 0, other = has_header ? last : 1;
        add_key(&person, join(cell_at(line, one), " ", cell_at(line, other)));
        add_key(&person, join(cell_at(line, other), " ", cell_at(line, one)));
        const bool is_test_student =
            column_named(sheet, "^sisloginid$") != NO_COLUMN && is_called(&person, "studenttest");
        if (cells > 0 && !is_full_marks(line) && !is_test_student &&
            !has_match(person.label, "^(totals?|sum|average):?$", NULL))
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

// A line of the list is the person's who shares the most names and ids with it.
void read_teams(const People *people, const char *path)
{
    const Sheet sheet = read_sheet(path, IDENTITY);
    if (column_named(&sheet, TEAM) == NO_COLUMN)
        fail(EXIT_USAGE, "%s needs a heading 'group' or 'team', and one such as 'name' or 'id'",
             path);
    const People members = read_people(&sheet, 0);
    for (const Person *member = members.all; member < members.all + members.count; member++) {
        Person *best = NULL;
        size_t most = 0;
        for (Person *person = people->all; person < people->all + people->count; person++) {
            size_t shared = 0;
            for (size_t i = 0; i < member->keys.count; i++)
                shared += is_called(person, member->keys.items[i]);
            if (shared > 0 && shared >= most)
                best = shared > most ? person : NULL;
            most = shared > most ? shared : most;
        }
        if (best == NULL)
            fail(EXIT_USAGE, "%s:%d: '%s' matches %s in the gradebook", path, member->line->number,
                 member->label, most > 0 ? "several people" : "nobody");
        best->team = member->team;
    }
}
