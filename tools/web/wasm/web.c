// The steps that the page's programs have in common.
#include "web.h"

#include <locale.h>

#include "line_json.h"

__attribute__((constructor)) static void use_utf8(void) // see printable_length()
{
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL)
        fail(EXIT_FAILURE, "the C library has no UTF-8");
}

void exit_with_failure(const Text *text)
{
    send_report(make_report(text, OUTCOME_FAILED));
    exit(EXIT_SUCCESS);
}

Source open_source(const char *path)
{
    char problem[PROBLEM_SIZE];
    const char *source = load_source(path, path, problem);
    if (source == NULL) {
        Text text = {0};
        say_line(&text, "%s", problem);
        exit_with_failure(&text);
    }
    return (Source){path, source};
}

static char *copy_stream(ClangStream stream)
{
    const size_t size = read_clang(stream, NULL, 0);
    char *text = allocate(size + 1, 1);
    read_clang(stream, text, size);
    return text;
}

char *compile_source(void *context, const char *options)
{
    Compilation *compilation = context;
    char arguments[PATH_SIZE];
    snprintf(arguments, sizeof arguments, "%s %s " ANSWER_CLANG_FLAGS " kernel.cl -o -",
             SIM_CLANG_FLAGS, options);
    json_t *files = object_json();
    put(files, "kernel.cl", text_json(compilation->source.text));
    put(files, SIM_HEADER_NAME, text_json(SIM_HEADER));
    const bool has_compiled = run_clang(arguments, files);
    free(compilation->log);
    compilation->log = copy_stream(CLANG_STDERR);
    return has_compiled ? copy_stream(CLANG_STDOUT) : NULL;
}

json_t *make_report(const Text *text, Outcome outcome)
{
    static const char *const OUTCOMES[] = {[OUTCOME_PASSED] = "passed",
                                           [OUTCOME_OVER_BUDGET] = "over-budget",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_MACHINE_FAULT] = "not-checked"};
    json_t *report = object_json(), *quoted = array_json();
    for (size_t i = 0; i < text->quoted_count; i++)
        push(quoted, count_json((uint64_t)text->quoted_lines[i]));
    put(report, "outcome", text_json(OUTCOMES[outcome]));
    put(report, "text", text_json(text->chars));
    put(report, "quotedLines", quoted);
    return report;
}

void put_lanes(json_t *report, const char *label, const KernelCounts *counts)
{
    json_t *lanes = object_json(), *lines = array_json();
    for (size_t i = 0; i < counts->line_count; i++)
        push(lines, line_with_uses_json(counts, &counts->lines[i], DEFAULT_WARP));
    put(lanes, "label", text_json(label));
    put(lanes, "lines", lines);
    put(report, "lanes", lanes);
}
