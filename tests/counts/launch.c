// launch [FILE KERNEL GLOBAL LOCAL]...
// Runs each kernel in a context of its own, with its file's text as it is, on two buffers of zeros.
// They have 64 KiB, or as many bytes as the variable BUFFER_BYTES says.
#include <stdlib.h>

#include "common.h"

enum { SOURCE_BYTES = 1 << 20 };

static void launch(const char *path, const char *name, size_t global, size_t local)
{
    static char text[SOURCE_BYTES];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        fail(EXIT_FAILURE, "cannot read %s", path);
    const char *source = text;
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);

    cl_int err;
    cl_device_id device = choose_device(NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");
    cl_program program = clCreateProgramWithSource(context, 1, &source, &length, &err);
    CHECK(err, "clCreateProgramWithSource");
    CHECK(clBuildProgram(program, 1, &device, "-I.", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CHECK(err, "clCreateKernel");
    const char *given = getenv("BUFFER_BYTES");
    const size_t size = given != NULL ? strtoul(given, NULL, 10) : 1 << 16;
    char *zeros = allocate(size, 1);
    cl_mem buffers[2];
    for (cl_uint i = 0; i < COUNT(buffers); i++) {
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, zeros, &err);
        CHECK(err, "clCreateBuffer");
        CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    }
    free(zeros);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    CHECK(clFinish(queue));

    for (size_t i = 0; i < COUNT(buffers); i++)
        CHECK(clReleaseMemObject(buffers[i]));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
}

int main(int argc, char **argv)
{
    for (int i = 1; i + 3 < argc; i += 4)
        launch(argv[i], argv[i + 1], strtoul(argv[i + 2], NULL, 10),
               strtoul(argv[i + 3], NULL, 10));
    return 0;
}
