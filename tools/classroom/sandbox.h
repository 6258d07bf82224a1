// Runs the judge's untrusted steps out of reach of the network and of everyone's files.
#ifndef CLASSROOM_SANDBOX_H
#define CLASSROOM_SANDBOX_H

#include "process.h"

enum { MEMORY_MIB = 512, DISK_MIB = 256, MAX_FILES = 2000, MAX_TASKS = 64 }; // for each step

typedef enum { SANDBOX_BUBBLEWRAP, SANDBOX_OTHER_USER, SANDBOX_NONE } SandboxKind;

typedef struct {
    SandboxKind kind;
    Strings visible;   // all that a step may read, beside its own folder
    Strings devices;   // and write
    bool changes_user; // only root can
    bool has_landlock; // it hides files where bubblewrap does not
    char why_no_bubblewrap[NAME_SIZE];
    pid_t *running; // the session of this process's current step; shared with that step's watchdog
} Sandbox;

// ---- sandbox.c ----

// Takes the best kind that works here. `shared` is one more folder to show, or NULL.
void open_sandbox(Sandbox *sandbox, const char *shared, bool shows_gpu);
void adopt_sandbox(Sandbox *sandbox); // a forked process calls this before it judges
Hook sandbox_hook(Sandbox *sandbox);
const char *describe_sandbox(const Sandbox *sandbox);
bool could_be_read(const Sandbox *sandbox, const char *path); // by an answer

// ---- confine.c: what Linux lets a process give up for good ----

bool landlock_works(void);
bool become_user(uid_t user);
// In the step's folder; `user` is 0 for no change. Returns only if it fails, with the cause in
// errno.
void launch(const Sandbox *sandbox, const Command *step, uid_t user);

// ---- watchdog.c: limits on a whole step, where Linux's hold for one process or file ----

// Watches all descendants, and the working directory, until the child `leader` ends or a limit is
// passed. Returns an exit status, 128 + N for signal N. It kills nothing.
int watch_step(pid_t leader, int cpu_seconds);

#endif
