#!/usr/bin/env bats
load helpers

setup_file() {
    make -s build/tests/test_day04
}

run_broken() { # KERNEL_FILE SED_SCRIPT [ARGUMENT...]
    scratch_lesson day04
    break_file "$SCRATCH/day04_reduction/$1" "$2"
    run -1 "$SCRATCH/day04" --size 1003 "${@:3}"
}

@test "day04 shows the tree, the atomics and every rung" {
    run -0 ./day04 --size 1003
    output_has "512 numbers become 32" "level 2: 937 914 635 786" "level 3: 937 914" \
        "level 0: 983 994   0   0" "maximum: device 994, host 994" "count: 1003" \
        "Pass 3: 4 numbers become 1" "interleaved  any" "sequential   GPU" "strided      GPU" "vector       GPU" \
        "chunks       CPU" GB/s
    output_lacks skipped
}

@test "--kernel runs one rung, and best is the CPU's" {
    run -0 ./day04 --size 1003 --kernel strided
    output_has "strided      GPU"
    output_lacks chunks Atomics Pass
    run -0 ./day04 --size 1 --kernel best
    output_has "chunks       CPU"
}

@test "an unknown kernel gets one line that lists the allowed ones" {
    run -2 --separate-stderr ./day04 --kernel fast
    # shellcheck disable=SC2154 # bats sets $stderr
    [[ $stderr == "error: unknown kernel 'fast'; allowed: interleaved, sequential, strided, vector, chunks, best" ]]
}

@test "a bad size gets one line" {
    for size in 0 -4 4x4 1e6 many "" 99999999999999999999; do
        run -2 ./day04 --size "$size"
        output_has "allowed: N"
        [[ ${#lines[@]} -eq 1 ]]
    done
}

@test "a size beyond the int indexes is refused, with the limit" {
    run -2 ./day04 --size 2147483647
    output_has "the limit for int indexes is"
}

@test "a wrong tree fails" {
    run_broken tree.cl 's/= max(/= min(/'
    output_has "tree_max, group 0: wrong result: expected 937, got 251"
}

@test "a tree that is right only for the first 512 numbers fails" {
    run_broken tree.cl 's/id < n ?/id < min(n, 512) ?/'
    output_has "device 994, host 994" "tree_max, group 32: wrong result"
}

@test "the tree runs on the device even for one number" {
    run -0 ./day04 --size 1
    output_has "Pass 1: 1 numbers become 1"
}

@test "a wrong count fails" {
    run_broken atomic.cl 's/atomic_inc(count)/atomic_add(count, 2)/'
    output_has "max_and_count, cell 1: wrong result: expected 1003, got 2006"
}

@test "a rung that loses only the first element fails" {
    run_broken kernels/3_strided.cl 's/best = max(best, in\[i\])/if (i > 0) &/' --kernel strided
    output_has "strided, with the maximum at element 0: wrong result"
}

@test "a rung that loses only the leftover elements fails" {
    run_broken kernels/4_vector.cl 's/best = max(best, in\[i\])//' --kernel vector
    output_has "vector, with the maximum at element 1002: wrong result"
}

@test "a rung that writes nothing fails, though the one before it was right" {
    run_broken kernels/5_chunks.cl 's/group_max\[id\] = best//'
    output_has "chunks, with" "got 4294967295" "never have been written"
}

@test "xray finds a missing barrier" {
    scratch_lesson day04
    break_file "$SCRATCH/day04_reduction/kernels/2_sequential.cl" 's/^        barrier(.*//'
    run -99 xray_clean "$SCRATCH/day04" --size 9 --kernel sequential
    output_has "data race"
}

@test "with groups of one, the trees are skipped with their reason and the rest runs" {
    POCL_MAX_WORK_GROUP_SIZE=1 run -0 ./day04 --size 1003
    output_has "sequential   GPU  skipped: a tree needs 2 work-items" "found the maximum"
    POCL_MAX_WORK_GROUP_SIZE=1 run -1 ./day04 --size 1003 --kernel sequential
    output_has "a tree needs 2 work-items"
    output_lacks "found the maximum"
}

@test "every rung is clean under xray" {
    xray_clean build/tests/test_day04 small
}

@test "every rung adapts to a small device, or says why not" {
    for limit in 1 48 64; do
        GROUP_LIMIT=$limit LOCAL_BYTES=16384 on_small_device xray_clean build/tests/test_day04 small
    done
}
