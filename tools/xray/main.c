// xray: the faults of any OpenCL program, and what its kernels would ask of a GPU.
#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "report.h"
#include "xray.h"

enum { JSON_FORMAT = 1 };

#define SUMMARY                                                                               \
    "Runs an OpenCL program on a simulator. Reports its faults, and what its kernels would\n" \
    "ask of a GPU. A small size is enough: ./xray ./day03 --size 64x64x64"

typedef struct {
    const char *json, *html;
    Inspector inspector;
} Settings;

// Our options end at the program's name, or after "--".
static Settings read_command_line(int argc, char **argv)
{
    Settings settings = {0};
    const char *warp = NULL, *program = NULL;
    const Option options[] = {
        {"--json", "FILE", "also write the report as JSON", &settings.json},
        {"--html", "FILE", "also write it as a web page, with pictures", &settings.html},
        {"--warp", "N", "how many work-items run in step (32)", &warp},
        {"PROGRAM [ARGS]", NULL, "what to run; it comes last, after -- if you like", &program},
        {0}};
    int own = 1;
    while (own < argc && argv[own][0] == '-' && strcmp(argv[own], "--") != 0)
        own += strchr(argv[own], '=') == NULL && own + 1 < argc ? 2 : 1; // each takes a value
    parse_options(own, argv, SUMMARY, options);
    own += own < argc && strcmp(argv[own], "--") == 0;
    if (own == argc)
        fail(EXIT_USAGE, "name a program to run, as in: %s ./day01", argv[0]);
    settings.inspector =
        (Inspector){.argv = argv + own,
                    .warp = (unsigned)number_option("--warp", warp, DEFAULT_WARP, 1, MAX_WARP),
                    .checks_uninitialised = true,
                    .progress = show_progress};
    return settings;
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

static void run(const Inspector *inspector, Inspection *inspection)
{
    char problem[PROBLEM_SIZE];
    if (!inspect(inspector, inspection, problem))
        fail(EXIT_FAILURE, "%s", problem);
    const Process *process = &inspection->process;
    const char *program = inspector->argv[0];
    if (process->ending != ENDED_NOT_STARTED || process->code == EINTR)
        return;
    if (process->code == ENOENT && strchr(program, '/') == NULL && exists(program))
        fail(EXIT_USAGE, "cannot run %s: for a program in this folder, write ./%s", program,
             program);
    fail(EXIT_USAGE, "cannot run %s: %s", program, strerror(process->code));
}

// Oclgrind's check for uninitialised values gives up or crashes on some right kernels.
static bool may_have_given_out(const Inspection *inspection)
{
    const Process *process = &inspection->process;
    const bool was_stopped = process->ending == ENDED_NOT_STARTED ||
                             (process->ending == ENDED_SIGNAL && process->code != SIGSEGV &&
                              process->code != SIGBUS && process->code != SIGABRT);
    return !was_stopped && (inspection->uninitialised_gave_out ||
                            (inspection->dying_kernel != NULL && !succeeded(process)));
}

static void run_with_all_that_works(Inspector *inspector, Inspection *inspection)
{
    const off_t input = lseek(STDIN_FILENO, 0, SEEK_CUR);
    run(inspector, inspection);
    if (!may_have_given_out(inspection))
        return;
    fputs("xray: Oclgrind broke down in a kernel. Running the program again, without the check\n"
          "for uninitialised values.\n",
          stderr);
    if (input >= 0)
        lseek(STDIN_FILENO, input, SEEK_SET);
    inspector->checks_uninitialised = false;
    free_inspection(inspection);
    run(inspector, inspection);
}

static void write_json(const char *path, json_t *report)
{
    FILE *file = fopen(path, "w");
    if (file == NULL || json_dumpf(report, file, JSON_INDENT(1)) != 0 || fputc('\n', file) < 0 ||
        fclose(file) != 0)
        fail_to_write(path);
}

static void write_html(const char *path, char *const *argv, const Counts *counts, json_t *findings)
{
    char command[PATH_SIZE] = "";
    for (size_t used = 0; *argv != NULL && used < sizeof command; argv++)
        used += (size_t)snprintf(command + used, sizeof command - used, "%s ", *argv);
    FILE *file = fopen(path, "w");
    if (file == NULL || !write_page(file, trim(command), counts, findings) || fclose(file) != 0)
        fail_to_write(path);
}

static void write_files(const Settings *settings, const Inspection *inspection, bool is_whole)
{
    json_t *findings = findings_json(inspection);
    json_t *report =
        json_pack("{si sb so sO so}", "format", JSON_FORMAT, "complete", is_whole, "left_out",
                  settings->inspector.checks_uninitialised
                      ? json_array()
                      : json_pack("[s]", fault_name(FAULT_UNINITIALISED)),
                  "findings", findings, "kernels", kernels_json(&inspection->counts));
    if (settings->json != NULL)
        write_json(settings->json, report);
    if (settings->html != NULL)
        write_html(settings->html, settings->inspector.argv, &inspection->counts, findings);
    json_decref(report);
    json_decref(findings);
}

// The faults come last, where the eye is when the program ends.
static void print_report(const Settings *settings, const Inspection *inspection, bool is_whole)
{
    if (inspection->counts.kernel_count > 0) {
        putchar('\n');
        print_counts(stdout, &inspection->counts);
    }
    print_faults(inspection);
    if (!settings->inspector.checks_uninitialised)
        puts("\nLeft out: uninitialised values. Oclgrind's check for them gave out, which is no "
             "fault\n"
             "of the kernel's.");
    if (fault_count(inspection) == 0 && inspection->has_launched)
        puts(is_whole ? "\nNo faults found." : "\nNo faults found in what ran.");
}

int main(int argc, char **argv)
{
    Settings settings = read_command_line(argc, argv);
    require_writable(settings.json);
    require_writable(settings.html);
    catch_signals();
    static Inspection inspection;
    run_with_all_that_works(&settings.inspector, &inspection);

    Text ending = {0};
    const bool is_whole = !describe_ending(&ending, &inspection, settings.inspector.argv[0]);
    write_files(&settings, &inspection, is_whole);
    print_report(&settings, &inspection, is_whole);
    fflush(stdout); // so that the ending comes after the report
    if (ending.length > 0)
        fprintf(stderr, "\n%s", ending.chars);
    const bool is_clean = is_whole && fault_count(&inspection) == 0;
    free_inspection(&inspection);
    die_if_interrupted();
    return is_clean ? EXIT_SUCCESS : EXIT_FAILURE;
}
