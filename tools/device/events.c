// Events, and the three ways to wait for one: to block, to keep asking, and a callback.
#include <pthread.h>
#include <time.h>

#include "objects.h"

// A command that has been flushed finishes when the host asks about it for the third time.
enum { POLLS_UNTIL_DONE = 3, POLLS_IN_VAIN = 1000, TIMER_NANOSECONDS = 20000000 };

static Callback *callbacks; // in the order in which they were set
static bool has_timer;

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret)
{
    BEGIN_MAKING(EVENT, errcode_ret);
    return check_handle(context, CONTEXT) ? hand_out(new_user_event(context)) : NULL;
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    BEGIN_CALL();
    if (check_handle(event, EVENT) && require(event->type == CL_COMMAND_USER, CL_INVALID_EVENT) &&
        require(status <= CL_COMPLETE, CL_INVALID_VALUE) &&
        require(event->status > CL_COMPLETE, CL_INVALID_OPERATION))
        close_user_event(event, status);
    return call.code;
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *list)
{
    BEGIN_CALL();
    if (!require(num_events > 0 && list != NULL, CL_INVALID_VALUE))
        return call.code;
    for (cl_uint i = 0; i < num_events; i++)
        if (!check_handle(list[i], EVENT) ||
            !check_same_context(list[0]->context, list[i]->context))
            return call.code;
    for (cl_uint i = 0; i < num_events; i++)
        if (list[i]->queue != NULL)
            flush(list[i]->queue);
    for (cl_uint i = 0; i < num_events; i++) {
        wait_for(list[i]);
        require(list[i]->status == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
    return call.code;
}

// ---- asking ----

// Each question has its own count, since to ask different ones is no sign of a loop.
static void poll_event(cl_event event, unsigned *count)
{
    if (event->status <= CL_COMPLETE || event->queue == NULL)
        return;
    const unsigned polls = ++*count;
    if (!is_flushed(event) && polls == POLLS_IN_VAIN) {
        report_finding((HostFinding){HOST_ORDER, .site = event->object.made,
                                     .other = current_call->site, .other_words = "It asks here"},
                       "The host keeps asking about this %s, but its queue was never flushed. A "
                       "device may hold it back for ever: call clFlush on that queue.",
                       event->object.made.call);
        flush(event->queue);
    }
    if (is_flushed(event) && polls >= POLLS_UNTIL_DONE && run_up_to(event) &&
        monitor.on_wait != NULL)
        monitor.on_wait();
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t value_size, void *value,
                      size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(event, EVENT))
        return call.code;
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
        return answer_handle(query, event->queue);
    case CL_EVENT_CONTEXT:
        return answer_handle(query, event->context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(query, cl_command_type, event->type);
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, event->object.references);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        poll_event(event, &event->status_polls);
        if (event->status == CL_QUEUED && is_flushed(event))
            event->status = CL_SUBMITTED;
        return ANSWER(query, cl_int, event->status);
    default:
        return answer_unknown();
    }
}

static bool check_times(cl_event event, cl_profiling_info name)
{
    if (event->queue == NULL)
        return refuse(CL_PROFILING_INFO_NOT_AVAILABLE, "A user event has no times.");
    if (!(event->queue->properties & CL_QUEUE_PROFILING_ENABLE))
        return refuse(CL_PROFILING_INFO_NOT_AVAILABLE,
                      "There is no time: the queue was made without CL_QUEUE_PROFILING_ENABLE.");
    poll_event(event, &event->time_polls[name - CL_PROFILING_COMMAND_QUEUED]);
    if (event->status == CL_COMPLETE)
        return true;
    refuse(CL_PROFILING_INFO_NOT_AVAILABLE,
           "The time is asked for too early: nothing has waited for the command, so it has not "
           "finished. Call clWaitForEvents or clFinish first.");
    current_call->failure->finding.kind = HOST_ORDER;
    return false;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t value_size,
                               void *value, size_t *size_ret)
{
    BEGIN_CALL();
    if (!check_handle(event, EVENT) ||
        !require(name >= CL_PROFILING_COMMAND_QUEUED && name <= CL_PROFILING_COMMAND_COMPLETE,
                 CL_INVALID_VALUE))
        return call.code;
    if (value != NULL && value_size < sizeof(cl_ulong))
        refuse(CL_INVALID_VALUE, "Too little room: a time is a cl_ulong, and needs 8 bytes.");
    else
        check_times(event, name);
    if (event->failed_query != NULL)
        event->failed_query->is_fault_at_exit = false;
    event->failed_query = call.failure;
    if (call.failure != NULL) {
        call.failure->is_fault_at_exit = true;
        return call.code;
    }
    const size_t stamp = (name < CL_PROFILING_COMMAND_END ? name : CL_PROFILING_COMMAND_END) -
                         CL_PROFILING_COMMAND_QUEUED;
    const cl_ulong set = device_settings.clock[stamp];
    return ANSWER(((Query){value_size, value, size_ret}), cl_ulong,
                  set != 0 ? set : event->times[stamp]);
}

// ---- callbacks ----

void call_back_if_due(void)
{
    for (Callback **link = &callbacks; *link != NULL;) {
        Callback *callback = *link;
        cl_event event = callback->object;
        if (event->status > CL_COMPLETE) {
            link = &callback->next;
            continue;
        }
        *link = callback->next;
        event->object.is_lent = true; // it may have been released, but lives on for this
        if (event->status < CL_COMPLETE)
            callback->status = event->status;
        call_soon(*callback);
        free(callback);
    }
}

// A real driver starts even on a queue that is not flushed, sooner or later.
static void run_for_callbacks(void)
{
    BEGIN_OWN_WORK();
    for (const Callback *callback = callbacks; callback != NULL; callback = callback->next)
        if (is_flushed(callback->object) || now_seconds() - callback->since > 1)
            run_up_to(callback->object);
}

// A program may make no further call while it waits for a callback. The delay shows one that goes
// on without waiting, and a right one passes however long it takes.
static void *run_timer(void *unused)
{
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = TIMER_NANOSECONDS}, NULL);
        run_for_callbacks();
    }
    return unused;
}

void forget_callbacks(void)
{
    callbacks = NULL;
    has_timer = false;
}

cl_int clSetEventCallback(cl_event event, cl_int type,
                          void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *user_data)
{
    BEGIN_CALL();
    pthread_t timer;
    if (!check_handle(event, EVENT) ||
        !require(notify != NULL && type >= CL_COMPLETE && type <= CL_SUBMITTED, CL_INVALID_VALUE) ||
        !require(has_timer || pthread_create(&timer, NULL, run_timer, NULL) == 0,
                 CL_OUT_OF_HOST_MEMORY))
        return call.code;
    has_timer = true;
    Callback **link = &callbacks;
    while (*link != NULL)
        link = &(*link)->next;
    *link = allocate(1, sizeof **link);
    **link = (Callback){.for_event = notify,
                        .object = hold(event),
                        .user_data = user_data,
                        .status = type,
                        .since = now_seconds()};
    return call.code;
}
