// Stops the program when something failed, and says why.
#include "common.h"

#include <stdarg.h>
#include <string.h>

void fail(int status, const char *format, ...)
{
    fflush(stdout); // so that the message comes after what was printed before it
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

// Runs as any program exits. printf() only fills a buffer, so a full disk may show as late as this.
__attribute__((destructor)) static void check_stdout(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("error: cannot write to standard output\n", stderr);
        _Exit(EXIT_FAILURE); // exit() must not be called a second time
    }
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL)
        fail(EXIT_FAILURE, "the host has no memory left for %zu x %zu bytes", count, size);
    return memory;
}

void check_call(cl_int code, const char *call, const char *file, int line)
{
    if (code == CL_SUCCESS)
        return;
    const ErrorInfo *info = error_info(code);
    const int name_length = (int)strcspn(call, "(");
    fail(EXIT_FAILURE, "%s:%d: %.*s failed: %s (%d)\n  Likely cause: %s\n  Try: %s", file, line,
         name_length, call, info->name, code, info->cause, info->cure);
}
