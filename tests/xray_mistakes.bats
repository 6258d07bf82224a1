#!/usr/bin/env bats
# The host's mistakes of order and of size, each beside a right neighbour, and large launches.
load helpers
load xray

setup_file() {
    cc -g -w "$FIXTURES/mistakes.c" -o "$HOST" -lOpenCL
}

says() { # TEXT...; wherever the lines are broken
    output=$(tr '\n' ' ' <<<"$output")
    output_has "$@"
}

# The run is clean but for notes, of which one is on the line with this name.
noted() { # SCENE NAME TEXT...
    run -0 xray "$HOST" "$1"
    [ "$(report "any(.notes[]; .line == $(line_of "$FIXTURES/mistakes.c" "$2"))")" = true ]
    says "but see the notes" "${@:3}"
}

in_the_kernel() { # SCENE KIND TEXT...
    run -1 xray "$HOST" "$1"
    [ "$(report '[.findings[].kind] | join(",")')" = "$2" ]
    says "${@:3}"
}

@test "xray: data that is used or changed before its wait" {
    for scene in early_float early_pages; do
        faulty $scene order:mistakes.c:early
        says "is used before anything has waited"
    done
    faulty early_change order:mistakes.c:early
    says "is changed"
    faulty source_changed order:mistakes.c:source_changed
    faulty early_fwrite_pages order:mistakes.c:early
    clean early_elsewhere_pages passed_on
    noted early_nan_pages early "it seems"
}

@test "xray: a small int that is used too early is wrong, and the report says what it cannot see" {
    run -0 xray "$HOST" early_int
    [ "${lines[0]}" -eq -4737097 ]
    says "Not fully watched: 1 small read"
}

@test "xray: a watchpoint sees an early look at a small result, and takes no strlen nearby for one" {
    cc "$FIXTURES/watchpoint.c" -o "$BATS_TEST_TMPDIR/watchpoint"
    "$BATS_TEST_TMPDIR/watchpoint" || skip "this system allows no watchpoints"
    faulty early_first order:mistakes.c:early
    says "is used before anything has waited"
    faulty early_last order:mistakes.c:early
    clean early_neighbour
}

@test "xray: commands with nothing to order them, and a time that is asked for too early" {
    faulty two_queues order:mistakes.c:two_queues
    says "different queues"
    [ "$(report '.notes | length')" -eq 0 ]
    faulty out_of_order order:mistakes.c:out_of_order
    says "This queue is out of order"
    faulty unflushed order:mistakes.c:launch
    says "never flushed"
    faulty early_time order:mistakes.c:early_time
    clean linked_queues gated_queues two_halves polled_time polled_both
}

@test "xray: the host's memory without a map, and mapped memory at the wrong time" {
    faulty unmapped_host_array order:mistakes.c:launch
    says "never mapped or read" "exit status 1"
    faulty changed_host_array order:mistakes.c:launch
    says "without a map"
    faulty still_mapped order:mistakes.c:launch
    faulty after_unmap access:mistakes.c:after_unmap
    clean mapped mapped_host_array
}

@test "xray: a write through a map that is for reading" {
    faulty written_map access:mistakes.c:written_map
    says CL_MAP_WRITE
}

@test "xray: each buffer has its line, and the notes come from it" {
    noted short_range fetch "reads 32 bytes of out that nobody wrote" "byte 224"
    [ "$(report '.buffers[] | [.name, .bytes, .host_wrote, .kernels_read, .kernels_wrote, .host_read] | join(",")' | xargs)" = \
        "in,256,256,224,0,0 out,256,0,0,224,256" ]
    output_lacks half quarter
    noted half input "exactly the first half of in"
    noted read_in_elements fetch "only a quarter"
    in_the_kernel write_in_elements uninitialised "only a quarter" "count bytes"
    noted int_for_float int_for_float "factor" "the integer 2"
    in_the_kernel flat_kernel race "never asks for an id in dimension 1"
    output_lacks atomic
    clean plain transfers
}

