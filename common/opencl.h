// Includes the OpenCL header, and asks for version 1.2 of the API, which nearly every driver has.
#ifndef COMMON_OPENCL_H
#define COMMON_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120

#if defined(__APPLE__) && !__has_include(<CL/cl.h>)
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#endif
