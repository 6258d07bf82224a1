// The one way to run a child process: under limits, and leaving nothing of it behind.
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <sys/resource.h>

#include "files.h"

enum { KEPT_OUTPUT = 8 << 20, OUTPUT_LIMIT = 256 << 20, FILE_LIMIT = 128 << 20 };

typedef struct Command Command;

typedef struct { // any of them may be NULL
    // Called in the child, once that is set up, in place of execvp(). It must exec or _exit: to
    // return is a failure to start, explained by errno. Exit status 128 + N is read as signal N.
    void (*exec)(const Command *command, void *context);
    void (*after)(const Command *command, void *context); // once the child's group is killed
    void *context;
} Hook;

struct Command {
    char *const *argv;
    const char *folder;       // NULL for ours
    char *const *environment; // NULL, or "NAME=VALUE" to set and "NAME" to unset, then a NULL
    // A limit on CPU time gives a busy machine the same outcome as an idle one. It brings
    // FILE_LIMIT with it, and three times as long for a child that only sleeps. 0 for none.
    int cpu_seconds;
    int memory_mib;      // for it and its children together, if it has that limit too; 0 for none
    double wall_seconds; // 0 for no limit by the clock
    bool is_interactive; // it shares our stdin, stdout, stderr and process group
    Hook hook;
};

typedef enum {
    ENDED_EXIT,    // code: the exit status
    ENDED_SIGNAL,  // code: the signal
    ENDED_TIMEOUT, // code: cpu_seconds
    ENDED_FLOOD,   // it printed or wrote too much
    ENDED_MEMORY,
    ENDED_NOT_STARTED // code: errno; EINTR if an interruption stopped it
} Ending;

typedef struct {
    Ending ending;
    int code;
    Bytes output;   // stdout and stderr together; never NULL, and the caller frees it
    size_t printed; // more than output.size if the rest was dropped
} Process;

Process run_process(const Command *command);
Process not_started(int cause);
bool succeeded(const Process *process);
bool lower_limit(unsigned resource, rlim_t soft, rlim_t hard); // of this process

// After this, SIGINT, SIGTERM and SIGHUP kill the running child and keep others from starting, so
// that the caller can clean up. interruption() is that signal, or 0.
void catch_signals(void);
int interruption(void);
void overlook_interruption(void); // lets children start again, until the next signal
void die_if_interrupted(void);    // ends the program the way that the signal would have

// The one worker pool. Each index gets a process, so that none can stop the others. `done`, which
// may be NULL, is called in this process. Returns for how many `work` returned true.
typedef struct {
    bool (*work)(size_t index, void *context);
    void (*done)(size_t index, bool has_succeeded, void *context);
    void *context;
} Chore;

size_t run_pool(size_t count, size_t jobs, Chore chore);
size_t count_jobs(const char *given); // -j's value; for NULL, one for each core, up to 8

#endif
