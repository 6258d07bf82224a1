// The program gets Oclgrind as its only driver, through the OpenCL loader, and passes that on to
// its children. Oclgrind's log and the layer's notes come back through one named pipe, so they stay
// in order, and a million errors take no room.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clues.h"
#include "oclgrind_home.h"

enum { PIPE_BYTES = 1 << 20, LINE_SIZE = 4096, POLL_MILLISECONDS = 20 };

typedef struct {
    const Inspector *inspector;
    Clues clues;
    char folder[PATH_SIZE], counts_file[PATH_SIZE], pipe_file[PATH_SIZE];
    int pipe;
    char line[LINE_SIZE + 1], entry[4 * LINE_SIZE]; // so far; what does not fit is dropped
    size_t line_length, entry_length;
} Run;

const char *keep_text(Clues *clues, const char *text)
{
    Strings *texts = &clues->inspection->texts;
    add_string(texts, "%s", text);
    return texts->items[texts->count - 1];
}

static void take_log_line(Run *run, const char *line)
{
    if (line[0] != '\t' && run->entry_length > 0) {
        take_entry(&run->clues, run->entry);
        run->entry_length = 0;
    }
    if (line[0] == NOTE_MARK)
        take_note(&run->clues, line + 1);
    else if (line[0] != '\0' && run->entry_length + strlen(line) + 2 <= sizeof run->entry)
        run->entry_length += (size_t)sprintf(run->entry + run->entry_length, "%s\n", line);
}

// Returns whether more may come from the processes that have the pipe open.
static bool read_pipe(Run *run)
{
    static char chunk[PIPE_BYTES];
    const ssize_t count = read(run->pipe, chunk, sizeof chunk);
    for (ssize_t i = 0; i < count; i++) {
        if (chunk[i] == '\n') {
            run->line[run->line_length] = '\0';
            run->line_length = 0;
            take_log_line(run, run->line);
        } else if (run->line_length < LINE_SIZE) {
            run->line[run->line_length++] = chunk[i];
        }
    }
    return count > 0 || (count < 0 && errno == EAGAIN);
}

static void show_progress(const Run *run)
{
    bool has_faults = false;
    for (size_t i = 0; i < run->clues.note_count; i++)
        has_faults |= run->clues.notes[i].kind < NOTE_OWES_RELEASE;
    for (size_t i = 0; i < run->clues.kernel_count; i++)
        has_faults |= run->clues.kernels[i].finding_count > 0;
    LaunchProgress launch;
    if (run->inspector->progress != NULL && read_launch_progress(run->counts_file, &launch))
        run->inspector->progress(&launch, has_faults);
}

static void tick(const Command *command, void *run)
{
    (void)command;
    read_pipe(run);
    show_progress(run);
}

// A child that the program left running counts too.
static void read_to_end(Run *run)
{
    while (read_pipe(run) && interruption() == 0) {
        show_progress(run);
        poll(&(struct pollfd){.fd = run->pipe, .events = POLLIN}, 1, POLL_MILLISECONDS);
    }
    take_log_line(run, "");
    // An interpreter notices Ctrl-C only between calls, and one call may take hours.
    for (size_t i = 0; interruption() != 0 && i < run->clues.site_count; i++) {
        const pid_t process = (pid_t)run->clues.sites[i]->process;
        if (run->clues.sites[i]->unfinished > 0 && process > 0 && getpgid(process) == getpgrp())
            kill(process, SIGKILL);
    }
}

static bool find_runtime(const char *name, char path[PATH_SIZE], char problem[PROBLEM_SIZE])
{
    char runtime[PATH_SIZE], whole[PATH_SIZE];
    find_course_file("build/runtime", runtime);
    make_path(path, "%s/%s", realpath(runtime, whole) != NULL ? whole : runtime, name);
    return exists(path) || report(problem,
                                  "%s is missing. Run ./setup.sh, which brings Oclgrind's headers "
                                  "and a C++ compiler, and then make.",
                                  path);
}

static void add_in_front(Strings *environment, const char *name, const char *value)
{
    const char *old = getenv(name);
    const bool has_old = old != NULL && old[0] != '\0';
    add_string(environment, "%s=%s%s%s", name, value, has_old ? ":" : "", has_old ? old : "");
}

