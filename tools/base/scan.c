#include "scan.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <iconv.h>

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

char *take_line(char **rest)
{
    char *line = *rest;
    if (line == NULL || *line == '\0')
        return NULL;
    char *end = line + line_length(line);
    *rest = *end == '\n' ? end + 1 : NULL;
    *end = '\0';
    return line;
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

size_t printable_length(const char *text, uint32_t *point)
{
    static iconv_t decoder;
    if (decoder == NULL && (intptr_t)(decoder = iconv_open("UTF-32BE", "UTF-8")) == -1) {
        perror("error: the C library cannot read UTF-8");
        exit(EXIT_FAILURE);
    }
    uint32_t c = 0;
    char *from = (char *)text, *to = (char *)&c;
    size_t left = strnlen(text, 4), room = sizeof c;
    iconv(decoder, &from, &left, &to, &room); // with room for one character, it stops after that
    c = ntohl(c);
    if (point != NULL)
        *point = c;
    const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0);
    const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return is_control || reorders ? 0 : (size_t)(from - text);
}
