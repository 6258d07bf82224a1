#!/usr/bin/env bats
# Host answers that hold their own kernels. coach_verify.bats proves the problems' right/ and wrong/.
load helpers
load coach

HEAT=exercises/problems/01_heat_plate

# Writes answer.c: the plainest right answer to heat_plate, edited.
edited() { # SED_SCRIPT
    cp $HEAT/right/launch_each_step.c answer.c
    break_file answer.c "$1"
}

line_of() { # TEXT, in answer.c
    grep -nF "$1" answer.c | cut -d: -f1
}

on_real_driver() { # FOLDER ANSWER
    cc -Iexercises/kit -I"$ROOT/tools/judge/core" -o program \
        "-DEXERCISE_SIGNATURE=$(sed -n 's/^signature = //p' "$1/exercise.ini")" \
        "$ROOT"/{tests/fixtures/coach/on_real_driver.c,tools/judge/runtime/check.c} \
        "$1"/{check,driver}.c "$2" -lOpenCL -lm &&
        POCL_WORK_GROUP_SPECIALIZATION=0 ./program "$2"
}

@test "a kernel's build error names its line in the answer, whether or not the host checks the build" {
    edited 's/after\[i\] = before\[i\];/after[i] = bfore[i];/'
    run -1 ./coach check heat_plate --file answer.c
    output_has "does not compile" "answer.c:$(line_of bfore):" "undeclared identifier 'bfore'"
    break_file answer.c 's/CHECK(\(clBuildProgram.*\));/\1;/'
    run -1 ./coach check heat_plate --file answer.c
    output_has "does not compile" "answer.c:$(line_of bfore):"
}

@test "a wrong build option is a failed call, and no error in the kernels" {
    edited 's/&device, ""/\&device, "--fast"/'
    run -1 ./coach check heat_plate --file answer.c
    output_has CL_INVALID_BUILD_OPTIONS "answer.c:$(line_of clBuildProgram):"
}

@test "a kernel's fault names its line in the answer, and the kernel is not called right" {
    edited 's/after\[i\] = before\[i\];/after[i] = before[i + 1];/'
    run -1 ./coach check heat_plate --file answer.c
    output_has "answer.c:$(line_of 'after[i] = before[i + 1]'):"
    output_lacks "The kernel is right" kernel.cl
}

@test "a kernel that does not end is stopped, with a word on serial work" {
    edited 's/after\[i\] = before\[i\];/while (rows > 0) after[i] = before[i];/'
    run -1 ./coach check heat_plate --file answer.c --time-limit 1
    says "a work-item that does most of the work"
}

@test "every budget of the next star is named with its figures, and none of a later star" {
    run -0 ./coach check heat_plate --file $HEAT/right/launch_each_step.c
    says "2 of 3 stars" "It takes 32 launches; the third star allows 16" \
        "sectors of global memory; the third star allows 200000"
    run -0 ./coach check heat_plate --file $HEAT/right/copies_each_step.c
    says "1 of 3 stars" "It takes 3840000 bytes copied to or from the host; the second star allows"
    output_lacks "third star"
}

@test "the estimate says what it is for and what it includes, and grows with the copies" {
    local answer copies=()
    for answer in launch_each_step copies_each_step; do
        run -0 ./coach check heat_plate --file $HEAT/right/$answer.c
        says "Estimate for 100 x 150 cells, 32 steps on an H100" "for launches and their kernels" \
            "ms for the solution" "the host's own work are left out"
        copies+=("$(tr '\n' ' ' <<<"$output" | sed 's/.* \([0-9.]*\) for copies.*/\1/')")
    done
    awk -v few="${copies[0]}" -v many="${copies[1]}" 'BEGIN { exit !(few > 0 && many > 10 * few) }'
}

@test "verify proves the solution's estimate and launches" {
    cp -R $HEAT mine && rm -r mine/right
    sed -i 's/\bheat_plate\b/mine/' mine/{exercise.ini,driver.c,solution.c}
    break_file mine/check.c 's/program_estimate(.*)/program_estimate(7)/; s/LAUNCHES, 8/LAUNCHES, 3/'
    run -1 ./coach verify --solutions --exercises mine
    says "should get an estimate of 7 ms" "should take 3 launches" "but takes 8"
    break_file mine/check.c '/count_budget/d'
    run -1 ./coach verify --solutions --exercises mine
    says "check.c needs a budget first"
}

@test "a driver that breaks off after the answer is tried with the solution's own kernels" {
    cp -R $HEAT mine
    sed -i 's/\bheat_plate\b/mine/' mine/{exercise.ini,driver.c,solution.c}
    break_file mine/driver.c 's/steps == 0/case_int("none")/'
    edited 's/\bheat_plate\b/mine/'
    run -1 ./coach check mine --exercises mine --file answer.c
    says "mine: not checked" "breaks off without your answer too"
}

@test "own_kernels is yes or no, and only for host code" {
    cp -R "$ROOT/tests/fixtures/coach/format1/negate" .
    echo "own_kernels = maybe" >>negate/exercise.ini
    run -1 ./coach list --exercises negate
    output_has "write yes or no"
    break_file negate/exercise.ini 's/maybe/yes/'
    run -1 ./coach list --exercises negate
    output_has "own_kernels needs the line 'kind = host'"
}

@test "hundreds of launches pass, but earn no second star" {
    edited 's/CHECK(clEnqueueNDRangeKernel/for (int again = 0; again < 7; again++) &/'
    run -0 ./coach check heat_plate --file answer.c
    says "1 of 3 stars" "224"
}

