// The calls for what this device does not have. Each fails with the code that the specification
// gives for that, and nobody is blamed.
#include "objects.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter, readability-inconsistent-*)

#define REFUSED(function, code, ...)                \
    cl_int function(__VA_ARGS__)                    \
    {                                               \
        BEGIN_CALL();                               \
        return report_unsupported(code, #function); \
    }

#define NOT_MADE(Result, type, function, code, ...)   \
    Result function(__VA_ARGS__, cl_int *errcode_ret) \
    {                                                 \
        BEGIN_MAKING(type, errcode_ret);              \
        report_unsupported(code, #function);          \
        return NULL;                                  \
    }

#define EVENTS cl_uint count, const cl_event *list, cl_event *event
#define QUERY size_t room, void *value, size_t *size

typedef void CL_CALLBACK NativeKernel(void *);
typedef void CL_CALLBACK FreeCallback(cl_command_queue, cl_uint, void **, void *);
typedef void CL_CALLBACK ProgramCallback(cl_program, void *);

NOT_MADE(cl_program, PROGRAM, clCreateProgramWithBuiltInKernels, CL_INVALID_VALUE,
         cl_context context, cl_uint count, const cl_device_id *devices, const char *names)
REFUSED(clEnqueueNativeKernel, CL_INVALID_OPERATION, cl_command_queue queue, NativeKernel *function,
        void *arguments, size_t size, cl_uint memory_count, const cl_mem *memory,
        const void **places, EVENTS)
REFUSED(clSetCommandQueueProperty, CL_INVALID_QUEUE_PROPERTIES, cl_command_queue queue,
        cl_command_queue_properties properties, cl_bool enable, cl_command_queue_properties *old)

// ---- from OpenCL 2.0 on ----

NOT_MADE(cl_mem, MEMORY, clCreatePipe, CL_INVALID_OPERATION, cl_context context, cl_mem_flags flags,
         cl_uint size, cl_uint count, const cl_pipe_properties *properties)
NOT_MADE(cl_program, PROGRAM, clCreateProgramWithIL, CL_INVALID_OPERATION, cl_context context,
         const void *il, size_t length)
REFUSED(clGetPipeInfo, CL_INVALID_OPERATION, cl_mem pipe, cl_pipe_info name, QUERY)
REFUSED(clEnqueueSVMFree, CL_INVALID_OPERATION, cl_command_queue queue, cl_uint pointer_count,
        void *pointers[], FreeCallback *function, void *user_data, EVENTS)
REFUSED(clEnqueueSVMMemcpy, CL_INVALID_OPERATION, cl_command_queue queue, cl_bool blocking,
        void *to, const void *from, size_t size, EVENTS)
REFUSED(clEnqueueSVMMemFill, CL_INVALID_OPERATION, cl_command_queue queue, void *to,
        const void *pattern, size_t pattern_size, size_t size, EVENTS)
REFUSED(clEnqueueSVMMap, CL_INVALID_OPERATION, cl_command_queue queue, cl_bool blocking,
        cl_map_flags flags, void *pointer, size_t size, EVENTS)
REFUSED(clEnqueueSVMUnmap, CL_INVALID_OPERATION, cl_command_queue queue, void *pointer, EVENTS)
REFUSED(clEnqueueSVMMigrateMem, CL_INVALID_OPERATION, cl_command_queue queue, cl_uint pointer_count,
        const void **pointers, const size_t *sizes, cl_mem_migration_flags flags, EVENTS)
REFUSED(clSetKernelExecInfo, CL_INVALID_OPERATION, cl_kernel kernel, cl_kernel_exec_info name,
        size_t size, const void *value)
REFUSED(clGetKernelSubGroupInfo, CL_INVALID_OPERATION, cl_kernel kernel, cl_device_id device,
        cl_kernel_sub_group_info name, size_t input_size, const void *input, QUERY)
REFUSED(clSetProgramReleaseCallback, CL_INVALID_OPERATION, cl_program program,
        ProgramCallback *function, void *user_data)
REFUSED(clSetProgramSpecializationConstant, CL_INVALID_OPERATION, cl_program program, cl_uint id,
        size_t size, const void *value)
REFUSED(clGetDeviceAndHostTimer, CL_INVALID_OPERATION, cl_device_id device, cl_ulong *device_time,
        cl_ulong *host_time)
REFUSED(clGetHostTimer, CL_INVALID_OPERATION, cl_device_id device, cl_ulong *host_time)
REFUSED(clSetDefaultDeviceCommandQueue, CL_INVALID_OPERATION, cl_context context,
        cl_device_id device, cl_command_queue queue)

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    BEGIN_CALL();
    report_unsupported(CL_INVALID_OPERATION, "clSVMAlloc");
    return NULL;
}

void clSVMFree(cl_context context, void *pointer)
{
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *value)
{
    BEGIN_CALL();
    report_unsupported(CL_INVALID_OPERATION, "clSetKernelArgSVMPointer");
    if (check_handle(kernel, KERNEL) && index < kernel->code->signature->parameter_count)
        kernel->arguments[index].failure = call.failure; // so its launch is nobody's fault either
    return call.code;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter, readability-inconsistent-*)
