// Gives an assignment file's settings their meaning.
#include "assignment.h"

#include <math.h>
#include <time.h>

#include "ini.h"
#include "judge.h"

enum { FORMAT = 1, MAX_TIME_LIMIT = 3600 };

#define BAD_POINTS "bad points '%s'; allowed: a number such as 10 or 2.25, from 0 to 999999.99"

Points read_points(const char *text)
{
    const bool is_number = has_match(text, "^([0-9]{1,6}\\.?|[0-9]{0,6}\\.[0-9]{1,2})$", NULL);
    return is_number ? llround(strtod(text, NULL) * POINT) : NO_POINTS;
}

char *points_text(Points points)
{
    return points != NO_POINTS ? format_text("%.12g", (double)points / POINT)
                               : format_text("%s", "");
}

Points divide_points(Points points, long divisor)
{
    return (points + divisor / 2) / divisor;
}

bool is_past_due(const Assignment *assignment, long long time)
{
    return assignment->due > 0 && time > assignment->due;
}

long read_time(const char *text, const char *format, const char **rest)
{
    struct tm time = {.tm_sec = 59}; // a deadline lasts to the end of its minute
    char digits[32];
    const char *end = strptime(text, format, &time);
    if (rest != NULL)
        *rest = end;
    return end != NULL && strftime(digits, sizeof digits, "%Y%m%d%H%M%S", &time) > 0
               ? strtol(digits, NULL, 10)
               : 0;
}

static const char *shortfall_name(int shortfall)
{
    return shortfall == ONE_STAR       ? "one_star"
           : shortfall == TWO_STARS    ? "two_stars"
           : shortfall == FAULT_BUDGET ? "over_budget"
                                       : fault_name((Fault)shortfall);
}

static int shortfall_named(const char *name) // or FAULT_NONE
{
    int shortfall = SHORTFALLS - 1;
    while (shortfall > FAULT_NONE && strcmp(name, shortfall_name(shortfall)) != 0)
        shortfall--;
    return shortfall;
}

static bool set_title(Assignment *assignment, const char *title, char cause[PROBLEM_SIZE])
{
    json_t *as_text = json_string(title); // takes nothing but UTF-8
    if (as_text == NULL)
        return report(cause, "the line is not UTF-8 text; save the file as plain text in UTF-8");
    json_decref(as_text);
    return (title[0] != '\0' &&
            snprintf(assignment->title, TITLE_SIZE, "%s", title) < TITLE_SIZE) ||
           report(cause, "a title has from 1 to %d bytes", TITLE_SIZE - 1);
}

static bool add_private(Assignment *assignment, const char *folder, char cause[PROBLEM_SIZE])
{
    const char *file = assignment->path;
    if (folder[0] == '\0')
        return report(cause, "private needs the path of a folder of exercises");
    if (starts_with(folder, "~/") && getenv("HOME") != NULL)
        folder = format_text("%s%s", getenv("HOME"), folder + 1);
    else if (folder[0] != '/')
        folder = format_text("%.*s%s", (int)(base_name(file) - file), file, folder);
    return catalog_add(&assignment->catalog, folder, cause);
}

