// A problem's data, on the host and on the device.
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENT = 4 };

size_t result_count(const Problem *problem)
{
    return problem->op == MAX ? 1 : problem->m * problem->n;
}

// One number stands for a square or a cube.
void read_size(Op op, const char *text, size_t size[3])
{
    static const char *const FORMS[] = {[MATMUL] = "MxKxN", [MAX] = "N", [MATVEC] = "MxN"};
    size[1] = size[2] = 1;
    if (strpbrk(text, "xX") != NULL || op == MAX) {
        parse_size(text, FORMS[op], size);
        return;
    }
    parse_size(text, "N", size);
    size[1] = size[0];
    size[2] = op == MATMUL ? size[0] : 1;
}

void require_room_for(const size_t size[3], cl_device_id device)
{
    const double a = (double)size[0] * (double)size[1], b = (double)size[1] * (double)size[2];
    const double c = (double)size[0] * (double)size[2], all = a + b + c;
    // A peer may keep a copy of its own.
    require_room(device, fmax(a, fmax(b, c)), 2 * all, all + 2 * b + c);
}

static cl_mem make_buffer(cl_context context, size_t count, void *data)
{
    cl_int err;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   count * ELEMENT, data, &err);
    CHECK(err, "clCreateBuffer");
    return buffer;
}

Problem open_problem(Op op, size_t m, size_t k, size_t n, cl_device_id device, void *a, void *b)
{
    Problem problem = {.op = op, .m = m, .k = k, .n = n, .a = a, .b = b, .device = device};
    problem.result = allocate(result_count(&problem), ELEMENT);
    cl_int err;
    problem.context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    problem.queue = clCreateCommandQueue(problem.context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");
    problem.a_buffer = make_buffer(problem.context, m * k, a);
    problem.b_buffer = make_buffer(problem.context, k * n, b);
    problem.result_buffer = make_buffer(problem.context, result_count(&problem), problem.result);
    return problem;
}

void poison_result(const Problem *problem)
{
    // The largest integer, or a huge float. Not NaN: a BLAS may multiply the old result by zero.
    const size_t bytes = result_count(problem) * ELEMENT;
    memset(problem->result, problem->op == MAX ? 0xFF : 0x7F, bytes);
    CHECK(clEnqueueWriteBuffer(problem->queue, problem->result_buffer, CL_TRUE, 0, bytes,
                               problem->result, 0, NULL, NULL));
}

void read_result(const Problem *problem)
{
    CHECK(clEnqueueReadBuffer(problem->queue, problem->result_buffer, CL_TRUE, 0,
                              result_count(problem) * ELEMENT, problem->result, 0, NULL, NULL));
}

void close_problem(Problem *problem)
{
    CHECK(clReleaseMemObject(problem->result_buffer));
    CHECK(clReleaseMemObject(problem->b_buffer));
    CHECK(clReleaseMemObject(problem->a_buffer));
    CHECK(clReleaseCommandQueue(problem->queue));
    CHECK(clReleaseContext(problem->context));
    free(problem->result);
    free(problem->b);
    free(problem->a);
}
