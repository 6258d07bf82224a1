// Day 4: the maximum of many numbers, found by a tree. First of 512, and then of any length.
#include "common.h"

#include "ladder.h"

enum { GROUP_SIZE = 16, LEVELS = 5 }; // a power of two: the levels hold 16, 8, 4, 2 and 1 numbers

// Integers are exact, so this check has no tolerance.
static void require_equal(const char *what, size_t index, cl_uint actual, cl_uint expected)
{
    if (actual != expected)
        fail(EXIT_FAILURE, "%s %zu: wrong result: expected %u, got %u%s", what, index, expected,
             actual, actual == CL_UINT_MAX ? ", so it may never have been written" : "");
}

static void print_tree(const cl_uint *levels, size_t group_size)
{
    for (size_t level = 0, width = group_size; width > 0; level++, width /= 2) {
        printf("    level %zu:", level);
        for (size_t i = 0; i < width; i++)
            printf(" %3u", levels[level * group_size + i]);
        printf("\n");
    }
}

// Finds the maximum of `count` random numbers below `bound`, in steps 5 to 10.
static void find_maximum(cl_context context, cl_device_id device, cl_command_queue queue,
                         size_t count, cl_uint bound, bool show_trees)
{
    cl_uint *values = random_uints(count, bound), levels[LEVELS * GROUP_SIZE];
    const cl_uint expected = max_on_host(values, count);

    // 6. Program and kernel. This step comes first here, as a buffer's size depends on the group's.
    cl_int err;
    cl_program program =
        build_kernel_file(context, device, BESIDE_SOURCE("tree.cl"), "-cl-std=CL1.2");
    cl_kernel kernel = clCreateKernel(program, "tree_max", &err);
    CHECK(err, "clCreateKernel");
    size_t group_size = GROUP_SIZE;
    while (group_size > group_limit(kernel, device))
        group_size /= 2;

    // 5. Buffers. A pass reads `from` and writes `to`, and then the two change places.
    const cl_mem_flags flags = CL_MEM_READ_WRITE;
    cl_mem from =
        clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem to =
        clCreateBuffer(context, flags, (count / group_size + 1) * sizeof *values, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem levels_buffer = clCreateBuffer(context, flags, sizeof levels, NULL, &err);
    CHECK(err, "clCreateBuffer");

    // Groups cannot wait for each other, so each pass leaves one number a group for the next.
    printf("\nThe maximum of %zu numbers, in groups of %zu\n", count, group_size);
    for (int pass = 1; group_size > 1 && (pass == 1 || count > 1); pass++) {
        const size_t global_size = round_up(count, group_size), groups = global_size / group_size;
        poison_buffer(queue, to);
        poison_buffer(queue, levels_buffer);

        // 7. Arguments. For a __local pointer, give a size and no value.
        const cl_int n = (cl_int)count;
        CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &from));
        CHECK(clSetKernelArg(kernel, 1, sizeof n, &n));
        CHECK(clSetKernelArg(kernel, 2, group_size * sizeof(cl_uint), NULL));
        CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &to));
        CHECK(clSetKernelArg(kernel, 4, sizeof(cl_mem), &levels_buffer));

        // 8. Enqueue
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, &group_size, 0, NULL,
                                     NULL));

        // 9. Read back, only to show and check. The next pass takes its input from the device.
        cl_uint *results = allocate(groups, sizeof *results);
        CHECK(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, groups * sizeof *results, results, 0, NULL,
                                  NULL));
        CHECK(clEnqueueReadBuffer(queue, levels_buffer, CL_TRUE, 0, sizeof levels, levels, 0, NULL,
                                  NULL));
        printf("  Pass %d: %zu numbers become %zu\n", pass, count, groups);
        if (show_trees)
            print_tree(levels, group_size);
        for (size_t group = 0, first = 0; group < groups; group++, first += group_size) {
            const size_t size = first + group_size <= count ? group_size : count - first;
            require_equal("tree_max, group", group, results[group],
                          max_on_host(values + first, size));
        }
        free(values);
        values = results;

        cl_mem written = to;
        to = from;
        from = written;
        count = groups;
    }
    if (group_size > 1)
        printf("  maximum: device %u, host %u\n", values[0], expected);
    else
        printf("  skipped: " NO_ROOM_FOR_A_TREE "\n");

    // 10. Release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(levels_buffer));
    CHECK(clReleaseMemObject(to));
    CHECK(clReleaseMemObject(from));
    free(values);
}

// The other way to combine results: every work-item updates the same two cells, atomically.
static void use_atomics(cl_context context, cl_device_id device, cl_command_queue queue,
                        size_t count)
{
    // The kernel builds on what the two cells hold, so they start as 0, and not as poison.
    cl_uint *values = random_uints(count, VALUE_LIMIT), cells[2] = {0, 0};
    cl_int err;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    cl_mem in = clCreateBuffer(context, flags, count * sizeof *values, values, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, flags, sizeof cells, cells, &err);
    CHECK(err, "clCreateBuffer");
    cl_program program =
        build_kernel_file(context, device, BESIDE_SOURCE("atomic.cl"), "-cl-std=CL1.2");
    cl_kernel kernel = clCreateKernel(program, "max_and_count", &err);
    CHECK(err, "clCreateKernel");

    const cl_int n = (cl_int)count;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof n, &n));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &out));
    const size_t local_size = group_limit(kernel, device);
    const size_t global_size = round_up(count, local_size);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof cells, cells, 0, NULL, NULL));
    printf("\nAtomics: %zu work-items update the same two cells\n", count);
    printf("  maximum: %u, count: %u\n", cells[0], cells[1]);
    require_equal("max_and_count, cell", 0, cells[0], max_on_host(values, count));
    require_equal("max_and_count, cell", 1, cells[1], (cl_uint)count);

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(in));
    free(values);
}