static bool apply_general(Assignment *assignment, const Setting *setting, char cause[PROBLEM_SIZE])
{
    const char *key = setting->key, *value = setting->value, *rest;
    uint64_t number;
    if (strcmp(key, "format") == 0)
        return read_whole_number(value, FORMAT, FORMAT, &number) ||
               report(cause, "bad format '%s'; this release reads format %d", value, FORMAT);
    if (strcmp(key, "title") == 0)
        return set_title(assignment, value, cause);
    if (strcmp(key, "private") == 0)
        return add_private(assignment, value, cause);
    if (strcmp(key, "due") == 0) {
        assignment->due = read_time(
            value, strchr(value, 'T') != NULL ? "%Y-%m-%dT%H:%M" : "%Y-%m-%d %H:%M", &rest);
        return (assignment->due > 0 && *rest == '\0') ||
               report(cause, "bad due '%s'; allowed: a time such as 2026-10-12 23:59", value);
    }
    assignment->has_seed |= strcmp(key, "seed") == 0;
    if (strcmp(key, "seed") == 0)
        return read_whole_number(value, 0, UINT64_MAX, &assignment->seed) ||
               report(cause, "bad seed '%s'; allowed: a whole number from 0 to %" PRIu64, value,
                      UINT64_MAX);
    if (strcmp(key, "time_limit") != 0)
        return report(cause,
                      "unknown key '%s'; allowed: format, title, seed, private, time_limit, due, "
                      "late_penalty",
                      key);
    if (!read_whole_number(value, 1, MAX_TIME_LIMIT, &number))
        return report(cause, "bad time_limit '%s'; allowed: whole seconds from 1 to %d", value,
                      MAX_TIME_LIMIT);
    assignment->time_limit = (int)number;
    return true;
}

static void add_item(Assignment *assignment, Item item)
{
    for (int i = 0; i < SHORTFALLS; i++)
        item.parts[i] = NO_POINTS;
    assignment->items = reallocate(assignment->items, (assignment->count + 1) * sizeof item);
    assignment->items[assignment->count++] = item;
}

static bool apply_points(Assignment *assignment, const Setting *setting, char cause[PROBLEM_SIZE])
{
    const char *name = setting->key;
    const Item item = {catalog_find(&assignment->catalog, name), read_points(setting->value), {0}};
    if (item.exercise == NULL) {
        const char *names = NULL;
        for (size_t i = 0; i < assignment->catalog.count; i++)
            names = join(names, ", ", assignment->catalog.exercises[i].name);
        return report(cause, "unknown exercise '%s'; allowed: %s", name, names);
    }
    if (strcmp(name, "student") == 0 || strcmp(name, "total") == 0 || strcmp(name, "notes") == 0)
        return report(cause, "grades.csv has a column '%s' of its own; rename the exercise", name);
    if (item.points == NO_POINTS)
        return report(cause, BAD_POINTS, setting->value);
    add_item(assignment, item);
    return true;
}

static bool apply_part(Assignment *assignment, const Setting *setting, char cause[PROBLEM_SIZE])
{
    Item *item = assignment->items, *end = item + assignment->count;
    while (item < end && strcmp(item->exercise->name, setting->key) != 0)
        item++;
    if (item == end)
        return report(cause, "'%s' is not listed under [exercises]", setting->key);
    const int shortfall = shortfall_named(setting->section);
    Points *part = &item->parts[shortfall];
    if ((*part = read_points(setting->value)) == NO_POINTS)
        return report(cause, BAD_POINTS, setting->value);
    if (*part > item->points)
        return report(cause, "%s is more than the %s that %s earns when it passes", setting->value,
                      points_text(item->points), setting->key);
    if (shortfall >= ONE_STAR)
        return !lacks_budget(item->exercise, FOR_TWO_STARS) ||
               !lacks_budget(item->exercise, FOR_THREE_STARS) ||
               report(cause, "%s has no stars to earn", setting->key);
    if (shortfall != FAULT_BUDGET || !lacks_budget(item->exercise, NEEDED_TO_PASS))
        return true;
    if (item->exercise < assignment->catalog.exercises + assignment->catalog.stock_count)
        return report(cause, "%s has no budget", setting->key);
    // Format 1 allows such a line for a private exercise, so stored files may hold one.
    fprintf(stderr, "warning: %s:%d: %s has no budget, so this line does nothing\n",
            assignment->path, setting->line, setting->key);
    *part = NO_POINTS;
    return true;
}

static bool apply_penalty(Assignment *assignment, const Setting *setting, char cause[PROBLEM_SIZE])
{
    const char *value = setting->value;
    const bool is_share = ends_with(value, "%");
    const Points given =
        read_points(trim(format_text("%.*s", (int)strlen(value) - is_share, value)));
    const Points full = full_marks(assignment);
    if (given != NO_POINTS)
        assignment->late_penalty = is_share ? divide_points(given * full, 100 * POINT) : given;
    return (given != NO_POINTS && assignment->late_penalty <= full) ||
           report(cause,
                  "bad late_penalty '%s'; allowed: points such as 5, or a share such as 10%%, up "
                  "to full marks",
                  value);
}

