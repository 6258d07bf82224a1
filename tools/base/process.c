// Runs a child process under limits, and leaves nothing of it behind.
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "usage.h"

enum { CHUNK = 1 << 16, POLL_MILLISECONDS = 20, KILL_MILLISECONDS = 10000 };
enum { MAX_DESCRIPTOR = 1024, SHELL_SIGNAL_BASE = 128 };

// A child may take so many times its CPU limit by the clock. The last is for one that never uses it
// up.
enum { SLEEP_ALLOWANCE = 3, SUSPENDED_ALLOWANCE = 15, BUSY_ALLOWANCE = 200 };

static volatile sig_atomic_t caught;
static int overlooked;

static void note_signal(int number)
{
    caught = number;
}

void catch_signals(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        struct sigaction action = {.sa_handler = note_signal}, before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) // nohup
            sigaction(numbers[i], &action, NULL);
    }
}

int interruption(void)
{
    return caught;
}

void overlook_interruption(void)
{
    overlooked = caught != 0 ? caught : overlooked;
    caught = 0;
}

void die_if_interrupted(void)
{
    fflush(NULL);
    overlook_interruption();
    if (overlooked != 0 && signal(overlooked, SIG_DFL) != SIG_ERR)
        raise(overlooked);
}

bool lower_limit(unsigned resource, rlim_t soft, rlim_t hard)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

static bool detach(int output)
{
    const int nothing = open("/dev/null", O_RDONLY);
    if (nothing < 0 || dup2(nothing, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
        dup2(output, STDERR_FILENO) < 0)
        return false;
    for (int file = STDERR_FILENO + 1; file < MAX_DESCRIPTOR; file++)
        fcntl(file, F_SETFD, FD_CLOEXEC);
    return setpgid(0, 0) == 0 && lower_limit(RLIMIT_CORE, 0, 0);
}

// Returns only if it fails.
static void become(const Command *command, int output)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    for (char *const *entry = command->environment; entry != NULL && *entry != NULL; entry++)
        if ((strchr(*entry, '=') != NULL ? putenv(*entry) : unsetenv(*entry)) != 0)
            return;
    const rlim_t seconds = (rlim_t)command->cpu_seconds;
    if ((!command->is_interactive && !detach(output)) ||
        (command->folder != NULL && chdir(command->folder) != 0) ||
        (seconds > 0 && !(lower_limit(RLIMIT_CPU, seconds, seconds + 3) &&
                          lower_limit(RLIMIT_FSIZE, FILE_LIMIT, FILE_LIMIT))))
        return;
    if (command->hook.exec != NULL)
        command->hook.exec(command, command->hook.context);
    else
        execvp(command->argv[0], command->argv);
}

