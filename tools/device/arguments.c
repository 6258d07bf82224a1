// A kernel's arguments. As in OpenCL, a kernel does not keep the buffers among them alive.
#include <inttypes.h>

#include "objects.h"

enum { SMALL_INTEGER = 1 << 22 }; // as a float, one that is smaller is a denormal or a NaN

ParameterName name_parameter(cl_kernel kernel, size_t index)
{
    const SimParameter *parameter = &kernel->code->signature->parameters[index];
    ParameterName name;
    snprintf(name.text, sizeof name.text, "%zu (%s %s)", index, parameter->declared_type,
             parameter->name);
    return name;
}

KernelArgument *copy_arguments(cl_kernel kernel)
{
    const size_t count = kernel->code->signature->parameter_count;
    KernelArgument *copies = allocate(count, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = kernel->arguments[i];
        if (copies[i].value != NULL)
            copies[i].value = memcpy(allocate(copies[i].size, 1), copies[i].value, copies[i].size);
    }
    return copies;
}

void free_arguments(KernelArgument *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(arguments[i].value);
    free(arguments);
}

uint64_t local_bytes(cl_kernel kernel)
{
    const SimSignature *signature = kernel->code->signature;
    uint64_t total = signature->local_bytes;
    for (size_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i].space == SIM_LOCAL)
            total +=
                kernel->arguments[i].size < UINT32_MAX ? kernel->arguments[i].size : UINT32_MAX;
    return total;
}

// Nobody means such a tiny number, or such a NaN, as the bits of a small integer make.
static void note_integer_for_real(const SimParameter *parameter, const void *value)
{
    int32_t narrow = 0;
    int64_t integer = 0;
    if (strcmp(parameter->type, "float") == 0)
        integer = *(int32_t *)memcpy(&narrow, value, sizeof narrow);
    if (strcmp(parameter->type, "double") == 0)
        memcpy(&integer, value, sizeof integer);
    if (integer == 0 || integer >= SMALL_INTEGER || integer <= -SMALL_INTEGER)
        return;
    HostFinding note = {HOST_NOTE, .site = current_call->site};
    snprintf(note.advice, FINDING_TEXT_SIZE,
             "clSetKernelArg copies bytes and converts nothing: give it the address of a %s.",
             parameter->type);
    report_finding(note,
                   "The %s argument %s is given %s, whose bytes read as the integer %" PRId64 ".",
                   parameter->type, parameter->name,
                   integer > 0 ? "a tiny denormal number" : "a NaN", integer);
}

static bool check_memory_argument(cl_kernel kernel, const SimParameter *parameter, cl_mem memory)
{
    if (!check_handle(memory, MEMORY) ||
        !check_same_context(kernel->program->context, memory->context))
        return false;
    const bool is_image = memory->type != CL_MEM_OBJECT_BUFFER;
    if (is_image != (parameter->kind == SIM_IMAGE))
        return refuse(CL_INVALID_MEM_OBJECT, "The parameter %s is a %s, but it is given %s.",
                      parameter->name, parameter->type, is_image ? "an image" : "a buffer");
    const cl_mem_flags forbidding =
        parameter->image_access == SIM_READ_ONLY ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    return !is_image || !(memory->flags & forbidding) ||
           refuse(CL_INVALID_ARG_VALUE,
                  "The image's flags do not allow what the kernel does with %s.", parameter->name);
}

static bool read_handle(cl_kernel kernel, cl_uint index, const void *value,
                        KernelArgument *argument)
{
    const SimParameter *parameter = &kernel->code->signature->parameters[index];
    if (find_object(value) != NULL)
        return report_misuse(
            (HostFinding){HOST_HANDLE, .code = CL_INVALID_MEM_OBJECT},
            "A bad handle: argument %s is given the handle itself, but clSetKernelArg "
            "wants its address, as in &buffer.",
            name_parameter(kernel, index).text);
    void *handle = NULL;
    if (value != NULL)
        memcpy(&handle, value, sizeof handle);
    if (parameter->kind == SIM_SAMPLER)
        return check_handle(argument->sampler = handle, SAMPLER);
    argument->memory = handle;
    if (handle != NULL)
        return check_memory_argument(kernel, parameter, handle);
    if (parameter->kind == SIM_IMAGE)
        return check_handle(NULL, MEMORY);
    // A null pointer is allowed. Whether it was meant shows only when the kernel runs.
    argument->not_made = value != NULL ? last_not_made(MEMORY) : NULL;
    argument->site = current_call->site;
    return true;
}

static bool read_argument(cl_kernel kernel, cl_uint index, const void *value,
                          KernelArgument *argument)
{
    const SimParameter *parameter = &kernel->code->signature->parameters[index];
    if (parameter->space == SIM_LOCAL)
        return (value == NULL && argument->size > 0) ||
               report_misuse(
                   (HostFinding){HOST_API, .code = value != NULL ? CL_INVALID_ARG_VALUE
                                                                 : CL_INVALID_ARG_SIZE},
                   "A wrong argument: argument %s is __local, so it takes a size above 0, in "
                   "bytes, and NULL for a value.",
                   name_parameter(kernel, index).text);
    if (value == NULL && parameter->kind != SIM_POINTER)
        return report_misuse(
            (HostFinding){HOST_API, .code = CL_INVALID_ARG_VALUE},
            "A wrong argument: argument %s is not __local, so it takes the address of a "
            "value, not NULL.",
            name_parameter(kernel, index).text);
    if (argument->size != (parameter->kind == SIM_VALUE ? parameter->size : sizeof(cl_mem)))
        return report_misuse(
            (HostFinding){HOST_API, .code = CL_INVALID_ARG_SIZE},
            "An argument has the wrong size: argument %s is given %zu bytes. The size must "
            "be that of the parameter's type, or sizeof(cl_mem) for a buffer.",
            name_parameter(kernel, index).text, argument->size);
    if (parameter->kind != SIM_VALUE)
        return read_handle(kernel, index, value, argument);
    note_integer_for_real(parameter, value);
    argument->value = memcpy(allocate(argument->size, 1), value, argument->size);
    return true;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    BEGIN_CALL();
    if (!check_handle(kernel, KERNEL))
        return call.code;
    if (!require(index < kernel->code->signature->parameter_count, CL_INVALID_ARG_INDEX)) {
        kernel->failure = call.failure;
        return call.code;
    }
    KernelArgument argument = {.is_set = true, .size = size};
    if (read_argument(kernel, index, value, &argument)) {
        free(kernel->arguments[index].value);
        kernel->arguments[index] = argument;
        if (argument.memory != NULL && argument.memory->storage->name[0] == '\0')
            snprintf(argument.memory->storage->name, SIM_NAME_SIZE, "%s",
                     kernel->code->signature->parameters[index].name);
    }
    kernel->arguments[index].failure = call.failure;
    return call.code;
}
