// A library for LD_PRELOAD. It runs each launch of a program on the simulator too, and at the end
// prints a line for each kernel to stderr:
//
//     twin NAME DRIVER_SECONDS SIMULATOR_SECONDS SIMULATOR_BYTES FAULTS DIFFERENT_WORDS STEPS
//
// The seconds are CPU time, without compiling. The bytes are the most that one launch allocated.
#include <dlfcn.h>
#include <malloc.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common.h"
#include "sim.h"

enum { MAX_KERNELS = 256, MAX_PARAMETERS = 32, MAX_VALUE_BYTES = 128 };

typedef struct {
    cl_kernel handle;
    char name[NAME_SIZE];
    SimKernel *kernel;
    SimArgument arguments[MAX_PARAMETERS];
    _Alignas(cl_mem) char values[MAX_PARAMETERS][MAX_VALUE_BYTES];
    double driver_seconds, simulator_seconds;
    size_t most_bytes, faults, different_words, steps;
} Twin;

static Twin twins[MAX_KERNELS];
static size_t twin_count, bytes_before;

#define NEXT(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static Twin *twin_of(cl_kernel handle)
{
    char name[NAME_SIZE];
    CHECK(clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
    for (Twin *twin = twins; twin < twins + twin_count; twin++)
        if (twin->handle == handle && strcmp(twin->name, name) == 0)
            return twin;
    if (twin_count == MAX_KERNELS)
        fail(EXIT_FAILURE, "the twin follows at most %d kernels", MAX_KERNELS);
    CHECK(clRetainKernel(handle)); // so that no later kernel gets this handle
    twins[twin_count].handle = handle;
    strcpy(twins[twin_count].name, name);
    return &twins[twin_count++];
}

static void load_kernel(Twin *twin, cl_command_queue queue)
{
    cl_program program;
    cl_device_id device;
    char options[PATH_SIZE], path[] = "/tmp/twin-XXXXXX", command[2 * PATH_SIZE];
    size_t size;
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL));
    CHECK(clGetKernelInfo(twin->handle, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options,
                                NULL));
    CHECK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size));
    char *source = allocate(size, 1);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL));

    FILE *file = fdopen(mkstemp(path), "w");
    if (file == NULL || fputs(source, file) < 0 || fclose(file) != 0)
        fail(EXIT_FAILURE, "cannot write %s", path);
    snprintf(command, sizeof command, "LD_PRELOAD= tests/sim/compile %s %s", path, options);
    FILE *clang = popen(command, "r"); // NOLINT(cert-env33-c): the options are our own programs'
    char *ir = NULL;
    if (clang == NULL || getdelim(&ir, &size, '\0', clang) < 0 || pclose(clang) != 0)
        fail(EXIT_FAILURE, "%s failed", command);
    SimRefusal refusal;
    const SimModule *module = sim_read(ir, &refusal);
    twin->kernel = module != NULL ? sim_load(module, twin->name, &refusal) : NULL;
    if (twin->kernel == NULL)
        fail(EXIT_FAILURE, "the simulator refuses %s: %s", twin->name, refusal.name);
    unlink(path);
    free(source);
    free(ir);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    Twin *twin = twin_of(kernel);
    twin->arguments[arg_index] = (SimArgument){.size = arg_size};
    if (arg_value != NULL)
        twin->arguments[arg_index].value = memcpy(twin->values[arg_index], arg_value, arg_size);
    return NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

// Returns NULL unless that argument is a buffer.
static cl_mem buffer_of(const Twin *twin, size_t index)
{
    const SimParameter *parameter = &sim_signature(twin->kernel)->parameters[index];
    const bool is_buffer = parameter->kind == SIM_POINTER && parameter->space != SIM_LOCAL;
    return is_buffer ? *(const cl_mem *)twin->values[index] : NULL;
}

