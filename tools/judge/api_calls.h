// The functions of OpenCL 1.2.
#ifndef JUDGE_API_CALLS_H
#define JUDGE_API_CALLS_H

// clang-format off
#define FOR_EACH_API_CALL(f) \
    f(clGetPlatformIDs) f(clGetPlatformInfo) f(clGetDeviceIDs) f(clGetDeviceInfo) \
    f(clCreateContext) f(clCreateContextFromType) f(clRetainContext) f(clReleaseContext) \
    f(clGetContextInfo) f(clCreateCommandQueue) f(clRetainCommandQueue) f(clReleaseCommandQueue) \
    f(clGetCommandQueueInfo) f(clCreateBuffer) f(clCreateImage2D) f(clCreateImage3D) \
    f(clRetainMemObject) f(clReleaseMemObject) f(clGetSupportedImageFormats) \
    f(clGetMemObjectInfo) f(clGetImageInfo) f(clCreateSampler) f(clRetainSampler) \
    f(clReleaseSampler) f(clGetSamplerInfo) f(clCreateProgramWithSource) \
    f(clCreateProgramWithBinary) f(clRetainProgram) f(clReleaseProgram) f(clBuildProgram) \
    f(clGetProgramInfo) f(clGetProgramBuildInfo) f(clCreateKernel) f(clCreateKernelsInProgram) \
    f(clRetainKernel) f(clReleaseKernel) f(clSetKernelArg) f(clGetKernelInfo) \
    f(clGetKernelWorkGroupInfo) f(clWaitForEvents) f(clGetEventInfo) f(clRetainEvent) \
    f(clReleaseEvent) f(clGetEventProfilingInfo) f(clFlush) f(clFinish) f(clEnqueueReadBuffer) \
    f(clEnqueueWriteBuffer) f(clEnqueueCopyBuffer) f(clEnqueueReadImage) f(clEnqueueWriteImage) \
    f(clEnqueueCopyImage) f(clEnqueueCopyImageToBuffer) f(clEnqueueCopyBufferToImage) \
    f(clEnqueueMapBuffer) f(clEnqueueMapImage) f(clEnqueueUnmapMemObject) \
    f(clEnqueueNDRangeKernel) f(clEnqueueTask) f(clEnqueueNativeKernel) f(clEnqueueMarker) \
    f(clEnqueueWaitForEvents) f(clEnqueueBarrier) f(clSetEventCallback) f(clCreateSubBuffer) \
    f(clSetMemObjectDestructorCallback) f(clCreateUserEvent) f(clSetUserEventStatus) \
    f(clEnqueueReadBufferRect) f(clEnqueueWriteBufferRect) f(clEnqueueCopyBufferRect) \
    f(clCreateSubDevices) f(clRetainDevice) f(clReleaseDevice) f(clCreateImage) \
    f(clCreateProgramWithBuiltInKernels) f(clCompileProgram) f(clLinkProgram) \
    f(clUnloadPlatformCompiler) f(clGetKernelArgInfo) f(clEnqueueFillBuffer) \
    f(clEnqueueFillImage) f(clEnqueueMigrateMemObjects) f(clEnqueueMarkerWithWaitList) \
    f(clEnqueueBarrierWithWaitList)
// clang-format on

#endif
