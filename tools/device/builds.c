// Building, compiling and linking. A build is over when its call returns, with a callback too.
#include <inttypes.h>

#include "objects.h"

typedef void CL_CALLBACK BuildCallback(cl_program, void *);

static uint64_t build_count;

static void set_text(char **place, char *text)
{
    free(*place);
    *place = text;
}

void unload_program(cl_program program)
{
    for (size_t i = 0; i < program->kernel_count; i++) {
        free_history(program->kernels[i].history);
        sim_free_kernel(program->kernels[i].loaded);
    }
    free(program->kernels);
    sim_free_module(program->module);
    program->kernels = NULL;
    program->kernel_count = 0;
    program->module = NULL;
}

static bool log_refusal(cl_program program, const SimRefusal *refusal)
{
    const char *name = refusal->name;
    char *error;
    if (refusal->kind == SIM_UNDEFINED)
        error = format_text("%s is declared, but never defined", name);
    else if (refusal->kind == SIM_RECURSION)
        error = format_text("%s calls itself, but OpenCL C has no recursion", name);
    else
        error = format_text("the simulator cannot take this program: %s", name);
    if (refusal->kind != SIM_UNDEFINED && refusal->kind != SIM_RECURSION) {
        NOTIFY(on_lack, name);
        current_call->suppresses_report = true;
    }
    set_text(&program->log, format_text("%serror: %s\n", program->log, error));
    free(error);
    return false;
}

// A kernel that the simulator cannot run is kept, since the real driver may.
static bool load_program(cl_program program)
{
    SimRefusal refusal;
    program->module = sim_read(program->ir, &refusal);
    if (program->module == NULL)
        return log_refusal(program, &refusal);
    for (const char *name; (name = sim_kernel_name(program->module, program->kernel_count));) {
        SimKernel *loaded = sim_load(program->module, name, &refusal);
        const SimSignature *signature =
            loaded != NULL ? sim_signature(loaded)
                           : sim_declared_signature(program->module, program->kernel_count);
        *NEW_ELEMENT(program->kernels, program->kernel_count) =
            (KernelCode){name, signature, loaded, refusal, NULL, false};
        if (refusal.kind == SIM_UNDEFINED || refusal.kind == SIM_RECURSION) {
            unload_program(program);
            return log_refusal(program, &refusal);
        }
    }
    return true;
}

static bool check_options(const char *options, cl_int code)
{
    Strings words = {0};
    const bool are_known = options == NULL || translate_options(options, &words);
    if (!are_known)
        refuse(code, "The compiler has no option %s.", words.items[words.count - 1]);
    free_strings(&words);
    return are_known;
}

static bool begin_build(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        bool has_stray_data)
{
    if (!check_handle(program, PROGRAM))
        return false;
    if (check_devices(program->context, num_devices, device_list) &&
        require(!has_stray_data, CL_INVALID_VALUE) && program->kernel_objects > 0)
        refuse(CL_INVALID_OPERATION, "A program cannot be built again while it has kernels.");
    if (program->module == NULL)
        program->failure = current_call->failure;
    return current_call->code == CL_SUCCESS;
}

