// The OpenCL 1.2 API, wherever this system keeps it.
#ifndef KIT_OPENCL_1_2_H
#define KIT_OPENCL_1_2_H

#define CL_TARGET_OPENCL_VERSION 120
#if defined(__APPLE__) && !__has_include(<CL/cl.h>)
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#endif
