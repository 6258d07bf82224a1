#!/usr/bin/env bats
# Every lesson checks its own results, so these ask only that it ends well on each kind of device.
load helpers
load lessons

@test "lessons: pass on PoCL, from another working directory" {
    cd "$BATS_TEST_TMPDIR"
    lessons_pass "$ROOT"
}

@test "lessons: pass on rusticl" {
    use_rusticl
    lessons_pass .
    output_has llvmpipe
}

@test "lessons: pass with groups of one work-item" {
    POCL_MAX_WORK_GROUP_SIZE=1 lessons_pass .
}

@test "lessons: pass with groups of at most 64" {
    POCL_MAX_WORK_GROUP_SIZE=64 lessons_pass .
}

@test "lessons: pass with groups of at most 48, which is no power of two" {
    POCL_MAX_WORK_GROUP_SIZE=48 lessons_pass .
}

@test "lessons: are clean under xray, with 16 KiB of local memory" {
    LOCAL_BYTES=16384 DAY05_SIZE=5 lessons_pass . on_small_device xray_clean
}

@test "lessons: at their default sizes, xray reports no fault and no note" {
    for day in "${LESSONS[@]}"; do
        run -0 ./xray --json "$BATS_TEST_TMPDIR/report.json" "./$day"
        output_has "No faults found"
        jq -e '.findings == [] and .notes == [] and .kernels != []' "$BATS_TEST_TMPDIR/report.json"
    done
}

@test "lessons: 'best' is a rung that runs, however small the device" {
    for day in day02 day03 day04; do
        for limit in 1 48; do
            GROUP_LIMIT=$limit LOCAL_BYTES=16384 run -0 run_small best on_small_device xray_clean ./$day
            shows_a_timed_rung
        done
    done
}

best() {
    "$@" --kernel best
}

@test "lessons: a build log names the real file and line on each runtime" {
    scratch_lesson day01
    kernel=$SCRATCH/day01_hello/hello.cl
    { echo 'int first(void);' && cat day01_hello/hello.cl && echo 'no_such_type x;'; } >"$kernel"
    place=day01_hello/hello.cl:$(($(wc -l <"$kernel"))):
    run -1 "$SCRATCH/day01"
    output_has "$place"
    run -1 ./xray "$SCRATCH/day01"
    output_has "$place"
    use_rusticl
    run -1 "$SCRATCH/day01"
    output_has "$place"
}

@test "lessons: a kernel file runs however it was saved" {
    scratch_lesson day01
    kernel=$SCRATCH/day01_hello/hello.cl
    sed $'s/    /\xC2\xA0 \xE3\x80\x80/; s/$/\r/' day01_hello/hello.cl | iconv -f UTF-8 -t UTF-16 >"$kernel"
    run -0 "$SCRATCH/day01"
    # In Shift JIS the last byte of this comment is that of a backslash.
    LC_ALL=C sed $'s|^{|{ // \x95\\\\|' day01_hello/hello.cl >"$kernel"
    run -1 cmp -s day01_hello/hello.cl "$kernel"
    run -0 "$SCRATCH/day01"
}
