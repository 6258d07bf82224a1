// Day 2: a matrix times a vector, with one work-item for each row. First 4 x 4, and then any size.
#include "common.h"

#include <math.h>
#include <string.h>

#include "ladder.h"

// Returns matrix (m x n) times vector (n), computed in double precision. The caller frees it.
static double *multiply_on_host(const float *matrix, const float *vector, size_t m, size_t n)
{
    double *result = allocate(m, sizeof *result); // starts as zeros
    for (size_t row = 0; row < m; row++)
        for (size_t col = 0; col < n; col++)
            result[row] += (double)matrix[row * n + col] * vector[col];
    return result;
}

// Multiplies a 4 x 4 matrix by a vector, in steps 5 to 10, and shows the result.
static void multiply_4x4(cl_context context, cl_device_id device, cl_command_queue queue)
{
    float matrix[16] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30}; // row after row
    float vector[4] = {0, 3, 6, 9}, result[4];

    // 5. Buffers. READ_ONLY and WRITE_ONLY say what the kernel may do; the host may do both.
    cl_int err;
    const cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem matrix_buffer = clCreateBuffer(context, input, sizeof matrix, matrix, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem vector_buffer = clCreateBuffer(context, input, sizeof vector, vector, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem result_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof result, NULL, &err);
    CHECK(err, "clCreateBuffer");
    poison_buffer(queue, result_buffer); // fills it with NaN, so that a row left out shows

    // 6. Program and kernel
    char *source = read_kernel_file(BESIDE_SOURCE("matvec4.cl"));
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    free(source);
    err = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "matvec4", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &matrix_buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &vector_buffer));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &result_buffer));

    // 8. Enqueue: one dimension, no offset, four work-items, each in a group of its own.
    const size_t global_size = 4, local_size = 1;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));

    // 9. Read back
    CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0, sizeof result, result, 0, NULL,
                              NULL));
    double *expected = multiply_on_host(matrix, vector, 4, 4);
    printf("\nA 4 x 4 matrix times a vector\n");
    printf("  %15s %9s %9s %7s\n", "matrix", "vector", "device", "host");
    for (size_t row = 0; row < 4; row++) {
        const float *cells = &matrix[4 * row];
        printf("  %3g %3g %3g %3g %9g %9g %7g\n", cells[0], cells[1], cells[2], cells[3],
               vector[row], result[row], expected[row]);
    }
    const double typical_term = 100; // the products run from 0 to 270
    require_match("matvec4", compare_floats(result, expected, 4, sum_tolerance(4, typical_term)));

    // 10. Release
    free(expected);
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(result_buffer));
    CHECK(clReleaseMemObject(vector_buffer));
    CHECK(clReleaseMemObject(matrix_buffer));
}

// Enqueues the product of an m x n matrix and a vector, with one work-item for each row.
static void enqueue_any_size(cl_context context, cl_device_id device, cl_command_queue queue,
                             cl_mem matrix, cl_mem vector, cl_mem result, size_t m, size_t n)
{
    // 6. Program and kernel: build_kernel_file() makes the same calls as above.
    cl_int err;
    cl_program program =
        build_kernel_file(context, device, BESIDE_SOURCE("kernels/1_row.cl"), "-cl-std=CL1.2");
    cl_kernel kernel = clCreateKernel(program, "matvec", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments. A kernel's int has 32 bits, and so has cl_int. A size_t often has 64.
    const cl_int rows = (cl_int)m, cols = (cl_int)n;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &matrix));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &vector));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &result));
    CHECK(clSetKernelArg(kernel, 3, sizeof rows, &rows));
    CHECK(clSetKernelArg(kernel, 4, sizeof cols, &cols));

    // 8. Enqueue. The local size must divide the global size, so launch a few items too many.
    const size_t limit = group_limit(kernel, device);
    const size_t local_size = limit < 64 ? limit : 64;
    const size_t global_size = round_up(m, local_size);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
    printf("  global size %zu = %zu groups of %zu, and the guard stops the last %zu items\n",
           global_size, global_size / local_size, local_size, global_size - m);

    CHECK(clReleaseKernel(kernel)); // the launch keeps what it needs until it has finished
    CHECK(clReleaseProgram(program));
}

// Shows how many rows a test with == would accept, and how far the others are off.
static void print_rounding(const float *result, const double *expected, size_t m, double tolerance)
{
    size_t equal = 0, worst = 0;
    for (size_t row = 0; row < m; row++) {
        if (result[row] == (float)expected[row])
            equal++;
        if (fabs(result[row] - expected[row]) > fabs(result[worst] - expected[worst]))
            worst = row;
    }
    printf("  rows that == would accept: %zu of %zu\n", equal, m);
    printf("  furthest apart is row %zu: device %.7f, host %.7f\n", worst, result[worst],
           expected[worst]);
    printf("  that is %.1e, within the tolerance of %.1e\n", fabs(result[worst] - expected[worst]),
           tolerance);
}

