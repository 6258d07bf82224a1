// --answers: replaces plain kernels with the learner's answers to the exercises.
#include "cnn.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Each of these names both an exercise and the plain kernel that it replaces.
static const char *const EXERCISES[] = {
    "relu_forward",  "dense_forward",       "conv_forward",          "pool_forward",
    "softmax_loss",  "relu_backward",       "dense_backward_input",  "dense_backward_weights",
    "pool_backward", "conv_backward_input", "conv_backward_weights", "adam_step"};

static bool exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0;
}

// Finds a file of answers/ where the coach keeps it: beside the programs in a checkout of the
// course, and otherwise in the working directory.
static void answer_path(const char *name, const char *extension, char path[PATH_SIZE])
{
    char home[PATH_SIZE];
    const bool is_checkout = program_folder(home) &&
                             snprintf(path, PATH_SIZE, "%s/exercises", home) < PATH_SIZE &&
                             exists(path);
    if (snprintf(path, PATH_SIZE, "%s/answers/%s%s", is_checkout ? home : ".", name, extension) >=
        PATH_SIZE)
        fail(EXIT_FAILURE, "the path of answers/ is too long");
}

// Returns the hash by which the coach identifies a file: 64-bit FNV-1a.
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

// Returns whether the coach has passed exactly this file. Each line of answers/.progress begins
// with "NAME RESULT FINGERPRINT". The result is "passed-partly" where no simulator could check it.
static bool has_passed(const char *name, const char *path)
{
    char progress_path[PATH_SIZE], passed[128], partly[128], line[1024];
    answer_path(".progress", "", progress_path);
    if (!exists(progress_path))
        return false;
    const unsigned long long hash = fingerprint(path);
    snprintf(passed, sizeof passed, "%s passed %016llx", name, hash);
    snprintf(partly, sizeof partly, "%s passed-partly %016llx", name, hash);

    bool found = false;
    FILE *file = fopen(progress_path, "r");
    while (file != NULL && !found && fgets(line, sizeof line, file) != NULL)
        found = strstr(line, passed) == line || strstr(line, partly) == line;
    if (file == NULL || ferror(file) || fclose(file) != 0)
        fail(EXIT_FAILURE, "cannot read %s", progress_path);
    return found;
}

// Loads each answer that the coach has passed, and returns how many there are.
size_t use_answers(Network *net, FILE *messages)
{
    char path[PATH_SIZE], absolute[PATH_SIZE];
    size_t used = 0;
    for (size_t i = 0; i < COUNT(EXERCISES); i++) {
        const char *name = EXERCISES[i];
        answer_path(name, ".cl", path);
        if (!exists(path)) {
            fprintf(messages, "  %-23s the course's\n", name);
        } else if (!has_passed(name, path)) {
            fprintf(messages, "  %-23s the course's, until `coach check %s` passes yours\n", name,
                    name);
        } else {
            fprintf(messages, "  %-23s yours\n", name);
            absolute_path(path, absolute);
            replace_kernel(net, absolute, name);
            used++;
        }
    }
    if (used == 0)
        fprintf(messages, "None is yours yet. The first exercise is `coach show %s`.\n",
                EXERCISES[0]);
    return used;
}
