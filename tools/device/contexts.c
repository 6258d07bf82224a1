// Contexts.
#include "objects.h"

typedef void CL_CALLBACK ErrorCallback(const char *, const void *, size_t, void *);

// Returns the number of entries, with the 0 that ends them. Failure shows in the call's code.
static size_t read_properties(const cl_context_properties *properties, cl_platform_id *platform)
{
    if (properties == NULL)
        return 0;
    size_t i = 0;
    for (; properties[i] != 0; i += 2) {
        const bool is_known =
            properties[i] == CL_CONTEXT_PLATFORM || properties[i] == CL_CONTEXT_INTEROP_USER_SYNC;
        const bool is_repeat = i > 2 || (i == 2 && properties[i] == properties[0]);
        if (!require(is_known && !is_repeat, CL_INVALID_PROPERTY))
            return 0;
        if (properties[i] == CL_CONTEXT_PLATFORM) {
            memcpy(platform, &properties[i + 1], sizeof(cl_platform_id));
            check_handle(*platform, PLATFORM);
        }
    }
    return i + 1;
}

static cl_context new_context(const cl_context_properties *properties, size_t property_count,
                              const cl_device_id *devices, cl_uint device_count)
{
    cl_context context = new_object(sizeof *context, CONTEXT, NULL);
    for (; context->property_count < property_count; context->property_count++)
        context->properties[context->property_count] = properties[context->property_count];
    for (cl_uint i = 0; i < device_count; i++) {
        cl_uint place = 0; // a device that is named twice counts once
        while (place < context->device_count && context->devices[place] != devices[i])
            place++;
        if (place == context->device_count)
            context->devices[context->device_count++] = devices[i];
    }
    return hand_out(context);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, ErrorCallback *notify, void *user_data,
                           cl_int *errcode_ret)
{
    BEGIN_MAKING(CONTEXT, errcode_ret);
    cl_platform_id platform = NULL;
    const size_t count = read_properties(properties, &platform);
    if (!require(devices != NULL && num_devices > 0 && (notify != NULL || user_data == NULL),
                 CL_INVALID_VALUE))
        return NULL;
    for (cl_uint i = 0; i < num_devices && call.code == CL_SUCCESS; i++)
        check_handle(devices[i], DEVICE);
    return call.code == CL_SUCCESS ? new_context(properties, count, devices, num_devices) : NULL;
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   ErrorCallback *notify, void *user_data, cl_int *errcode_ret)
{
    BEGIN_MAKING(CONTEXT, errcode_ret);
    cl_platform_id platform = NULL;
    const size_t count = read_properties(properties, &platform);
    if (call.code != CL_SUCCESS ||
        !require(notify != NULL || user_data == NULL, CL_INVALID_VALUE) || !check_device_type(type))
        return NULL;
    cl_device_id devices[MAX_LISTED];
    const cl_uint found = find_devices(platform, type, devices);
    return require(found > 0, CL_DEVICE_NOT_FOUND) ? new_context(properties, count, devices, found)
                                                   : NULL;
}

bool check_devices(cl_context context, cl_uint count, const cl_device_id *devices)
{
    if (!require((count == 0) == (devices == NULL), CL_INVALID_VALUE))
        return false;
    for (cl_uint i = 0; i < count; i++) {
        bool is_member = false;
        for (cl_uint j = 0; j < context->device_count; j++)
            is_member |= context->devices[j] == devices[i];
        if (!check_handle(devices[i], DEVICE) || !require(is_member, CL_INVALID_DEVICE))
            return false;
    }
    return true;
}

bool check_same_context(cl_context one, cl_context other)
{
    return one == other || refuse(CL_INVALID_CONTEXT, "%s is given objects of two contexts.",
                                  current_call->site.call);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t value_size, void *value,
                        size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(context, CONTEXT))
        return call.code;
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(query, cl_uint, context->device_count);
    case CL_CONTEXT_DEVICES:
        return answer(query, context->devices, context->device_count * sizeof(cl_device_id));
    case CL_CONTEXT_PROPERTIES:
        return answer(query, context->properties,
                      context->property_count * sizeof(cl_context_properties));
    default:
        return answer_unknown();
    }
}

cl_int clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK *notify)(cl_context, void *),
                                      void *user_data)
{
    BEGIN_CALL();
    if (check_handle(context, CONTEXT) && require(notify != NULL, CL_INVALID_VALUE))
        add_destructor(context, (Callback){.for_context = notify, .user_data = user_data});
    return call.code;
}
