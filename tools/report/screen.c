// A screenful of text for a person, which may quote anything.
#include "screen.h"

#include <ctype.h>
#include <stdarg.h>

enum { PARAGRAPH_SIZE = 2048, LINE_SIZE = 320, QUOTE_LENGTH = 110, PATH_LENGTH = 180 };

static void add_line(Text *text, const char *line, size_t length)
{
    if (text->length + length + 8 > TEXT_SIZE)
        return;
    for (const char *end = line + length; line < end;) {
        const size_t size = printable_length(line, NULL);
        memcpy(text->chars + text->length, line, size);
        if (size == 0)
            text->chars[text->length] = isspace((unsigned char)*line) ? ' ' : '?';
        text->length += size > 0 ? size : 1;
        line += size > 0 ? size : 1;
    }
    text->chars[text->length++] = '\n';
    text->chars[text->length] = '\0';
}

void add_to_row(char row[ROW_SIZE], const char *format, ...)
{
    const size_t used = strlen(row);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row + used, ROW_SIZE - used, format, arguments);
    va_end(arguments);
}

void say_line(Text *text, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    add_line(text, line, strlen(line));
}

void say(Text *text, const char *format, ...)
{
    char paragraph[PARAGRAPH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(paragraph, sizeof paragraph, format, arguments);
    va_end(arguments);

    for (const char *rest = paragraph; *rest != '\0';) {
        size_t length = strcspn(rest, "\n");
        if (length > SCREEN_COLUMNS) {
            length = SCREEN_COLUMNS;
            while (length > 0 && rest[length] != ' ')
                length--;
            if (length == 0) // one long word, such as a path: keep it whole
                length = 1 + strcspn(rest + 1, " \n");
        }
        add_line(text, rest, length);
        rest += length + (rest[length] == ' ' || rest[length] == '\n');
    }
}

Spot spot_of(Source source, long number)
{
    const char *line = find_line(source.text, number);
    return line != NULL ? (Spot){source.shown, number, line} : (Spot){0};
}

void quote_spot(Text *text, Spot spot)
{
    if (spot.line == 0)
        return;
    if (text->quoted_count < MAX_QUOTED_LINES)
        text->quoted_lines[text->quoted_count++] = spot.line;
    const char *line = spot.text + strspn(spot.text, " \t");
    const bool is_cut = line_length(line) > QUOTE_LENGTH;
    // A long path loses its start rather than push the line number out of sight.
    const size_t length = strlen(spot.file);
    const size_t hidden = length > PATH_LENGTH ? length - PATH_LENGTH : 0;
    say_line(text, "  %s%s:%ld:  %.*s%s", hidden > 0 ? "..." : "", spot.file + hidden, spot.line,
             is_cut ? QUOTE_LENGTH : line_length(line), line, is_cut ? " ..." : "");
}

void quote_line(Text *text, Source source, long number)
{
    quote_spot(text, spot_of(source, number));
}

size_t line_count(const Text *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += text->chars[i] == '\n';
    return count;
}

void keep_lines(Text *text, size_t count)
{
    const char *first_dropped = find_line(text->chars, (long)count + 1);
    if (first_dropped != NULL)
        text->length = (size_t)(first_dropped - text->chars);
    text->chars[text->length] = '\0';
}
