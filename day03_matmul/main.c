// Day 3: a matrix times a matrix, C = A B, with five kernels that each add one idea.
// A is m x k, B is k x n and C is m x n. Each kernel is checked and timed against a plain C loop.
#include "common.h"

#include <math.h>

#include "ladder.h"

// The baseline: plain C on one core. The Makefile compiles it with -O3, and its inner loop runs
// along rows, which suits the cache. Beating a loop that was made slow would prove nothing.
static void multiply_on_host(const float *restrict a, const float *restrict b, float *restrict c,
                             size_t m, size_t k, size_t n)
{
    for (size_t row = 0; row < m; row++) {
        for (size_t col = 0; col < n; col++)
            c[row * n + col] = 0.0F;
        for (size_t i = 0; i < k; i++)
            for (size_t col = 0; col < n; col++)
                c[row * n + col] += a[row * k + i] * b[i * n + col];
    }
}

// Step 6: builds a rung's kernel. An option such as -DDEPTH=16 works like a #define.
static cl_kernel build_kernel(cl_context context, cl_device_id device, const MatmulRung *rung)
{
    char options[MATMUL_OPTIONS_SIZE];
    matmul_options(rung, device, options);
    cl_int err;
    char *source = read_kernel_file(rung->file);
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    free(source);
    err = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "matmul", &err);
    CHECK(err, "clCreateKernel");
    CHECK(clReleaseProgram(program)); // the kernel keeps it alive for as long as it needs it
    return kernel;
}

// Step 8: computes the first `rows` rows of C, waits, and returns the seconds that this took.
static double time_launch(cl_command_queue queue, cl_kernel kernel, const MatmulRung *rung,
                          size_t rows, size_t n)
{
    const cl_int m = (cl_int)rows;
    CHECK(clSetKernelArg(kernel, 0, sizeof m, &m));

    // The range has two dimensions, so the global and the local size are arrays of two.
    size_t global[2];
    matmul_global_size(rung, rows, n, global);
    const double start = now_seconds();
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, rung->local, 0, NULL, NULL));
    CHECK(clFinish(queue)); // without this wait, we would time only the request
    return now_seconds() - start;
}

// A slow kernel can take hours over a large product. This times a few rows, and returns m if
// all rows would take at most `max_seconds`. Otherwise it returns a number of rows that would.
static size_t rows_within(double max_seconds, cl_command_queue queue, cl_kernel kernel,
                          const MatmulRung *rung, size_t m, size_t n)
{
    // The sample is a 64th of the rows, rounded up to whole groups.
    const size_t sample = round_up(m / 64 + 1, rung->local[1] * rung->item_rows);
    if (sample >= m)
        return m;
    const double seconds_per_row = time_launch(queue, kernel, rung, sample, n) / (double)sample;
    if (seconds_per_row * (double)m <= max_seconds)
        return m;
    const size_t rows = (size_t)(max_seconds / 2 / seconds_per_row); // half, to be safe
    return rows > sample ? rows : sample;
}

static void print_row(const char *name, double seconds, double operations, double host_seconds)
{
    printf("  %-10s %10.3f %9.1f %9.2fx", name, seconds * 1e3, operations / seconds / 1e9,
           host_seconds / seconds);
}

