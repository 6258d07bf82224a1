// Reads a text file in whatever form an editor saved it. You need not read this for any lesson.
#define _DEFAULT_SOURCE // asks the C library for more than standard C
#include "common.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

enum { MAX_BYTES = 1 << 20, ROOM = 2 * MAX_BYTES }; // as UTF-8, text can be half as long again

// Converts what a byte order mark declares to be UTF-16 or UTF-32. Returns 0 if it is not.
static size_t to_utf8(char *bytes, size_t size, bool is_utf32, char *text)
{
#ifdef _WIN32
    if (is_utf32 || bytes[0] != '\xFF')
        return 0;
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, (void *)bytes, (int)size / 2, text, ROOM, 0, 0);
#else
    size_t room = ROOM;
    iconv_t converter = iconv_open("UTF-8", is_utf32 ? "UTF-32" : "UTF-16");
    if ((intptr_t)converter == -1)
        return 0;
    const size_t result = iconv(converter, &bytes, &size, &text, &room);
    return iconv_close(converter) == 0 && result != SIZE_MAX ? ROOM - room : 0;
#endif
}

// Returns NULL, or why the file cannot be had.
static const char *read_file(const char *path, char *text)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) // a pipe could keep us waiting for ever
        return S_ISDIR(facts.st_mode) ? "this is a folder" : "this is not an ordinary file";
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return strerror(errno);
    size_t size = fread(text, 1, MAX_BYTES + 1, file);
    const bool is_read = !ferror(file);
    if (fclose(file) != 0 || !is_read)
        return strerror(errno);
    if (size > MAX_BYTES)
        return "the file is larger than 1 MiB";

    const bool is_utf32 = !memcmp(text, "\xFF\xFE\0\0", 4) || !memcmp(text, "\0\0\xFE\xFF", 4);
    if (is_utf32 || !memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2)) {
        char *bytes = memcpy(allocate(size, 1), text, size);
        const size_t length = to_utf8(bytes, size, is_utf32, memset(text, 0, size));
        size = length > 0 || size <= 4 ? length : SIZE_MAX; // a mark alone is an empty file
        free(bytes);
    }
    const bool is_plain = strlen(text) == size && strncmp(text, "{\\rtf", 5) != 0;
    return is_plain ? NULL : "the file is not plain text; save it as plain text in UTF-8";
}

// Line ends, and the spaces that web pages and input methods leave, wide or of no width at all.
static const char *const REPLACEMENTS[][2] = {
    {"\r\r\n", "\n"}, {"\r\n", "\n"},  {"\r", "\n"},    {"\u00A0", " "}, {"\u2002", " "},
    {"\u2003", " "},  {"\u2004", " "}, {"\u2005", " "}, {"\u2006", " "}, {"\u2007", " "},
    {"\u2008", " "},  {"\u2009", " "}, {"\u200A", " "}, {"\u202F", " "}, {"\u205F", " "},
    {"\u3000", " "},  {"\u200B", ""},  {"\u200E", ""},  {"\u200F", ""},  {"\u2060", ""},
    {"\u00AD", ""},   {"\uFEFF", ""}};

static void tidy(const char *from, char *to)
{
    bool in_comment = false;
    for (char previous = '\n'; *from != '\0'; previous = from[-1]) {
        in_comment =
            !strncmp(from, "//", 2) || (in_comment && previous != '\n' && previous != '\r');
        // In GBK, Big5 and Shift JIS a character's second byte can be that of a backslash. At the
        // end of a comment a compiler would take it for one, and swallow the next line.
        if (in_comment && *from == '\\' && (previous & 0x80) &&
            strchr("\r\n", from[1 + strspn(from + 1, " \t")]) != NULL) {
            from++;
            continue;
        }
        size_t i = *from == '\r' || (*from & 0x80) ? 0 : COUNT(REPLACEMENTS); // for speed
        while (i < COUNT(REPLACEMENTS) &&
               strncmp(from, REPLACEMENTS[i][0], strlen(REPLACEMENTS[i][0])) != 0)
            i++;
        *to = *(i < COUNT(REPLACEMENTS) ? REPLACEMENTS[i][1] : from);
        to += *to != '\0';
        from += i < COUNT(REPLACEMENTS) ? strlen(REPLACEMENTS[i][0]) : 1;
    }
}

char *load_text(const char *path, const char *shown, char problem[PROBLEM_SIZE])
{
    char *saved = allocate(ROOM + 1, 1), *text = NULL;
    const char *fault = read_file(path, saved);
    if (fault != NULL)
        snprintf(problem, PROBLEM_SIZE, "%s: %s", shown, fault);
    else
        tidy(saved, text = allocate(strlen(saved) + 1, 1));
    free(saved);
    return text;
}

char *load_source(const char *path, const char *shown, char problem[PROBLEM_SIZE])
{
    char *text = load_text(path, shown, problem);
    if (text == NULL || text[strspn(text, " \t\n")] != '\0')
        return text;
    snprintf(problem, PROBLEM_SIZE, "%s: the file is empty", shown);
    free(text);
    return NULL;
}
