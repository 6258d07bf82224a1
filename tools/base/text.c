// Makes text, and keeps lists of it.
#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <strings.h>
#include <unistd.h>

void *reallocate(void *memory, size_t size)
{
    void *larger = realloc(memory, size);
    if (larger == NULL)
        fail(EXIT_FAILURE, "the host has no memory left for %zu bytes", size);
    return larger;
}

static char *PRINTF_LIKE(1, 0) format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        fail(EXIT_FAILURE, "the host has no memory left");
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool report(char problem[PROBLEM_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, PROBLEM_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

void add_string(Strings *list, const char *format, ...)
{
    list->items = reallocate(list->items, (list->count + 2) * sizeof(char *));
    va_list arguments;
    va_start(arguments, format);
    list->items[list->count++] = format_list(format, arguments);
    va_end(arguments);
    list->items[list->count] = NULL;
}

void add_words(Strings *list, const char *words)
{
    for (; *(words += strspn(words, " ")) != '\0'; words += strcspn(words, " "))
        add_string(list, "%.*s", (int)strcspn(words, " "), words);
}

void free_strings(Strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (Strings){0};
}

bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) &&
           strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

bool read_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0 && *number >= least &&
           *number <= most;
}

uint64_t number_option(const char *option, const char *text, uint64_t usual, uint64_t least,
                       uint64_t most)
{
    if (text != NULL && !read_whole_number(text, least, most, &usual))
        fail(EXIT_USAGE, "bad %s '%s'; allowed: a whole number from %" PRIu64 " to %" PRIu64,
             option, text, least, most);
    return usual;
}

bool use_colour(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return getenv("NO_COLOR") == NULL && terminal != NULL && strcmp(terminal, "dumb") != 0 &&
           isatty(fileno(stream));
}
