#!/usr/bin/env bats
load helpers

setup() {
    scratch_lesson day01
    kernel=$SCRATCH/day01_hello/hello.cl
}

@test "day01: lists the devices, describes the one it took, and says hello" {
    run -0 ./day01
    output_has "Platform: Portable Computing Language" "  device 0: " "compute unit" \
        "version             OpenCL " "local memory" "global memory" \
        "The kernel wrote: Hello, World!" "all 14 bytes"
    POCL_MAX_WORK_GROUP_SIZE=48 run -0 ./day01
    output_has "largest work-group  48 work-items"
}

@test "day01: the check fails on a wrong letter, a missing end, and a kernel that does nothing" {
    break_file "$kernel" 's/World/Earth/'
    run -1 "$SCRATCH/day01"
    output_has "wrong result at index 7: expected 87, got 69 (4 wrong)"
    output_lacks "Checked"

    cp day01_hello/hello.cl "$kernel"
    break_file "$kernel" 's/i < length/i < length - 1/'
    run -1 "$SCRATCH/day01"
    output_has "index 13: expected 0, got 255 (1 wrong)"

    break_file "$kernel" 's/i < length - 1/i < 0/'
    run -1 "$SCRATCH/day01"
    output_has "index 0: expected 72, got 255 (14 wrong)"
}

@test "day01: a kernel that does not compile gets its build log" {
    break_file "$kernel" 's/greeting\[i\];/greeting[i]/'
    run -1 "$SCRATCH/day01"
    output_has "hello.cl:" "expected ';'" "CL_BUILD_PROGRAM_FAILURE"
}

@test "day01: the standalone program builds away from the course, with the lesson's command" {
    cp day01_hello/standalone/squares.c "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    cc squares.c -o squares -lOpenCL
    run -0 xray_clean ./squares
    [ "${lines[0]}" = "1 4 9 16 25 36 49 64" ]
    use_no_driver
    run -1 ./squares
    output_has "error -1001" "-1001: no driver"
}