// Multiplies two random matrices on the host, and then with each rung, in steps 5 to 10.
// A launch that would take more than `max_seconds` is cut down to the first rows of C.
// Without `repeat`, each rung is launched just once, on all the rows.
static void multiply(cl_context context, cl_device_id device, cl_command_queue queue,
                     const MatmulRung *rungs, size_t count, const size_t size[3],
                     double max_seconds, bool repeat)
{
    const size_t m = size[0], k = size[1], n = size[2];
    float *a = random_floats(m * k, 1), *b = random_floats(k * n, 2);
    float *c = allocate(m * n, sizeof *c);
    // Each of the m x n sums has k terms, and a term is a multiplication and an addition.
    const double operations = 2.0 * (double)m * (double)n * (double)k;
    printf("\nA (%zu x %zu) times B (%zu x %zu)\n", m, k, k, n);
    if (operations > 2e11)
        printf("The host loop may take minutes over this. ./bench matmul has a quicker check.\n");
    printf("  %-10s %10s %9s %10s\n", "kernel", "ms", "GFLOP/s", "speed-up");
    fflush(stdout); // shows the lines so far, while the work goes on

    double start = now_seconds();
    multiply_on_host(a, b, c, m, k, n);
    const double host_seconds = fmax(now_seconds() - start, 1e-9); // the clock may not have ticked
    print_row("host", host_seconds, operations, host_seconds);
    printf("\n");
    double *expected = allocate(m * n, sizeof *expected);
    for (size_t i = 0; i < m * n; i++)
        expected[i] = c[i];

    // 5. Buffers: a buffer has no rows. Cell (row, col) of C is element row * n + col.
    cl_int err;
    cl_mem a_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, m * k * sizeof *a, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem b_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, k * n * sizeof *b, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem c_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, m * n * sizeof *c, NULL, &err);
    CHECK(err, "clCreateBuffer");
    start = now_seconds();
    CHECK(clEnqueueWriteBuffer(queue, a_buffer, CL_TRUE, 0, m * k * sizeof *a, a, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(queue, b_buffer, CL_TRUE, 0, k * n * sizeof *b, b, 0, NULL, NULL));
    CHECK(clFinish(queue));
    const double copy_seconds = now_seconds() - start;

    for (size_t i = 0; i < count; i++) {
        fflush(stdout);

        // 6. Program and kernel. A kernel's limit on its group is known only once it is built.
        MatmulRung rung = rungs[i];
        cl_kernel kernel = build_kernel(context, device, &rung);
        while (matmul_shrink_group(&rung, device, group_limit(kernel, device))) {
            CHECK(clReleaseKernel(kernel));
            kernel = build_kernel(context, device, &rung);
        }

        // 7. Arguments: time_launch() sets argument 0, the number of rows.
        const cl_int cols = (cl_int)n, terms = (cl_int)k;
        CHECK(clSetKernelArg(kernel, 1, sizeof cols, &cols));
        CHECK(clSetKernelArg(kernel, 2, sizeof terms, &terms));
        CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &a_buffer));
        CHECK(clSetKernelArg(kernel, 4, sizeof(cl_mem), &b_buffer));
        CHECK(clSetKernelArg(kernel, 5, sizeof(cl_mem), &c_buffer));

        // 8. Enqueue. A first launch is slow, so we warm up on one row. Then we take the best time
        // of a few launches. A CPU runs all the rows of your own kernel.
        size_t rows = m;
        if (repeat) {
            time_launch(queue, kernel, &rung, 1, n);
            if (!rung.is_own || !is_cpu(device))
                rows = rows_within(max_seconds, queue, kernel, &rung, m, n);
        }
        poison_buffer(queue, c_buffer); // or an earlier launch's result would seem right
        double seconds = time_launch(queue, kernel, &rung, rows, n);
        for (int run = 0; repeat && run < 3 && seconds < 1; run++)
            seconds = fmin(seconds, time_launch(queue, kernel, &rung, rows, n));

        // 9. Read back, and check every cell before showing a time.
        CHECK(clEnqueueReadBuffer(queue, c_buffer, CL_TRUE, 0, rows * n * sizeof *c, c, 0, NULL,
                                  NULL));
        const double tolerance = sum_tolerance(k, TYPICAL_PRODUCT);
        require_match(rung.name, compare_floats(c, expected, rows * n, tolerance));
        print_row(rung.name, seconds * (double)m / (double)rows, operations, host_seconds);
        if (rows < m)
            printf("  (only %zu rows were run, and the time is scaled up)", rows);
        printf("\n");

        // 10. Release
        CHECK(clReleaseKernel(kernel));
    }
    if (count > 0)
        printf("Each kernel matches the host in every row that was run.\n"
               "Not counted above: copying A and B to the device took %.1f ms.\n",
               copy_seconds * 1e3);

    CHECK(clReleaseMemObject(c_buffer));
    CHECK(clReleaseMemObject(b_buffer));
    CHECK(clReleaseMemObject(a_buffer));
    free(expected);
    free(c);
    free(b);
    free(a);
}

int main(int argc, char **argv)
{
    const char *device_name = NULL, *size_text = "1000x2000x1500", *kernel_name = NULL,
               *once = NULL;
    OwnKernel own = {0};
    const Option options[] = {
        {"--size", "MxKxN", "A is M x K and B is K x N (default 1000x2000x1500)", &size_text},
        {"--kernel", "NAME", "run only this rung, or best, or host", &kernel_name},
        {"--file", "FILE", "add your own kernel to the ladder, as `mine`", &own.file},
        {"--item", "RxC", "rows and columns of C for each of its items (default 1x1)", &own.item},
        {"--local", "XxY", "its local size, columns first (default 16x16)", &own.local},
        {"--once", NULL, "run each rung just once, for xray", &once},
        {"--device", "DEVICE", DEVICE_HELP, &device_name},
        {0}};
    parse_options(argc, argv, "Day 3: a matrix product, from naive to fast.", options);
    size_t size[3];
    parse_size(size_text, "MxKxN", size);

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    const double start = now_seconds();
    cl_device_id device = choose_device(device_name);
    MatmulRung rungs[MATMUL_MAX_RUNGS];
    const size_t count = matmul_choose_rungs(kernel_name, &own, device, rungs);
    const double m = (double)size[0], k = (double)size[1], n = (double)size[2];
    const double cells = m * k + k * n + m * n;
    require_room(device, fmax(m * k, fmax(k * n, m * n)), cells, cells + 3 * m * n);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");
    printf("Steps 1 to 4 took %.1f ms.\n", (now_seconds() - start) * 1e3);

    if (own.file != NULL) { // a kernel can be right for round sizes only, so try odd ones first
        printf("If yours fails, use ./xray with --kernel mine --size " MATMUL_ODD_SIZE ".\n");
        size_t odd_size[3];
        parse_size(MATMUL_ODD_SIZE, "MxKxN", odd_size);
        multiply(context, device, queue, &rungs[count - 1], 1, odd_size, INFINITY, !once);
    }
    // A launch must be short on a GPU: after two seconds, Windows assumes that it hangs.
    const double max_seconds = is_cpu(device) ? 10 : 0.5;
    multiply(context, device, queue, rungs, count, size,
             kernel_name == NULL ? max_seconds : INFINITY, !once);

    // 10. Release
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
