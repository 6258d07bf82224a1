// Runs each command as late as OpenCL allows: when the host waits for it, or for one that has to
// come after it. A command waits only for commands that were enqueued earlier.
#include "objects.h"

static cl_event *commands; // by number, with the user events
static size_t command_count, first_pending, open_user_events;
static uint64_t ticks; // they put the host's calls and the runs of commands in one order
static _Thread_local char this_thread; // only its address counts

static bool is_pending(cl_event command)
{
    return command->status > CL_COMPLETE;
}

void forget_commands(void)
{
    first_pending = command_count;
}

// ---- new commands ----

static void destroy_event(void *object)
{
    cl_event event = object;
    drop(event->queue);
    drop(event->context);
}

static cl_event new_event(cl_context context, cl_command_type type, cl_int status)
{
    cl_event event = new_object(sizeof *event, EVENT, destroy_event);
    event->context = hold(context);
    event->type = type;
    event->status = status;
    event->failures_before = count_failures();
    event->thread = &this_thread;
    event->number = command_count;
    event->ready_at = ++ticks;
    if ((command_count & (command_count - 1)) == 0) // a power of two, so the array is full
        commands = reallocate(commands, (2 * command_count + 1) * sizeof(cl_event));
    commands[command_count++] = event;
    return event;
}

cl_event new_user_event(cl_context context)
{
    open_user_events++;
    return new_event(context, CL_COMMAND_USER, CL_SUBMITTED);
}

bool has_open_user_event(void)
{
    return open_user_events > 0;
}

void close_user_event(cl_event event, cl_int status)
{
    open_user_events--;
    event->ready_at = ++ticks;
    event->status = status;
    stamp_user_event(event);
}

static void add_earlier(cl_event command, cl_event earlier)
{
    *NEW_ELEMENT(command->after, command->after_count) = earlier;
}

cl_event new_command(cl_command_queue queue, cl_command_type type, Events events)
{
    cl_event command = hold(new_event(queue->context, type, CL_QUEUED)); // until it has run
    command->queue = hold(queue);
    stamp_enqueue(command);
    for (cl_uint i = 0; i < events.count; i++)
        add_earlier(command, events.list[i]);
    if (queue->barrier != NULL && is_pending(queue->barrier))
        add_earlier(command, queue->barrier);

    const bool is_in_order = !(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const bool is_join = type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER;
    if (!is_in_order && is_join && events.count == 0)
        for (size_t i = first_pending; i < command->number; i++)
            if (commands[i]->queue == queue && is_pending(commands[i]))
                add_earlier(command, commands[i]);
    if (is_in_order || type == CL_COMMAND_BARRIER)
        queue->barrier = command;
    return command;
}

void submit(cl_event command, Events events, CommandFacts facts)
{
    if (events.event_ret != NULL)
        *events.event_ret = hand_out(command);
    facts.queue = command->queue;
    facts.site = current_call->site;
    NOTIFY(on_command, &facts);
    if (facts.blocks) {
        flush(command->queue);
        wait_for(command);
        require(command->status == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
}

// ---- the order ----

void flush(cl_command_queue queue)
{
    queue->flushed = command_count;
}

bool is_flushed(cl_event command)
{
    return command->queue == NULL || command->number < command->queue->flushed;
}

// Gives this command's number, plus 1, as a mark to all that it has to come after, back to `first`.
static size_t mark_earlier(cl_event command, size_t first)
{
    const size_t mark = command->number + 1;
    command->mark = mark;
    for (size_t i = command->number + 1; i-- > first;)
        for (size_t j = 0; commands[i]->mark == mark && j < commands[i]->after_count; j++)
            commands[i]->after[j]->mark = mark;
    return mark;
}

bool comes_after(cl_event later, cl_event earlier)
{
    if (later->ready_at > earlier->run_at) // the host knew that it had run
        return true;
    if (later->queue == earlier->queue &&
        !(later->queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        return true;
    const size_t mark = mark_earlier(later, earlier->number);
    return earlier->mark == mark;
}

// ---- running ----

static void run_if_ready(cl_event command)
{
    bool is_cancelled = false;
    for (size_t i = 0; i < command->after_count; i++) {
        if (is_pending(command->after[i]))
            return;
        is_cancelled |= command->after[i]->status < CL_COMPLETE;
        if (command->ready_at < command->after[i]->ready_at)
            command->ready_at = command->after[i]->ready_at;
    }

    while (first_pending < command->number && !is_pending(commands[first_pending]))
        first_pending++;
    for (size_t i = first_pending; i < command->number; i++)
        note_overtaking(command, commands[i]);
    command->run_at = ++ticks;
    cl_int status = is_cancelled ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_COMPLETE;
    if (command->transfer != NULL)
        run_transfer(command, is_cancelled);
    if (command->launch != NULL && !is_cancelled && !run_launch(command))
        status = CL_OUT_OF_RESOURCES;
    free_launch(command->launch);
    command->launch = NULL;
    stamp_run(command);
    command->status = status;
    drop(command);
}

// Lists the pending commands that this one needs, with itself, in order. The caller frees the list.
static cl_event *list_needed(cl_event command)
{
    const size_t first = first_pending < command->number ? first_pending : command->number;
    const size_t mark = mark_earlier(command, first);
    cl_event *needed = allocate(command->number - first + 2, sizeof(cl_event));
    for (size_t i = first, count = 0; i <= command->number; i++)
        if (commands[i]->mark == mark && is_pending(commands[i]) && commands[i]->queue != NULL)
            needed[count++] = commands[i];
    return needed;
}

bool run_up_to(cl_event command)
{
    if (!is_pending(command))
        return true;
    cl_event *needed = list_needed(command);
    for (cl_event *next = needed; *next != NULL; next++)
        run_if_ready(*next);
    free(needed);
    stamp_wait(command);
    return !is_pending(command);
}

// Another thread may still be about to flush its own queue.
static void check_flushes(cl_event command)
{
    cl_event *needed = list_needed(command);
    for (cl_event *next = needed; *next != NULL; next++) {
        if (is_flushed(*next) || (*next)->thread != &this_thread)
            continue;
        report_finding((HostFinding){HOST_ORDER, .site = (*next)->object.made,
                                     .other = current_call->site, .other_words = "It waits here"},
                       "The host waits for work that depends on this %s, but its queue was never "
                       "flushed. A device may hold it back for ever: call clFlush on that queue.",
                       (*next)->object.made.call);
        flush((*next)->queue);
    }
    free(needed);
}

void wait_for(cl_event command)
{
    if (!is_pending(command))
        return;
    check_flushes(command);
    while (!run_up_to(command))
        let_others_call();
    if (monitor.on_wait != NULL)
        monitor.on_wait();
}

void finish(cl_command_queue queue)
{
    flush(queue);
    if (!(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
        if (queue->barrier != NULL)
            wait_for(queue->barrier);
        return;
    }
    for (size_t i = first_pending, end = command_count; i < end; i++)
        if (commands[i]->queue == queue)
            wait_for(commands[i]);
}

// ---- what nobody has waited for ----

void device_run_all(void)
{
    BEGIN_OWN_WORK();
    for (size_t i = first_pending; i < command_count; i++)
        if (is_pending(commands[i]) && commands[i]->queue != NULL)
            run_if_ready(commands[i]);
}

void device_check_reads(const char *who_ended)
{
    BEGIN_OWN_WORK();
    for (size_t i = first_pending; i < command_count; i++)
        if (commands[i]->transfer != NULL)
            abandon_read(commands[i], who_ended);
}
