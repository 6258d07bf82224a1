// Runs one case of a host exercise: hands the driver its arguments, and collects the outputs.
#include <stdarg.h>

#include "host.h"

enum { MAX_LINES_SENT = 4096, UNKNOWN_LINE = -1 };

static const Case *current;
static void *arrays[MAX_ARGUMENTS];
static cl_mem buffers[MAX_ARGUMENTS];
static _Thread_local int depth, line; // of the answer's functions, and its latest call
static _Thread_local bool is_main_thread;

int layer_line(void)
{
    return depth > 0 ? line : 0;
}

void layer_at(int next)
{
    static _Thread_local int sent;
    if (next != line && sent++ < MAX_LINES_SENT)
        runner_send((Record){.kind = RECORD_AT_LINE, .line = next}, NULL);
    line = next;
}

// The compiler has each of the answer's functions call these.
void __cyg_profile_func_enter(void *function, void *caller);
void __cyg_profile_func_exit(void *function, void *caller);

void __cyg_profile_func_enter(void *function, void *caller)
{
    (void)function, (void)caller;
    if (depth++ > 0)
        return;
    line = UNKNOWN_LINE;
    if (is_main_thread)
        runner_send((Record){.kind = RECORD_STAGE, .number = STAGE_IN_ANSWER}, NULL);
}

void __cyg_profile_func_exit(void *function, void *caller)
{
    (void)function, (void)caller;
    if (--depth > 0 || !is_main_thread)
        return;
    layer_require_delivered();
    runner_send((Record){.kind = RECORD_STAGE, .number = STAGE_AFTER_ANSWER}, NULL);
}

void require_that(bool condition, const char *format, ...)
{
    if (condition)
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    runner_stop((Record){.kind = RECORD_STOP_RULE}, "%s", text);
}

static size_t index_of(const char *name)
{
    size_t i = 0;
    while (i < current->argument_count && strcmp(current->arguments[i].name, name) != 0)
        i++;
    if (i == current->argument_count)
        runner_stop((Record){.kind = RECORD_STOP_DRIVER},
                    "driver.c asks for '%s', but check.c does not give it.", name);
    return i;
}

void *case_array(const char *name)
{
    return arrays[index_of(name)];
}

int case_int(const char *name)
{
    return *(const int *)case_array(name);
}

float case_float(const char *name)
{
    return *(const float *)case_array(name);
}

cl_mem case_buffer(const char *name)
{
    const size_t i = index_of(name);
    if (buffers[i] == NULL) {
        cl_int err;
        const Argument *argument = &current->arguments[i];
        const cl_mem_flags access = is_result(argument) ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
        buffers[i] = clCreateBuffer(given_context(), access | CL_MEM_COPY_HOST_PTR,
                                    byte_count(argument), arrays[i], &err);
        CHECK(err, "clCreateBuffer");
    }
    return buffers[i];
}

cl_device_id given_device(void)
{
    return runner_device();
}

cl_context given_context(void)
{
    static cl_context context;
    if (context == NULL) {
        cl_int err;
        cl_device_id device = given_device();
        context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
        CHECK(err, "clCreateContext");
    }
    return context;
}

cl_command_queue given_queue(void)
{
    static cl_command_queue queue;
    if (queue == NULL) {
        cl_int err;
        queue = clCreateCommandQueue(given_context(), given_device(), 0, &err);
        CHECK(err, "clCreateCommandQueue");
    }
    return queue;
}

const char *given_source(void)
{
    return runner_kernel_source();
}

cl_kernel given_kernel(const char *name)
{
    static cl_program program;
    cl_int err;
    if (program == NULL) {
        const char *source = given_source();
        program = clCreateProgramWithSource(given_context(), 1, &source, NULL, &err);
        CHECK(err, "clCreateProgramWithSource");
        CHECK(clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL));
    }
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CHECK(err, "clCreateKernel");
    return kernel;
}

// So that a variable that the answer never sets does not hold 0, or the last case's value.
__attribute__((noinline)) static void poison_stack(void)
{
    volatile unsigned char room[1 << 16];
    for (size_t i = 0; i < sizeof room; i++)
        room[i] = POISON_BYTE;
}

void runner_run_case(const Case *item)
{
    current = item;
    is_main_thread = true;
    begin_monitoring(item);
    for (size_t i = 0; i < item->argument_count; i++) {
        const Argument *argument = &item->arguments[i];
        char *name = runner_allocate(2 * sizeof argument->name);
        snprintf(name, 2 * sizeof argument->name, "the array '%s'", argument->name);
        arrays[i] = guarded_block(byte_count(argument), name);
        if (arrays[i] == NULL)
            runner_give_up("mmap");
        memcpy(arrays[i], argument->data, byte_count(argument));
        buffers[i] = NULL;
    }

    poison_stack();
    drive_case();

    for (size_t i = 0; i < item->argument_count; i++) {
        const Argument *argument = &item->arguments[i];
        if (is_result(argument) && buffers[i] != NULL)
            CHECK(clEnqueueReadBuffer(given_queue(), buffers[i], CL_TRUE, 0, byte_count(argument),
                                      arrays[i], 0, NULL, NULL));
    }
    end_monitoring();
    for (size_t i = 0; i < item->argument_count; i++)
        if (is_result(&item->arguments[i]))
            runner_send(
                (Record){.kind = RECORD_OUTPUT, .size = (uint32_t)byte_count(&item->arguments[i])},
                arrays[i]);
    layer_require_released();
    remark_on_unfreed();
}