// Multiplies a random m x n matrix by a random vector: first with enqueue_any_size() if
// `explain` is true, and then with each of the rungs, which are also timed. With `repeat`, a
// time is the average of many launches.
static void multiply_any_size(cl_context context, cl_device_id device, cl_command_queue queue,
                              size_t m, size_t n, bool explain, const MatvecRung *rungs,
                              size_t count, bool repeat)
{
    float *matrix = random_floats(m * n, 1), *vector = random_floats(n, 2);
    float *result = allocate(m, sizeof *result);
    double *expected = multiply_on_host(matrix, vector, m, n);
    const double tolerance = sum_tolerance(n, TYPICAL_PRODUCT);

    // 5. Buffers
    cl_int err;
    const cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    const size_t result_bytes = m * sizeof *result;
    cl_mem matrix_buffer = clCreateBuffer(context, input, m * n * sizeof *matrix, matrix, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem vector_buffer = clCreateBuffer(context, input, n * sizeof *vector, vector, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem result_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, result_bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    free(vector); // the buffers hold copies
    free(matrix);

    if (explain) {
        printf("\nAny size: a %zu x %zu matrix, one work-item a row\n", m, n);
        poison_buffer(queue, result_buffer);
        enqueue_any_size(context, device, queue, matrix_buffer, vector_buffer, result_buffer, m, n);
        // 9. Read back
        CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0, result_bytes, result, 0, NULL,
                                  NULL));
        require_match("matvec", compare_floats(result, expected, m, tolerance));
        print_rounding(result, expected, m, tolerance);
    }

    const double bytes = (double)(m * n + n + m) * sizeof(float);
    printf("\nThe ladder, at %zu x %zu (%.1f MB)\n", m, n, bytes / 1e6);
    printf("  %-7s %-4s %10s %9s\n", "kernel", "for", "ms", "GB/s");
    for (size_t i = 0; i < count; i++) {
        fflush(stdout); // shows the lines so far, while the work goes on
        const MatvecPlan plan = matvec_prepare(context, device, &rungs[i], m, n);
        poison_buffer(queue, result_buffer); // or an earlier kernel's result would seem right
        double start = now_seconds();
        matvec_launch(&plan, queue, matrix_buffer, vector_buffer, result_buffer);
        CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0, result_bytes, result, 0, NULL,
                                  NULL));
        double seconds = now_seconds() - start;
        require_match(rungs[i].name, compare_floats(result, expected, m, tolerance));

        // A first launch is slow. So repeat the kernel for a while, and take its average time.
        start = now_seconds();
        for (int runs = 1; repeat && now_seconds() - start < 0.2; runs++) {
            matvec_launch(&plan, queue, matrix_buffer, vector_buffer, result_buffer);
            CHECK(clFinish(queue)); // waits until the kernel has ended
            seconds = (now_seconds() - start) / runs;
        }
        printf("  %-7s %-4s %10.3f %9.2f\n", rungs[i].name, rungs[i].meant_for, seconds * 1e3,
               bytes / seconds / 1e9);
        matvec_release(&plan);
    }
    printf("Each kernel matches the host in every row.\n");

    // 10. Release
    CHECK(clReleaseMemObject(result_buffer));
    CHECK(clReleaseMemObject(vector_buffer));
    CHECK(clReleaseMemObject(matrix_buffer));
    free(expected);
    free(result);
}

int main(int argc, char **argv)
{
    const char *size_text = NULL, *kernel_name = NULL, *device_name = NULL, *once = NULL;
    OwnKernel own = {0};
    const Option options[] = {
        {"--size", "MxN", "time all rungs on a matrix this large (default 5000x5001)", &size_text},
        {"--kernel", "NAME", "run only matvec4, one rung, best or all", &kernel_name},
        {"--file", "FILE", "add your own kernel to the ladder, as `mine`", &own.file},
        {"--item", "R", "rows for each of its items (default 1)", &own.item},
        {"--local", "N|XxY", "its local size (default 64); X items share a row", &own.local},
        {"--once", NULL, "run only the ladder, and each rung just once, for xray", &once},
        {"--device", "DEVICE", DEVICE_HELP, &device_name},
        {0}};
    parse_options(argc, argv, "Day 2: a matrix times a vector, one work-item a row.", options);
    size_t size[2];
    parse_size(size_text != NULL ? size_text : "5000x5001", "MxN", size);

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    cl_device_id device = choose_device(device_name);
    MatvecRung rungs[MATVEC_MAX_RUNGS];
    size_t count = matvec_choose_rungs(kernel_name, &own, device, rungs);
    if (size_text == NULL && kernel_name == NULL && own.file == NULL)
        count = 2; // the two rungs that the lesson explains
    const double m = (double)size[0], n = (double)size[1];
    if (count > 0)
        require_room(device, m * n, m * n + n + m, m * n + n + 3 * m);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    const bool explain = kernel_name == NULL && !once;
    if (explain || (kernel_name != NULL && strcmp(kernel_name, "matvec4") == 0))
        multiply_4x4(context, device, queue);
    if (own.file != NULL) { // a kernel can be right for round sizes only, so try odd ones first
        printf("\nIf yours fails, use ./xray with --kernel mine --size " MATVEC_ODD_SIZE ".\n");
        size_t odd[2];
        parse_size(MATVEC_ODD_SIZE, "MxN", odd);
        multiply_any_size(context, device, queue, odd[0], odd[1], false, &rungs[count - 1], 1,
                          !once);
    }
    if (count > 0)
        multiply_any_size(context, device, queue, size[0], size[1], explain, rungs, count, !once);

    // 10. Release
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
