// Preloaded, it allows groups of 1 to a kernel that has a __local parameter, much as Apple's CPU
// device does to one with a barrier.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

#include "opencl.h"

// A driver tells of a kernel's parameters only if it was built with this option.
cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data)
{
    __typeof__(clBuildProgram) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "clBuildProgram");
    char longer[1024];
    snprintf(longer, sizeof longer, "%s -cl-kernel-arg-info", options != NULL ? options : "");
    return real(program, num_devices, device_list, longer, pfn_notify, user_data);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    __typeof__(clGetKernelWorkGroupInfo) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "clGetKernelWorkGroupInfo");
    const cl_int code =
        real(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
    cl_kernel_arg_address_qualifier space;
    for (cl_uint i = 0; clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                           &space, NULL) == CL_SUCCESS;
         i++)
        if (space == CL_KERNEL_ARG_ADDRESS_LOCAL && param_name == CL_KERNEL_WORK_GROUP_SIZE)
            *(size_t *)param_value = 1;
    return code;
}
