// `PROGRAM device|simulator DEVICE_NAME KERNEL_NAME` runs the cases of its folder and
// writes down what came of them. It knows no expected value and gives no verdict.
#include "runner.h"

#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LISTED = 64, TEXT_SIZE = 1024 };

static FILE *records;
static cl_device_id device;
static bool is_simulated;
static const char *kernel_name;

cl_device_id runner_device(void)
{
    return device;
}

bool runner_is_simulated(void)
{
    return is_simulated;
}

const char *runner_kernel_name(void)
{
    return kernel_name;
}

static _Noreturn void give_up(const char *what)
{
    perror(what);
    _Exit(EXIT_FAILURE);
}

void *runner_allocate(size_t size)
{
    void *memory = calloc(size + 1, 1);
    if (memory == NULL)
        give_up("calloc");
    return memory;
}

static size_t file_size(const char *name)
{
    struct stat facts;
    return stat(name, &facts) == 0 ? (size_t)facts.st_size : 0;
}

const char *runner_kernel_source(void)
{
    static char *source;
    if (source != NULL)
        return source;
    const size_t size = file_size(KERNEL_FILE);
    source = runner_allocate(size);
    FILE *file = fopen(KERNEL_FILE, "rb");
    if (file == NULL || fread(source, 1, size, file) != size)
        give_up(KERNEL_FILE);
    fclose(file);
    return source;
}

void runner_send(Record record, const void *payload)
{
    if (records == NULL)
        return;         // a host answer may have a constructor,
    flockfile(records); // and threads
    fwrite(&record, sizeof record, 1, records);
    if (record.size > 0)
        fwrite(payload, 1, record.size, records);
    if (fflush(records) != 0 || ferror(records)) // at once: the next thing may be a crash
        give_up(RECORDS_FILE);
    funlockfile(records);
}

void runner_send_text(Record record, const char *text)
{
    record.size = (uint32_t)strlen(text);
    runner_send(record, text);
}

void runner_stop(Record record, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    runner_send_text(record, text);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}

void runner_check(cl_int code, const char *call)
{
    if (code != CL_SUCCESS)
        runner_stop((Record){.kind = RECORD_STOP_API, .number = code}, "%s", call);
}

void runner_send_build_log(cl_program program)
{
    size_t size;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return;
    char *log = runner_allocate(size);
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS)
        runner_send_text((Record){.kind = RECORD_BUILD_LOG}, log);
    free(log);
}

static void format_sizes(char text[80], cl_uint dimensions, const size_t *sizes)
{
    int used = snprintf(text, 80, "%s", sizes == NULL ? "NULL" : "");
    for (cl_uint d = 0; sizes != NULL && d < dimensions && d < 3; d++)
        used += snprintf(text + used, (size_t)(80 - used), "%s%zu", d > 0 ? " x " : "", sizes[d]);
}

const char *runner_describe_launch(cl_uint dimensions, const size_t *global, const size_t *local,
                                   size_t limit)
{
    static char text[TEXT_SIZE];
    char global_text[80], local_text[80];
    format_sizes(global_text, dimensions, global);
    format_sizes(local_text, dimensions, local);
    snprintf(
        text, sizeof text,
        "clEnqueueNDRangeKernel\nglobal size %s, local size %s; limit: %zu work-items in a group",
        global_text, local_text, limit);
    return text;
}

void *runner_guarded_copy(const Argument *argument)
{
    const size_t bytes = byte_count(argument);
    char *copy = runner_allocate(bytes + GUARD_BYTES);
    memcpy(copy, argument->data, bytes);
    memset(copy + bytes, is_result(argument) ? GUARD_OF_OUTPUT : GUARD_OF_INPUT, GUARD_BYTES);
    return copy;
}

void runner_send_output(const Argument *argument, const void *guarded)
{
    const size_t bytes = byte_count(argument), element = bytes / element_count(argument);
    for (size_t i = bytes; i < bytes + GUARD_BYTES; i++)
        if (((const unsigned char *)guarded)[i] != GUARD_OF_OUTPUT)
            runner_stop((Record){.kind = RECORD_STOP_OVERRUN},
                        "A write out of bounds: %s[%zu] was changed, but %s ends at index %zu.",
                        argument->name, i / element, argument->name, element_count(argument) - 1);
    runner_send((Record){.kind = RECORD_OUTPUT, .size = (uint32_t)bytes}, guarded);
}

static cl_device_id device_named(const char *wanted)
{
    cl_platform_id platforms[MAX_LISTED];
    cl_uint platform_count;
    runner_check(clGetPlatformIDs(MAX_LISTED, platforms, &platform_count), "clGetPlatformIDs");
    for (cl_uint p = 0; p < platform_count && p < MAX_LISTED; p++) {
        cl_device_id devices[MAX_LISTED];
        cl_uint count;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_LISTED, devices, &count) !=
            CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < count && d < MAX_LISTED; d++) {
            char name[TEXT_SIZE];
            if (clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL) ==
                    CL_SUCCESS &&
                strcmp(name, wanted) == 0)
                return devices[d];
        }
    }
    runner_stop((Record){.kind = RECORD_STOP_API, .number = CL_DEVICE_NOT_FOUND}, "clGetDeviceIDs");
}

int main(int argc, char **argv)
{
    FILE *cases = fopen(CASES_FILE, "rb");
    records = fopen(RECORDS_FILE, "wb");
    if (argc != 4 || cases == NULL || records == NULL)
        give_up("only the judge starts this program");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // a crash must not swallow the answer's own printf
    is_simulated = strcmp(argv[1], "device") != 0;
    device = device_named(argv[2]);
    kernel_name = argv[3];

    Case item;
    while (read_case(cases, &item)) {
        runner_run_case(&item);
        runner_send((Record){.kind = RECORD_CASE_END, .number = (int32_t)file_size(LOG_FILE)},
                    NULL);
        free_case(&item);
    }
    fflush(stdout);
    _Exit(EXIT_SUCCESS); // some drivers crash while they unload, which is no fault of the answer
}
