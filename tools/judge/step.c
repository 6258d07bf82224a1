// Runs one step of a check, and tells the machine's faults from the answer's.
#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "evidence.h"

enum { SPARE_MIB = 8 };

bool open_scratch(char folder[PATH_SIZE], char problem[PROBLEM_SIZE])
{
    return make_scratch(folder) ||
           report(problem, "cannot make a temporary folder (see TMPDIR): %s", strerror(errno));
}

// By trying, since a quota shows in no figure of free space. Beside the folder, not in it, where
// the answer has had its say.
static bool has_room(const char *folder)
{
    char path[PATH_SIZE];
    make_path(path, "%s.room", folder);
    const Bytes filling = {allocate(SPARE_MIB, 1 << 20), SPARE_MIB << 20};
    const bool fits = create_file(path, filling) || (errno != ENOSPC && errno != EDQUOT);
    unlink(path);
    free(filling.data);
    return fits;
}

// Our own limits have endings of their own, and runtime/own_signals.c keeps these from an answer.
static bool was_killed(const Process *process)
{
    const int code = process->code;
    return process->ending == ENDED_SIGNAL &&
           (code == SIGKILL || code == SIGTERM || code == SIGINT || code == SIGHUP);
}

Process run_step(const Command *command)
{
    Process process = run_process(command);
    const int cause = was_killed(&process) ? ECANCELED : has_room(command->folder) ? 0 : ENOSPC;
    if (cause != 0) {
        process.ending = ENDED_NOT_STARTED;
        process.code = cause;
    }
    return process;
}

const char *why_step_is_lost(const Process *process)
{
    return process->code == ECANCELED ? "it was killed from outside, perhaps for want of memory"
           : process->code == ENOSPC  ? "the temporary folder (TMPDIR) is full, or nearly"
                                      : strerror(process->code);
}

bool has_lost_step(Check *check)
{
    if (check->run == NULL || check->run->process.ending != ENDED_NOT_STARTED)
        return false;
    report(check->problem, "A step of the check could not run: %s. Try again.",
           why_step_is_lost(&check->run->process));
    check->verdict.left_out &= ~(unsigned)LEFT_OUT_THIS_ANSWER;
    return true;
}
