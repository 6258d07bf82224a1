// --against: sets this run's report beside a saved one. Both are compared as JSON, by kernel name.
#include <errno.h>

#include "counts_json.h"
#include "timing.h"

enum { NAME_WIDTH = 28, REPORT_LIMIT = 256 << 20 };
static const double NOTICEABLE = 1.1; // a smaller factor is no change

static const struct {
    const char *name;
    const char *tallies[2], *key; // the count is a kernel's own, or else the sum of two tallies'
} COUNTS[] = {{"launches", {NULL}, "launches"},
              {"work-items", {NULL}, "items"},
              {"global sectors", {"global_load", "global_store"}, "sectors"},
              {"local passes", {"local_load", "local_store"}, "passes"},
              {"atomics", {"global_atomic", "local_atomic"}, "operations"},
              {"steps", {NULL}, "steps"}};

json_t *read_old_report(const char *path)
{
    const Bytes bytes = read_bytes(path, REPORT_LIMIT);
    if (bytes.data == NULL)
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    const size_t mark = starts_with(bytes.data, "\xEF\xBB\xBF") ? 3 : 0;
    json_error_t error;
    json_t *report = json_loadb(bytes.data + mark, bytes.size - mark, 0, &error);
    free(bytes.data);
    if (report == NULL)
        fail(EXIT_USAGE, "%s is not JSON in UTF-8, as --json writes it (line %d)", path,
             error.line);
    if (json_integer_value(json_object_get(report, "format")) != JSON_FORMAT ||
        !json_is_array(json_object_get(report, "kernels")))
        fail(EXIT_USAGE, "%s is not a report of xray's in format %d", path, JSON_FORMAT);
    return report;
}

// Any of these may be NULL, or of another type; it then counts as 0 or as "".
static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static const json_t *find_in(const json_t *list, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(text_at(json_array_get(list, i), key), value) == 0)
            return json_array_get(list, i);
    return NULL;
}

static double count_of(const json_t *kernel, size_t row)
{
    if (COUNTS[row].tallies[0] == NULL)
        return number_at(kernel, COUNTS[row].key);
    return number_at(json_object_get(kernel, COUNTS[row].tallies[0]), COUNTS[row].key) +
           number_at(json_object_get(kernel, COUNTS[row].tallies[1]), COUNTS[row].key);
}

// A kernel that did not run to its end has no time that could be compared.
static double seconds_of(const json_t *kernel)
{
    if (falls_short(number_at(kernel, "groups_done"), number_at(kernel, "groups")))
        return 0;
    return number_at(kernel, "seconds");
}

// A time of 0 stands for none.
static void compare_times(Text *text, const char *name, double before, double after)
{
    char change[ROW_SIZE] = "";
    if (before > 0 && after > 0 && before > NOTICEABLE * after)
        add_to_row(change, "  %s times as fast", name_rounded(before / after).text);
    else if (before > 0 && after > 0 && after > NOTICEABLE * before)
        add_to_row(change, "  %s times as slow", name_rounded(after / before).text);
    else if (before > 0 && after > 0)
        add_to_row(change, "  about the same");
    say_line(text, "%-*.*s %13s %13s%s", NAME_WIDTH, NAME_WIDTH, name,
             before > 0 ? name_time(before).text : "-", after > 0 ? name_time(after).text : "-",
             change);
}

static void print_kernel(const char *name, const json_t *before, const json_t *after)
{
    Text text = {0};
    compare_times(&text, name, seconds_of(before), seconds_of(after));
    for (size_t row = 0; row < COUNT(COUNTS) && before != NULL && after != NULL; row++) {
        const double old = count_of(before, row), new = count_of(after, row);
        if (old > NOTICEABLE * new || new > NOTICEABLE * old)
            say_line(&text, "  %-*s %13.0f %13.0f", NAME_WIDTH - 2, COUNTS[row].name, old, new);
    }
    const char *old_bound = text_at(before, "bound"), *bound = text_at(after, "bound");
    if (old_bound[0] != '\0' && bound[0] != '\0' && strcmp(old_bound, bound) != 0) {
        say_line(&text, "  it was bound by %s,", old_bound);
        say_line(&text, "  and is now bound by %s", bound);
    }
    fputs(text.chars, stdout);
}

// Whether both have the same several programs, each in a file of its own, as a ladder's rungs are.
static bool have_same_files(const json_t *old_programs, const json_t *programs)
{
    const size_t count = json_array_size(programs);
    for (size_t i = 0; i < count; i++) {
        const char *file = text_at(json_array_get(programs, i), "file");
        if (find_in(programs, "file", file) != json_array_get(programs, i) ||
            find_in(old_programs, "file", file) == NULL)
            return false;
    }
    return count > 1 && json_array_size(old_programs) == count;
}

static void print_namesakes(const json_t *before, const json_t *after)
{
    const json_t *old_programs = json_object_get(before, "programs"),
                 *programs = json_object_get(after, "programs");
    if (!have_same_files(old_programs, programs)) {
        print_kernel(text_at(after, "name"), before, after);
        return;
    }
    for (size_t i = 0; i < json_array_size(programs); i++) {
        const char *file = text_at(json_array_get(programs, i), "file");
        char name[ROW_SIZE] = "";
        add_to_row(name, "%s %s", text_at(after, "name"), base_name(file));
        print_kernel(name, find_in(old_programs, "file", file), json_array_get(programs, i));
    }
}

void print_changes(const char *path, const json_t *old, const json_t *report)
{
    Text start = {0}, end = {0};
    say(&start, "Against %s:", path);
    say_line(&start, "%-*s %13s %13s", NAME_WIDTH, "estimated ms", "before", "after");
    printf("\n%s", start.chars);

    const json_t *kernels = json_object_get(report, "kernels");
    const json_t *old_kernels = json_object_get(old, "kernels");
    for (size_t i = 0; i < json_array_size(old_kernels); i++) {
        const json_t *kernel = json_array_get(old_kernels, i);
        if (find_in(kernels, "name", text_at(kernel, "name")) == NULL)
            print_kernel(text_at(kernel, "name"), kernel, NULL);
    }
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        const json_t *kernel = json_array_get(kernels, i);
        print_namesakes(find_in(old_kernels, "name", text_at(kernel, "name")), kernel);
    }

    const json_t *before = json_object_get(old, "estimate"),
                 *after = json_object_get(report, "estimate");
    compare_times(&end, "the whole program", number_at(before, "seconds"),
                  number_at(after, "seconds"));
    const size_t old_faults = json_array_size(json_object_get(old, "findings"));
    const size_t faults = json_array_size(json_object_get(report, "findings"));
    if (old_faults + faults > 0)
        say_line(&end, "  %-*s %13zu %13zu", NAME_WIDTH - 2, "faults", old_faults, faults);
    if (before == NULL)
        say(&end, "That report is from before xray made estimates, so only its counts compare.");
    fputs(end.chars, stdout);
}
