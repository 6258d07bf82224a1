// `real_driver REQUEST_FILE` runs launches on the machine's real driver, for the device. It takes
// the device that a lesson would, so OPENCL_DEVICE chooses it. real_launch.h has the protocol.
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "files.h"
#include "real_launch.h"

typedef struct {
    uint64_t number;
    cl_program program; // NULL if it does not build here
} Program;

typedef struct {
    RealArgument given;
    cl_mem whole, part; // each is NULL unless this argument has made it
    cl_sampler sampler;
} Argument;

typedef struct {
    char *path;
    void *bytes;
    size_t size;
} MappedFile;

static MappedFile *files; // they stay mapped, since to touch their pages anew takes long
static size_t file_count;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static char folder[PATH_SIZE];

static char *read_text(FILE *file, size_t size)
{
    char *text = allocate(size + 1, 1);
    if (fread(text, 1, size, file) != size)
        fail(EXIT_FAILURE, "the request is cut short");
    return text;
}

static cl_program find_program(uint64_t number, const char *source, const char *options)
{
    static Program *programs;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (programs[i].number == number)
            return programs[i].program;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    char *all_options = format_text("%s -I.", options);
    if (program != NULL &&
        clBuildProgram(program, 1, &device, all_options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        program = NULL;
    }
    free(all_options);
    *NEW_ELEMENT(programs, count) = (Program){number, program};
    return program;
}

// ---- arguments ----

static cl_mem make_image(const RealArgument *given, void *pixels)
{
    const SimImage *image = &given->image;
    const cl_image_format format = {image->channel_order, image->channel_type};
    const cl_image_desc desc = {given->type,
                                image->size[0],
                                image->size[1],
                                image->size[2],
                                image->size[image->dimensions % 3],
                                image->pitch[1],
                                .image_slice_pitch = slice_pitch_of(image)};
    return clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &desc, pixels, NULL);
}

// The device deletes a buffer's file when the buffer is released.
static void unmap_deleted_files(void)
{
    for (size_t i = file_count; i-- > 0;) {
        if (exists(files[i].path))
            continue;
        munmap(files[i].bytes, files[i].size);
        free(files[i].path);
        files[i] = files[--file_count];
    }
}

