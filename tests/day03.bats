#!/usr/bin/env bats
load helpers

run_broken() { # KERNEL_FILE SED_SCRIPT [ARGUMENT...]
    scratch_lesson day03
    break_file "$SCRATCH/day03_matmul/kernels/$1" "$2"
    run -1 "$SCRATCH/day03" "${@:3}"
}

has_every_row() {
    for name in host naive coalesced tiled registers simd; do
        grep -Eq "^  $name +[0-9.]+ +[0-9.]+ +[0-9.]+x$" <<<"$output" || return
    done
}

@test "day03 checks and times its five rungs, at edge sizes too" {
    for size in 33x17x21 1x1x1 1x1x701 701x1x1 1x10000x1 64x16x64 65x17x65 127x31x127; do
        run -0 ./day03 --size $size
        has_every_row
        output_lacks skipped
    done
}

@test "--kernel runs one rung, and best is the CPU's" {
    run -0 ./day03 --size 1x1x1 --kernel tiled
    output_has "  tiled  "
    output_lacks naive simd
    run -0 ./day03 --size 1x1x1 --kernel best
    output_has "  simd  "
    run -0 ./day03 --size 1x1x1 --kernel host
    output_has "  host  "
    output_lacks naive simd
}

@test "a group shrinks to the kernel's own limit" {
    KERNEL_GROUP_LIMIT=20 run -0 on_small_device ./day03 --size 33x17x21
    has_every_row
}

@test "simd is right for vectors of any width" {
    for width in 4 8 16; do
        VECTOR_WIDTH=$width run -0 on_small_device ./day03 --size 13x17x131 --kernel simd
        output_has "  simd  "
    done
}

@test "bad input gets one line that says what is allowed" {
    run -2 ./day03 --kernel fast
    output_has "'fast'; allowed: host, naive, coalesced" "registers, simd, best"
    for size in 0x1x1 -1x1x1 4x4 4x4x4x4 4x4x "" 1x99999999999999999999x1; do
        run -2 ./day03 --size "$size"
        output_has "allowed: MxKxN"
        [[ ${#lines[@]} -eq 1 ]]
    done
    run -2 ./day03 --size 100000x1x100000
    output_has "the limit for int indexes is"
}

@test "a rung that drops one term of 10,000 fails" {
    run_broken 2_coalesced.cl 's/int i = 0/int i = 1/' --size 3x10000x3 --kernel coalesced
    output_has "coalesced: wrong result at index 0"
}

@test "a rung that skips one cell fails, though the one before it wrote that cell" {
    run_broken 3_tiled.cl 's/if (row < m && col < n)/if (row < m \&\& col < n \&\& row + col > 0)/' \
        --size 33x17x21
    output_has "tiled: wrong result at index 0" "(1 wrong)" "never have been written"
}

@test "one wrong cell of a large product fails" {
    run_broken 2_coalesced.cl 's/= sum;/= sum + (row == 400 \&\& col == 7 ? 0.1f : 0.0f);/' \
        --size 600x400x600 --kernel coalesced
    output_has "wrong result at index 240007" "(1 wrong)"
}

@test "every rung is clean under xray" {
    for size in 1x1x1 7x35x65 65x1x1; do
        xray_clean ./day03 --size $size
    done
}
