// Judges a quiz. The answer has lines "QUESTION = CHOICE". key.txt has "QUESTION SUM NUDGE", where
// SUM is what `printf QUESTION=choice | cksum` prints first, so that a glance gives nothing away.
#include <ctype.h>
#include <strings.h>

#include "core.h"
#include "scan.h"

enum { CHOICE_SIZE = 128 };

static uint32_t add_byte(uint32_t sum, size_t byte)
{
    sum ^= (uint32_t)(byte & 0xFF) << 24;
    for (int bit = 0; bit < 8; bit++)
        sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7U : 0);
    return sum;
}

static uint32_t posix_cksum(const char *text)
{
    uint32_t sum = 0;
    for (const char *c = text; *c != '\0'; c++)
        sum = add_byte(sum, (unsigned char)*c);
    for (size_t length = strlen(text); length > 0; length >>= 8)
        sum = add_byte(sum, length);
    return ~sum;
}

// Collects the letters and digits given for a question, from all of its lines, so that listing
// every choice gets nowhere. Returns the number of the last such line, or 0.
static long find_choice(const char *answer, const char *question, char choice[CHOICE_SIZE])
{
    long number = 1, found = 0;
    size_t length = 0;
    for (const char *line = answer; line != NULL; line = after(line, "\n"), number++) {
        line += strspn(line, " \t");
        if (strncasecmp(line, question, strlen(question)) != 0)
            continue;
        const char *c = line + strlen(question);
        c += strspn(c, " \t");
        if (*c != '=' && *c != ':' && !(*c & 0x80)) // they have full-width twins
            continue;
        for (found = number; strchr("\n#/", *c) == NULL; c++)
            if (isalnum((unsigned char)*c) && length + 1 < CHOICE_SIZE)
                choice[length++] = (char)tolower((unsigned char)*c);
    }
    choice[length] = '\0';
    return found;
}

static void mark(QuizMarks *marks, const char *answer, const char *question, unsigned long sum,
                 const char *nudge)
{
    char choice[CHOICE_SIZE], pair[2 * CHOICE_SIZE];
    const QuizLine line = {find_choice(answer, question, choice), question, nudge};
    snprintf(pair, sizeof pair, "%.100s=%s", question, choice);
    if (choice[0] == '\0')
        marks->first_open = marks->open++ == 0 ? line : marks->first_open;
    else if (posix_cksum(pair) == sum)
        marks->right++;
    else if (marks->wrong++ < SHOWN_CHOICES)
        marks->first_wrong[marks->wrong - 1] = line;
}

bool mark_quiz(char *key, const char *answer, QuizMarks *marks)
{
    bool is_readable = true;
    for (char *rest = key, *line; is_readable && (line = take_line(&rest)) != NULL;) {
        line = trim(line);
        if (line[0] == '\0' || line[0] == '#')
            continue;
        char *gap = line + strcspn(line, " \t"), *nudge;
        const unsigned long sum = strtoul(gap, &nudge, 10);
        is_readable = nudge != gap;
        *gap = '\0';
        mark(marks, answer, line, sum, trim(nudge));
    }
    marks->fault = marks->wrong + marks->open > 0 ? FAULT_VALUES : FAULT_NONE;
    return is_readable && marks->right + marks->wrong + marks->open > 0;
}
