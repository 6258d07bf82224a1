// Day 1's steps 6 to 8 for all of the network's kernels: build, set the arguments, and enqueue.
#include "network.h"

#include <stdlib.h>
#include <string.h>

const Kernel *find_kernel(const Network *net, const char *name)
{
    for (size_t i = 0; i < net->kernel_count; i++)
        if (strcmp(net->kernels[i].name, name) == 0)
            return &net->kernels[i];
    return NULL;
}

// Adds a kernel to the network's list, or replaces the one that has the same name.
static void add_kernel(Network *net, cl_kernel kernel)
{
    Kernel entry = {.kernel = kernel, .group_limit = group_limit(kernel, net->device)};
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof entry.name, entry.name, NULL));
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(cl_uint), &entry.parameters, NULL));
    const Kernel *old = find_kernel(net, entry.name);
    if (old != NULL) {
        CHECK(clReleaseKernel(old->kernel));
        net->kernels[old - net->kernels] = entry;
    } else if (net->kernel_count < MAX_KERNELS) {
        net->kernels[net->kernel_count++] = entry;
    } else {
        fail(EXIT_FAILURE, "%s is one kernel too many: raise MAX_KERNELS in network.h", entry.name);
    }
}

static cl_program build(const Network *net, const char *file, const char *options)
{
    // If a weight has no gradient, Adam's averages shrink into denormal numbers, which take a CPU a
    // hundred times as long. The second option flushes those to zero.
    char all[1024];
    snprintf(all, sizeof all, "-cl-std=CL1.2 -cl-denorms-are-zero %s", options);
    return build_kernel_file(net->context, net->device, file, all);
}

void load_kernels(Network *net, const char *file, const char *options)
{
    cl_program program = build(net, BESIDE_SOURCE(file), options);
    cl_kernel kernels[MAX_KERNELS];
    cl_uint count;
    CHECK(clCreateKernelsInProgram(program, MAX_KERNELS, kernels, &count));
    for (cl_uint i = 0; i < count; i++)
        add_kernel(net, kernels[i]);
    CHECK(clReleaseProgram(program)); // it lives on until its kernels are released
}

void replace_kernel(Network *net, const char *file, const char *name)
{
    cl_int err;
    cl_program program = build(net, file, "");
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CHECK(err, "clCreateKernel");
    add_kernel(net, kernel);
    CHECK(clReleaseProgram(program));
}

void launch(const Network *net, Launch args)
{
    const Kernel *found = find_kernel(net, args.kernel);
    if (found == NULL)
        fail(EXIT_FAILURE, "none of the network's files has a kernel named %s", args.kernel);
    cl_kernel kernel = found->kernel;

    // A launch keeps the arguments that it was enqueued with, so the next one may change them.
    cl_uint next = 0;
    for (size_t i = 0; i < COUNT(args.buffers) && args.buffers[i] != NULL; i++)
        CHECK(clSetKernelArg(kernel, next++, sizeof(cl_mem), &args.buffers[i]));
    for (size_t i = 0; i < args.float_count; i++)
        CHECK(clSetKernelArg(kernel, next++, sizeof(cl_float), &args.floats[i]));
    for (size_t i = 0; i < COUNT(args.ints) && next < found->parameters; i++)
        CHECK(clSetKernelArg(kernel, next++, sizeof(cl_int), &args.ints[i]));

    // Halve the local size until the device allows it, and round the global size up to it.
    cl_uint dimensions = 0;
    size_t limit = found->group_limit;
    for (size_t i = 0; i < 3 && args.local[i] > 0; i++) {
        while (args.local[i] > limit || args.local[i] > net->max_local_sizes[i])
            args.local[i] /= 2;
        limit /= args.local[i];
        args.global[i] = round_up(args.global[i], args.local[i]);
        dimensions++;
    }

    cl_event *event = NULL;
    if (net->log != NULL) {
        if (net->log->count == net->log->limit)
            return;
        net->log->names[net->log->count] = found->name;
        event = &net->log->events[net->log->count++];
    }
    CHECK(clEnqueueNDRangeKernel(net->queue, kernel, dimensions, NULL, args.global, args.local, 0,
                                 NULL, event));
}
