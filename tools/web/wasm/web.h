// What the page's programs share. Each is a WASI program, which the worker starts with a few files
// in memory. It hands back one report, whose fields ../messages.ts describes.
#ifndef WASM_WEB_H
#define WASM_WEB_H

#include "common.h"
#include "feedback.h"
#include "json.h"

// ---- ../worker/program.ts, which also has the functions of json.h ----

typedef enum { CLANG_STDOUT, CLANG_STDERR } ClangStream;

// Runs clang on `files`, an object of names and texts, and returns whether it has succeeded.
bool run_clang(const char *arguments, json_t *files);
// Copies up to `size` bytes of what that run has written, and returns how many it has in all.
size_t read_clang(ClangStream stream, char *buffer, size_t size);
void send_report(json_t *report);

// ---- web.c ----

typedef struct {
    Source source;
    char *log; // of clang's last run
} Compilation;

_Noreturn void exit_with_failure(const Text *text); // sends it as the report
Source open_source(const char *path);               // or exits with the reason
// This is a KernelTask's `compile`, whose context is a Compilation.
char *compile_source(void *context, const char *options);
json_t *make_report(const Text *text, Outcome outcome);
// Adds what the warps of one launch have done on each line. `label` names that launch.
void put_lanes(json_t *report, const char *label, const KernelCounts *counts);

#endif
