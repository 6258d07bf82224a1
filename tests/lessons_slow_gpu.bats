#!/usr/bin/env bats
# On a made-up clock; see mocks/slow_gpu.c. Status 99 means that a launch took a second.
load helpers

setup_file() {
    cc -shared -fPIC -Icommon tests/mocks/slow_gpu.c -o "$BATS_FILE_TMPDIR/slow_gpu.so" -ldl
}

on_slow_gpu() {
    LD_PRELOAD=$BATS_FILE_TMPDIR/slow_gpu.so "$@"
}

@test "on a slow GPU, day 3 times the first rows only, unless a kernel is asked for by name" {
    run -0 on_slow_gpu ./day03 --size 1000x40x200 --file day03_matmul/kernels/2_coalesced.cl
    grep -Eq '^  naive +1600\.000 .*only 156 rows were run' <<<"$output"
    grep -Eq '^  mine +1600\.000 ' <<<"$output"
    output_lacks nan inf
    run -99 on_slow_gpu ./day03 --size 1000x40x200 --kernel naive
}

@test "on a slow CPU, day 3 still checks the last row of a learner's kernel" {
    local mine=$BATS_TEST_TMPDIR/mine.cl
    cp day03_matmul/kernels/2_coalesced.cl "$mine"
    break_file "$mine" 's/= sum;/= sum + (row == 999);/'
    SLOW_CPU=1 run -1 on_slow_gpu ./day03 --size 1000x300x200 --file "$mine"
    output_has "rows were run" "mine: wrong result at index 199800"
}

@test "day 3's set-up time includes loading the driver" {
    run -0 on_slow_gpu ./day03 --size 5x5x5 --kernel host
    output_has "Steps 1 to 4 took 250.0 ms"
}
