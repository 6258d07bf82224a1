// The feedback on a quiz.
#include "feedback.h"

void say_quiz(Text *text, const QuizMarks *marks, Source answer)
{
    say(text, "%zu of %zu are right.", marks->right, marks->right + marks->wrong + marks->open);
    for (size_t i = 0; i < marks->wrong && i < SHOWN_CHOICES; i++) {
        quote_line(text, answer, marks->first_wrong[i].line);
        say_line(text, "    Not quite. %s", marks->first_wrong[i].nudge);
    }
    if (marks->open > 0)
        say(text, "Not answered yet: %zu, starting with \"%s = ...\".", marks->open,
            marks->first_open.question);
    say_non_ascii(text, answer, marks->first_open.line);
}
