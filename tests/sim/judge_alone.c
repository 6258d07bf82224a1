// The judge's core without the coach, linked with one exercise's check.c as a browser would have
// it.
//
//     judge_alone --options                 prints each case's options, on a line each
//     judge_alone NAME SIGNATURE DAY        prints the feedback on a kernel called answer.cl
//
// For the second, standard input has the source and then the IR for each case, with a NUL after
// each.
#include <locale.h>

#include "feedback.h"

enum { MAX_INPUT_BYTES = 32 << 20, SEED = 1, SECONDS = 10 };

int main(int argc, char **argv)
{
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) // see printable_length()
        return EXIT_FAILURE;
    const Plan *plan = plan_cases(SEED);
    if (argc != 4) {
        for (size_t i = 0; i < plan->count; i++)
            puts(plan->cases[i].options);
        return EXIT_SUCCESS;
    }
    static char input[MAX_INPUT_BYTES];
    if (fread(input, 1, sizeof input, stdin) == sizeof input)
        return EXIT_FAILURE;
    KernelTask task = {argv[1], argv[2], plan, .seconds = SECONDS, .wants_estimate = true};
    const char *text = input;
    for (size_t i = 0; i < plan->count; i++)
        task.ir[i] = text += strlen(text) + 1;

    const Answer answer = {argv[1], argv[2], (int)strtol(argv[3], NULL, 10), {"answer.cl", input}};
    KernelVerdict *verdict = judge_kernel(&task);
    static Text feedback;
    say_kernel_heading(&feedback, &answer, verdict);
    say_kernel_verdict(&feedback, &answer, verdict);
    free_kernel_verdict(verdict);
    return fputs(feedback.chars, stdout) < 0;
}