// Checks and times each rung on n numbers. Without `repeat`, one run does both: the last check.
static void time_rungs(cl_context context, cl_device_id device, cl_command_queue queue, size_t n,
                       const ReduceRung *rungs, size_t rung_count, bool repeat)
{
    cl_uint *values = random_uints(n, VALUE_LIMIT);
    const size_t bytes = n * sizeof *values;
    cl_int err;
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(cl_uint), NULL, &err);
    CHECK(err, "clCreateBuffer");

    printf("\nThe ladder, at a length of %zu (%.1f MB)\n", n, (double)bytes / 1e6);
    printf("  %-12s %-4s %10s %9s\n", "kernel", "for", "ms", "GB/s");
    for (const ReduceRung *rung = rungs; rung < rungs + rung_count; rung++) {
        fflush(stdout); // shows the lines so far, while the work goes on
        ReducePlan plan;
        if (!reduce_prepare(&plan, context, device, rung, n)) {
            if (rung_count == 1)
                fail(EXIT_FAILURE, NO_ROOM_FOR_A_TREE);
            printf("  %-12s %-4s skipped: " NO_ROOM_FOR_A_TREE "\n", rung->name, rung->meant_for);
            continue;
        }
        // A kernel that loses an element still finds the maximum, unless it loses that very one.
        // So we plant the maximum at several places in turn, the two ends among them.
        const size_t places[] = {0, n / 3, n - 1};
        double seconds = 0;
        const size_t first = repeat ? 0 : COUNT(places) - 1; // --once tries only the last place
        for (size_t i = first; i < COUNT(places); i++) {
            const cl_uint original = values[places[i]], planted = VALUE_LIMIT + (cl_uint)i;
            values[places[i]] = planted;
            CHECK(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, bytes, values, 0, NULL, NULL));
            values[places[i]] = original;
            poison_buffer(queue, out);
            const double start = now_seconds();
            reduce_launch(&plan, queue, in, out);
            cl_uint found;
            CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof found, &found, 0, NULL, NULL));
            seconds = now_seconds() - start;
            char what[NAME_SIZE];
            snprintf(what, sizeof what, "%s, with the maximum at element", rung->name);
            require_equal(what, places[i], found, planted);
        }

        // Repeat the kernel for a while, and take its average time.
        const double start = now_seconds();
        for (int runs = 1; repeat && now_seconds() - start < 0.2; runs++) {
            reduce_launch(&plan, queue, in, out);
            CHECK(clFinish(queue));
            seconds = (now_seconds() - start) / runs;
        }
        printf("  %-12s %-4s %10.3f %9.2f\n", rung->name, rung->meant_for, seconds * 1e3,
               (double)bytes / seconds / 1e9);
        reduce_release(&plan);
    }
    printf("Each kernel that ran found the maximum at %s.\n",
           repeat ? "three different places" : "the last place");

    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(in));
    free(values);
}

int main(int argc, char **argv)
{
    const char *size_text = "25000000", *kernel_name = NULL, *device_name = NULL, *once = NULL;
    OwnKernel own = {0};
    const Option options[] = {
        {"--size", "N", "how many numbers to search (default 25000000)", &size_text},
        {"--kernel", "NAME", "run only this rung of the ladder, or best", &kernel_name},
        {"--file", "FILE", "add your own kernel to the ladder, as `mine`", &own.file},
        {"--item", "N", "elements for each of its items (default 1)", &own.item},
        {"--local", "N", "its local size (default 256)", &own.local},
        {"--once", NULL, "run only the ladder, and each rung just once, for xray", &once},
        {"--device", "DEVICE", DEVICE_HELP, &device_name},
        {0}};
    parse_options(argc, argv, "Day 4: the maximum of many numbers, found by a tree.", options);
    size_t n;
    parse_size(size_text, "N", &n);

    // 1. Platform and 2. Device: choose_device() looks through all the platforms.
    cl_device_id device = choose_device(device_name);
    ReduceRung rungs[REDUCE_MAX_RUNGS];
    const size_t count = reduce_choose_rungs(kernel_name, &own, device, rungs);
    // The partial results need room too. With --local 2, they are a half and a quarter of n.
    require_room(device, (double)n, (own.file != NULL ? 1.75 : 1.1) * (double)n, 1.2 * (double)n);
    print_device(stdout, device);

    // 3. Context
    cl_int err;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");

    // 4. Queue
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    if (kernel_name == NULL && !once) {
        find_maximum(context, device, queue, 512, 1000, true);
        find_maximum(context, device, queue, n, VALUE_LIMIT, false);
        use_atomics(context, device, queue, n < 1000000 ? n : 1000000); // more would be slow
    }
    if (own.file != NULL) { // a kernel can be right for round sizes only, so try an odd one first
        printf("\nIf yours fails, use ./xray with --kernel mine --size " REDUCE_ODD_SIZE ".\n");
        size_t odd_size;
        parse_size(REDUCE_ODD_SIZE, "N", &odd_size);
        time_rungs(context, device, queue, odd_size, &rungs[count - 1], 1, !once);
    }
    time_rungs(context, device, queue, n, rungs, count, !once);

    // 10. Release
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