static void *map_file(const RealArgument *given)
{
    for (size_t i = 0; i < file_count; i++)
        if (strcmp(base_name(files[i].path), given->file) == 0)
            return files[i].bytes;
    MappedFile file = {format_text("%s/%s", folder, given->file), NULL,
                       given->file_size + SLACK_BYTES};
    const int descriptor = open(file.path, O_RDWR);
    file.bytes = mmap(NULL, file.size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    if (file.bytes == MAP_FAILED) {
        free(file.path);
        return NULL;
    }
    *NEW_ELEMENT(files, file_count) = file;
    return file.bytes;
}

// It is made anew for each launch, or a GPU would go on using its own copy.
static cl_mem make_whole(const RealArgument *given)
{
    void *bytes = map_file(given);
    if (bytes != NULL && given->type != CL_MEM_OBJECT_BUFFER)
        return make_image(given, bytes);
    return clCreateBuffer(context, CL_MEM_USE_HOST_PTR, given->file_size, bytes, NULL);
}

// Arguments in one file share one buffer. Returns NULL if the driver refuses.
static cl_mem make_memory(Argument *arguments, Argument *argument)
{
    const RealArgument *given = &argument->given;
    const Argument *first = arguments;
    while (strcmp(first->given.file, given->file) != 0)
        first++;
    if (first == argument)
        argument->whole = make_whole(given);
    if (first->whole == NULL || given->size == given->file_size)
        return first->whole;
    const cl_buffer_region region = {given->offset, given->size};
    return argument->part =
               clCreateSubBuffer(first->whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

static bool set_argument(FILE *request, cl_kernel kernel, Argument *arguments, cl_uint index)
{
    Argument *argument = &arguments[index];
    const RealArgument *given = &argument->given;
    if (fread(&argument->given, sizeof *given, 1, request) != 1)
        return false;
    if (given->file[0] != '\0') {
        cl_mem memory = make_memory(arguments, argument);
        return memory != NULL &&
               clSetKernelArg(kernel, index, sizeof memory, &memory) == CL_SUCCESS;
    }
    if (given->is_sampler) {
        argument->sampler =
            clCreateSampler(context, given->sampler[0], given->sampler[1], given->sampler[2], NULL);
        return clSetKernelArg(kernel, index, sizeof(cl_sampler), &argument->sampler) == CL_SUCCESS;
    }
    char *value = given->value_size > 0 ? read_text(request, given->value_size) : NULL;
    const cl_int code = clSetKernelArg(kernel, index, given->size, value);
    free(value);
    return code == CL_SUCCESS;
}

// A map brings the results into the file, where the device has memory of its own.
static void fetch_results(const Argument *argument)
{
    const RealArgument *given = &argument->given;
    size_t row, slice;
    cl_int err;
    void *mapped =
        given->type == CL_MEM_OBJECT_BUFFER
            ? clEnqueueMapBuffer(queue, argument->whole, CL_TRUE, CL_MAP_READ, 0, given->file_size,
                                 0, NULL, NULL, &err)
            : clEnqueueMapImage(queue, argument->whole, CL_TRUE, CL_MAP_READ, (size_t[3]){0},
                                given->image.size, &row, &slice, 0, NULL, NULL, &err);
    CHECK(err, "a map");
    CHECK(clEnqueueUnmapMemObject(queue, argument->whole, mapped, 0, NULL, NULL));
}

static void free_argument(const Argument *argument)
{
    if (argument->part != NULL)
        CHECK(clReleaseMemObject(argument->part));
    if (argument->whole != NULL)
        CHECK(clReleaseMemObject(argument->whole));
    if (argument->sampler != NULL)
        CHECK(clReleaseSampler(argument->sampler));
}

// ---- a launch ----

// Returns false if the driver refuses it. A failure after that ends this program, like a crash.
static bool launch(FILE *file, const RealRequest *request, cl_kernel kernel)
{
    const Range *range = &request->launch.range;
    Argument *arguments = allocate(request->argument_count, sizeof *arguments);
    bool is_fine = true;
    for (cl_uint i = 0; i < request->argument_count && is_fine; i++)
        is_fine = set_argument(file, kernel, arguments, i);
    is_fine =
        is_fine && clEnqueueNDRangeKernel(queue, kernel, range->dimensions, range->offset,
                                          range->global, range->local, 0, NULL, NULL) == CL_SUCCESS;
    for (size_t i = 0; i < request->argument_count && is_fine; i++)
        if (arguments[i].whole != NULL)
            fetch_results(&arguments[i]);
    CHECK(clFinish(queue));
    for (size_t i = request->argument_count; i-- > 0;)
        free_argument(&arguments[i]);
    free(arguments);
    return is_fine;
}

static bool serve(const char *path)
{
    RealRequest request;
    FILE *file = fopen(path, "rb");
    if (file == NULL || fread(&request, sizeof request, 1, file) != 1)
        fail(EXIT_FAILURE, "cannot read %s", path);
    unmap_deleted_files();
    char *options = read_text(file, request.options_size);
    char *source = read_text(file, request.source_size);
    cl_program program = find_program(request.launch.program, source, options);
    cl_kernel kernel =
        program != NULL ? clCreateKernel(program, request.launch.kernel, NULL) : NULL;
    const bool has_run = kernel != NULL && launch(file, &request, kernel);
    if (kernel != NULL)
        CHECK(clReleaseKernel(kernel));
    free(source);
    free(options);
    fclose(file);
    fflush(stdout);
    return has_run;
}

// A kernel that never ends must not outlive the program that asked for it.
static void *end_with_program(void *unused)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&input, 1, -1) < 0 || !(input.revents & POLLHUP))
        poll(NULL, 0, 100);
    _exit(EXIT_SUCCESS);
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t watcher;
    if (argc != 2 || pthread_create(&watcher, NULL, end_with_program, NULL) != 0)
        fail(EXIT_USAGE, "only the simulated device starts this program");
    make_path(folder, "%.*s", (int)(base_name(argv[1]) - argv[1]), argv[1]);
    cl_int err;
    device = choose_device(NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    RealReply reply = {0};
    char name[NAME_SIZE], signal;
    device_text(device, CL_DEVICE_NAME, name);
    snprintf(reply.device, sizeof reply.device, "%.*s", SIM_NAME_SIZE - 1, name);
    while (write(REPLY_DESCRIPTOR, &reply, sizeof reply) == sizeof reply &&
           read(STDIN_FILENO, &signal, 1) == 1)
        reply.has_run = serve(argv[1]);
    _exit(EXIT_SUCCESS); // some drivers crash while they unload
}
