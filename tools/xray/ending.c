// How the run is going, and how it ended.
#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "xray.h"

enum { FIRST_WORD_SECONDS = 5, LONGEST_SILENCE_SECONDS = 30 };

// Whole lines, since the program may be writing to the same terminal.
void show_progress(const LaunchProgress *launch, bool has_faults)
{
    static double start, due = FIRST_WORD_SECONDS;
    if (start == 0)
        start = now_seconds();
    const double seconds = now_seconds() - start;
    if (seconds < due || launch->groups_done == launch->groups)
        return;
    Text text = {0};
    if (due == FIRST_WORD_SECONDS)
        say(&text, "xray: the simulator is slow, and a smaller size would do: a few work-groups "
                   "show what many would. Ctrl-C gives the report so far.");
    say_line(&text,
             "xray: %.0f s, launch %" PRIu64 " (%s): %" PRIu64 " of %" PRIu64 " groups done%s",
             seconds, launch->launches, launch->kernel, launch->groups_done, launch->groups,
             has_faults ? "; faults found" : "");
    fputs(text.chars, stderr);
    due = seconds + fmin(seconds, LONGEST_SILENCE_SECONDS);
}

static void describe_crash(Text *text, const Inspection *inspection, const char *program)
{
    const Process *process = &inspection->process;
    if (process->ending == ENDED_SIGNAL)
        say(text, "%s crashed, or was killed: %s.", program, strsignal(process->code));
    else
        say(text, "%s ended with exit status %d.", program, process->code);
    if (inspection->dying_kernel != NULL) {
        say(text, "Oclgrind was running the kernel %s.", inspection->dying_kernel);
    } else if (inspection->unfinished.name != NULL) {
        say(text, "A process died in %s. Check the pointers and sizes that this call is given.",
            inspection->unfinished.name);
        quote_call(text, &inspection->unfinished);
    } else if (process->ending == ENDED_SIGNAL && inspection->lacked == NULL) {
        say(text, "It was not in an OpenCL call. A debugger, or compiling with -g "
                  "-fsanitize=address, will name the line.");
    }
}

bool describe_ending(Text *text, const Inspection *inspection, const char *program)
{
    const Process *process = &inspection->process;
    if (process->ending == ENDED_NOT_STARTED && process->code == EINTR) {
        say(text, "Interrupted: this is the report so far.");
        return true;
    }
    if (!succeeded(process) || inspection->unfinished.name != NULL)
        describe_crash(text, inspection, program);
    if (inspection->gave_up != NULL)
        say(text, "Oclgrind could not finish a launch: %s", inspection->gave_up);
    if (inspection->are_counts_damaged)
        say(text, "The counts are left out: something damaged their file.");
    else if (inspection->has_launched && inspection->counts.kernel_count == 0 && succeeded(process))
        say(text, "The counts are left out: no launch reached xray's plugin. If Oclgrind says "
                  "above that it cannot load that, run make clean and then make.");
    else if (!inspection->has_launched)
        say(text, "%s launched no kernel%s.", program,
            inspection->is_watched ? "" : ", and made no OpenCL call that xray could see");
    else if (!inspection->is_watched)
        say(text, "The host's calls were not checked: that takes an OpenCL loader with layers, "
                  "such as ocl-icd 2.3.");
    const bool has_problem = text->length > 0;
    if (has_problem && inspection->last_failed.name != NULL && inspection->host_count == 0) {
        say(text, "The last OpenCL call to fail was %s, with %s (%d).",
            inspection->last_failed.name, error_info(inspection->last_error)->name,
            inspection->last_error);
        quote_call(text, &inspection->last_failed);
    }
    if (inspection->lacked != NULL)
        say(text,
            "The simulator offers OpenCL 1.2, which has no %s, so that call failed here. It may "
            "well work on a real device.",
            inspection->lacked);
    return has_problem;
}
