// Runs a command, such as `./cnn train`. Without one, it runs the smallest example of learning:
// gradient descent finds the weights of one filter from an input and its filtered output.
#include "cnn.h"

#include <stdlib.h>

enum { WIDTH = 8, AREA = WIDTH * WIDTH, PADDED_AREA = (WIDTH + 2) * (WIDTH + 2), STEPS = 32 };

static const double SECRET[9] = {-1, 0, 1, -2, 0, 2, -1, 0, 1}; // detects vertical edges

static void apply_secret(const float *in, float *out)
{
    for (size_t y = 0; y < WIDTH; y++)
        for (size_t x = 0; x < WIDTH; x++) {
            double sum = 0;
            for (size_t tap = 0; tap < 9; tap++)
                sum += SECRET[tap] * in[(y + tap / 3) * (WIDTH + 2) + x + tap % 3];
            out[y * WIDTH + x] = (float)sum;
        }
}

static void print_step(int step, const float *errors, const float *weights)
{
    double loss = 0;
    for (size_t i = 0; i < AREA; i++)
        loss += (double)errors[i] * errors[i] / AREA;
    printf("%4d %9.6f ", step, loss);
    for (size_t tap = 0; tap < 9; tap++)
        printf("%s%6.2f", tap % 3 == 0 ? "  " : "", weights[tap]);
    printf("\n");
}

static void learn_one_filter(const char *device_name)
{
    // 1. Platform and 2. Device
    cl_device_id device = choose_device(device_name);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    // 5. Buffers. The device gets an image and the filtered image, but not the secret filter.
    float *in = random_floats(PADDED_AREA, 1), wanted[AREA], errors[AREA], weights[9] = {0};
    apply_secret(in, wanted);
    const cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem in_buffer = clCreateBuffer(context, input, PADDED_AREA * sizeof *in, in, &err);
    CHECK(err, "clCreateBuffer");
    free(in);
    cl_mem wanted_buffer = clCreateBuffer(context, input, sizeof wanted, wanted, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem errors_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof errors, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem weights_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                           sizeof weights, weights, &err);
    CHECK(err, "clCreateBuffer");

    // 6. Program and kernels: one program can hold several.
    cl_program program =
        build_kernel_file(context, device, BESIDE_SOURCE("first.cl"), "-cl-std=CL1.2");
    cl_kernel find_errors = clCreateKernel(program, "find_errors", &err);
    CHECK(err, "clCreateKernel");
    cl_kernel descend = clCreateKernel(program, "descend", &err);
    CHECK(err, "clCreateKernel");

    // 7. Arguments. The two kernels communicate through the buffers that they share.
    const cl_int side = WIDTH;
    const cl_float rate = 0.7f;
    CHECK(clSetKernelArg(find_errors, 0, sizeof(cl_mem), &in_buffer));
    CHECK(clSetKernelArg(find_errors, 1, sizeof(cl_mem), &wanted_buffer));
    CHECK(clSetKernelArg(find_errors, 2, sizeof(cl_mem), &weights_buffer));
    CHECK(clSetKernelArg(find_errors, 3, sizeof(cl_mem), &errors_buffer));
    CHECK(clSetKernelArg(find_errors, 4, sizeof side, &side));
    CHECK(clSetKernelArg(descend, 0, sizeof(cl_mem), &in_buffer));
    CHECK(clSetKernelArg(descend, 1, sizeof(cl_mem), &errors_buffer));
    CHECK(clSetKernelArg(descend, 2, sizeof(cl_mem), &weights_buffer));
    CHECK(clSetKernelArg(descend, 3, sizeof rate, &rate));
    CHECK(clSetKernelArg(descend, 4, sizeof side, &side));

    printf("\nstep      loss     the filter's three rows, after the step\n");
    for (int step = 1; step <= STEPS; step++) {
        // 8. Enqueue. The queue is in order, so each kernel sees the results of the one before.
        const size_t pixels[2] = {WIDTH, WIDTH}, taps[2] = {3, 3};
        CHECK(clEnqueueNDRangeKernel(queue, find_errors, 2, NULL, pixels, NULL, 0, NULL, NULL));
        CHECK(clEnqueueNDRangeKernel(queue, descend, 2, NULL, taps, NULL, 0, NULL, NULL));

        // 9. Read back at steps 1, 2, 4 and so on, to show progress. Learning does not need it.
        if ((step & (step - 1)) == 0) {
            CHECK(clEnqueueReadBuffer(queue, errors_buffer, CL_TRUE, 0, sizeof errors, errors, 0,
                                      NULL, NULL));
            CHECK(clEnqueueReadBuffer(queue, weights_buffer, CL_TRUE, 0, sizeof weights, weights, 0,
                                      NULL, NULL));
            print_step(step, errors, weights);
        }
    }
    require_match("the filter", compare_floats(weights, SECRET, 9, 0.01));
    printf("Checked: it found the secret filter. For a whole network, run ./cnn train.\n");

    // 10. Release
    CHECK(clReleaseKernel(descend));
    CHECK(clReleaseKernel(find_errors));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(weights_buffer));
    CHECK(clReleaseMemObject(errors_buffer));
    CHECK(clReleaseMemObject(wanted_buffer));
    CHECK(clReleaseMemObject(in_buffer));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
}

int main(int argc, char **argv)
{
    const Settings settings = parse_command_line(argc, argv);
    if (settings.command == TRAIN)
        train(&settings);
    else if (settings.command == TEST)
        test(&settings);
    else if (settings.command == CLASSIFY)
        classify(&settings);
    else if (settings.command == CHECK_GRADIENTS)
        check(&settings);
    else if (settings.command == LADDER)
        ladder(&settings);
    else if (settings.command == TIMELINE)
        timeline(&settings);
    else
        learn_one_filter(settings.device);
    return EXIT_SUCCESS;
}