@test "xray: an overrun names its buffer, and a guard is advised only where it would help" {
    in_the_kernel rounded_up out-of-bounds "at index 64" "64 elements of 4 bytes" "Guard the access" \
        "mistakes.c:$(line_of "$FIXTURES/mistakes.c" input):"
    for scene in next:"by hand" triples:"a float3 has 16 bytes" buffer_in_elements:"given in elements"; do
        in_the_kernel "${scene%%:*}" out-of-bounds "${scene#*:}"
        output_lacks Guard
    done
    in_the_kernel write_only access "out is a write-only buffer" CL_MEM_READ_WRITE \
        "mistakes.c:$(line_of "$FIXTURES/mistakes.c" remade):"
}

@test "xray: the compiler's errors and warnings, with their lines and cures" {
    run -1 xray "$HOST" plain 'void f(float x) { x = sqrtf(x); }'
    [ "$(report '.findings[0] | [.kind, .line, .source] | join(",")')" = 'build,16,void f(float x) { x = sqrtf(x); }' ]
    says "Write sqrt."
    run -0 xray "$HOST" plain 'void f(void) { printf("%d", get_global_id(0)); }'
    [ "$(report '.notes[0].line')" -eq 16 ]
    says "format specifies type"
}

@test "xray: every version of OpenCL C builds" {
    for version in 1.1 1.2 2.0 3.0; do
        run -0 xray "$HOST" plain "#if __OPENCL_C_VERSION__ != ${version/./}0"$'\n#error\n#endif' "-cl-std=CL$version"
        output_has "No faults found."
    done
}

@test "xray: a large launch is sampled, its values are right, and its counts are scaled" {
    local counts='.kernels[0] | [.launches, .items, .global_load.sectors, .global_store.requests, .flops] | @json'
    run -0 xray "$HOST" large
    says "the values are right" "Watched in a sample: 1," "that they repeat: 2." "has computed values" \
        "No faults found in what was watched."
    [ "$(report '[.complete, .kernels[0].watched.sampled, .kernels[0].watched.unwatched] | @json')" = '[false,1,2]' ]
    sampled=$(report "$counts")
    run -0 xray --all-groups "$HOST" large
    output_has "the values are right" "No faults found."
    output_lacks sample "real device"
    [ "$(report .complete)" = true ]
    [ "$(report "$counts")" = "$sampled" ]
}

@test "xray: the sample holds the last group, and neighbours" {
    in_the_kernel large_overrun out-of-bounds "work-item 1048576" "the values are right"
    in_the_kernel large_race race "global memory"
}

@test "xray: a sample of very long groups is small enough to finish" {
    run -0 xray "$HOST" heavy_groups
    says "with 2 of their 8 groups"
    [ "$(report '.kernels[0] | [.groups_done, .flops] | @json')" = "[8,$((64 * 5000000))]" ]
}

@test "xray: without a real driver the rest is simulated" {
    use_no_driver
    run -0 xray "$HOST" large
    says "the values are right" "in what was watched"
    output_lacks "real device"
}

@test "xray: a kernel that the simulator cannot run is left to the real driver, and is no fault" {
    run -0 xray "$HOST" large_odd
    says "the values are right" "nor counted: 1" "bitreverse" "in what was watched"
    use_no_driver
    run -1 xray "$HOST" large_odd
    says "Neither the simulator nor a real driver could run odd"
    [ "$(report '.findings | length')" -eq 0 ]
}

@test "xray: scaled counts are within 5% of all groups', also where a range sticks out" {
    for lesson in "day03 --size 200x150x250 --kernel tiled" "day03 --size 210x300x100 --kernel naive" \
        "day02 --size 2003x4001 --kernel group"; do
        # shellcheck disable=SC2016 # these are jq's variables
        local per_item='.kernels[-1] | [.global_load.sectors, .local_load.passes, .steps, .flops] as $all | .items as $items | $all | map(. / $items)'
        # shellcheck disable=SC2086 # several words
        run -0 xray ./$lesson
        [ "$(report '.kernels[-1].watched.sampled')" -gt 0 ]
        sampled=$(report "$per_item")
        # shellcheck disable=SC2086
        run -0 xray --all-groups ./$lesson
        report "$per_item | [., $sampled] | transpose | all((.[0] - .[1] | fabs) <= 0.05 * .[0])" | grep -x true
    done
}
