// How the run is going, and how it ended.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>

#include "xray.h"

enum { FIRST_WORD_SECONDS = 5, LONGEST_SILENCE_SECONDS = 30 };

// Whole lines, since the program may be writing to the same terminal.
void show_progress(const Trace *trace, const LaunchFacts *launch, uint64_t groups_done,
                   const char *real_device)
{
    static double start, due = FIRST_WORD_SECONDS;
    if (start == 0)
        start = now_seconds();
    const double seconds = now_seconds() - start;
    if (seconds < due)
        return;
    bool has_faults = false;
    for (size_t i = 0; i < trace->kernel_count; i++)
        has_faults |= trace->kernels[i]->finding_count > 0;
    for (size_t i = 0; i < trace->finding_count; i++)
        has_faults |= trace->findings[i].finding.kind != HOST_NOTE;

    char row[ROW_SIZE] = "";
    if (real_device[0] != '\0')
        add_to_row(row, ": running on %s", real_device);
    else if (groups_done > 0)
        add_to_row(row, ": %" PRIu64 " of %" PRIu64 " groups simulated", groups_done,
                   count_groups(&launch->range));
    Text text = {0};
    if (due == FIRST_WORD_SECONDS)
        say(&text, "xray: this takes a while. Ctrl-C gives the report so far.");
    say_line(&text, "xray: %.0f s, launch %" PRIu64 " (%s)%s%s", seconds, trace->launches,
             launch->kernel, row, has_faults ? "; faults found" : "");
    fputs(text.chars, stderr);
    due = seconds + fmin(seconds, LONGEST_SILENCE_SECONDS);
}

static void describe_unfinished(Text *text, const Client *client)
{
    const SimSite *loop = &client->loop.finding.sites[0];
    say(text, "A launch of %s had not ended.", client->running->counts.name);
    if (loop->line == 0)
        return;
    say(text, "When the watching stopped, it had long been going round this loop:");
    quote_spot(text, locate_kernel_line(client->running->program, loop->file, loop->line));
    say(text,
        "If that waits for another work-item: OpenCL does not promise that the other one runs "
        "meanwhile.");
}

static void describe_crash(Text *text, Trace *trace)
{
    const Process *process = &trace->process;
    if (process->ending == ENDED_SIGNAL)
        say(text, "%s crashed, or was killed: %s.", trace->argv[0], strsignal(process->code));
    else
        say(text, "%s ended with exit status %d.", trace->argv[0], process->code);
    const HostCall call = locate_call(trace, trace->crash);
    if (call.name != NULL) {
        say(text,
            "A process died in %s. Check the pointers and sizes that this call is given, or the "
            "commands that it waits for.",
            call.name);
        quote_call(text, call);
    } else if (process->ending == ENDED_SIGNAL && trace->lacked == NULL &&
               (process->code == SIGSEGV || process->code == SIGBUS)) {
        say(text, "It was not in an OpenCL call, though a read into the wrong place can cause that "
                  "later. Compiling with -g "
                  "-fsanitize=address will name the line.");
    }
}

static void describe_last_failure(Text *text, Trace *trace)
{
    const HostFinding *failure = &trace->last_failure;
    const HostCall call = locate_call(trace, failure->site);
    if (call.name == NULL)
        return;
    say(text, "The last OpenCL call to fail was %s, with %s (%d).", call.name,
        error_info(failure->code)->name, failure->code);
    quote_call(text, call);
    say(text, "%s", failure->what);
}

bool describe_ending(Text *text, Trace *trace, bool has_faults)
{
    const bool is_interrupted = trace->process.ending == ENDED_NOT_STARTED;
    if (is_interrupted)
        say(text, "Interrupted: this is the report so far.");
    else if (!succeeded(&trace->process) || trace->crash.place != 0)
        describe_crash(text, trace);
    for (const Client *client = trace->clients; client < trace->clients + trace->client_count;
         client++)
        if (client->running != NULL)
            describe_unfinished(text, client);
    if (trace->lost_kernel != NULL)
        say(text,
            trace->has_driver_crashed
                ? "The real driver crashed in %s, so the values from there on may be wrong."
                : "Neither the simulator nor a real driver could run %s.",
            trace->lost_kernel->counts.name);
    if (trace->is_damaged)
        say(text, "The report is cut short: something has damaged the device's records. Does the "
                  "host write outside its own arrays?");
    if (trace->launches == 0 && !is_interrupted)
        say(text, "%s launched no kernel%s.", trace->argv[0],
            trace->stack_count > 0 ? "" : ", and made no OpenCL call that xray could see");

    const bool is_cut_short = text->length > 0;
    if (is_cut_short && !is_interrupted && !has_faults && trace->lacked == NULL)
        describe_last_failure(text, trace);
    if (trace->lacked != NULL)
        say(text,
            "The simulator offers OpenCL 1.2, and has no %s. That is no fault of the "
            "program's, and may well work on a real device.",
            trace->lacked);
    return is_cut_short;
}
