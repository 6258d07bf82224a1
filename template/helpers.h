// The chores of any OpenCL program.
#ifndef HELPERS_H
#define HELPERS_H

#define CL_TARGET_OPENCL_VERSION 120
#if defined(__APPLE__) && !__has_include(<CL/cl.h>)
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <stddef.h>

// Stops the program if an OpenCL call failed, naming the error, the file and the line.
#define CHECK(code) check(code, __FILE__, __LINE__)
void check(cl_int code, const char *file, int line);

void *allocate(size_t count, size_t size); // calloc that stops the program rather than return NULL
char *read_file(const char *path);         // the caller frees the text
void print_build_log(cl_program program, cl_device_id device);

#endif