static SimBuffer download(cl_command_queue queue, cl_mem memory)
{
    SimBuffer buffer = {0};
    CHECK(clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof buffer.size, &buffer.size, NULL));
    buffer.data = allocate(buffer.size, 1);
    CHECK(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, buffer.size, buffer.data, 0, NULL, NULL));
    return buffer;
}

static size_t allocated_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static bool sample_memory(void *context, SimProgress progress)
{
    (void)progress;
    Twin *twin = context;
    const size_t bytes = allocated_bytes() - bytes_before;
    twin->most_bytes = bytes > twin->most_bytes ? bytes : twin->most_bytes;
    return false;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

// Leaves what the simulator has made of each buffer in `buffers`.
static void simulate(Twin *twin, cl_command_queue queue, SimLaunch launch, SimBuffer *buffers)
{
    SimArgument arguments[MAX_PARAMETERS];
    launch.arguments = arguments;
    launch.argument_count = sim_signature(twin->kernel)->parameter_count;
    for (size_t i = 0; i < launch.argument_count; i++) {
        arguments[i] = twin->arguments[i];
        if (buffer_of(twin, i) == NULL)
            continue;
        cl_mem_flags flags;
        CHECK(clGetMemObjectInfo(buffer_of(twin, i), CL_MEM_FLAGS, sizeof flags, &flags, NULL));
        size_t first = 0;
        while (buffer_of(twin, first) != buffer_of(twin, i))
            first++;
        if (first == i)
            buffers[i] = download(queue, buffer_of(twin, i));
        arguments[i] =
            (SimArgument){.buffer = &buffers[first],
                          .size = buffers[first].size,
                          .permission = flags & CL_MEM_READ_ONLY ? SIM_READ_ONLY : SIM_READ_WRITE};
    }
    bytes_before = allocated_bytes();
    const double start = cpu_seconds();
    SimResult result = sim_run(twin->kernel, &launch);
    twin->simulator_seconds += cpu_seconds() - start;
    twin->steps += (size_t)result.progress.steps;
    twin->faults += result.refusal.kind != SIM_ACCEPTED ||
                    (result.finding_count > 0 && result.findings[0].kind < SIM_FIRST_NOTE);
    sim_free_result(&result);
}

static void compare_buffers(Twin *twin, cl_command_queue queue, const SimBuffer *buffers)
{
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        if (buffers[i].data == NULL)
            continue;
        const SimBuffer drivers = download(queue, buffer_of(twin, i));
        const uint32_t *ours = buffers[i].data, *theirs = drivers.data;
        for (size_t word = 0; word < drivers.size / sizeof *ours; word++)
            twin->different_words += ours[word] != theirs[word];
        free(drivers.data);
        free(buffers[i].data);
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    Twin *twin = twin_of(kernel);
    if (twin->kernel == NULL)
        load_kernel(twin, command_queue);
    SimLaunch launch = {.dimensions = work_dim, .is_cancelled = sample_memory, .context = twin};
    for (cl_uint d = 0; d < work_dim; d++) {
        launch.global[d] = global_work_size[d];
        launch.local[d] = local_work_size != NULL ? local_work_size[d] : 0;
        launch.offset[d] = global_work_offset != NULL ? global_work_offset[d] : 0;
    }
    SimBuffer buffers[MAX_PARAMETERS] = {0};
    simulate(twin, command_queue, launch, buffers);

    const double start = cpu_seconds();
    CHECK(NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                       global_work_size, local_work_size, num_events_in_wait_list,
                                       event_wait_list, event));
    CHECK(clFinish(command_queue));
    twin->driver_seconds += cpu_seconds() - start;
    compare_buffers(twin, command_queue, buffers);
    return CL_SUCCESS;
}

__attribute__((destructor)) static void print_twins(void)
{
    for (const Twin *twin = twins; twin < twins + twin_count; twin++)
        if (twin->kernel != NULL)
            fprintf(stderr, "twin %s %.4f %.4f %zu %zu %zu %zu\n", twin->name, twin->driver_seconds,
                    twin->simulator_seconds, twin->most_bytes, twin->faults, twin->different_words,
                    twin->steps);
}
