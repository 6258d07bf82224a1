// What happens round every call. One lock covers the whole device, and the program's callbacks run
// once a call has given it up.
#include <errno.h>
#include <pthread.h>
#include <time.h>

#include "objects.h"

DeviceSettings device_settings;
_Thread_local Call *current_call;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Callback *due, **due_end = &due;
static bool has_started, has_finished;

void call_soon(Callback callback)
{
    callback.next = NULL;
    *due_end = memcpy(allocate(1, sizeof callback), &callback, sizeof callback);
    due_end = &(*due_end)->next;
}

// The program's locale and its settings for floating point must not change what a kernel computes.
static void lock_for(Call *call)
{
    static locale_t plain_locale;
    const bool was_invalid = fetestexcept(FE_INVALID) != 0;
    const bool was_bad_address = errno == EFAULT;
    call->host_errno = was_bad_address ? 0 : errno;
    feclearexcept(FE_INVALID);
    pthread_mutex_lock(&lock);
    if (plain_locale == (locale_t)0)
        plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain_locale == (locale_t)0 || fegetenv(&call->host_floats) != 0 ||
        fesetenv(FE_DFL_ENV) != 0)
        fail(EXIT_FAILURE, "the simulated device cannot set up its arithmetic");
    call->host_locale = uselocale(plain_locale);
    current_call = call;
    if (was_invalid)
        notice_invalid_operation();
    if (was_bad_address)
        notice_bad_address();
}

static void unlock(void)
{
    fesetenv(&current_call->host_floats);
    uselocale(current_call->host_locale);
    errno = current_call->host_errno;
    current_call = NULL;
    pthread_mutex_unlock(&lock);
}

static void run_callback(const Callback *callback)
{
    if (callback->for_context != NULL)
        callback->for_context(callback->object, callback->user_data);
    if (callback->for_memory != NULL)
        callback->for_memory(callback->object, callback->user_data);
    if (callback->for_program != NULL)
        callback->for_program(callback->object, callback->user_data);
    if (callback->for_event != NULL)
        callback->for_event(callback->object, callback->status, callback->user_data);
}

static void run_due_callbacks(Call *call)
{
    for (call_back_if_due(); due != NULL; call_back_if_due()) {
        Callback *callback = due;
        due = callback->next;
        if (due == NULL)
            due_end = &due;
        unlock();
        run_callback(callback);
        lock_for(call);
        if (callback->for_event != NULL)
            drop(callback->object);
        free(callback);
    }
}

void let_others_call(void)
{
    Call *call = current_call;
    run_due_callbacks(call);
    unlock();
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    lock_for(call);
}

static void start_afresh_in_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER; // its holder may be a thread that is gone
    forget_objects();
    forget_commands();
    forget_callbacks();
    forget_real_driver();
}

void begin_call(Call *call, const char *name, ObjectType makes, cl_int *errcode_ret)
{
    *call = (Call){.site = {name, 0}, .makes = makes};
    call->errcode_ret = errcode_ret;
    lock_for(call);
    if (!has_started) {
        has_started = true;
        catch_bad_accesses();
        if (pthread_atfork(NULL, NULL, start_afresh_in_child) != 0)
            fail(EXIT_FAILURE, "the host has no memory left");
    }
    if (name != NULL && monitor.on_call != NULL)
        call->site.place = monitor.on_call(name);
}

// A C++ program's static objects may be released even later. So each call from now on repeats this.
static void report_end(void)
{
    if (monitor.on_end != NULL)
        monitor.on_end();
    device_check_leaks();
    BEGIN_OWN_WORK();
    report_failures_at_exit();
}

void end_call(Call *call)
{
    if (call->makes != OBJECT_TYPES)
        note_not_made(call);
    if (call->failure != NULL)
        NOTIFY(on_failure, &call->failure->finding, call->is_fault);
    else if (call->site.call != NULL)
        NOTIFY(on_success, call->site.call);
    if (call->errcode_ret != NULL)
        *call->errcode_ret = call->code;
    run_due_callbacks(call);
    const bool is_late = has_finished && call->site.call != NULL;
    unlock();
    if (is_late)
        report_end();
}

void device_finish(void)
{
    if (!has_started || current_call != NULL) // the device itself may have called exit()
        return;
    device_check_reads("the program ended");
    device_run_all();
    device_check_buffers();
    has_finished = true;
    report_end();
}

// ---- queries ----

cl_int answer(Query query, const void *data, size_t size)
{
    if (query.value != NULL && query.room < size)
        refuse(CL_INVALID_VALUE,
               "Too little room: this answer of %s takes %zu bytes. Give it a variable of the type "
               "that the query returns, such as a size_t for a size, and the sizeof that.",
               current_call->site.call, size);
    else if (query.value != NULL && size > 0)
        memcpy(query.value, data, size);
    if (query.size_ret != NULL && current_call->code == CL_SUCCESS)
        memcpy(query.size_ret, &size, sizeof size);
    return current_call->code;
}

cl_int answer_text(Query query, const char *text)
{
    return answer(query, text, strlen(text) + 1);
}

cl_int answer_handle(Query query, void *object)
{
    if (object != NULL)
        ((Object *)object)->is_lent = true;
    return answer(query, &object, sizeof object);
}

cl_int answer_unknown(void)
{
    require(false, CL_INVALID_VALUE);
    return current_call->code;
}
