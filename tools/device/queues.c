// Command queues, and the commands that only order others.
#include "objects.h"

static void destroy_queue(void *object)
{
    cl_command_queue queue = object;
    drop(queue->context);
}

static cl_command_queue new_queue(cl_context context, cl_device_id device,
                                  cl_command_queue_properties properties)
{
    const cl_command_queue_properties known =
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
    if (!check_handle(context, CONTEXT) || !check_devices(context, 1, &device))
        return NULL;
    if ((properties & ~(known | CL_QUEUE_ON_DEVICE_DEFAULT)) == CL_QUEUE_ON_DEVICE)
        report_unsupported(CL_INVALID_QUEUE_PROPERTIES, "queues on the device");
    if (!require((properties & ~known) == 0, CL_INVALID_VALUE))
        return NULL;
    cl_command_queue queue = new_object(sizeof *queue, QUEUE, destroy_queue);
    queue->context = hold(context);
    queue->device = device;
    queue->properties = properties;
    return hand_out(queue);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *errcode_ret)
{
    BEGIN_MAKING(QUEUE, errcode_ret);
    return new_queue(context, device, properties);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret)
{
    BEGIN_MAKING(QUEUE, errcode_ret);
    cl_command_queue_properties bits = 0;
    for (; properties != NULL && properties[0] != 0; properties += 2) {
        if (properties[0] == CL_QUEUE_PROPERTIES)
            bits = properties[1];
        else if (!require(properties[0] == CL_QUEUE_SIZE, CL_INVALID_VALUE))
            return NULL;
    }
    return new_queue(context, device, bits);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t value_size,
                             void *value, size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(queue, QUEUE))
        return call.code;
    switch (name) {
    case CL_QUEUE_CONTEXT:
        return answer_handle(query, queue->context);
    case CL_QUEUE_DEVICE:
        return answer_handle(query, queue->device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(query, cl_command_queue_properties, queue->properties);
    default:
        return answer_unknown();
    }
}

cl_int clFlush(cl_command_queue queue)
{
    BEGIN_CALL();
    if (check_handle(queue, QUEUE))
        flush(queue);
    return call.code;
}

cl_int clFinish(cl_command_queue queue)
{
    BEGIN_CALL();
    if (check_handle(queue, QUEUE)) {
        note_finish();
        finish(queue);
    }
    return call.code;
}

// ---- commands ----

bool check_queue(cl_command_queue queue, Events events)
{
    if (!check_handle(queue, QUEUE) ||
        !require((events.count == 0) == (events.list == NULL), CL_INVALID_EVENT_WAIT_LIST))
        return false;
    for (cl_uint i = 0; i < events.count; i++) {
        if (!check_handle(events.list[i], EVENT)) {
            current_call->code = current_call->failure->finding.code = CL_INVALID_EVENT_WAIT_LIST;
            return false;
        }
        if (!check_same_context(queue->context, events.list[i]->context))
            return false;
    }
    return true;
}

static cl_int enqueue_empty(cl_command_queue queue, cl_command_type type, Events events)
{
    if (check_queue(queue, events))
        submit(new_command(queue, type, events), events, (CommandFacts){0});
    return current_call->code;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint num_events,
                                   const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return enqueue_empty(queue, CL_COMMAND_MARKER, (Events){num_events, wait_list, event});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint num_events,
                                    const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    return enqueue_empty(queue, CL_COMMAND_BARRIER, (Events){num_events, wait_list, event});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    if (!require(event != NULL, CL_INVALID_VALUE))
        return call.code;
    return enqueue_empty(queue, CL_COMMAND_MARKER, (Events){0, NULL, event});
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    BEGIN_CALL();
    return enqueue_empty(queue, CL_COMMAND_BARRIER, (Events){0});
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint num_events, const cl_event *list)
{
    BEGIN_CALL();
    if (!require(num_events > 0 && list != NULL, CL_INVALID_VALUE))
        return call.code;
    return enqueue_empty(queue, CL_COMMAND_BARRIER, (Events){num_events, list, NULL});
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint num_mem_objects,
                                  const cl_mem *mem_objects, cl_mem_migration_flags flags,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event)
{
    BEGIN_MAKING(EVENT, NULL);
    const cl_mem_migration_flags known =
        CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    if (!check_handle(queue, QUEUE) ||
        !require(num_mem_objects > 0 && mem_objects != NULL && (flags & ~known) == 0,
                 CL_INVALID_VALUE))
        return call.code;
    for (cl_uint i = 0; i < num_mem_objects; i++)
        if (!check_handle(mem_objects[i], MEMORY) ||
            !check_same_context(queue->context, mem_objects[i]->context))
            return call.code;
    return enqueue_empty(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS,
                         (Events){num_events, wait_list, event});
}