static void end_build(cl_program program, bool has_built, cl_program_binary_type type,
                      cl_int code_of_failure, Callback callback)
{
    if (has_built && type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        has_built = load_program(program);
    require(has_built, code_of_failure);
    if (!has_built && program->source != NULL)
        set_text(&program->ir, NULL);
    program->binary_type = has_built ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    program->status = has_built ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    program->failure = current_call->failure;
    program->number = ++build_count;
    NOTIFY(on_build, &(Build){program->number, program->named_source, program->log, !has_built,
                              current_call->site});
    callback.object = program;
    call_soon(callback);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, BuildCallback *notify, void *user_data)
{
    BEGIN_CALL();
    if (!begin_build(program, num_devices, device_list, notify == NULL && user_data != NULL))
        return call.code;
    unload_program(program);
    bool has_built = check_options(options, CL_INVALID_BUILD_OPTIONS);
    if (program->source != NULL) { // a binary keeps the options that it was compiled with
        set_text(&program->options, format_text("%s", options != NULL ? options : ""));
        has_built = has_built && compile_source(program, NULL, 0);
        // With no options at all, drivers tell of them though they need not.
        program->hides_parameters = options != NULL && !has_option(program, "-cl-kernel-arg-info");
    }
    end_build(program, has_built && program->ir != NULL, CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
              CL_BUILD_PROGRAM_FAILURE, (Callback){.for_program = notify, .user_data = user_data});
    return call.code;
}

// Parts that are linked must not share a name, or nobody could tell which of them a line is in.
static void give_own_name(cl_program program)
{
    const char *plain = "#line 1 \"" UNNAMED_SOURCE "\"";
    if (starts_with(program->named_source, plain))
        set_text(&program->named_source,
                 format_text("#line 1 \"(kernel text %" PRIu64 ")\"%s", build_count + 1,
                             program->named_source + strlen(plain)));
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **names, BuildCallback *notify,
                        void *user_data)
{
    BEGIN_CALL();
    if (!begin_build(program, num_devices, device_list, notify == NULL && user_data != NULL) ||
        !require((num_input_headers == 0) == (input_headers == NULL) &&
                     (num_input_headers == 0) == (names == NULL),
                 CL_INVALID_VALUE) ||
        !require(program->source != NULL, CL_INVALID_OPERATION))
        return call.code;
    Header *headers = allocate(num_input_headers, sizeof *headers);
    for (cl_uint i = 0; i < num_input_headers && check_handle(input_headers[i], PROGRAM); i++) {
        headers[i] = (Header){names[i], input_headers[i]->source};
        require(headers[i].name != NULL && headers[i].text != NULL, CL_INVALID_VALUE);
    }
    unload_program(program);
    give_own_name(program);
    set_text(&program->options, format_text("%s", options != NULL ? options : ""));
    const bool has_built = call.code == CL_SUCCESS &&
                           check_options(options, CL_INVALID_COMPILER_OPTIONS) &&
                           compile_source(program, headers, num_input_headers);
    free(headers);
    end_build(program, has_built, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
              CL_COMPILE_PROGRAM_FAILURE,
              (Callback){.for_program = notify, .user_data = user_data});
    return call.code;
}

static bool check_parts(cl_uint count, const cl_program *parts)
{
    for (cl_uint i = 0; i < count; i++) {
        if (!check_handle(parts[i], PROGRAM))
            return false;
        report_if_ignored(parts[i]->failure);
        if (!require(parts[i]->binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                         parts[i]->binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY,
                     CL_INVALID_OPERATION))
            return false;
    }
    return true;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *input_programs, BuildCallback *notify, void *user_data,
                         cl_int *errcode_ret)
{
    BEGIN_MAKING(PROGRAM, errcode_ret);
    if (!check_handle(context, CONTEXT) || !check_devices(context, num_devices, device_list) ||
        !require(num_input_programs > 0 && input_programs != NULL &&
                     (notify != NULL || user_data == NULL),
                 CL_INVALID_VALUE) ||
        !check_parts(num_input_programs, input_programs) ||
        !check_options(options, CL_INVALID_LINKER_OPTIONS))
        return NULL;
    cl_program program = new_program(context);
    program->named_source = format_text("%s", "");
    for (cl_uint i = 0; i < num_input_programs; i++)
        set_text(&program->named_source,
                 format_text("%s%s\n", program->named_source, input_programs[i]->named_source));
    set_text(&program->options, format_text("%s", options != NULL ? options : ""));
    const bool is_library = has_option(program, "-create-library");
    end_build(program, link_parts(program, input_programs, num_input_programs),
              is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
              CL_LINK_PROGRAM_FAILURE, (Callback){.for_program = notify, .user_data = user_data});
    return program; // also after a failure, since it holds the log
}
