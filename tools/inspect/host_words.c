// Puts the host's faults into words.
#include <inttypes.h>

#include "inspection.h"

Fault host_fault(const HostFinding *finding)
{
    return finding->kind == NOTE_OWES_RELEASE ? FAULT_LEAK
           : finding->kind == NOTE_OWES_WAIT  ? FAULT_ORDER
                                              : FAULT_API;
}

void quote_call(Text *text, const HostCall *call)
{
    quote_spot(text, call->spot);
    if (call->caller.line != 0)
        say_line(text, "  called from %s:%ld", call->caller.file, call->caller.line);
}

static void quote_other(Text *text, const HostFinding *finding, const char *words)
{
    if (finding->other.name == NULL)
        return;
    say(text, "%s %s%s", words, finding->other.name, finding->other.spot.line != 0 ? ":" : ".");
    quote_call(text, &finding->other);
}

static const char *release_call(const char *type)
{
    static const char *const calls[][2] = {
        {"cl_context", "clReleaseContext"}, {"cl_command_queue", "clReleaseCommandQueue"},
        {"cl_mem", "clReleaseMemObject"},   {"cl_sampler", "clReleaseSampler"},
        {"cl_program", "clReleaseProgram"}, {"cl_kernel", "clReleaseKernel"}};
    for (size_t i = 0; i < COUNT(calls); i++)
        if (strcmp(type, calls[i][0]) == 0)
            return calls[i][1];
    return "clReleaseEvent";
}

static void say_what(Text *text, const HostFinding *finding)
{
    const char *call = finding->call.name, *what = finding->text;
    const int64_t number = finding->number;
    switch (finding->kind) {
    case NOTE_IGNORED:
        say(text, "An error was ignored: %s failed with %s (%d).", call,
            error_info((int)number)->name, (int)number);
        break;
    case NOTE_NULL_HANDLE:
        say(text, "A bad handle: %s is given NULL for a %s.", call, what);
        break;
    case NOTE_BAD_HANDLE:
        say(text, "A bad handle: %s is given something that is no %s.", call, what);
        break;
    case NOTE_RELEASED_HANDLE:
        say(text, "A released handle: %s is given a %s that has been released already.", call,
            what);
        break;
    case NOTE_RELEASED_ARGUMENT:
        say(text,
            "A released handle: at this launch, argument %s is a buffer that has been "
            "released. A kernel does not keep its arguments alive.",
            what);
        break;
    case NOTE_NOT_AN_ADDRESS:
        say(text,
            "A bad handle: argument %s is given the handle itself, but %s wants its address, "
            "as in &buffer.",
            what, call);
        break;
    case NOTE_ARGUMENT_SIZE:
        say(text,
            "An argument has the wrong size: argument %s is given %" PRId64 " bytes. The size "
            "must be that of the parameter's type, or sizeof(cl_mem) for a buffer.",
            what, number);
        break;
    case NOTE_LOCAL_ARGUMENT:
        say(text,
            "A wrong argument: argument %s is __local, so it takes a size above 0, in bytes, "
            "and NULL for a value.",
            what);
        break;
    case NOTE_LITTLE_ROOM:
        say(text,
            "Too little room: this answer of %s takes %" PRId64 " bytes. Give it a variable of the "
            "type that the query returns, such as a size_t for a size, and the sizeof that.",
            call, number);
        break;
    case NOTE_NO_VALUE:
        say(text,
            "A wrong argument: argument %s is not __local, so it takes the address of a value, "
            "not NULL.",
            what);
        break;
    case NOTE_UNSET_ARGUMENT:
        say(text, "A missing argument: at this launch, argument %s was never set.", what);
        break;
    case NOTE_GLOBAL_SIZE:
    case NOTE_LOCAL_SIZE:
        say(text,
            "An empty range: this launch has a %s size of %" PRId64 ". Every size must be at "
            "least 1. Did a division round down?",
            finding->kind == NOTE_GLOBAL_SIZE ? "global" : "local", number);
        break;
    case NOTE_OWES_RELEASE:
        if (number == 1)
            say(text, "A leak: a %s from %s is never released. It needs %s.", what, call,
                release_call(what));
        else
            say(text, "A leak: %" PRId64 " %s objects from %s are never released. Each needs %s.",
                number, what, call, release_call(what));
        break;
    case NOTE_OWES_WAIT:
        say(text,
            "A missing wait: this %s does not block, and nothing waits for it. The data may "
            "not have arrived.",
            call);
        break;
    default:
        say(text,
            "An error was ignored: %s failed with %s (%d), so its result never arrived, yet the "
            "program ended with status 0.",
            call, error_info((int)number)->name, (int)number);
    }
}

void describe_host_finding(Text *text, const HostFinding *finding)
{
    say_what(text, finding);
    quote_call(text, &finding->call);
    if (finding->kind == NOTE_IGNORED || finding->kind == NOTE_OWES_RETRY) {
        quote_other(text, finding, "The program went on as if it had worked, with");
        say(text, "Likely cause: %s", error_info((int)finding->number)->cause);
    } else if (finding->kind == NOTE_OWES_WAIT) {
        say(text, "Pass CL_TRUE, or call clWaitForEvents or clFinish before you use the data.");
    } else {
        quote_other(text, finding,
                    finding->kind == NOTE_BAD_HANDLE ? "It came from" : "It was released by");
    }
}
