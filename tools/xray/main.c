// xray: the faults of any OpenCL program, and what its kernels would ask of a GPU.
#include <errno.h>
#include <unistd.h>

#include "counts_json.h"

#define SUMMARY                                                                                \
    "Runs an OpenCL program on a simulator. Reports its faults, and estimates its time on a\n" \
    "GPU. Of a large launch it watches a sample. Try: ./xray ./day03 --once"

typedef struct {
    const char *json, *html, *against;
} Files;

// Our options end at the program's name, or after "--".
static Files read_command_line(int argc, char **argv, Trace *trace)
{
    Files files = {0};
    const char *warp = NULL, *all_groups = NULL, *program = NULL;
    const Option options[] = {
        {"--json", "FILE", "also write the report as JSON", &files.json},
        {"--html", "FILE", "also write it as a web page, with pictures", &files.html},
        {"--against", "FILE", "show what has changed since that report of --json", &files.against},
        {"--warp", "N", "how many work-items run in step (32)", &warp},
        {"--all-groups", NULL, "watch every group of every launch, however long it takes",
         &all_groups},
        {"PROGRAM [ARGS]", NULL, "what to run; it comes last, after -- if you like", &program},
        {0}};
    int own = 1;
    while (own < argc && argv[own][0] == '-' && strcmp(argv[own], "--") != 0) {
        const bool has_value =
            strchr(argv[own], '=') == NULL && strcmp(argv[own], "--all-groups") != 0;
        own += has_value && own + 1 < argc ? 2 : 1;
    }
    parse_options(own, argv, SUMMARY, options);
    own += own < argc && strcmp(argv[own], "--") == 0;
    if (own == argc)
        fail(EXIT_USAGE, "name a program to run, as in: %s ./day01", argv[0]);
    trace->argv = argv + own;
    trace->warp = (unsigned)number_option("--warp", warp, DEFAULT_WARP, 1, MAX_WARP);
    trace->watches_all_groups = all_groups != NULL;
    return files;
}

static _Noreturn void fail_to_write(const char *path)
{
    fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

// A long run must not end in a refusal. And a forgotten file name must not cost the program, as in
// `xray --json ./day03 ./day04`.
static void require_writable(const char *path)
{
    if (path == NULL)
        return;
    const Bytes start = read_bytes(path, 4);
    const bool is_program = start.data != NULL && access(path, X_OK) == 0 &&
                            (starts_with(start.data, "\177ELF") || starts_with(start.data, "#!"));
    free(start.data);
    if (is_program)
        fail(EXIT_USAGE, "%s is a program; name a file for the report", path);
    const bool is_new = !exists(path);
    FILE *file = fopen(path, "a");
    if (file == NULL || fclose(file) != 0 || (is_new && remove(path) != 0))
        fail_to_write(path);
}

static void require_clang(void)
{
    const Process clang =
        run_process(&(Command){.argv = (char *[]){(char *)clang_name(), "--version", NULL}});
    if (!succeeded(&clang))
        fail(EXIT_FAILURE,
             "kernels are compiled by clang, but %s does not run. Run ./setup.sh, or "
             "name another in the variable CLANG.",
             clang_name());
    free(clang.output.data);
}

static void require_started(const Trace *trace)
{
    const Process *process = &trace->process;
    const char *program = trace->argv[0];
    if (process->ending != ENDED_NOT_STARTED || process->code == EINTR)
        return;
    if (process->code == ENOENT && strchr(program, '/') == NULL && exists(program))
        fail(EXIT_USAGE, "cannot run %s: for a program in this folder, write ./%s", program,
             program);
    fail(EXIT_USAGE, "cannot run %s: %s", program, strerror(process->code));
}

static json_t *report_json(Trace *trace, const Entries *entries, bool is_complete)
{
    const ProgramTime time = program_time(trace);
    json_t *estimate =
        json_pack("{sf sf sf sf}", "seconds", time.kernels + time.launches + time.copies, "kernels",
                  time.kernels, "launches", time.launches, "copies", time.copies);
    return made(json_pack("{si sb s[] so so so so so}", "format", JSON_FORMAT, "complete",
                          is_complete, "left_out", "findings", entries_json(entries, false),
                          "notes", entries_json(entries, true), "estimate", estimate, "kernels",
                          kernels_json(trace), "buffers", buffers_json(trace)));
}

static void write_json(const char *path, const json_t *report)
{
    FILE *file = fopen(path, "w");
    if (file == NULL || json_dumpf(report, file, JSON_INDENT(1)) != 0 || fputc('\n', file) < 0 ||
        fclose(file) != 0)
        fail_to_write(path);
}

static void write_html(const char *path, const Trace *trace, const Entries *entries)
{
    char command[PATH_SIZE] = "";
    size_t used = 0;
    for (char *const *word = trace->argv; *word != NULL && used < sizeof command; word++)
        used += (size_t)snprintf(command + used, sizeof command - used, "%s ", *word);
    FILE *file = fopen(path, "w");
    if (file == NULL || !write_page(file, trim(command), trace, entries) || fclose(file) != 0)
        fail_to_write(path);
}

int main(int argc, char **argv)
{
    static Trace trace;
    const Files files = read_command_line(argc, argv, &trace);
    json_t *old_report = files.against != NULL ? read_old_report(files.against) : NULL;
    require_writable(files.json);
    require_writable(files.html);
    require_clang();
    catch_signals();
    run_program(&trace);
    require_started(&trace);

    finish_counts(&trace);
    const Entries entries = list_entries(&trace);
    Text ending = {0};
    const bool is_cut_short = describe_ending(&ending, &trace, entries.fault_count > 0);
    json_t *report = NULL;
    if (files.json != NULL || old_report != NULL)
        report = report_json(&trace, &entries, !is_cut_short && is_all_watched(&trace));
    if (files.json != NULL)
        write_json(files.json, report);
    if (files.html != NULL)
        write_html(files.html, &trace, &entries);

    print_counts(&trace);
    print_buffers(&trace);
    print_coverage(&trace);
    if (old_report != NULL)
        print_changes(files.against, old_report, report);
    json_decref(old_report);
    json_decref(report);
    print_entries(&entries);
    if (entries.fault_count == 0 && trace.launches > 0)
        printf("\nNo faults found%s%s.\n",
               !is_all_watched(&trace) ? " in what was watched"
               : is_cut_short          ? " in what ran"
                                       : "",
               entries.count > 0 ? ", but see the notes above" : "");
    fflush(stdout); // so that the ending comes after the report
    if (ending.length > 0)
        fprintf(stderr, "\n%s", ending.chars);
    die_if_interrupted();
    return is_cut_short || entries.fault_count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
