// check_quiz ANSWER NAME KEY marks a quiz. ANSWER and KEY are files.
#include "web.h"

int main(int argc, char **argv)
{
    if (argc != 4)
        fail(EXIT_USAGE, "usage: check_quiz ANSWER NAME KEY");
    const Source answer = open_source(argv[1]);
    char problem[PROBLEM_SIZE];
    char *key = load_text(argv[3], argv[3], problem);
    QuizMarks marks = {0};
    if (key == NULL || !mark_quiz(key, answer.text, &marks))
        fail(EXIT_FAILURE, "the quiz's key cannot be read");

    Text text = {0};
    say_heading(&text, argv[2], marks.fault, 0);
    say_quiz(&text, &marks, answer);
    send_report(make_report(&text, marks.fault == FAULT_NONE ? OUTCOME_PASSED : OUTCOME_FAILED));
    return EXIT_SUCCESS;
}
