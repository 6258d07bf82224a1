// Kernels, and what they say of themselves.
#include "objects.h"

static void destroy_kernel(void *object)
{
    cl_kernel kernel = object;
    free_arguments(kernel->arguments, kernel->code->signature->parameter_count);
    kernel->program->kernel_objects--;
    drop(kernel->program);
}

static cl_kernel new_kernel(cl_program program, KernelCode *code)
{
    cl_kernel kernel = new_object(sizeof *kernel, KERNEL, destroy_kernel);
    kernel->program = hold(program);
    kernel->code = code;
    kernel->arguments = allocate(code->signature->parameter_count, sizeof(KernelArgument));
    program->kernel_objects++;
    return hand_out(kernel);
}

static bool check_built(cl_program program)
{
    if (!check_handle(program, PROGRAM))
        return false;
    report_if_ignored(program->failure);
    return require(program->module != NULL, CL_INVALID_PROGRAM_EXECUTABLE);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *errcode_ret)
{
    BEGIN_MAKING(KERNEL, errcode_ret);
    if (!check_built(program) || !require(name != NULL, CL_INVALID_VALUE))
        return NULL;
    for (size_t i = 0; i < program->kernel_count; i++)
        if (strcmp(program->kernels[i].name, name) == 0)
            return new_kernel(program, &program->kernels[i]);
    char *names = list_kernel_names(program, ", ");
    refuse(CL_INVALID_KERNEL_NAME, "No __kernel function is called %s. The program has: %s.", name,
           names[0] != '\0' ? names : "none");
    add_likely_cause(&call.failure->finding);
    free(names);
    return NULL;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret)
{
    BEGIN_MAKING(KERNEL, NULL);
    if (!check_built(program) ||
        !require(kernels == NULL || num_kernels >= program->kernel_count, CL_INVALID_VALUE))
        return call.code;
    for (size_t i = 0; kernels != NULL && i < program->kernel_count; i++)
        kernels[i] = new_kernel(program, &program->kernels[i]);
    if (num_kernels_ret != NULL)
        *num_kernels_ret = (cl_uint)program->kernel_count;
    return call.code;
}

cl_kernel clCloneKernel(cl_kernel source, cl_int *errcode_ret)
{
    BEGIN_MAKING(KERNEL, errcode_ret);
    if (!check_handle(source, KERNEL))
        return NULL;
    cl_kernel clone = new_kernel(source->program, source->code);
    free(clone->arguments);
    clone->arguments = copy_arguments(source);
    return clone;
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t value_size, void *value,
                       size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(kernel, KERNEL))
        return call.code;
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return answer_text(query, kernel->code->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(query, cl_uint, (cl_uint)kernel->code->signature->parameter_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT:
        return answer_handle(query, kernel->program->context);
    case CL_KERNEL_PROGRAM:
        return answer_handle(query, kernel->program);
    case CL_KERNEL_ATTRIBUTES: {
        const size_t *group = kernel->code->signature->required_group;
        char text[NAME_SIZE];
        snprintf(text, sizeof text, "reqd_work_group_size(%zu,%zu,%zu)", group[0], group[1],
                 group[2]);
        return answer_text(query, group[0] > 0 ? text : "");
    }
    default:
        return answer_unknown();
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t value_size, void *value,
                                size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(kernel, KERNEL) ||
        (device != NULL && !check_devices(kernel->program->context, 1, &device)))
        return call.code;
    const SimSignature *signature = kernel->code->signature;
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ANSWER(query, size_t, kernel_group_limit());
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return answer(query, signature->required_group, sizeof signature->required_group);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(query, cl_ulong, local_bytes(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t,
                      device_settings.warp > 0 ? device_settings.warp : DEFAULT_WARP);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(query, cl_ulong, signature->private_bytes);
    default:
        return answer_unknown();
    }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name,
                          size_t value_size, void *value, size_t *size_ret)
{
    static const cl_uint spaces[] = {[SIM_PRIVATE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
                                     [SIM_GLOBAL] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
                                     [SIM_CONSTANT] = CL_KERNEL_ARG_ADDRESS_CONSTANT,
                                     [SIM_LOCAL] = CL_KERNEL_ARG_ADDRESS_LOCAL};
    static const cl_uint accesses[] = {[SIM_READ_WRITE] = CL_KERNEL_ARG_ACCESS_READ_WRITE,
                                       [SIM_READ_ONLY] = CL_KERNEL_ARG_ACCESS_READ_ONLY,
                                       [SIM_WRITE_ONLY] = CL_KERNEL_ARG_ACCESS_WRITE_ONLY};
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(kernel, KERNEL) ||
        !require(index < kernel->code->signature->parameter_count, CL_INVALID_ARG_INDEX) ||
        !require(!kernel->program->hides_parameters, CL_KERNEL_ARG_INFO_NOT_AVAILABLE))
        return call.code;
    const SimParameter *parameter = &kernel->code->signature->parameters[index];
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(query, cl_uint, spaces[parameter->space]);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(query, cl_uint,
                      parameter->kind == SIM_IMAGE ? accesses[parameter->image_access]
                                                   : CL_KERNEL_ARG_ACCESS_NONE);
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(query, parameter->declared_type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_type_qualifier,
                      (parameter->is_const ? CL_KERNEL_ARG_TYPE_CONST : 0U) |
                          (parameter->is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0U) |
                          (parameter->is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0U));
    case CL_KERNEL_ARG_NAME:
        return answer_text(query, parameter->name);
    default:
        return answer_unknown();
    }
}
