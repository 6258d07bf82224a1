#!/usr/bin/env bats
load helpers

setup_file() {
    make -s build/tests/test_day02
}

run_broken() { # KERNEL_FILE SED_SCRIPT [ARGUMENT...]
    scratch_lesson day02
    break_file "$SCRATCH/day02_matvec/$1" "$2"
    run -1 "$SCRATCH/day02" --size 67x45 "${@:3}"
}

@test "day02 shows the 4 x 4 case, the rounded range and every rung" {
    run -0 ./day02 --size 67x45
    output_has "84      84" "228     228" "372     372" "516     516" \
        "global size 128 = 2 groups of 64" "stops the last 61" \
        "row     any" "group   GPU" "wide    GPU" "simd    CPU" "block   CPU"
}

@test "--kernel runs one rung or all, and best is the CPU's" {
    run -0 ./day02 --size 67x45 --kernel wide
    output_has "wide    GPU"
    output_lacks "block" "4 x 4" "Any size"
    run -0 ./day02 --kernel matvec4
    output_has "516     516"
    output_lacks ladder "Any size"
    run -0 ./day02 --size 1x1 --kernel best
    output_has "block   CPU"
    run -0 ./day02 --size 67x45 --kernel all
    output_has "row     any" "block   CPU"
}

@test "with no options, day02 shows only the two rungs that the lesson explains" {
    run -0 ./day02
    output_has "5000 x 5001" "row     any" "group   GPU"
    output_lacks wide simd block
}

@test "an unknown kernel gets one line that lists the allowed ones" {
    run -2 --separate-stderr ./day02 --kernel fast
    # shellcheck disable=SC2154 # bats sets $stderr
    [[ $stderr == "error: unknown kernel 'fast'; allowed: matvec4, row, group, wide, simd, block, best, all" ]]
}

@test "a bad size gets one line" {
    for size in 0x4 4x0 -4x4 4 4x4x4 4.5x4 x "" 4x99999999999999999999; do
        run -2 ./day02 --size "$size"
        output_has "allowed: MxN"
        [[ ${#lines[@]} -eq 1 ]]
    done
}

@test "a size beyond the int indexes is refused, with the limit" {
    for size in 65536x65536 2147483647x2147483647 1x2147483647; do
        run -2 ./day02 --size "$size"
        output_has "the limit for int indexes is"
    done
}

@test "a wrong 4 x 4 kernel fails" {
    run_broken matvec4.cl 's/matrix\[row\]/matrix[0]/'
    output_has "matvec4: wrong result at index 1: expected 228, got 84 (3 wrong)"
}

@test "a dropped term fails" {
    run_broken kernels/1_row.cl 's/col < n;/col < n - 1;/'
    output_has "matvec: wrong result at index 0"
}

@test "a row that only an earlier rung wrote fails" {
    run_broken kernels/5_block.cl 's/first_row + r < m)/first_row + r < m - 1)/'
    output_has "block: wrong result at index 66" "(1 wrong)" "never have been written"
}

@test "a kernel that does not compile shows its build log" {
    run_broken matvec4.cl 's/vector\[0\]/vektor[0]/'
    output_has "matvec4.cl:6" "vektor" CL_BUILD_PROGRAM_FAILURE
}

@test "day02 runs in groups of one" {
    POCL_MAX_WORK_GROUP_SIZE=1 run -0 ./day02 --size 37x53
    output_has "37 groups of 1" "matches the host"
}

@test "every rung is clean under xray" {
    xray_clean build/tests/test_day02 small
}

@test "every rung adapts to a small device" {
    for limit in 1 48 64; do
        GROUP_LIMIT=$limit LOCAL_BYTES=16384 on_small_device xray_clean build/tests/test_day02 small
    done
}
