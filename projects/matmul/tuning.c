// Finds, reads and writes the file in which `./bench tune` stores a device's own costs.
#include "tuning.h"

#include <ctype.h>
#include <string.h>

enum { LINE_SIZE = 1024, MOST_NUMBERS = 8 };
enum { FORMAT_LINE, DEVICE_LINE, DRIVER_LINE, COMMON_LINE, FIRST_BLOCK_LINE };
enum { END_LINE = FIRST_BLOCK_LINE + TUNED_COUNT, LINE_COUNT };

bool tuning_path(cl_device_id device, char path[PATH_SIZE])
{
    const char *given = getenv("MATMUL_TUNING");
    if (given != NULL)
        return given[0] != '\0' && snprintf(path, PATH_SIZE, "%s", given) < PATH_SIZE;

    char name[NAME_SIZE], driver[NAME_SIZE], both[NAME_SIZE];
    device_text(device, CL_DEVICE_NAME, name);
    device_text(device, CL_DRIVER_VERSION, driver);
    snprintf(both, sizeof both, "%.100s %.100s", name, driver);
    for (char *letter = both; *letter != '\0'; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const bool has_cache = cache != NULL && cache[0] != '\0';
    return (has_cache || home != NULL) &&
           snprintf(path, PATH_SIZE, "%s%s/opencl-in-five-days/matmul-%s.txt",
                    has_cache ? cache : home, has_cache ? "" : "/.cache", both) < PATH_SIZE;
}

// A line of the file: fixed text, and then numbers.
typedef struct {
    char text[LINE_SIZE];
    double *numbers[MOST_NUMBERS + 1]; // a NULL ends them
} Line;

// Returns what line `index` of the file holds. Its numbers point into *c.
static Line describe_line(size_t index, cl_device_id device, Costs *c)
{
    if (index == FORMAT_LINE)
        return (Line){.text = "matmul tuning, format 1"};
    if (index == DEVICE_LINE || index == DRIVER_LINE) {
        Line line = {.text = ""};
        char name[NAME_SIZE];
        device_text(device, index == DEVICE_LINE ? CL_DEVICE_NAME : CL_DRIVER_VERSION, name);
        snprintf(line.text, LINE_SIZE, "%s: %s", index == DEVICE_LINE ? "device" : "driver", name);
        return line;
    }
    if (index == COMMON_LINE)
        return (Line){"all:",
                      {&c->launch, &c->second_launch, &c->slice, &c->part, &c->byte, &c->scale}};
    if (index == END_LINE)
        return (Line){.text = "end"};
    const Candidate *candidate = &CANDIDATES[index - FIRST_BLOCK_LINE];
    const Block block = candidate->block;
    BlockCost *cost = c->blocks[index - FIRST_BLOCK_LINE];
    Line line = {.numbers = {&cost[0].wait, &cost[0].step, &cost[0].overhead, &cost[0].resident,
                             &cost[1].wait, &cost[1].step, &cost[1].overhead, &cost[1].resident}};
    snprintf(line.text, LINE_SIZE, "%s %zux%zu %zux%zu %zu %zu:", candidate->family, block.rows,
             block.cols, block.item_rows, block.item_cols, block.depth, block.teams);
    return line;
}

void write_costs(FILE *file, cl_device_id device, const Costs *costs)
{
    Costs copy = *costs;
    for (size_t i = 0; i < LINE_COUNT; i++) {
        const Line line = describe_line(i, device, &copy);
        fputs(line.text, file);
        for (double *const *number = line.numbers; *number != NULL; number++)
            fprintf(file, " %.4g", **number);
        fputc('\n', file);
    }
}

// Each number replaces a built-in one, and must be within a factor of a million of it.
static bool read_line(FILE *file, const Line *line)
{
    char text[LINE_SIZE];
    if (fgets(text, sizeof text, file) == NULL ||
        strncmp(text, line->text, strlen(line->text)) != 0)
        return false;
    char *rest = text + strlen(line->text);
    for (double *const *number = line->numbers; *number != NULL; number++) {
        const char *start = rest;
        const double value = strtod(start, &rest);
        if (rest == start || !(value >= **number / 1e6 && value <= **number * 1e6))
            return false;
        **number = value;
    }
    return rest[strspn(rest, " \r")] == '\n' || (*rest == '\0' && feof(file));
}

Tuning load_costs(cl_device_id device, Costs *costs)
{
    *costs = built_in_costs(is_cpu(device));
    char path[PATH_SIZE];
    FILE *file = tuning_path(device, path) ? fopen(path, "r") : NULL;
    if (file == NULL)
        return NOT_TUNED;
    Costs stored = *costs;
    bool whole = true;
    for (size_t i = 0; whole && i < LINE_COUNT; i++) {
        const Line line = describe_line(i, device, &stored);
        whole = read_line(file, &line);
    }
    char junk;
    whole = whole && fscanf(file, " %c", &junk) == EOF;
    if (fclose(file) != 0 || !whole)
        return TUNING_UNUSABLE;
    *costs = stored;
    return TUNED;
}
