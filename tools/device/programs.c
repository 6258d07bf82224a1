// Programs: where they come from, and what they say of themselves. builds.c builds them.
#include "objects.h"

// A binary is this text, a digit for its type, and then the options, the source, the list of
// headers and the IR, each with its '\0'. The source is there for the report, and for the real
// driver.
#define BINARY_START "opencl-in-five-days " COURSE_VERSION " "

static void destroy_program(void *object)
{
    cl_program program = object;
    unload_program(program);
    free(program->source);
    free(program->named_source);
    free(program->options);
    free(program->headers);
    free(program->log);
    free(program->ir);
    drop(program->context);
}

cl_program new_program(cl_context context)
{
    cl_program program = new_object(sizeof *program, PROGRAM, destroy_program);
    program->context = hold(context);
    program->status = CL_BUILD_NONE;
    program->options = format_text("%s", "");
    program->log = format_text("%s", "");
    return hand_out(program);
}

// ---- from source ----

static void add_directive(FILE *named, size_t line, const char *file)
{
    fprintf(named, "#line %zu \"", line);
    for (; *file != '\0'; file++) {
        if (*file == '"' || *file == '\\' || (unsigned char)*file < ' ')
            fprintf(named, "\\%03o", (unsigned char)*file);
        else
            fputc(*file, named);
    }
    fputs("\"\n", named);
}