// In the order in which they are applied, whatever that of the file.
static bool (*const STAGES[])(Assignment *, const Setting *, char[PROBLEM_SIZE]) = {
    apply_general, apply_points, apply_part, apply_penalty};

enum { GENERAL, EXERCISES, PARTS, PENALTY };

static size_t stage_of(const Setting *setting) // past the last if its section is unknown
{
    if (strcmp(setting->section, "assignment") == 0)
        return strcmp(setting->key, "late_penalty") == 0 ? PENALTY : GENERAL;
    if (strcmp(setting->section, "exercises") == 0)
        return EXERCISES;
    return shortfall_named(setting->section) != FAULT_NONE ? PARTS : COUNT(STAGES);
}

static bool is_in_place(const char *path, const Settings *settings, const Setting *setting,
                        char problem[PROBLEM_SIZE])
{
    if (setting->section_line == 0)
        return report(problem, "%s:%d: a line [assignment] must come first", path, setting->line);
    if (stage_of(setting) == COUNT(STAGES))
        return report(problem,
                      "%s:%d: unknown section [%s]; allowed: [assignment], [exercises], "
                      "[over_budget], [one_star], [two_stars], or a fault such as [leak]",
                      path, setting->section_line, setting->section);
    for (const Setting *earlier = settings->all; earlier < setting; earlier++)
        if (strcmp(earlier->section, setting->section) == 0 &&
            strcmp(earlier->key, setting->key) == 0 && strcmp(setting->key, "private") != 0)
            return report(problem, "%s:%d: %s is set on line %d already", path, setting->line,
                          setting->key, earlier->line);
    return true;
}

static bool apply_all(Assignment *assignment, const Settings *settings, char problem[PROBLEM_SIZE])
{
    const char *path = assignment->path;
    char cause[PROBLEM_SIZE];
    for (size_t i = 0; i < settings->count; i++)
        if (!is_in_place(path, settings, &settings->all[i], problem))
            return false;
    for (size_t s = 0; s < COUNT(STAGES); s++) {
        for (size_t i = 0; i < settings->count; i++) {
            const Setting *setting = &settings->all[i];
            if (stage_of(setting) == s && !STAGES[s](assignment, setting, cause))
                return report(problem, "%s:%d: %s", path, setting->line, cause);
        }
    }
    if (assignment->title[0] == '\0')
        return report(problem, "%s: there is no line 'title = ...' under [assignment]", path);
    return assignment->count > 0 ||
           report(problem, "%s: there is no line 'NAME = POINTS' under [exercises]", path);
}

bool load_assignment(Assignment *assignment, const char *path, char problem[PROBLEM_SIZE])
{
    *assignment = (Assignment){0};
    if (getentropy(&assignment->seed, sizeof assignment->seed) != 0)
        return report(problem, "this system gives no random numbers: %s", strerror(errno));
    if (!catalog_add_course(&assignment->catalog, problem))
        return false;
    if (path == NULL) {
        strcpy(assignment->title, "All exercises");
        for (size_t i = 0; i < assignment->catalog.count; i++)
            if (assignment->catalog.exercises[i].group == NULL)
                add_item(assignment, (Item){&assignment->catalog.exercises[i], POINT, {0}});
        return true;
    }
    make_path(assignment->path, "%s", path);
    Settings settings;
    const bool is_fine =
        read_settings(&settings, path, problem) && apply_all(assignment, &settings, problem);
    free_settings(&settings);
    return is_fine;
}

Points full_marks(const Assignment *assignment)
{
    Points total = 0;
    for (size_t i = 0; i < assignment->count; i++)
        total += assignment->items[i].points;
    return total;
}