// Returns whether there was anything to read.
static bool collect(int source, Process *process)
{
    Bytes *output = &process->output;
    char chunk[CHUNK];
    const ssize_t count = read(source, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    process->printed += (size_t)count;
    if (output->size >= KEPT_OUTPUT)
        return true;
    output->data = reallocate(output->data, output->size + (size_t)count + 1);
    for (ssize_t i = 0; i < count; i++) // a '\0' would hide the rest from whoever reads it
        output->data[output->size++] = (char)(chunk[i] == '\0' ? ' ' : chunk[i]);
    output->data[output->size] = '\0';
    return true;
}

static bool has_ended(pid_t child)
{
    siginfo_t facts = {0}; // WNOWAIT keeps its id, and so its group's, from being given away
    return waitid(P_PID, (id_t)child, &facts, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           facts.si_pid != 0;
}

// Whether a child with a limit on CPU time has gone too far. One that waits for a processor is not
// asleep, and has not timed out, however busy the machine.
static Ending check_usage(const Command *command, pid_t child, double seconds, double *asleep)
{
    Usage usage = {0};
    add_usage(&usage, child);
    *asleep += seconds / (usage.is_busy        ? BUSY_ALLOWANCE
                          : usage.is_suspended ? SUSPENDED_ALLOWANCE
                                               : SLEEP_ALLOWANCE);
    if (command->memory_mib > 0 && usage.memory >> 20 > (uint64_t)command->memory_mib)
        return ENDED_MEMORY;
    // The kernel's limit holds for each process alone.
    return *asleep > command->cpu_seconds || usage.cpu_seconds > 2 * command->cpu_seconds
               ? ENDED_TIMEOUT
               : ENDED_EXIT;
}

// Returns ENDED_EXIT once the child has ended by itself, in whatever way. The clock stands still
// while we are suspended.
static Ending watch_child(const Command *command, pid_t child, int source, Process *process)
{
    double waited = 0, asleep = 0, last = now_seconds();
    Ending ending = ENDED_EXIT;
    while (ending == ENDED_EXIT) {
        const bool ended = has_ended(child);
        const bool has_read = collect(source, process);
        if (caught != 0)
            return ENDED_NOT_STARTED;
        if (process->printed > OUTPUT_LIMIT)
            return ENDED_FLOOD;
        if (ended && !has_read)
            return ENDED_EXIT;
        struct pollfd waiting = {.fd = source, .events = POLLIN};
        if (!has_read && poll(&waiting, 1, POLL_MILLISECONDS) > 0 && !(waiting.revents & POLLIN))
            poll(NULL, 0, 1); // its output is closed, so it is about to end
        const double seconds = fmin(now_seconds() - last, 1);
        if (seconds * 1000 < 2 * POLL_MILLISECONDS)
            continue;
        last = now_seconds();
        waited += seconds;
        if (command->wall_seconds > 0 && waited > command->wall_seconds)
            ending = ENDED_TIMEOUT;
        else if (command->cpu_seconds > 0)
            ending = check_usage(command, child, seconds, &asleep);
    }
    return ending;
}

static void read_status(const Command *command, Process *process, int status, long cpu_seconds)
{
    process->code = WEXITSTATUS(status);
    const int relayed = command->hook.exec != NULL ? process->code - SHELL_SIGNAL_BASE : 0;
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : relayed < 32 ? relayed : 0;
    const bool is_limited = command->cpu_seconds > 0;
    if (signal <= 0)
        return;
    process->code = signal;
    if (is_limited &&
        (signal == SIGXCPU || (signal == SIGKILL && cpu_seconds >= command->cpu_seconds)))
        process->ending = ENDED_TIMEOUT;
    else
        process->ending = is_limited && signal == SIGXFSZ ? ENDED_FLOOD : ENDED_SIGNAL;
}

Process not_started(int cause)
{
    return (Process){ENDED_NOT_STARTED, cause, {allocate(1, 1), 0}, 0};
}

static Process supervise(const Command *command, pid_t child, int output, int failure)
{
    Process process = not_started(EINTR);
    if (!command->is_interactive)
        setpgid(child, child); // the child does so too; whoever is first
    fcntl(output, F_SETFL, O_NONBLOCK);
    fcntl(failure, F_SETFL, O_NONBLOCK);
    process.ending = watch_child(command, child, output, &process);
    kill(-child, SIGKILL);
    kill(child, SIGKILL); // it may have left its group

    int status = 0;
    struct rusage usage = {0};
    // Not for ever: one that is stuck inside a driver may never end.
    for (int tries = 0; tries < KILL_MILLISECONDS && wait4(child, &status, WNOHANG, &usage) == 0;
         tries++)
        poll(NULL, 0, 1);
    if (read(failure, &process.code, sizeof process.code) == sizeof process.code)
        process.ending = ENDED_NOT_STARTED;
    else if (process.ending == ENDED_EXIT)
        read_status(command, &process, status, usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    if (process.ending == ENDED_TIMEOUT)
        process.code = command->cpu_seconds;
    return process;
}

Process run_process(const Command *command)
{
    if (caught != 0)
        return not_started(EINTR);
    int output[2] = {-1, -1}, failure[2] = {-1, -1};
    fflush(NULL);
    const pid_t child = pipe(output) == 0 && pipe(failure) == 0 ? fork() : -1;
    if (child == 0) {
        if (fcntl(failure[1], F_SETFD, FD_CLOEXEC) == 0)
            become(command, output[1]);
        _exit(write(failure[1], &errno, sizeof errno) == sizeof errno ? 127 : 126);
    }
    const int cause = errno;
    close(output[1]);
    close(failure[1]);
    const Process process =
        child < 0 ? not_started(cause) : supervise(command, child, output[0], failure[0]);
    close(output[0]);
    close(failure[0]);
    if (child > 0 && command->hook.after != NULL)
        command->hook.after(command, command->hook.context);
    return process;
}

bool succeeded(const Process *process)
{
    return process->ending == ENDED_EXIT && process->code == 0;
}
