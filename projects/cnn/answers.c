// --answers: puts the learner's kernels in place of the plain ones.
#include "cnn.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Each is an exercise, and a plain kernel, of that name.
static const char *const EXERCISES[] = {
    "relu_forward",  "dense_forward",       "conv_forward",          "pool_forward",
    "softmax_loss",  "relu_backward",       "dense_backward_input",  "dense_backward_weights",
    "pool_backward", "conv_backward_input", "conv_backward_weights", "adam_step"};

static bool exists(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0;
}

// Where the coach keeps it: beside a checkout's programs, or else in the working directory.
static void answer_path(const char *name, const char *ending, char path[PATH_SIZE])
{
    char home[PATH_SIZE];
    const bool is_checkout = program_folder(home) &&
                             snprintf(path, PATH_SIZE, "%s/exercises", home) < PATH_SIZE &&
                             exists(path);
    if (snprintf(path, PATH_SIZE, "%s/answers/%s%s", is_checkout ? home : ".", name, ending) >=
        PATH_SIZE)
        fail(EXIT_FAILURE, "the path of answers/ is too long");
}

// The coach's fingerprint of a file: 64-bit FNV-1a.
static uint64_t fingerprint(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        fail(EXIT_FAILURE, "cannot read %s", path);
    uint64_t hash = 0xCBF29CE484222325U;
    for (int byte; (byte = getc(file)) != EOF;)
        hash = (hash ^ (uint64_t)byte) * 0x100000001B3U;
    if (ferror(file) || fclose(file) != 0)
        fail(EXIT_FAILURE, "cannot read %s", path);
    return hash;
}

// A line of answers/.progress is "NAME RESULT FINGERPRINT ...", so a pass holds for just that file.
static bool has_passed(const char *progress, const char *name, const char *path)
{
    const unsigned long long hash = fingerprint(path);
    char fully[128], without_oclgrind[128];
    snprintf(fully, sizeof fully, "\n%s passed %016llx", name, hash);
    snprintf(without_oclgrind, sizeof without_oclgrind, "\n%s passed-partly %016llx", name, hash);
    return strstr(progress, fully) != NULL || strstr(progress, without_oclgrind) != NULL;
}

size_t use_answers(Network *net, FILE *talk)
{
    char path[PATH_SIZE], whole[PATH_SIZE], problem[PROBLEM_SIZE];
    answer_path(".progress", "", path);
    char *progress = exists(path) ? load_text(path, path, problem) : allocate(1, 1);
    if (progress == NULL)
        fail(EXIT_FAILURE, "%s", problem);

    size_t used = 0;
    for (size_t i = 0; i < COUNT(EXERCISES); i++) {
        const char *name = EXERCISES[i];
        answer_path(name, ".cl", path);
        if (!exists(path)) {
            fprintf(talk, "  %-23s the course's\n", name);
        } else if (!has_passed(progress, name, path)) {
            fprintf(talk, "  %-23s the course's, until `coach check %s` passes yours\n", name,
                    name);
        } else {
            fprintf(talk, "  %-23s yours\n", name);
            absolute_path(path, whole);
            replace_kernel(net, whole, name);
            used++;
        }
    }
    if (used == 0)
        fprintf(talk, "None is yours yet. The first exercise is `coach show %s`.\n", EXERCISES[0]);
    free(progress);
    return used;
}
