// Turns the calling process into a confined step: its environment, limits, user, system calls and
// view of files. A function that fails leaves the cause in errno.
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox.h"

#if !defined(__x86_64__) && !defined(__aarch64__)
#error "classroom's sandbox knows the system calls of x86-64 and AArch64 only"
#endif

enum { MAX_OPEN_FILES = 256 };

// Each version of Landlock adds rights at the top; older headers lack their names.
enum { RIGHTS_OF_VERSION_2 = (1 << 14) - 1, RIGHTS_OF_VERSION_3 = (1 << 15) - 1 };

static bool refuse(scmp_filter_ctx filter, unsigned error, const char *calls)
{
    Strings names = {0};
    add_words(&names, calls);
    bool is_fine = true;
    for (size_t i = 0; i < names.count; i++)
        is_fine &= seccomp_rule_add(filter, SCMP_ACT_ERRNO(error),
                                    seccomp_syscall_resolve_name(names.items[i]), 0) == 0;
    free_strings(&names);
    return is_fine;
}

static scmp_filter_ctx system_call_filter(void) // or NULL
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const bool is_whole =
        // The same calls under the numbers of another architecture, such as i386 or x32.
        seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)) == 0 &&
        // The network.
        refuse(filter, EPERM, "socket socketpair") && refuse(filter, ENOSYS, "io_uring_setup") &&
        // Ways out of the watchdog's sight, and of the one kill() that ends a step.
        refuse(filter, EPERM, "setsid setpgid ptrace") && refuse(filter, EOPNOTSUPP, "fallocate") &&
        // Things that would outlive the step.
        refuse(filter, EPERM, "shmget msgget semget mq_open add_key keyctl") &&
        // New namespaces. A filter cannot read clone3's flags; libc then goes back to clone.
        refuse(filter, EPERM, "unshare") && refuse(filter, ENOSYS, "clone3") &&
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)) == 0;
    return is_whole ? filter : NULL;
}

static long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool landlock_works(void)
{
    return landlock_version() >= 2; // version 1 forbids the renames of PoCL's cache
}

static bool allow(int rules, const char *path, uint64_t rights)
{
    struct stat facts;
    const int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0)
        return true; // what is not there needs no rule
    if (fstat(file, &facts) == 0 && !S_ISDIR(facts.st_mode))
        rights &= ~(uint64_t)LANDLOCK_ACCESS_FS_READ_DIR;
    const struct landlock_path_beneath_attr rule = {.allowed_access = rights, .parent_fd = file};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 &&
           close(file) == 0;
}

// Leaves the working directory and `devices` to write, and `visible` to read.
static bool hide_files(const Strings *visible, const Strings *devices)
{
    static const char *const processes[] = {"/proc/cpuinfo", "/proc/meminfo", "/proc/self"};
    const uint64_t all = landlock_version() >= 3 ? RIGHTS_OF_VERSION_3 : RIGHTS_OF_VERSION_2;
    const uint64_t reading =
        LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;
    const struct landlock_ruleset_attr handled = {.handled_access_fs = all};
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool is_fine = rules >= 0 && allow(rules, ".", all);
    for (size_t i = 0; i < visible->count; i++)
        is_fine = is_fine && allow(rules, visible->items[i], reading);
    for (size_t i = 0; i < COUNT(processes); i++)
        is_fine = is_fine && allow(rules, processes[i], reading);
    for (size_t i = 0; i < devices->count; i++)
        is_fine =
            is_fine && allow(rules, devices->items[i], reading | LANDLOCK_ACCESS_FS_WRITE_FILE);
    return is_fine && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0 && close(rules) == 0;
}

bool become_user(uid_t user)
{
    return setgroups(0, NULL) == 0 && setresgid(user, user, user) == 0 &&
           setresuid(user, user, user) == 0;
}

