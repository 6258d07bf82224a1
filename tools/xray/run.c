// Runs the program with the device as its only driver, which its children inherit. Their records
// come back through one named pipe.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "xray.h"

enum { POLL_MILLISECONDS = 20 };

typedef struct {
    Trace *trace;
    int pipe;
    atomic_bool is_stopping; // it is to read only what is there already
    atomic_bool has_ended;
} Listener;

// ---- setting up ----

static bool link_runtime(const char *folder, const char *name)
{
    char runtime[PATH_SIZE], path[PATH_SIZE], target[PATH_SIZE];
    find_course_file("build/runtime", runtime);
    make_path(path, "%s/%s", runtime, name);
    if (realpath(path, target) == NULL)
        fail(EXIT_FAILURE, "%s is missing. Run make xray.", path);
    make_path(path, "%s/%s", folder, name);
    return symlink(target, path) == 0;
}

static bool save_list(const char *folder, const char *name, char *const *list)
{
    char path[PATH_SIZE];
    make_path(path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    for (; file != NULL && list != NULL && *list != NULL; list++)
        fwrite(*list, 1, strlen(*list) + 1, file);
    return file != NULL && !ferror(file) && fclose(file) == 0;
}

static char *const *list_folders(char *const *argv)
{
    Strings folders = {0};
    char path[PATH_SIZE];
    for (struct stat facts; *argv != NULL; argv++)
        if (realpath(*argv, path) != NULL && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
            !starts_with(path, "/usr/"))
            add_string(&folders, "%.*s", (int)(base_name(path) - path), path);
    return folders.items;
}

static void add_to_variable(Strings *environment, const char *name, const char *value)
{
    const char *old = getenv(name);
    const bool has_old = old != NULL && old[0] != '\0';
    add_string(environment, "%s=%s%s%s", name, has_old ? old : "", has_old ? ":" : "", value);
}

static Strings prepare(const Trace *trace, const char *folder)
{
    const char *driver = format_text("%s/device.so", folder);
    if (!link_runtime(folder, "device.so") || !link_runtime(folder, REAL_DRIVER_FILE) ||
        !save_list(folder, ENVIRONMENT_FILE, environ) ||
        !save_list(folder, FOLDERS_FILE, list_folders(trace->argv)) ||
        !create_in(folder, LOCK_FILE, bytes_of(""), false) ||
        !create_in(folder, "device.icd", bytes_of(driver), false))
        fail(EXIT_FAILURE, "cannot write in %s: %s", folder, strerror(errno));

    // Names without a value are unset, as they would choose another device.
    Strings environment = {0};
    add_words(&environment,
              "OPENCL_DEVICE OCL_ICD_FILENAMES OCL_ICD_DEFAULT_PLATFORM PYOPENCL_CTX");
    add_words(&environment, "PYOPENCL_NO_CACHE=1"); // or it adds a line to each source
    add_words(&environment,
              trace->watches_all_groups ? ALL_GROUPS_VARIABLE "=1" : ALL_GROUPS_VARIABLE);
    add_string(&environment, WARP_VARIABLE "=%u", trace->warp);
    add_string(&environment, FOLDER_VARIABLE "=%s", folder);
    add_string(&environment, "OCL_ICD_VENDORS=%s", folder);

    // A loader answers a call on NULL by itself, and crashes on any other bad handle. Where the
    // device can be loaded in front of it, it sees those calls too.
    if (strpbrk(driver, " :") == NULL) {
        add_to_variable(&environment, "LD_PRELOAD", driver);
        add_to_variable(&environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    }
    return environment;
}

// ---- listening ----

static bool read_whole(Listener *listener, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(listener->pipe, (char *)data + done, size - done);
        if (count == 0 || (count < 0 && listener->is_stopping))
            return false;
        if (count < 0)
            poll(&(struct pollfd){.fd = listener->pipe, .events = POLLIN}, 1, POLL_MILLISECONDS);
        else
            done += (size_t)count;
    }
    return true;
}

static void *listen_to_program(void *context)
{
    Listener *listener = context;
    RecordStart start;
    for (bool is_whole = true; is_whole && read_whole(listener, &start, sizeof start);) {
        char *bytes = allocate(start.size, 1);
        is_whole = read_whole(listener, bytes, start.size);
        Reader reader = {bytes, bytes + start.size, false};
        if (is_whole && !listener->trace->is_damaged)
            take_record(listener->trace, start, &reader);
        listener->trace->is_damaged |= reader.is_short;
        free(bytes);
    }
    listener->has_ended = true;
    return NULL;
}

// An interpreter notices Ctrl-C only between calls, and one call may take hours.
static void stop_clients(const Trace *trace)
{
    for (const Client *client = trace->clients; client < trace->clients + trace->client_count;
         client++)
        if (client->running != NULL && getpgid((pid_t)client->id) == getpgrp())
            kill((pid_t)client->id, SIGKILL);
}

void run_program(Trace *trace)
{
    char folder[PATH_SIZE], pipe[PATH_SIZE];
    if (!make_scratch(folder))
        fail(EXIT_FAILURE, "cannot make a temporary folder: %s", strerror(errno));
    remove_at_exit(folder);
    const Strings environment = prepare(trace, folder);
    make_path(pipe, "%s/" PIPE_FILE, folder);
    Listener listener = {.trace = trace};
    pthread_t thread;
    int own_end = -1; // so that the pipe does not end before the program has opened it
    if (mkfifo(pipe, 0600) != 0 ||
        (listener.pipe = open(pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0 ||
        (own_end = open(pipe, O_WRONLY | O_CLOEXEC)) < 0 ||
        (errno = pthread_create(&thread, NULL, listen_to_program, &listener)) != 0)
        fail(EXIT_FAILURE, "cannot listen at %s: %s", pipe, strerror(errno));

    const Process process = run_process(
        &(Command){.argv = trace->argv, .environment = environment.items, .is_interactive = true});
    close(own_end);
    while (!listener.has_ended &&
           interruption() == 0) // a child that it has left running counts too
        poll(NULL, 0, 1);
    listener.is_stopping = true;
    pthread_join(thread, NULL);
    trace->process = process;
    if (interruption() != 0) { // even if the program itself heard of it first
        stop_clients(trace);
        trace->process = not_started(EINTR);
    }
    overlook_interruption(); // finding the lines takes more processes
    remove_tree(folder);
}
