// Fails calls, and remembers the failures. Nobody can see whether a program has looked at an error
// code. So a failure becomes a fault only when the program goes on to rely on the call.
#include <stdarg.h>

#include "objects.h"

static Failure *newest;
static bool has_relied_on_failure;
static size_t failure_count;
static Failure *not_made[OBJECT_TYPES]; // the last call that should have given such a handle

static bool is_same_failure(const HostFinding *one, const HostFinding *other)
{
    return one->site.call == other->site.call && one->site.place == other->site.place &&
           one->code == other->code && strcmp(one->what, other->what) == 0;
}

// The first failure of a call is the one that counts. A loop that keeps failing alike, as one that
// polls does, takes no more memory.
static bool fail_call(HostFinding finding)
{
    Call *call = current_call;
    if (call->failure != NULL)
        return false;
    finding.site = call->site;
    if (newest == NULL || !is_same_failure(&newest->finding, &finding)) {
        Failure *failure = allocate(1, sizeof *failure);
        *failure = (Failure){finding, .next = newest};
        newest = failure;
    }
    newest->is_reported |= call->suppresses_report;
    call->failure = newest;
    failure_count++;
    call->code = finding.code;
    return false;
}

void add_likely_cause(HostFinding *failure)
{
    const ErrorInfo *info = error_info(failure->code);
    snprintf(failure->advice, FINDING_TEXT_SIZE, "Likely cause: %s\nTry: %s", info->cause,
             info->cure);
}

void refuse_plainly(cl_int code)
{
    HostFinding finding = {HOST_API, .code = code};
    add_likely_cause(&finding);
    fail_call(finding);
}

bool refuse(cl_int code, const char *format, ...)
{
    HostFinding finding = {HOST_API, .code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.what, FINDING_TEXT_SIZE, format, arguments);
    va_end(arguments);
    return fail_call(finding);
}

bool report_misuse(HostFinding finding, const char *format, ...)
{
    Call *call = current_call;
    if (call->failure != NULL)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.what, FINDING_TEXT_SIZE, format, arguments);
    va_end(arguments);
    fail_call(finding);
    call->is_fault = !call->suppresses_report;
    if (!newest->is_reported)
        NOTIFY(on_finding, &newest->finding);
    newest->is_reported = true;
    return false;
}

cl_int report_unsupported(cl_int code, const char *what)
{
    NOTIFY(on_lack, what);
    current_call->suppresses_report = true;
    refuse(code, "The simulator has no %s.", what);
    return code;
}

void report_finding(HostFinding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.what, FINDING_TEXT_SIZE, format, arguments);
    va_end(arguments);
    NOTIFY(on_finding, &finding);
}

// `relying` has no call if it is the program's end that relies on it.
static void report_ignored(const Failure *failure, Site relying)
{
    const HostFinding *failed = &failure->finding;
    HostFinding finding = *failed;
    finding.other = relying;
    finding.needs_success = relying.call == NULL;
    if (relying.call != NULL)
        snprintf(finding.other_words, FINDING_TEXT_SIZE,
                 "The program went on as if it had worked, with %s", relying.call);
    report_finding(finding, "An error was ignored: %s failed with %s (%d)%s.%s%s",
                   failed->site.call, error_info(failed->code)->name, failed->code,
                   relying.call == NULL
                       ? ", so its result never arrived, yet the program ended with status 0"
                       : "",
                   failed->what[0] != '\0' ? "\n" : "", failed->what);
}

void report_reliance(Failure *failure, Site relying)
{
    if (!failure->is_reported) {
        NOTIFY(on_ignored, &failure->finding);
        report_ignored(failure, relying);
    }
    failure->is_reported = has_relied_on_failure = true;
}

bool report_if_ignored(Failure *failure)
{
    if (failure == NULL)
        return false;
    report_reliance(failure, current_call->site);
    current_call->suppresses_report = true;
    return true;
}

size_t count_failures(void)
{
    return failure_count;
}

bool has_ignored_error(void)
{
    return has_relied_on_failure;
}

void report_failures_at_exit(void)
{
    for (const Failure *failure = newest; failure != NULL; failure = failure->next)
        if (failure->is_fault_at_exit && !failure->is_reported)
            report_ignored(failure, (Site){0});
}

void note_not_made(const Call *call)
{
    const ObjectType type = call->makes;
    const bool is_retry =
        not_made[type] != NULL && not_made[type]->finding.site.place == call->site.place;
    if (call->failure != NULL || is_retry || type == PLATFORM || type == DEVICE)
        not_made[type] = call->failure;
}

Failure *last_not_made(ObjectType type)
{
    return not_made[type];
}
