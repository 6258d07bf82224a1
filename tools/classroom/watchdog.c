// Adds up what a step's processes use, many times a second. The judge watches their memory.
#include <errno.h>
#include <fts.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox.h"
#include "usage.h"

enum { INTERVAL_NANOSECONDS = 40 * 1000 * 1000, SIGNAL_BASE = 128 };

// A folder that was locked against us could hold any amount.
static bool is_folder_full(void)
{
    char here[] = ".", *const roots[] = {here, NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    uint64_t bytes = 0, files = 0;
    bool is_full = false;
    for (const FTSENT *entry; tree != NULL && !is_full && (entry = fts_read(tree)) != NULL;) {
        files += entry->fts_info != FTS_DP;
        bytes += entry->fts_info == FTS_F ? (uint64_t)entry->fts_statp->st_size : 0;
        is_full = files > MAX_FILES || bytes > (uint64_t)DISK_MIB << 20 ||
                  entry->fts_errno == EACCES || entry->fts_errno == ENAMETOOLONG;
    }
    if (tree != NULL)
        fts_close(tree);
    return is_full;
}

static int stop(int signal, const char *what, int limit, const char *unit)
{
    dprintf(STDERR_FILENO, "Stopped: it went over the limit on %s, %d%s.\n", what, limit, unit);
    return SIGNAL_BASE + signal;
}

int watch_step(pid_t leader, int cpu_seconds)
{
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    for (;;) {
        siginfo_t end = {0}; // WNOWAIT: its id must stay taken until its session is killed
        if (waitid(P_PID, (id_t)leader, &end, WEXITED | WNOHANG | WNOWAIT) != 0)
            return EXIT_FAILURE;
        Usage usage = {0};
        add_usage(&usage, getpid());
        // Only where the kernel could not be asked to refuse them. Not SIGKILL, which the judge
        // takes for a fault of the machine.
        if (usage.threads > 2 * MAX_TASKS)
            return stop(SIGABRT, "processes", MAX_TASKS, "");
        if (usage.written > (uint64_t)DISK_MIB << 20 || is_folder_full())
            return stop(SIGXFSZ, "files and output", DISK_MIB, " MiB");
        if (usage.cpu_seconds > cpu_seconds + 1) // it ignores SIGXCPU, and SIGKILL would be next
            return stop(SIGXCPU, "time", cpu_seconds, " s");
        if (end.si_pid != 0)
            return end.si_status + (end.si_code == CLD_EXITED ? 0 : SIGNAL_BASE);
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = INTERVAL_NANOSECONDS});
    }
}