# Writes answer.c: the solution of sort_ints, whose host runs this code first.
sort_after() { # STATEMENT
    cp exercises/problems/03_sort_ints/solution.c answer.c
    break_file answer.c "s|^void sort_ints|\\
        int up(const void *a, const void *b) { return *(int *)a > *(int *)b ? 1 : -1; } \\
        int down(const void *a, const void *b) { return up(b, a); } \\
        void send(cl_context context, void *data, size_t size) { \\
            clReleaseMemObject(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, NULL)); \\
        } &|; s|const size_t bytes =|$1 &|"
}

@test "a sort fails if the host has sorted tiles, halves or a long tail, in either direction" {
    local first
    for first in 'for (int i = 0; i + 2 <= n; i += 2) qsort(values + i, 2, 4, up);' \
        'for (int i = 0; i + 4 <= n; i += 4) qsort(values + i, 4, 4, up);' \
        'for (int i = 0; i + 8 <= n; i += 8) qsort(values + i, 8, 4, up);' \
        'qsort(values, n / 2, 4, up); qsort(values + n / 2, n / 2, 4, up);' \
        'qsort(values, n / 2, 4, down); qsort(values + n / 2, n / 2, 4, down);' \
        'if (n > 4096) qsort(values + 4096, n - 4096, 4, up);'; do
        sort_after "$first"
        run -1 ./coach check sort_ints --file answer.c
        says "The host had put many of the values in order"
    done
}

@test "a sort that the host began fails even if a byte was uploaded, or a kernel launched, first" {
    local first
    for first in 'send(context, "", 1);' \
        'int zero[2] = {0}, one = 1; size_t tile = TILE; \
        cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8, zero, NULL); \
        cl_mem out = clCreateBuffer(context, 0, 8, NULL, NULL); \
        clSetKernelArg(sort, 0, sizeof in, \&in); clSetKernelArg(sort, 1, sizeof out, \&out); \
        clSetKernelArg(sort, 2, sizeof one, \&one); \
        clEnqueueNDRangeKernel(queue, sort, 1, NULL, \&tile, \&tile, 0, NULL, NULL); \
        clFinish(queue); clReleaseMemObject(in); clReleaseMemObject(out);'; do
        sort_after "qsort(values, n / 2, 4, up); $first"
        run -1 ./coach check sort_ints --file answer.c
        says "The host had put many of the values in order"
    done
}

@test "a result that the host makes and uploads between two launches is not the device's" {
    sort_after ''
    break_file answer.c 's|for (int length = TILE|qsort(values, n, 4, up); \
        CHECK(clEnqueueWriteBuffer(queue, runs, CL_TRUE, 0, bytes, values, 0, NULL, NULL)); &|'
    run -1 ./coach check sort_ints --file answer.c
    says "the host had uploaded it first"
}

@test "a sort may upload indices, padding, a sorted sample, and what its kernels have sorted" {
    sort_after 'int more[9000]; \
        for (int i = 0; i < 6000; i++) more[i] = i; \
        send(context, more, 6000 * 4); \
        for (int i = 0; i < 9000; i++) more[i] = i < 6000 ? i % 32 : values[0]; \
        send(context, more, sizeof more); \
        memcpy(more, values, n * 4); qsort(more, n / 16, 4, up); send(context, more, n / 16 * 4 + 4);'
    break_file answer.c 's|CHECK(clSetKernelArg(merge, 0|\
        CHECK(clEnqueueReadBuffer(queue, runs, CL_TRUE, 0, bytes, values, 0, NULL, NULL)); \
        CHECK(clEnqueueWriteBuffer(queue, runs, CL_TRUE, 0, bytes, values, 0, NULL, NULL)); &|'
    run -0 ./coach check sort_ints --file answer.c
    says "1 of 3 stars"
}

@test "a sort may upload its values in another form, and later what its kernels made of them" {
    sort_after 'for (int i = 0; i < n; i++) values[i] = ~values[i];'
    break_file answer.c 's|= in\[start + item\]|= ~in[start + item]|; s|CHECK(clEnqueueReadBuffer.*|& \
        send(context, values, bytes);|'
    run -0 ./coach check sort_ints --file answer.c
    says "3 of 3 stars"
}

@test "a kernel exercise cannot have a budget for launches" {
    cp -R "$ROOT/exercises/day02/01_vector_add" mine
    sed -i 's/vector_add/mine/' mine/exercise.ini mine/solution.cl
    run -0 ./coach check mine --exercises mine --file mine/solution.cl
    break_file mine/check.c 's/COUNT_STEPS/COUNT_LAUNCHES/'
    run -1 ./coach check mine --exercises mine --file mine/solution.cl
    says "only a host exercise has those"
}

@test "--exercises problems leads to the first of them, and its starter is one file" {
    run -0 ./coach --exercises problems
    output_has $']\n0 of 3 ' "Problems, heat_plate: "
    [ "$(ls answers)" = heat_plate.c ]
}

@test "each problem's solution and other right answers give the right values on PoCL" {
    local folder answer
    for folder in exercises/problems/*; do
        for answer in "$folder"/solution.c "$folder"/right/*; do
            on_real_driver "$folder" "$answer"
        done
    done
    run -1 on_real_driver $HEAT $HEAT/wrong/reads_older_buffer.c
    output_has "is wrong"
}
