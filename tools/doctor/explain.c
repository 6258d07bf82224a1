// Shows the table of error codes: one entry, or all of it as docs/errors.md.
#include "doctor.h"

#include <ctype.h>
#include <strings.h>

void explain_error(const char *code_or_name)
{
    for (const ErrorInfo *error = ERROR_TABLE; error < ERROR_TABLE + ERROR_TABLE_SIZE; error++) {
        // People leave out the minus sign and the CL_, and type in lower case.
        char number[16];
        snprintf(number, sizeof number, "%d", -error->code);
        if (strcmp(code_or_name + (code_or_name[0] == '-'), number) == 0 ||
            strcasecmp(code_or_name, error->name) == 0 ||
            strcasecmp(code_or_name, error->name + strlen("CL_")) == 0) {
            printf("%s (%d)\n  Likely cause: %s\n  Try: %s\n", error->name, error->code,
                   error->cause, error->cure);
            return;
        }
    }
    fail(EXIT_USAGE,
         "'%s' is none of OpenCL's standard errors; allowed: a code such as -45 or a name such as "
         "CL_INVALID_VALUE (--errors lists them)",
         code_or_name);
}

// Markdown would take the underscores of __local for emphasis, so names are set as code.
static void print_cell(const char *text)
{
    fputs("| ", stdout);
    while (*text != '\0') {
        const int word = (int)strcspn(text, " ,()");
        const int length = word > 1 && strchr(".;", text[word - 1]) != NULL ? word - 1 : word;
        const bool is_code = memchr(text, '_', (size_t)length) != NULL ||
                             strncmp(text, "./", 2) == 0 || (text[0] == '-' && length > 2) ||
                             (strncmp(text, "cl", 2) == 0 && isupper((unsigned char)text[2]));
        printf(is_code ? "`%.*s`" : "%.*s", length > 0 ? length : 1, text);
        text += length > 0 ? length : 1;
    }
    putchar(' ');
}

void print_errors_page(void)
{
    puts("# OpenCL's error codes\n\n"
         "<!-- Written by `make errors-page` from common/error_table.c. -->\n\n"
         "The lessons and the coach print this advice with the error. To look one up, run\n"
         "`./doctor -45` or `./doctor CL_INVALID_PROGRAM_EXECUTABLE`.\n\n"
         "Commands run later than the calls that enqueue them, so a kernel's fault often shows\n"
         "in the next call that waits. `./xray ./day02` says why a call was "
         "refused.\n\n"
         "| code | name | likely cause | what to try |\n"
         "| ---: | --- | --- | --- |");
    for (const ErrorInfo *error = ERROR_TABLE; error < ERROR_TABLE + ERROR_TABLE_SIZE; error++) {
        printf("| %d ", error->code);
        print_cell(error->name);
        print_cell(error->cause);
        print_cell(error->cure);
        puts("|");
    }
}
