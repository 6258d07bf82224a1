// Preloaded, it passes the device off as a slow GPU whose driver gives up on a launch of a second.
// Time is made up: a launch takes 0.2 microseconds times its first three arguments, m, n and k.
// With SLOW_CPU set, the device stays a CPU, and no launch is too long for it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

#include "opencl.h"

// Declares `real`, the function of this name that the program would have called.
#define FIND_REAL(name)     \
    __typeof__(name) *real; \
    *(void **)&real = dlsym(RTLD_NEXT, #name)

static double now, sizes[3];

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int clock_gettime(clockid_t clock, struct timespec *time)
{
    FIND_REAL(clock_gettime);
    if (clock != CLOCK_MONOTONIC)
        return real(clock, time);
    time->tv_sec = (time_t)now;
    time->tv_nsec = (long)((now - (double)time->tv_sec) * 1e9);
    return 0;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    FIND_REAL(clGetDeviceInfo);
    const cl_int code =
        real(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_DEVICE_TYPE && param_value != NULL && getenv("SLOW_CPU") == NULL)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    return code;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    static int calls;
    now += calls++ == 0 ? 0.25 : 0; // loading the driver
    FIND_REAL(clGetPlatformIDs);
    return real(num_entries, platforms, num_platforms);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    if (arg_index < 3 && arg_size == sizeof(cl_int))
        sizes[arg_index] = *(const cl_int *)arg_value;
    FIND_REAL(clSetKernelArg);
    return real(kernel, arg_index, arg_size, arg_value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    const double seconds = 2e-7 * sizes[0] * sizes[1] * sizes[2];
    if (seconds >= 1 && getenv("SLOW_CPU") == NULL)
        exit(99);
    now += seconds;
    FIND_REAL(clEnqueueNDRangeKernel);
    return real(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                local_work_size, num_events_in_wait_list, event_wait_list, event);
}
