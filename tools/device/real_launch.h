// How the device asks the program real_driver/ for a launch. It writes a request file, and then a
// byte to that program's stdin. The answer comes back on REPLY_DESCRIPTOR. Both ends map the
// buffers' files, so no data is copied.
#ifndef DEVICE_REAL_LAUNCH_H
#define DEVICE_REAL_LAUNCH_H

#include "device.h"

enum {
    REPLY_DESCRIPTOR = 3,
    FILE_NAME_SIZE = 32,
    SLACK_BYTES = 1 << 20 // after a buffer, so that a small overrun harms nothing
};

// The file holds this, the options, the source, and then each argument with its value.
typedef struct {
    LaunchFacts launch;
    size_t options_size, source_size, argument_count;
} RealRequest;

typedef struct {
    size_t size, value_size;   // as for clSetKernelArg, and how many bytes of value follow
    char file[FILE_NAME_SIZE]; // in the request's folder; "" unless it is a buffer or an image
    size_t file_size, offset;
    cl_mem_object_type type;
    SimImage image;
    bool is_sampler;
    cl_uint sampler[3]; // as for clCreateSampler
} RealArgument;

typedef struct {
    bool has_run;
    char device[SIM_NAME_SIZE];
} RealReply;

#endif
