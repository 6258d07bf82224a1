// Preloaded, it makes the device smaller, and refuses a launch that is over a limit. Any of these
// variables may be unset:
//     VECTOR_WIDTH         the floats in the device's vectors
//     GROUP_LIMIT          the most work-items in a group
//     KERNEL_GROUP_LIMIT   the same, but the device does not tell of it: only each kernel does
//     LOCAL_BYTES          the size of local memory
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>

#include "opencl.h"

// Declares `real`, the function of this name that the program would have called.
#define FIND_REAL(name)     \
    __typeof__(name) *real; \
    *(void **)&real = dlsym(RTLD_NEXT, #name)

static size_t setting(const char *name, size_t otherwise)
{
    const char *text = getenv(name);
    return text != NULL ? strtoul(text, NULL, 10) : otherwise;
}

static size_t kernel_group_limit(size_t otherwise)
{
    return setting("KERNEL_GROUP_LIMIT", setting("GROUP_LIMIT", otherwise));
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    FIND_REAL(clGetDeviceInfo);
    const cl_int code =
        real(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (code != CL_SUCCESS || param_value == NULL)
        return code;
    size_t *sizes = param_value;
    if (param_name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        sizes[0] = setting("GROUP_LIMIT", sizes[0]);
    for (size_t i = 0; param_name == CL_DEVICE_MAX_WORK_ITEM_SIZES && i < 3; i++)
        if (sizes[i] > setting("GROUP_LIMIT", sizes[i]))
            sizes[i] = setting("GROUP_LIMIT", sizes[i]);
    if (param_name == CL_DEVICE_LOCAL_MEM_SIZE)
        *(cl_ulong *)param_value = setting("LOCAL_BYTES", *(cl_ulong *)param_value);
    if (param_name == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT)
        *(cl_uint *)param_value = (cl_uint)setting("VECTOR_WIDTH", *(cl_uint *)param_value);
    return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    FIND_REAL(clGetKernelWorkGroupInfo);
    const cl_int code =
        real(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)param_value = kernel_group_limit(*(size_t *)param_value);
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    size_t items = 1;
    for (cl_uint i = 0; local_work_size != NULL && i < work_dim; i++)
        items *= local_work_size[i];
    if (items > kernel_group_limit(items))
        return CL_INVALID_WORK_GROUP_SIZE;
    cl_ulong local_bytes = 0;
    const cl_int code = clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE,
                                                 sizeof local_bytes, &local_bytes, NULL);
    if (code == CL_SUCCESS && local_bytes > setting("LOCAL_BYTES", local_bytes))
        return CL_OUT_OF_RESOURCES;
    FIND_REAL(clEnqueueNDRangeKernel);
    return real(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                local_work_size, num_events_in_wait_list, event_wait_list, event);
}
