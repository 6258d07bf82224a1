// Reads the launch comment.
#include <ctype.h>
#include <math.h>
#include <stdarg.h>

#include "playground.h"

#define BLANKS " \t"
#define OPENING "/* launch"

void refuse_line(Source source, long line, const char *format, ...)
{
    char message[PROBLEM_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Text text = {0};
    say(&text, "The launch comment needs mending.");
    quote_line(&text, source, line);
    say(&text, "%s", message);
    exit_with_failure(&text);
}

double take_number(Source source, const LaunchSetting *setting, const char **rest)
{
    char *end;
    const double number = strtod(*rest, &end);
    const bool is_number = end != *rest;
    end += strspn(end, "fFuU"); // as in 0.5f
    end += strspn(end, BLANKS);
    if (!is_number || (*end != ',' && *end != '\0'))
        refuse_line(source, setting->line,
                    "After the = come plain numbers with commas between them, such as 8, 8. There "
                    "are no braces, names or sums. A buffer may also be = random or = index.");
    *rest = *end == ',' ? end + 1 : NULL;
    return number;
}

// Copies the word that *rest starts with, which may be empty, and moves past it.
static void take_word(char **rest, char word[WORD_SIZE])
{
    int length = 0;
    while (isalnum((unsigned char)(*rest)[length]) || (*rest)[length] == '_')
        length++;
    snprintf(word, WORD_SIZE, "%.*s", length, *rest);
    *rest = trim(*rest + length);
}

static LaunchSetting read_setting(Source source, long line, char *rest)
{
    LaunchSetting setting = {.line = line};
    take_word(&rest, setting.name);
    if (isalpha((unsigned char)*rest) || *rest == '_') {
        memcpy(setting.type, setting.name, WORD_SIZE);
        take_word(&rest, setting.name);
    }
    while (*rest == '[') {
        const long long size = strtoll(rest + 1, &rest, 10);
        rest = trim(rest);
        if (size < 1 || *rest != ']')
            refuse_line(source, line, "A size is a whole number from 1 up, as in a[64][32].");
        setting.count = fmax(setting.count, 1) * (double)size;
        rest = trim(rest + 1);
    }
    if (*rest == '=')
        setting.values = trim(rest + 1);
    const bool is_bare_array = *rest == '\0' && setting.count > 0;
    if (setting.name[0] == '\0' || (setting.values == NULL && !is_bare_array))
        refuse_line(source, line,
                    "A line looks like n = 100, a[100] = random or out[100]. It needs no type, "
                    "since the kernel gives that.");
    return setting;
}

static void add_macro(LaunchComment *comment, long line, const char *macro)
{
    const size_t used = strlen(comment->options);
    if (macro[0] == '\0' || strpbrk(macro, BLANKS) != NULL)
        refuse_line(comment->source, line, "Give one macro a line, as in -D TILE=16.");
    if (used + strlen(" -D") + strlen(macro) >= OPTIONS_SIZE)
        refuse_line(comment->source, line, "There is no room for more macros. Use #define.");
    snprintf(comment->options + used, OPTIONS_SIZE - used, " -D%s", macro);
}

// No parameter can have one of the first three names, since they are keywords of OpenCL C.
static LaunchSetting *slot_for(LaunchComment *comment, const LaunchSetting *setting)
{
    if (strcmp(setting->name, "kernel") == 0)
        return &comment->kernel;
    if (strcmp(setting->name, "global") == 0)
        return &comment->global;
    if (strcmp(setting->name, "local") == 0)
        return &comment->local;
    for (size_t i = 0; i < comment->argument_count; i++)
        if (strcmp(comment->arguments[i].name, setting->name) == 0)
            return &comment->arguments[i];
    if (comment->argument_count == MAX_ARGUMENT_LINES)
        refuse_line(comment->source, setting->line, "The limit is %d arguments.",
                    MAX_ARGUMENT_LINES);
    return &comment->arguments[comment->argument_count++];
}

static void cut_at(char *text, const char *marker)
{
    char *found = strstr(text, marker);
    if (found != NULL)
        *found = '\0';
}

static void read_line(LaunchComment *comment, long line, char *text)
{
    cut_at(text, "//");
    text = trim(text);
    if (text[0] == '\0')
        return;
    if (text[strlen(text) - 1] == ';') // from a C programmer's habit
        text[strlen(text) - 1] = '\0';
    if (starts_with(text, "-D")) {
        add_macro(comment, line, trim(text + strlen("-D")));
        return;
    }
    const LaunchSetting setting = read_setting(comment->source, line, text);
    LaunchSetting *slot = slot_for(comment, &setting);
    if (slot->line != 0)
        refuse_line(comment->source, line, "%s is also given on line %ld.", setting.name,
                    slot->line);
    *slot = setting;
}

void read_launch_comment(Source source, LaunchComment *comment)
{
    *comment = (LaunchComment){.source = source};
    const size_t size = strlen(source.text) + 1;
    char *rest = memcpy(allocate(size, 1), source.text, size); // the settings point into this copy
    char *text;
    long line = 1;
    while ((text = take_line(&rest)) != NULL && !starts_with(trim(text), OPENING))
        line++;
    if (text != NULL && strcmp(trim(text), OPENING) != 0)
        refuse_line(source, line, "Give each setting a line of its own, below this one.");
    if (text == NULL || rest == NULL)
        return;
    cut_at(rest, "*/");
    while ((text = take_line(&rest)) != NULL)
        read_line(comment, ++line, text);
}

// Returns the number of dimensions.
static unsigned read_sizes(Source source, const LaunchSetting *setting, size_t sizes[3])
{
    unsigned count = 0;
    for (const char *rest = setting->values; rest != NULL; count++) {
        const double size = take_number(source, setting, &rest);
        if (count == 3 || size < 1 || size > INT32_MAX || size != floor(size))
            refuse_line(source, setting->line,
                        "A range has one to three sizes, each a whole number from 1 to %d.",
                        INT32_MAX);
        sizes[count] = (size_t)size;
    }
    return count;
}

void set_range(const LaunchComment *comment, SimLaunch *launch)
{
    const Source source = comment->source;
    launch->dimensions = read_sizes(source, &comment->global, launch->global);
    if (launch->dimensions == 0)
        refuse_line(source, comment->global.line,
                    "Give the number of work-items, as in global = 1024 or global = 64, 32.");
    const unsigned local_dimensions = read_sizes(source, &comment->local, launch->local);
    if (comment->local.line != 0 && local_dimensions != launch->dimensions)
        refuse_line(source, comment->local.line, "local must have as many sizes as global has.");
}
