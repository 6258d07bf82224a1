// Launches the patterns, and the rungs that are meant for a GPU, once each.
#include <stdlib.h>
#include <string.h>

#include "to_cuda.h"
#include "tools/bench/bench.h"

enum { FLOATS = 1 << 14, MAX_PATTERNS = 256, ROWS = 64, COLUMNS = 256, SIDE = 64 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem buffers[3];
static const char *only, *cuda;

// Whether to run this case, in which event its name is printed.
static bool begin(const char *set, const char *name)
{
    char label[NAME_SIZE];
    snprintf(label, sizeof label, "%s/%s", set, name);
    if (only != NULL && strcmp(only, set) != 0 && strcmp(only, label) != 0)
        return false;
    const cl_float zero = 0;
    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clEnqueueFillBuffer(queue, buffers[i], &zero, sizeof zero, 0, FLOATS * sizeof zero, 0,
                                  NULL, NULL));
    if (cuda != NULL)
        record_as(cuda, label);
    puts(label);
    return true;
}

static void run_patterns(void)
{
    cl_program program = build_kernel_file(context, device, "tests/hardware/patterns.cl", "");
    cl_kernel kernels[MAX_PATTERNS];
    cl_uint count;
    CHECK(clCreateKernelsInProgram(program, MAX_PATTERNS, kernels, &count));
    for (cl_uint i = 0; i < count; i++) {
        char name[NAME_SIZE];
        size_t local[3];
        CHECK(clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
        CHECK(clGetKernelWorkGroupInfo(kernels[i], device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                       sizeof local, local, NULL));
        if (local[0] == 0)
            local[0] = 64, local[1] = 1;
        const size_t global[] = {2 * local[0], local[1]};
        if (begin("patterns", name)) {
            CHECK(clSetKernelArg(kernels[i], 0, sizeof(cl_mem), &buffers[0]));
            CHECK(clSetKernelArg(kernels[i], 1, sizeof(cl_mem), &buffers[1]));
            CHECK(clEnqueueNDRangeKernel(queue, kernels[i], 2, NULL, global, local, 0, NULL, NULL));
            CHECK(clFinish(queue));
        }
        CHECK(clReleaseKernel(kernels[i]));
    }
    CHECK(clReleaseProgram(program));
}

// Launches a rung on zeros, through bench's own code.
static void run_rung(const char *set, const char *name, Op op, size_t m, size_t k, size_t n)
{
    if (!begin(set, name))
        return;
    const Problem problem = {.op = op,
                             .m = m,
                             .k = k,
                             .n = n,
                             .result = allocate(FLOATS, sizeof(float)),
                             .device = device,
                             .context = context,
                             .queue = queue,
                             .a_buffer = buffers[0],
                             .b_buffer = buffers[1],
                             .result_buffer = buffers[2]};
    Contender rungs[MAX_CONTENDERS];
    list_rungs(&problem, &(RungOptions){.kernel = name}, rungs);
    Trial trial = {.problem = &problem, .rung = rungs[0].rung};
    if (!rungs[0].start(&trial))
        fail(EXIT_FAILURE, "%s", trial.note);
    rungs[0].run(&trial);
    rungs[0].finish(&trial);
    free(problem.result);
}

static void run_rungs(void)
{
    const char *const day02[] = {"row", "group", "wide"};
    const char *const day03[] = {"naive", "coalesced", "tiled", "registers"};
    const char *const project[] = {"vectors", "buffered", "lean", "split", "teams"};
    const char *const day04[] = {"interleaved", "sequential", "strided", "vector"};
    for (size_t i = 0; i < COUNT(day02); i++)
        run_rung("day02", day02[i], MATVEC, ROWS, COLUMNS, 1);
    for (size_t i = 0; i < COUNT(day03); i++)
        run_rung("day03", day03[i], MATMUL, SIDE, SIDE, SIDE);
    for (size_t i = 0; i < COUNT(project); i++)
        run_rung("matmul", project[i], MATMUL, SIDE, SIDE, SIDE);
    for (size_t i = 0; i < COUNT(day04); i++)
        run_rung("day04", day04[i], MAX, FLOATS, 1, 1);
}

int main(int argc, char **argv)
{
    const Option options[] = {
        {"--only", "NAME", "a set or one case, such as patterns or day03/tiled", &only},
        {"--cuda", "FOLDER", "also write each launch down there, as CUDA", &cuda},
        {0}};
    parse_options(argc, argv, "Launches the kernels whose counts a GPU has confirmed.", options);

    cl_int err;
    device = choose_device(NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");
    for (size_t i = 0; i < COUNT(buffers); i++) {
        buffers[i] = clCreateBuffer(context, CL_MEM_READ_WRITE, FLOATS * sizeof(float), NULL, &err);
        CHECK(err, "clCreateBuffer");
    }

    run_patterns();
    run_rungs();

    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return 0;
}
