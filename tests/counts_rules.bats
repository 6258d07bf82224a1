#!/usr/bin/env bats
# The counts that no GPU's counter can confirm. The figures are worked out from docs/xray-counts.md.
load helpers

setup_file() {
    make -s -C "$ROOT" build/tests/counts/launch
}

setup() {
    LAUNCH=$ROOT/build/tests/counts/launch
    cd "$BATS_TEST_TMPDIR" || return
}

kernel() { # BODY, which starts on line 3
    printf '__kernel void k(__global int *in, __global int *out) {\nconst int id = get_global_id(0);\n%s\n}\n' "$1"
}

# Some of these kernels have faults, which are not the point here.
count() { # GLOBAL LOCAL [XRAY_OPTION...], with the source on stdin
    cat >k.cl
    "$ROOT/xray" --json report.json --html page.html "${@:3}" "$LAUNCH" k.cl k "$1" "$2" || [ $? -eq 1 ]
}

is() { # JQ_FILTER VALUES; line(N) is the counts of that line
    local actual
    actual=$(jq -r "def line(n): .lines[] | select(.line == n); .kernels[0] | [$1] | join(\" \")" report.json)
    [ "$actual" = "$2" ] || { echo "$1 is $actual" >&2 && return 1; }
}

@test "atomics collide on one address, and move their bytes twice" {
    kernel '__local int cells[64]; cells[id] = 0; atomic_inc(cells + id);
            atomic_add(out + id % 4, 1); atomic_cmpxchg(in + id, 7, 8);' | count 64 64
    is '.local_atomic[]' "2 64 0 512"
    is '.global_atomic[], .global_bytes' "4 128 56 1024 1024"
}

@test "constant reads stand apart, and the compiler's own do not count" {
    { echo '__constant int table[8] = {1, 2};'
      kernel 'int own[3] = {1, 2, 3}; if (id == 0) printf("%s", "text");
              out[id] = own[id % 3] + table[id % 4] + vload2(0, table).y;'; } | count 32 32
    is '.constant_load[], .global_bytes' "3 6 3 384 128"
}

@test "an asynchronous copy counts on the line that asks for it" {
    kernel '__local int a[100], b[32]; event_t events[2];
            events[0] = async_work_group_copy(a, in, 100, 0);
            events[1] = async_work_group_strided_copy(b, in, 32, 8, 0);
            wait_group_events(2, events);
            events[0] = async_work_group_copy(out, b, 32, 0); wait_group_events(1, events);' | count 64 64
    is 'line(4) | .global_load[], .local_store[]' "4 13 13 400 4 4 4 400"
    is 'line(5).global_load[]' "1 32 4 128"
    is 'line(6).global_bytes' 0
    is 'line(7).global_store[]' "1 4 4 128"
}

@test "accesses outside a buffer spoil no other count" {
    kernel '__local int a[8]; out[id - 8] = 1;
            event_t e = async_work_group_copy(a, out - 8, 8, 0); wait_group_events(1, &e);' | count 32 32
    is '.global_store[]' "1 3 3 96"
}

@test "steps, operations, lanes and barriers follow the source" {
    kernel 'float4 v = 1.0f; float sum = 0.0f;
            if (id == 5)
                for (int i = 0; i < 10; i++)
                    sum = sum * 2.0f + dot(v, v + v) + fmax(sum, 1.0f);
            barrier(CLK_LOCAL_MEM_FENCE);' | count 128 64
    local busiest=$((3 + (11 + 10) + 10 * (3 + 2 * 4)))
    is '.flops, .barriers, .busiest_steps, .steps' "$((10 * (2 + 7 + 4 + 1 + 1))) 2 $busiest $((127 * 3 + busiest))"
    is 'line(6) | .busiest_steps, .active_lanes * 32' "110 1"
}

@test "the warp has the width that is asked for" {
    kernel '__local int cells[64]; cells[id] = in[id];' >source
    count 64 64 --warp 64 <source
    is '.global_load[], .local_store[]' "1 8 8 256 1 2 2 256"
    count 64 64 --warp 1 <source
    is '.global_load[]' "64 64 64 256"
}

@test "the worst request and the cells outlast smaller launches" {
    kernel 'out[id] = in[id / 32 == 3 ? 8 * id : id / 2];' >k.cl
    "$ROOT/xray" --html page.html "$LAUNCH" k.cl k 1 1 k.cl k 192 64 k.cl k 2 2
    grep '^{"command"' page.html | sed 's|</script>$||' >report.json
    is 'line(3).uses[0] | .array, (.worst | .group, .first_item, .cost, .fewest, .offsets[1])' "in 1 32 32 4 $((4 * 8 * 97))"
    is 'line(3).uses[0].footprint | .group, (.cells | length), .cells[31][]' "0 32 124 2"
}

@test "lanes that reach two arrays are drawn apart" {
    kernel '__local int odd, even; if (id == 0) odd = even = 0; barrier(CLK_LOCAL_MEM_FENCE);
            atomic_inc(id % 2 ? &odd : &even);' >source
    run -0 count 32 32 <source
    output_has "address A B A B"
}

@test "lines keep their file and text across programs and processes" {
    printf '\r\nint twice(int x) { return 2 * x; }\r\n' >part.h
    printf '\n\n\n\n\n\nnot what the program passed\n' >'a"b.cl'
    { printf '#line 20 "a\\042b.cl"\n#include "part.h"\n/*\n#line 1\n*/\n'
      kernel $'out[id] = twice(id);\n#line 7\nin[id] = 1;'; } >one.cl
    kernel 'out[id] = 2;' >two.cl
    # shellcheck disable=SC2016 # for the inner shell
    "$ROOT/xray" --json report.json sh -c '"$0" one.cl k 8 8 two.cl k 8 8 & "$0" one.cl k 8 8 && wait $!' "$LAUNCH"
    is '.programs[].launches' "2 1"
    is 'line(2) | select(.file == "part.h").text' "int twice(int x) { return 2 * x; }"
    is 'line(26), line(7) | .file, .text' 'a"b.cl out[id] = twice(id); a"b.cl in[id] = 1;'
    is 'line(3) | .file, .text' "two.cl out[id] = 2;"
}
