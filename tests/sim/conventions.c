// There are two groups, of 64 work-items unless the kernel requires another size. A value's bytes
// are 1, 2, 3 and so on, and a __local pointer has 256 bytes. Any other pointer has a buffer of
// zeros:
//
//     ten                  has only 40 bytes
//     input, output        are read-only and write-only
//     unset, null          are just that
//     part                 is 40 bytes from byte 128 of the first parameter's buffer
//
// An image lies in that buffer too. It has 4 pixels along x and 2 along anything else, and its name
// ends in the last two hexadecimal digits of its channel order and its channel type: in_B5_DE.
#include "conventions.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 16, MAX_PARAMETERS = 32, PIXEL_PITCH = 16 };

static SimImage describe_image(const SimParameter *parameter)
{
    const size_t length = strlen(parameter->name);
    const char *format = length > 5 ? parameter->name + length - 5 : "B5_DE";
    SimImage image = {.dimensions = strstr(parameter->type, "3d")   ? 3
                                    : strstr(parameter->type, "2d") ? 2
                                                                    : 1,
                      .is_array = strstr(parameter->type, "array") != NULL,
                      .size = {4, 1, 1},
                      .pitch = {PIXEL_PITCH, 4 * PIXEL_PITCH, 8 * PIXEL_PITCH},
                      .channel_order = 0x1000 + (unsigned)strtoul(format, NULL, 16),
                      .channel_type = 0x1000 + (unsigned)strtoul(format + 3, NULL, 16)};
    for (unsigned d = 1; d < image.dimensions + image.is_array && d < 3; d++)
        image.size[d] = 2;
    return image;
}

static SimArgument make_argument(const SimParameter *parameter, SimBuffer *own, SimBuffer *first)
{
    const char *name = parameter->name;
    own->size = strcmp(name, "ten") == 0 ? 40 : BUFFER_BYTES;
    own->data = sim_allocate(own->size, 1);
    if (parameter->kind == SIM_VALUE || parameter->kind == SIM_SAMPLER) {
        for (size_t i = 0; i < parameter->size && i < own->size; i++)
            ((uint8_t *)own->data)[i] = (uint8_t)(i + 1);
        return (SimArgument){own->data, .size = parameter->size <= own->size ? parameter->size : 0};
    }
    if (parameter->kind == SIM_IMAGE)
        return (SimArgument){
            .buffer = first, .size = first->size, .image = describe_image(parameter)};
    if (parameter->space == SIM_LOCAL || strcmp(name, "null") == 0)
        return (SimArgument){.size = 256};
    if (strcmp(name, "part") == 0)
        return (SimArgument){.buffer = first, .offset = 128, .size = 40};
    if (strcmp(name, "unset") == 0) {
        static const uint8_t nothing[BUFFER_BYTES / 8];
        own->given = nothing;
        own->read = sim_allocate(sizeof nothing, 1);
        own->written = sim_allocate(sizeof nothing, 1);
    }
    return (SimArgument){.buffer = own,
                         .size = own->size,
                         .permission = strcmp(name, "input") == 0    ? SIM_READ_ONLY
                                       : strcmp(name, "output") == 0 ? SIM_WRITE_ONLY
                                                                     : SIM_READ_WRITE};
}

SimResult run_by_convention(const SimKernel *kernel, uint64_t step_limit)
{
    const SimSignature *signature = sim_signature(kernel);
    SimBuffer buffers[MAX_PARAMETERS] = {0};
    SimArgument arguments[MAX_PARAMETERS];
    SimLaunch launch = {3, .local = {64, 1, 1}, .arguments = arguments, .step_limit = step_limit,
                        .wants_estimate = true};
    if (signature->required_group[0] > 0)
        memcpy(launch.local, signature->required_group, sizeof launch.local);
    memcpy(launch.global, launch.local, sizeof launch.global);
    launch.global[0] *= 2;
    for (size_t i = 0; i < signature->parameter_count && i < MAX_PARAMETERS; i++)
        arguments[launch.argument_count++] =
            make_argument(&signature->parameters[i], &buffers[i], buffers);

    const SimResult result = sim_run(kernel, &launch);
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        free(buffers[i].data);
        free(buffers[i].read);
        free(buffers[i].written);
    }
    return result;
}
