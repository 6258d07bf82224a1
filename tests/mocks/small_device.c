// Preloaded, it gives the device vectors of VECTOR_WIDTH floats, and each kernel a limit of
// KERNEL_GROUP_LIMIT work-items in a group, which it also enforces. Either variable may be unset.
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

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    FIND_REAL(clGetDeviceInfo);
    const cl_int code =
        real(device, param_name, param_value_size, param_value, param_value_size_ret);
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
        *(size_t *)param_value = setting("KERNEL_GROUP_LIMIT", *(size_t *)param_value);
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    size_t items = 1;
    for (cl_uint i = 0; i < work_dim; i++)
        items *= local_work_size[i];
    if (items > setting("KERNEL_GROUP_LIMIT", items))
        return CL_INVALID_WORK_GROUP_SIZE;
    FIND_REAL(clEnqueueNDRangeKernel);
    return real(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                local_work_size, num_events_in_wait_list, event_wait_list, event);
}
