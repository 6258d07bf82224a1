#include "cases.h"

#include <stdlib.h>
#include <string.h>

static size_t read_number(const char *text, char **rest)
{
    const size_t number = strtoul(text, rest, 10);
    const size_t unit = **rest == 'K' ? 1 << 10 : **rest == 'M' ? 1 << 20 : 1;
    *rest += unit > 1;
    return number * unit;
}

static cl_uint read_sizes(const char *text, size_t sizes[3])
{
    char *rest;
    cl_uint count = 1;
    sizes[0] = read_number(text, &rest);
    while (*rest == 'x' && count < 3)
        sizes[count++] = read_number(rest + 1, &rest);
    return count;
}

static CaseArgument make_scalar(const char *word)
{
    char *rest;
    const CaseArgument scalar = {SCALAR, allocate(1, sizeof(cl_int)), sizeof(cl_int)};
    if (strchr(word, '.') != NULL)
        *(float *)scalar.data = strtof(word, NULL);
    else
        *(cl_int *)scalar.data = (cl_int)read_number(word, &rest);
    return scalar;
}

static CaseArgument make_argument(char *word, uint64_t seed)
{
    char *rest = strchr(word, ':');
    if (rest == NULL)
        return make_scalar(word);
    *rest = '\0';
    const size_t count = read_number(rest + 1, &rest);
    const size_t second = *rest == ':' ? read_number(rest + 1, &rest) : 0;
    if (strcmp(word, "local") == 0)
        return (CaseArgument){LOCAL, NULL, count};

    const bool is_doubles = strcmp(word, "doubles") == 0, is_floats = strcmp(word, "floats") == 0;
    const bool is_ints = strcmp(word, "ints") == 0 && second > 0;
    if (!is_doubles && !is_floats && !is_ints && strcmp(word, "ramp") != 0)
        fail(EXIT_FAILURE, "there is no such kind of argument: %s", word);
    const size_t element = is_doubles ? sizeof(double) : sizeof(float);
    void *data = allocate(count, element);
    for (size_t i = 0; i < count; i++) {
        const uint32_t random = next_random(&seed);
        if (is_doubles)
            ((double *)data)[i] = random / 0x1p32;
        else if (is_floats)
            ((float *)data)[i] = (float)(random >> 8) / 0x1p24F;
        else
            ((cl_int *)data)[i] = (cl_int)(is_ints ? random % second : i * second);
    }
    return (CaseArgument){BUFFER, data, count * element};
}

// Returns false if the launch is not wanted.
static bool read_case(const char *path, char *line, Case *item)
{
    const char *name = strtok(line, " \n"), *global = strtok(NULL, " \n");
    const char *local = strtok(NULL, " \n"), *only = getenv("ONLY");
    const char *family = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    if (local == NULL)
        fail(EXIT_FAILURE, "%s: a launch needs a kernel and two sizes", path);
    snprintf(item->name, NAME_SIZE, "%.*s/%s", (int)strcspn(family, "."), family, name);
    snprintf(item->kernel, NAME_SIZE, "%.*s", (int)strcspn(name, "/"), name);
    if (only != NULL && strcmp(only, item->name) != 0)
        return false;
    item->dimensions = read_sizes(global, item->global);
    read_sizes(local, item->local);
    for (char *word = strtok(NULL, " \n"); word != NULL; word = strtok(NULL, " \n")) {
        if (item->argument_count == MAX_CASE_ARGUMENTS)
            fail(EXIT_FAILURE, "%s has too many arguments", item->name);
        item->arguments[item->argument_count] = make_argument(word, item->argument_count + 1);
        item->argument_count++;
    }
    return true;
}

void for_each_case(const char *path, void (*run)(const Case *item, void *context), void *context)
{
    FILE *file = fopen(path, "r");
    if (file == NULL)
        fail(EXIT_FAILURE, "cannot read %s", path);
    for (char line[256]; fgets(line, sizeof line, file) != NULL;) {
        Case item = {0};
        if (strncmp(line, "//> ", 4) == 0 && read_case(path, line + 4, &item))
            run(&item, context);
        for (cl_uint i = 0; i < item.argument_count; i++)
            free(item.arguments[i].data);
    }
    fclose(file);
}
