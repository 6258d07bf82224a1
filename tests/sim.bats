#!/usr/bin/env bats
# The simulator by itself. The kernels in fixtures/sim say in their comments what it must find.
load helpers

setup_file() {
    make -s -C "$ROOT" build/tests/sim/flags
}

# Notes on doubles are left out where they are not the point.
finds_what_is_expected() { # COMMAND...
    local file
    for file in tests/fixtures/sim/*.cl; do
        echo "$file, with ${CLANG:-clang}"
        tests/sim/compile "$file" | "$@" >"$BATS_TEST_TMPDIR/found"
        [[ $file != */values.cl ]] || sed -i '/^[0-9]*: double /d' "$BATS_TEST_TMPDIR/found"
        diff <(awk -F '=> ' 'NF > 1 { print ($1 == "// 0 " ? 0 : NR) ": " $2 }' "$file" | sort) \
            <(sort "$BATS_TEST_TMPDIR/found")
    done
}

# With fast calls, Node 20 crashes now and then once the memory has grown.
wasi() { # PROGRAM [ARGUMENT ...]
    node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 \
        tests/sim/wasi.mjs "$@"
}

counts_of() { # FILE
    tests/sim/compile "$1" | build/tests/sim/run_kernels --counts
}

with_each_clang() { # COMMAND...
    local version
    CLANG=clang "$@"
    for version in 14 19 22; do
        if command -v clang-$version; then CLANG=clang-$version "$@"; fi
    done
}

@test "values and findings are as the kernels say, with each version of clang" {
    with_each_clang finds_what_is_expected build/tests/sim/run_kernels
}

@test "they are the same under the sanitizers" {
    make -s build/tests/sim/sanitized
    with_each_clang finds_what_is_expected build/tests/sim/sanitized
}

@test "they are the same as WebAssembly" {
    make -s build/tests/sim/run_kernels.wasm
    finds_what_is_expected wasi build/tests/sim/run_kernels.wasm
}

# docs/xray-counts.md explains the three.
equals_the_gpu() {
    counts_of tests/hardware/patterns.cl | cut -d, -f1-9 | sed 's|^|patterns/|' | sort >"$BATS_TEST_TMPDIR/ours"
    run -1 diff "$BATS_TEST_TMPDIR/ours" <(grep ^patterns/ tests/hardware/counters.csv | sort)
    [ "$(grep -o '^[<>] [^,]*' <<<"$output" | cut -d/ -f2 | sort -u | xargs)" = \
        "repeated_load store_before_break uneven_loop_unrolled" ]
}

@test "the counts equal the GPU's, but where its compiler changed the kernel" {
    with_each_clang equals_the_gpu
}

@test "requests, steps, operations and barriers are counted as xray counts them" {
    make -s build/tests/hardware/cases
    ./xray --json "$BATS_TEST_TMPDIR/xray.json" build/tests/hardware/cases --only patterns >/dev/null
    jq -r '.kernels[] | [.name, (.global_load, .global_store | .requests, .sectors),
        (.local_load, .local_store | .requests, .passes), .steps, .busiest_steps, .flops, .barriers] |
        join(",")' "$BATS_TEST_TMPDIR/xray.json" | sort >"$BATS_TEST_TMPDIR/xray.csv"
    counts_of tests/hardware/patterns.cl | cut -d, -f1-11,13,14 | sort | diff - "$BATS_TEST_TMPDIR/xray.csv"
}

@test "groups of one work-item count as a warp each" {
    echo '__attribute__((reqd_work_group_size(1, 1, 1))) __kernel void k(__global float *in, __global float *out)
          { out[get_group_id(0)] = vload2(get_global_id(0), in).y; }' >"$BATS_TEST_TMPDIR/k.cl"
    run -0 counts_of "$BATS_TEST_TMPDIR/k.cl"
    [ "$output" = k,4,4,2,2,0,0,0,0,10,5,10,0,0 ]
}

@test "random kernels give the values that PoCL gives" {
    run -0 make -s sim-random SEEDS="1 12"
    output_has "12 kernels give the same values"
}

@test "damaged IR is refused or run, and never crashes it" {
    run -0 make -s sim-fuzz FUZZ="-seed=1 -runs=3000"
    output_has "Done 3000 runs"
}
