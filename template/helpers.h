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

#include <stdbool.h>
#include <stddef.h>

enum { NAME_SIZE = 1024 }; // room for the name of a device

// Stops the program if an OpenCL call failed, naming the error, the file and the line.
#define CHECK(code) check(code, __FILE__, __LINE__)
void check(cl_int code, const char *file, int line);

void *allocate(size_t count, size_t size); // calloc that stops the program rather than return NULL
char *read_file(const char *path);         // the caller frees the text
void print_build_log(cl_program program, cl_device_id device);
double median(double *values, size_t count); // sorts the values

typedef struct {
    size_t n;           // the number of elements
    const char *device; // the word after --device, or NULL
    bool once;          // whether --once was given
} Options;

// Reads the command line. It stops the program after --help, or if the command line is wrong.
Options parse_options(int argc, char **argv, long usual_n, long largest_n);

// Returns the device that `wanted` names, or stops the program and lists the devices. For NULL, it
// goes by the environment's OPENCL_DEVICE, or else takes the first GPU, or else the first device.
cl_device_id choose_device(const char *wanted);

#endif
