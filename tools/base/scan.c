#include "scan.h"

#include <ctype.h>

const char *find_line(const char *text, long number)
{
    for (long line = 1; text != NULL && line < number; line++)
        text = after(text, "\n");
    return number >= 1 && text != NULL && *text != '\0' ? text : NULL;
}

int line_length(const char *line)
{
    return (int)strcspn(line, "\n");
}

char *trim(char *text)
{
    text += strspn(text, " \t\n\v\f\r");
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

const char *after(const char *text, const char *marker)
{
    const char *found = text != NULL ? strstr(text, marker) : NULL;
    return found != NULL ? found + strlen(marker) : NULL;
}

// How many letters must be added, dropped or changed, whatever their case.
static size_t distance(const char *one, const char *other, size_t length)
{
    size_t row[WORD_SIZE];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *one != '\0'; one++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t changed =
                diagonal + (tolower((unsigned char)*one) != tolower((unsigned char)other[j - 1]));
            const size_t moved = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = changed < moved ? changed : moved;
        }
    }
    return row[length];
}

bool find_closest(const char *name, const char *names, char closest[WORD_SIZE])
{
    size_t least = strlen(name) < 4 ? 2 : 3; // one more than a slip can be
    closest[0] = '\0';
    for (size_t length; *(names += strspn(names, " ,;")) != '\0'; names += length) {
        length = strcspn(names, " ,;");
        if (length < WORD_SIZE && distance(name, names, length) < least) {
            least = distance(name, names, length);
            snprintf(closest, WORD_SIZE, "%.*s", (int)length, names);
        }
    }
    return closest[0] != '\0';
}

// The first byte of a UTF-8 character says how many it has. Returns 0 unless they are all there.
static size_t decode(const char *text, uint32_t *point)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    *point = length == 1 ? bytes[0] : bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || (bytes[i] & 0xC0) != 0x80)
            return 0;
        *point = *point << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = *point >= 0xD800 && *point <= 0xDFFF;
    return *point < least_of_length[length] || *point > 0x10FFFF || is_surrogate ? 0 : length;
}

size_t printable_length(const char *text, uint32_t *point)
{
    uint32_t c;
    const size_t length = decode(text, &c);
    if (point != NULL)
        *point = length > 0 ? c : 0;
    const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0);
    const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return is_control || reorders ? 0 : length;
}