static bool prepare(Run *run, Strings *environment, char problem[PROBLEM_SIZE])
{
    char driver[PATH_SIZE], layer[PATH_SIZE], plugin[PATH_SIZE];
    if (!oclgrind_driver(driver, sizeof driver))
        return report(problem, "Oclgrind is not installed. %s Then run make.", oclgrind_cure());
    if (!find_runtime("layer.so", layer, problem) || !find_runtime("plugin.so", plugin, problem))
        return false;
    make_path(run->counts_file, "%s/counts", run->folder);
    make_path(run->pipe_file, "%s/log", run->folder);
    if (!create_in(run->folder, "oclgrind.icd", bytes_of(driver), false) ||
        mkfifo(run->pipe_file, 0600) != 0 ||
        (run->pipe = open(run->pipe_file, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0)
        return report(problem, "cannot write in %s: %s", run->folder, strerror(errno));
#ifdef F_SETPIPE_SZ
    fcntl(run->pipe, F_SETPIPE_SZ, PIPE_BYTES); // a smaller one is only slower
#endif

    // Names without a value are unset. They would choose another device, skip groups, or add noise.
    add_words(environment, "OPENCL_DEVICE OCL_ICD_FILENAMES OCL_ICD_DEFAULT_PLATFORM PYOPENCL_CTX "
                           "OCLGRIND_QUICK OCLGRIND_INTERACTIVE OCLGRIND_INST_COUNTS "
                           "OCLGRIND_CHECK_API OCLGRIND_DATA_RACES=1 OCLGRIND_UNIFORM_WRITES=1 "
                           "OCLGRIND_MAX_ERRORS=4294967295");
    add_words(environment, "PYOPENCL_NO_CACHE=1"); // a cached binary comes without its source
    add_string(environment, "OCLGRIND_UNINITIALIZED=%d", run->inspector->checks_uninitialised);
    add_string(environment, "OCL_ICD_VENDORS=%s", run->folder);
    add_string(environment, "OPENCL_LAYERS=%s", layer);
    add_string(environment, "OCLGRIND_LOG=%s", run->pipe_file);
    add_string(environment, NOTES_VARIABLE "=%s", run->pipe_file);
    *strrchr(driver, '/') = '\0';
    if (ends_with(driver, "/oclgrind")) // a folder of its own, which may hold its libraries
        add_in_front(environment, "LD_LIBRARY_PATH", driver);

    CountingEnvironment counting =
        counting_environment(plugin, run->counts_file, run->inspector->warp);
    for (char **variable = counting.variables; *variable != NULL; variable++)
        add_string(environment, "%s", *variable);
    free_counting_environment(&counting);
    return true;
}

static void free_clues(Clues *clues)
{
    for (size_t i = 0; i < clues->program_count; i++)
        free(clues->programs[i].source);
    for (size_t i = 0; i < clues->kernel_count; i++) {
        free(clues->kernels[i].buffers);
        free(clues->kernels[i].findings);
    }
    for (size_t i = 0; i < clues->file_count; i++) {
        free(clues->files[i].text);
        free(clues->files[i].squeezed);
    }
    free_sites(clues);
    free_strings(&clues->command_files);
    free(clues->notes);
    free(clues->programs);
    free(clues->kernels);
    free(clues->poisoned);
    free(clues->files);
}

static void conclude(Run *run, Inspection *inspection)
{
    if (interruption() != 0) { // even if the program itself heard of it first
        inspection->process.ending = ENDED_NOT_STARTED;
        inspection->process.code = EINTR;
    }
    overlook_interruption(); // finding the lines takes more processes
    inspection->are_counts_damaged = !read_counts(run->counts_file, &inspection->counts);
    inspection->has_launched = run->clues.launches > 0 || inspection->counts.kernel_count > 0;
    list_host_findings(&run->clues);
    list_kernel_findings(&run->clues);
    for (size_t i = 0; i < inspection->counts.kernel_count; i++)
        name_listings(&run->clues, &inspection->counts.kernels[i],
                      &inspection->counts.sources[i].listings);
}

bool inspect(const Inspector *inspector, Inspection *inspection, char problem[PROBLEM_SIZE])
{
    *inspection = (Inspection){0};
    Run run = {inspector, {.inspection = inspection, .folder = "."}, .pipe = -1};
    char scratch[PATH_SIZE];
    if (!make_scratch(scratch) || realpath(scratch, run.folder) == NULL)
        return report(problem, "cannot make a temporary folder: %s", strerror(errno));
    Strings environment = {0};
    const bool is_ready = prepare(&run, &environment, problem);
    if (is_ready) {
        inspection->process = run_process(&(Command){.argv = inspector->argv,
                                                     .environment = environment.items,
                                                     .is_interactive = true,
                                                     .hook = {.tick = tick, .context = &run}});
        read_to_end(&run);
        close(run.pipe);
        conclude(&run, inspection);
    }
    remove_tree(run.folder);
    free_clues(&run.clues);
    free_strings(&environment);
    return is_ready;
}

void free_inspection(Inspection *inspection)
{
    free(inspection->process.output.data);
    free(inspection->host);
    free(inspection->kernel);
    free_counts(&inspection->counts);
    free_strings(&inspection->texts);
}
