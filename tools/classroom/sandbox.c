// Chooses a sandbox, and hooks it into the judge. The judge's child stays outside as the watchdog;
// the step is its child, in a session of its own that has no terminal and that nothing can leave.
#include "sandbox.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROBE_SECONDS = 10, HIGH_USERS = 0x70000000, LOW_USER_COUNT = 4000 };
enum { SPARE_USER = 61000 }; // no distribution gives accounts the ids from here to 65,000

// The compiler and the OpenCL runtimes. Not all of /usr: an installed course has solutions there.
static const char *const SYSTEM[] = {
    "/{bin,lib,lib64}",
    "/usr{,/local}/{bin,include,lib,lib64,libexec,share/pocl,share/clc}",
    "/etc/{OpenCL,alternatives,ld.so.cache}",
    "/sys/devices/system/{cpu,node}",
};

static void add_matches(Strings *listing, const char *pattern)
{
    glob_t found = {0};
    if (glob(pattern, GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (access(found.gl_pathv[i], F_OK) == 0)
                add_string(listing, "%s", found.gl_pathv[i]);
    globfree(&found);
}

// A user id that no account has, and no other step that runs at the same time; 0 if `folder`, which
// is given to that user, cannot be.
static uid_t hand_over(const char *folder, pid_t judge)
{
    // Some containers have only 65,536 ids.
    const uid_t choices[] = {HIGH_USERS + (uid_t)judge, SPARE_USER + (uid_t)judge % LOW_USER_COUNT};
    for (size_t i = 0; i < COUNT(choices); i++)
        if (chown(folder, choices[i], choices[i]) == 0)
            return choices[i];
    return 0;
}

static void start_step(const Command *step, void *context)
{
    const Sandbox *sandbox = context;
    const uid_t user = sandbox->changes_user ? hand_over(".", getppid()) : 0;
    if (sandbox->changes_user && user == 0)
        return;
    // Orphans must stay below the watchdog, where it and the judge look for them.
    const pid_t child = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 ? fork() : -1;
    if (child > 0)
        _exit(watch_step(child, step->cpu_seconds));
    if (child < 0)
        return;
    *sandbox->running = getpid();
    if (setsid() >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0)
        launch(sandbox, step, user);
}

// The step's processes have become ours, as their parents ended.
static void end_step(const Command *step, void *context)
{
    (void)step;
    const Sandbox *sandbox = context;
    const pid_t session = *sandbox->running;
    *sandbox->running = 0;
    if (session <= 0)
        return;
    kill(-session, SIGKILL);
    while (waitpid(-session, NULL, 0) > 0 || errno == EINTR)
        continue;
}

Hook sandbox_hook(Sandbox *sandbox)
{
    return (Hook){.exec = start_step, .after = end_step, .context = sandbox};
}

void adopt_sandbox(Sandbox *sandbox)
{
    sandbox->running =
        mmap(NULL, sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (sandbox->running == MAP_FAILED || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        fail(EXIT_FAILURE, "cannot set up the sandbox: %s", strerror(errno));
}

static bool works(Sandbox *sandbox, SandboxKind kind, const char *folder)
{
    sandbox->kind = kind;
    const Process process = run_process(&(Command){.argv = (char *const[]){"true", NULL},
                                                   .folder = folder,
                                                   .cpu_seconds = PROBE_SECONDS,
                                                   .hook = sandbox_hook(sandbox)});
    const char *cause =
        process.ending == ENDED_NOT_STARTED ? strerror(process.code) : process.output.data;
    if (kind == SANDBOX_BUBBLEWRAP)
        snprintf(sandbox->why_no_bubblewrap, NAME_SIZE, "%.*s", line_length(cause), cause);
    free(process.output.data);
    return succeeded(&process);
}

void open_sandbox(Sandbox *sandbox, const char *shared, bool shows_gpu)
{
    char folder[PATH_SIZE];
    if (!make_scratch(folder))
        fail(EXIT_FAILURE, "cannot make a temporary folder (see TMPDIR): %s", strerror(errno));
    *sandbox = (Sandbox){.changes_user = geteuid() == 0 && hand_over(folder, getpid()) != 0,
                         .has_landlock = landlock_works()};
    for (size_t i = 0; i < COUNT(SYSTEM); i++)
        add_matches(&sandbox->visible, SYSTEM[i]);
    add_matches(&sandbox->devices, "/dev/{null,zero,random,urandom}");
    if (shows_gpu) {
        add_matches(&sandbox->devices, "/dev/{dri/render*,kfd,nvidia*}");
        add_matches(&sandbox->visible, "/sys/{bus,class,dev,devices,module}");
    }
    const char *const further[] = {shared, getenv("OCL_ICD_VENDORS")};
    for (size_t i = 0; i < COUNT(further); i++)
        if (further[i] != NULL && further[i][0] == '/' && access(further[i], F_OK) == 0)
            add_string(&sandbox->visible, "%s", further[i]);

    adopt_sandbox(sandbox);
    if (!works(sandbox, SANDBOX_BUBBLEWRAP, folder) &&
        !(sandbox->changes_user && works(sandbox, SANDBOX_OTHER_USER, folder)))
        sandbox->kind = SANDBOX_NONE;
    remove_tree(folder);
}

const char *describe_sandbox(const Sandbox *sandbox)
{
    if (sandbox->kind == SANDBOX_OTHER_USER)
        return sandbox->has_landlock ? "an unprivileged user, with Landlock"
                                     : "an unprivileged user";
    return sandbox->kind == SANDBOX_BUBBLEWRAP ? "bubblewrap" : "none";
}

// To open a file in a folder, it is enough to get into the folder and to guess the name.
static void prove_closed(const Command *unused, void *path)
{
    (void)unused;
    struct stat facts;
    const int mode = stat(path, &facts) == 0 && S_ISDIR(facts.st_mode) ? X_OK : R_OK;
    _exit(become_user(SPARE_USER) && access(path, mode) != 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool could_be_read(const Sandbox *sandbox, const char *path)
{
    char real[PATH_SIZE], root[PATH_SIZE];
    if (realpath(path, real) == NULL)
        return false;
    if (sandbox->kind != SANDBOX_BUBBLEWRAP && !sandbox->has_landlock) {
        const Process proof =
            run_process(&(Command){.hook = {.exec = prove_closed, .context = real}});
        free(proof.output.data);
        return !succeeded(&proof);
    }
    for (size_t i = 0; i < sandbox->visible.count; i++)
        if (realpath(sandbox->visible.items[i], root) != NULL && starts_with(real, root) &&
            (root[1] == '\0' || real[strlen(root)] == '/' || real[strlen(root)] == '\0'))
            return true;
    return false;
}
