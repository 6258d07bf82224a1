// Boils a compiler's log down to its first errors. Compilers differ in what they call the file and
// where they put the word "error", but all say :LINE:COLUMN.
#include <ctype.h>
#include <inttypes.h>

#include "feedback.h"

const char *read_diagnostic(const char *line, long *number, size_t *file_length)
{
    for (const char *colon = strchr(line, ':'); colon != NULL; colon = strchr(colon + 1, ':')) {
        char *end;
        *number = strtol(colon + 1, &end, 10);
        *file_length = (size_t)(colon - line);
        if (isdigit((unsigned char)colon[1]) && end[0] == ':' && isdigit((unsigned char)end[1]))
            return after(end, ": ");
    }
    return NULL;
}

// Returns the message, or NULL. *number is 0 if the place is not in the learner's file.
static const char *parse(const char *line, long *number)
{
    size_t file_length;
    const char *message = read_diagnostic(line, number, &file_length);
    if (message != NULL && file_length >= 2 && starts_with(line + file_length - 2, ".h"))
        *number = 0;
    const char *severity = after(message, "error: ");
    return severity != NULL ? severity : message;
}

// Macros turn a host answer's calls of these four into the checking layer's. It never wrote those.
static void copy_line(char copy[MESSAGE_SIZE], const char *line)
{
    static const char *const renamed[] = {"'layer_malloc'", "'layer_calloc'", "'layer_realloc'",
                                          "'layer_free'"};
    snprintf(copy, MESSAGE_SIZE, "%.*s", line_length(line), line);
    for (size_t i = 0; i < COUNT(renamed); i++)
        for (char *name; (name = strstr(copy, renamed[i])) != NULL;)
            memmove(name + 1, name + strlen("'layer_"), strlen(name + strlen("'layer_")) + 1);
}

// For a log that names no line, such as the linker's.
static size_t take_raw_lines(const char *log, BuildError errors[SHOWN_ERRORS])
{
    size_t count = 0;
    const char *linker = log != NULL ? strstr(log, "undefined reference") : NULL;
    for (log = linker != NULL ? linker : log; log != NULL && count < SHOWN_ERRORS;
         log = after(log, "\n")) {
        errors[count].line = 0;
        copy_line(errors[count].message, log);
        const char *message = trim(errors[count].message);
        count += *message != '\0' && !starts_with(message, "collect2:");
        if (linker != NULL)
            break;
    }
    return count;
}

size_t read_build_log(const char *log, BuildError errors[SHOWN_ERRORS])
{
    char line[MESSAGE_SIZE];
    size_t count = 0;
    bool is_pending = false;
    for (const char *rest = log; rest != NULL && count < SHOWN_ERRORS; rest = after(rest, "\n")) {
        copy_line(line, rest);
        const char *message = parse(line, &errors[count].line);
        // An error inside a macro is placed in a header; a note that follows has the real line.
        if (message != NULL && strstr(line, "error: ") != NULL)
            is_pending = snprintf(errors[count].message, MESSAGE_SIZE, "%s", message) > 0;
        if (message != NULL && is_pending && errors[count].line > 0) {
            is_pending = false;
            count++;
        }
    }
    return count > 0 ? count : take_raw_lines(log, errors);
}

// Returns the first byte of this line that is not ASCII, before any comment; or NULL.
static const char *find_non_ascii(const char *line)
{
    for (; !(*line & 0x80); line++)
        if (*line == '\0' || *line == '\n' || starts_with(line, "//") || starts_with(line, "/*"))
            return NULL;
    return line;
}

// Curly quotes and full-width punctuation look like code, and compilers explain them badly.
void say_non_ascii(Text *text, Source source, long number)
{
    uint32_t point;
    const char *line = find_line(source.text, number);
    const char *odd = line != NULL ? find_non_ascii(line) : NULL;
    if (odd == NULL)
        return;
    const int length = (int)printable_length(odd, &point);
    say_line(text, "    %.*s (%s%02" PRIX32 ") is not ASCII. If it stands for code, type it again.",
             length > 0 ? length : 1, odd, length > 0 ? "U+" : "byte 0x",
             length > 0 ? point : (unsigned char)*odd);
}

bool say_build_log(Text *text, const char *log, Source source, Cure *say_its_cure)
{
    bool has_cure = false;
    BuildError errors[SHOWN_ERRORS];
    const size_t count = read_build_log(log, errors);
    if (count == 0)
        say(text, "The build log is empty, so the driver may be at fault: run ./doctor.");
    for (const BuildError *error = errors; error < errors + count; error++) {
        if (find_line(source.text, error->line) != NULL)
            quote_line(text, source, error->line);
        else if (error->line > 0)
            say_line(text, "  %s:%ld:", source.shown, error->line);
        say_line(text, "  %s%.150s", error->line > 0 ? "  error: " : "", error->message);
        if (error == errors || error->line != error[-1].line)
            say_non_ascii(text, source, error->line);
        const size_t length = text->length;
        const bool is_new = error == errors || strcmp(error->message, error[-1].message) != 0;
        if (is_new && say_its_cure(text, error->message))
            return true;
        has_cure |= text->length > length;
    }
    return has_cure;
}

void say_first_warning(Text *text, const char *log, Source source)
{
    char line[MESSAGE_SIZE];
    for (const char *rest = log; rest != NULL; rest = after(rest, "\n")) {
        long number = 0;
        copy_line(line, rest);
        const char *message = parse(line, &number);
        if (message == NULL || !starts_with(message, "warning: ") || number == 0)
            continue;
        const char *option = strstr(message, " [-W");
        say(text, "The compiler warns about this line:");
        quote_line(text, source, number);
        say_line(text, "    %.*s", option != NULL ? (int)(option - message) : line_length(message),
                 message);
        return;
    }
}