// A string that is all of a file gets that file's name, if the monitor knows it.
static void join_strings(FILE *plain, FILE *named, cl_uint count, const char **strings,
                         const size_t *lengths)
{
    size_t line = 1;
    bool is_at_line_start = true, is_in_file = false;
    add_directive(named, line, UNNAMED_SOURCE);
    for (cl_uint i = 0; i < count; i++) {
        const char *text = strings[i];
        size_t length =
            lengths != NULL && lengths[i] > 0 ? strnlen(text, lengths[i]) : strlen(text);
        fwrite(text, 1, length, plain);
        const char *file = is_at_line_start && length > 0 && monitor.find_source_file != NULL
                               ? monitor.find_source_file(text, length)
                               : NULL;
        if (file != NULL || (is_in_file && is_at_line_start))
            add_directive(named, file != NULL ? 1 : line, file != NULL ? file : UNNAMED_SOURCE);
        is_in_file = file != NULL || (is_in_file && !is_at_line_start);
        if (length >= 3 && starts_with(text, "\xEF\xBB\xBF")) { // only a file may start with that
            text += 3;
            length -= 3;
        }
        fwrite(text, 1, length, named);
        for (size_t at = 0; at < length; at++) {
            is_at_line_start = text[at] == '\n';
            line += is_at_line_start;
        }
    }
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    BEGIN_MAKING(PROGRAM, errcode_ret);
    if (!check_handle(context, CONTEXT) || !require(count > 0 && strings != NULL, CL_INVALID_VALUE))
        return NULL;
    for (cl_uint i = 0; i < count; i++)
        if (!require(strings[i] != NULL, CL_INVALID_VALUE))
            return NULL;
    cl_program program = new_program(context);
    size_t plain_size, named_size;
    FILE *plain = open_memstream(&program->source, &plain_size);
    FILE *named = open_memstream(&program->named_source, &named_size);
    if (plain != NULL && named != NULL)
        join_strings(plain, named, count, strings, lengths);
    if (plain == NULL || named == NULL || fclose(plain) != 0 || fclose(named) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
    return program;
}

// ---- binaries ----

static Bytes make_binary(cl_program program)
{
    Bytes binary = {NULL, 0};
    if (program->ir != NULL) {
        binary.data =
            format_text(BINARY_START "%u%s%c%s%c%s%c%s", program->binary_type, program->options, 0,
                        program->named_source, 0, program->headers, 0, program->ir);
        binary.size = sizeof BINARY_START + strlen(program->options) +
                      strlen(program->named_source) + strlen(program->headers) +
                      strlen(program->ir) + 4;
    }
    return binary;
}

static bool is_binary(const char *bytes, size_t size)
{
    size_t ends = 0;
    for (size_t i = 0; i < size; i++)
        ends += bytes[i] == '\0';
    return ends == 4 && bytes[size - 1] == '\0' && starts_with(bytes, BINARY_START) &&
           strspn(bytes + strlen(BINARY_START), "124") > 0;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *status,
                                     cl_int *errcode_ret)
{
    BEGIN_MAKING(PROGRAM, errcode_ret);
    if (!check_handle(context, CONTEXT) ||
        !require(num_devices > 0 && lengths != NULL && binaries != NULL, CL_INVALID_VALUE) ||
        !check_devices(context, num_devices, device_list))
        return NULL;
    bool are_valid = true;
    for (cl_uint i = 0; i < num_devices; i++) {
        cl_int code = CL_INVALID_VALUE;
        if (lengths[i] > 0 && binaries[i] != NULL)
            code =
                is_binary((const char *)binaries[i], lengths[i]) ? CL_SUCCESS : CL_INVALID_BINARY;
        if (status != NULL)
            status[i] = code;
        are_valid &= require(code == CL_SUCCESS, code);
    }
    if (!are_valid)
        return NULL;
    cl_program program = new_program(context);
    const char *part = (const char *)binaries[0] + strlen(BINARY_START);
    program->binary_type = (cl_program_binary_type)(*part++ - '0');
    free(program->options);
    char **const texts[] = {&program->options, &program->named_source, &program->headers,
                            &program->ir};
    for (size_t i = 0; i < COUNT(texts); i++, part += strlen(part) + 1)
        *texts[i] = format_text("%s", part);
    return program;
}

// Every device of the context has the same binary.
static cl_int answer_binaries(cl_program program, cl_program_info name, Query query)
{
    const Bytes binary = make_binary(program);
    const cl_uint count = program->context->device_count;
    size_t sizes[MAX_LISTED];
    char *places[MAX_LISTED] = {NULL};
    if (name == CL_PROGRAM_BINARIES && query.value != NULL && query.room >= count * sizeof(char *))
        memcpy(places, query.value, count * sizeof(char *));
    for (cl_uint i = 0; i < count; i++) {
        sizes[i] = binary.size;
        if (places[i] != NULL && binary.data != NULL)
            memcpy(places[i], binary.data, binary.size);
    }
    free(binary.data);
    return name == CL_PROGRAM_BINARIES ? answer(query, places, count * sizeof(char *))
                                       : answer(query, sizes, count * sizeof(size_t));
}

// ---- queries ----

char *list_kernel_names(cl_program program, const char *separator)
{
    char *names = format_text("%s", "");
    for (size_t i = 0; i < program->kernel_count; i++) {
        char *longer =
            format_text("%s%s%s", names, i > 0 ? separator : "", program->kernels[i].name);
        free(names);
        names = longer;
    }
    return names;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t value_size, void *value,
                        size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(program, PROGRAM))
        return call.code;
    const bool needs_build = name == CL_PROGRAM_NUM_KERNELS || name == CL_PROGRAM_KERNEL_NAMES;
    if (!require(!needs_build || program->module != NULL, CL_INVALID_PROGRAM_EXECUTABLE))
        return call.code;
    cl_context context = program->context;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return answer_handle(query, context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(query, cl_uint, context->device_count);
    case CL_PROGRAM_DEVICES:
        return answer(query, context->devices, context->device_count * sizeof(cl_device_id));
    case CL_PROGRAM_SOURCE:
        return answer_text(query, program->source != NULL ? program->source : "");
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binaries(program, name, query);
    case CL_PROGRAM_NUM_KERNELS:
        return ANSWER(query, size_t, program->kernel_count);
    case CL_PROGRAM_KERNEL_NAMES: {
        char *names = list_kernel_names(program, ";");
        answer_text(query, names);
        free(names);
        return call.code;
    }
    default:
        return answer_unknown();
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t value_size, void *value, size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(program, PROGRAM) || !check_devices(program->context, 1, &device))
        return call.code;
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(query, cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return answer_text(query, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return answer_text(query, program->log);
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(query, cl_program_binary_type, program->binary_type);
    default:
        return answer_unknown();
    }
}
