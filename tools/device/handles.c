// Knows every handle, and counts its references. An object's own few bytes are never freed, so a
// handle that has been released can never be taken for a newer one.
#include <search.h>

#include "objects.h"

static const struct {
    const char *name, *release;
    cl_int invalid;
} TYPES[OBJECT_TYPES] = {
    [PLATFORM] = {"cl_platform_id", "", CL_INVALID_PLATFORM},
    [DEVICE] = {"cl_device_id", "", CL_INVALID_DEVICE},
    [CONTEXT] = {"cl_context", "clReleaseContext", CL_INVALID_CONTEXT},
    [QUEUE] = {"cl_command_queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
    [MEMORY] = {"cl_mem", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
    [SAMPLER] = {"cl_sampler", "clReleaseSampler", CL_INVALID_SAMPLER},
    [PROGRAM] = {"cl_program", "clReleaseProgram", CL_INVALID_PROGRAM},
    [KERNEL] = {"cl_kernel", "clReleaseKernel", CL_INVALID_KERNEL},
    [EVENT] = {"cl_event", "clReleaseEvent", CL_INVALID_EVENT},
};

const void *dispatch_table;
static void *tree;
static Object *oldest, **list_end = &oldest;

static int compare_addresses(const void *one, const void *other)
{
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

void *new_object(size_t size, ObjectType type, void (*destroy)(void *object))
{
    Object *object = allocate(1, size);
    *object = (Object){dispatch_table, type, .made = current_call->site, .destroy = destroy};
    return object;
}

void *hand_out(void *handle)
{
    Object *object = handle;
    object->references = 1;
    if (tsearch(object, &tree, compare_addresses) == NULL)
        fail(EXIT_FAILURE, "the host has no memory left");
    *list_end = object;
    list_end = &object->next;
    return object;
}

Object *find_object(const void *handle)
{
    Object *const *found = tfind(handle, &tree, compare_addresses);
    return found != NULL ? *found : NULL;
}

Object *first_object(void)
{
    return oldest;
}

void forget_objects(void)
{
    oldest = NULL;
    list_end = &oldest;
}

// ---- checking a handle ----

static bool report_released(const Object *object)
{
    HostFinding finding = {HOST_HANDLE, TYPES[object->type].invalid, .other = object->released};
    snprintf(finding.other_words, FINDING_TEXT_SIZE, "It was released by %s",
             object->released.call);
    return report_misuse(finding,
                         "A released handle: %s is given a %s that has been released already.",
                         current_call->site.call, TYPES[object->type].name);
}

bool check_handle(const void *handle, ObjectType type)
{
    const Object *object = find_object(handle);
    if (object != NULL && object->type == type) {
        const bool is_alive = object->references > 0 || (object->is_lent && object->holders > 0);
        return is_alive || report_released(object);
    }

    // A failed call returns NULL, but leaves a variable whose address it was given as it was.
    const bool is_stored = type == PLATFORM || type == DEVICE || type == EVENT;
    if ((handle == NULL || (object == NULL && is_stored)) && report_if_ignored(last_not_made(type)))
        return require(false, TYPES[type].invalid);

    const char *call = current_call->site.call, *name = TYPES[type].name;
    HostFinding finding = {handle == NULL ? HOST_API : HOST_HANDLE, .code = TYPES[type].invalid};
    if (handle == NULL)
        return report_misuse(finding, "A bad handle: %s is given NULL for a %s.", call, name);
    if (object != NULL) {
        finding.other = object->made;
        snprintf(finding.other_words, FINDING_TEXT_SIZE, "It came from %s", object->made.call);
    } else if (type == MEMORY) {
        strcpy(finding.advice, "A cl_mem comes from clCreateBuffer. A __global parameter takes the "
                               "address of a cl_mem, never the host's array.");
    }
    return report_misuse(finding, "A bad handle: %s is given something that is no %s.", call, name);
}

// ---- references ----

void add_destructor(void *handle, Callback callback)
{
    Object *object = handle;
    callback.object = object;
    callback.next = object->destructors;
    object->destructors = memcpy(allocate(1, sizeof callback), &callback, sizeof callback);
}

static void destroy_if_unused(Object *object)
{
    if (object->references > 0 || object->holders > 0)
        return;
    while (object->destructors != NULL) {
        Callback *callback = object->destructors;
        object->destructors = callback->next;
        call_soon(*callback);
        free(callback);
    }
    void (*destroy)(void *) = object->destroy;
    object->destroy = NULL;
    if (destroy != NULL)
        destroy(object);
}

void *hold(void *object)
{
    if (object != NULL)
        ((Object *)object)->holders++;
    return object;
}

void drop(void *object)
{
    if (object != NULL) {
        ((Object *)object)->holders--;
        destroy_if_unused(object);
    }
}

static cl_int retain(const char *name, void *handle, ObjectType type)
{
    BEGIN_NAMED_CALL(name, OBJECT_TYPES, NULL);
    if (check_handle(handle, type)) {
        Object *object = handle;
        object->references++;
        NOTIFY(on_reference, object->made, 1, object->references);
    }
    return call.code;
}

static cl_int release(const char *name, void *handle, ObjectType type)
{
    if (handle == NULL) // clean-up code does that with what it never made
        return TYPES[type].invalid;
    BEGIN_NAMED_CALL(name, OBJECT_TYPES, NULL);
    Object *object = handle;
    if (!check_handle(handle, type))
        return call.code;
    if (object->references == 0) { // it is only lent
        report_released(object);
        return call.code;
    }
    if (type == QUEUE)
        flush(handle);
    if (--object->references == 0) {
        object->released = call.site;
        object->is_lent = false;
    }
    NOTIFY(on_reference, object->made, -1, object->references);
    destroy_if_unused(object);
    return call.code;
}

#define COUNTED(Name, Handle, handle, type)     \
    cl_int clRetain##Name(Handle handle)        \
    {                                           \
        return retain(__func__, handle, type);  \
    }                                           \
    cl_int clRelease##Name(Handle handle)       \
    {                                           \
        return release(__func__, handle, type); \
    }

COUNTED(Context, cl_context, context, CONTEXT)
COUNTED(CommandQueue, cl_command_queue, queue, QUEUE)
COUNTED(MemObject, cl_mem, memobj, MEMORY)
COUNTED(Sampler, cl_sampler, sampler, SAMPLER)
COUNTED(Program, cl_program, program, PROGRAM)
COUNTED(Kernel, cl_kernel, kernel, KERNEL)
COUNTED(Event, cl_event, event, EVENT)

// ---- leaks ----

typedef struct {
    const Object *first;
    size_t count;
} Leak;

static void report_leak(Leak leak)
{
    const Object *object = leak.first;
    const HostFinding finding = {HOST_LEAK, .needs_success = true, .site = object->made};
    const char *name = TYPES[object->type].name, *cure = TYPES[object->type].release;
    if (leak.count == 1)
        report_finding(finding, "A leak: a %s from %s is never released. It needs %s.", name,
                       object->made.call, cure);
    else
        report_finding(finding, "A leak: %zu %s objects from %s are never released. Each needs %s.",
                       leak.count, name, object->made.call, cure);
}

void device_check_leaks(void)
{
    BEGIN_OWN_WORK();
    Leak *leaks = NULL;
    size_t count = 0;
    for (const Object *object = oldest; object != NULL; object = object->next) {
        if (object->references == 0 || object->type == PLATFORM || object->type == DEVICE)
            continue;
        size_t i = 0;
        while (i < count && (leaks[i].first->made.place != object->made.place ||
                             leaks[i].first->made.call != object->made.call))
            i++;
        if (i == count)
            *NEW_ELEMENT(leaks, count) = (Leak){object, 0};
        leaks[i].count++;
    }
    for (size_t i = 0; i < count; i++)
        report_leak(leaks[i]);
    free(leaks);
}