// Whatever else the teacher's environment holds, such as tokens, stays outside.
static bool clean_environment(void)
{
    static const char *const kept[] = {
        "PATH=",    "LC_ALL=",  "TMPDIR=", "LD_LIBRARY_PATH=", "POCL_",
        "OCL_ICD_", "RUSTICL_", "CLANG=",  "OPENCL_DEVICE="};
    size_t count = 0;
    for (char **setting = environ; *setting != NULL; setting++)
        for (size_t i = 0; i < COUNT(kept); i++)
            if (starts_with(*setting, kept[i]))
                environ[count++] = *setting;
    environ[count] = NULL;
    // With a thread for each core, the limits would mean something else on every machine.
    return setenv("HOME", ".", 1) == 0 && setenv("POCL_CACHE_DIR", "./kernel-cache", 1) == 0 &&
           setenv("POCL_MAX_PTHREAD_COUNT", "2", 1) == 0 &&
           setenv("POCL_CPU_MAX_CU_COUNT", "2", 1) == 0 && setenv("LP_NUM_THREADS", "2", 1) == 0;
}

// The limits come last, since this process may be larger than they allow, as under a sanitizer.
// That on memory is twice the watchdog's, because what is reserved and never touched counts here.
static void run_limited(char *const *argv)
{
    const rlim_t memory = (rlim_t)2 * MEMORY_MIB << 20;
    if (lower_limit(RLIMIT_NOFILE, MAX_OPEN_FILES, MAX_OPEN_FILES) &&
        lower_limit(RLIMIT_DATA, memory, memory))
        execvp(argv[0], argv);
}

static void add_mounts(Strings *words, const char *option, const Strings *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        // Left to itself, bubblewrap would make the folders on the way for its own user only.
        add_words(words, "--dir");
        add_string(words, "%.*s", (int)(base_name(path) - path), path);
        // Where /lib is a link to usr/lib it must stay one: PoCL finds its headers through "..".
        char target[PATH_SIZE] = "";
        const bool is_link =
            base_name(path) == path + 1 && readlink(path, target, PATH_SIZE - 1) > 0;
        add_words(words, is_link ? "--symlink" : option);
        add_string(words, "%s", is_link ? target : path);
        add_string(words, "%s", path);
    }
}

static void run_in_bubblewrap(const Sandbox *sandbox, const Command *step, uid_t user)
{
    int ends[2];
    if (pipe(ends) != 0 || seccomp_export_bpf(system_call_filter(), ends[1]) != 0 ||
        close(ends[1]) != 0)
        return;
    Strings words = {0};
    add_words(&words, "bwrap --die-with-parent --unshare-pid --unshare-net --unshare-ipc "
                      "--unshare-uts --cap-drop ALL --proc /proc --seccomp");
    add_string(&words, "%d", ends[0]);
    add_mounts(&words, "--ro-bind", &sandbox->visible);
    add_mounts(&words, "--dev-bind", &sandbox->devices);
    add_words(&words, "--bind");
    add_string(&words, "%s", step->folder);
    add_words(&words, "/step --chdir /step --remount-ro /");
    if (user != 0) { // root stays root in a namespace, and no limit on processes holds for root
        add_words(&words, "--cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_DAC_OVERRIDE "
                          "-- setpriv --clear-groups --inh-caps=-all");
        add_string(&words, "--reuid=%lu", (unsigned long)user);
        add_string(&words, "--regid=%lu", (unsigned long)user);
    } else {
        add_words(&words, "--unshare-user --");
    }
    add_words(&words, "prlimit"); // set outside, it would count the teacher's own processes too
    add_string(&words, "--nproc=%d", MAX_TASKS);
    for (char *const *word = step->argv; *word != NULL; word++)
        add_string(&words, "%s", *word);
    run_limited(words.items);
    free_strings(&words);
}

static void run_without_namespaces(const Sandbox *sandbox, const Command *step, uid_t user)
{
    if (sandbox->has_landlock && !hide_files(&sandbox->visible, &sandbox->devices))
        return;
    if (user != 0 && (!become_user(user) || !lower_limit(RLIMIT_NPROC, MAX_TASKS, MAX_TASKS)))
        return;
    if ((seccomp_load(system_call_filter()) == 0 || sandbox->kind == SANDBOX_NONE) &&
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0)
        run_limited(step->argv);
}

void launch(const Sandbox *sandbox, const Command *step, uid_t user)
{
    if (!clean_environment())
        return;
    if (sandbox->kind == SANDBOX_BUBBLEWRAP)
        run_in_bubblewrap(sandbox, step, user);
    else
        run_without_namespaces(sandbox, step, user);
}
