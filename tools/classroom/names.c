// Strings, names and notes.
#include "support.h"

#include <iconv.h>
#include <locale.h>
#include <wctype.h>

enum { LONGEST_STEM = 200, LONGEST_NAME = 1024 };

const char *join(const char *start, const char *separator, const char *end)
{
    if (start == NULL || start[0] == '\0')
        return end != NULL ? end : "";
    return end == NULL || end[0] == '\0' ? start : format_text("%s%s%s", start, separator, end);
}

bool has_match(const char *text, const char *pattern, regmatch_t groups[MAX_GROUPS])
{
    static locale_t bytewise; // in a UTF-8 locale, no pattern matches a byte of a legacy code page
    regex_t regex;
    if (bytewise == NULL)
        bytewise = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t before = uselocale(bytewise);
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE) != 0)
        fail(EXIT_FAILURE, "cannot compile the regular expression %s", pattern);
    const bool matches = regexec(&regex, text, groups != NULL ? MAX_GROUPS : 0, groups, 0) == 0;
    regfree(&regex);
    uselocale(before);
    return matches;
}

const char *group_text(const char *text, regmatch_t group)
{
    return group.rm_so < 0 ? ""
                           : format_text("%.*s", group.rm_eo - group.rm_so, text + group.rm_so);
}

const char *printable(const char *name)
{
    char shown[LONGEST_NAME + 5] = "", *end = shown;
    while (*name != '\0' && end - shown < LONGEST_NAME) {
        const size_t length = printable_length(name, NULL);
        if (length == 0)
            end += snprintf(end, 4, "%%%02X", (unsigned char)*name++);
        end = mempcpy(end, name, length);
        name += length;
    }
    return format_text("%s", shown);
}

// Returns the letter as glibc spells it in ASCII, or `point` if that is no single letter.
static uint32_t without_accent(const char *text, size_t length, uint32_t point)
{
    static iconv_t converter;
    if (converter == NULL)
        converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
    char plain[8] = "", *from = (char *)text, *to = plain;
    size_t room = sizeof plain - 1;
    if ((intptr_t)converter == -1 || iconv(converter, &from, &length, &to, &room) == SIZE_MAX)
        return point;
    return isalpha((unsigned char)plain[0]) && plain[1] == '\0' ? (uint32_t)plain[0] : point;
}

const char *normalise(const char *name)
{
    char normalised[LONGEST_NAME + 5] = "", *end = normalised;
    for (const char *c = printable(name); *c != '\0' && end - normalised < LONGEST_NAME;) {
        uint32_t point;
        const size_t length = printable_length(c, &point);
        const bool is_first_zero = point == '0' && end == normalised && c[1] != '\0';
        if (iswalnum(point) && !is_first_zero)
            end += snprintf(end, 5, "%lc", towlower(without_accent(c, length, point)));
        c += length;
    }
    return format_text("%s", normalised);
}

// Records are stored under this name, so it cannot change.
const char *file_stem(const char *student)
{
    const char *stem = printable(student);
    if (strlen(stem) <= LONGEST_STEM && strcmp(stem, student) == 0)
        return stem;
    int length = (int)strnlen(stem, LONGEST_STEM);
    while ((stem[length] & 0xC0) == 0x80) // inside a character
        length--;
    const uint64_t hash = add_to_hash(EMPTY_HASH, bytes_of(student)) ^ strlen(student);
    return format_text("%.*s~%016" PRIx64, length, stem, hash * 0x100000001B3U);
}

void add_note(Notes *notes, const char *sentence)
{
    notes->all = join(notes->all, " ", sentence);
}

void add_warning(Notes *notes, const char *sentence)
{
    add_note(notes, sentence);
    notes->warnings = join(notes->warnings, " ", sentence);
}
