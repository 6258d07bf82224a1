#!/usr/bin/env bats
# Sizes are small, and no test looks at how long anything took.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

refused() { # MESSAGE OPTION...
    run -2 --separate-stderr ./day05 --trace "$BATS_TEST_TMPDIR/trace.json" "${@:2}"
    [ -z "$output" ]
    [[ $stderr == "error: "*"$1"* ]]
}

# The sizes in the first column of the sweep, on one line.
swept_sizes() {
    awk '/^ +local / { inside = 1; next } /^$/ { inside = 0 } inside { printf "%s ", $1 }' <<<"$output"
}

@test "day05: shows four timestamps for each command, in order, and names the experiments" {
    # A busy machine can stall the host between its clock and the device's, but not every time.
    for _ in 1 2 3 4 5; do
        run -0 ./day05 --size 100003
        [[ $output == *disagrees* ]] || break
    done
    output_has "100003 accounts" "every balance is right" clocks warmup groups transfers overlap roofline
    output_lacks "=="
    awk '/^  (write|kernel|read) +[0-9]/ { good += $2 <= $3 && $3 <= $4 && $4 <= $5 && end <= $4; end = $5 }
         END { exit good != 3 }' <<<"$output"
    [ "$(grep -c '|.*#.*|$' <<<"$output")" -eq 3 ]
}

@test "day05: the trace is JSON, and holds the times of the table and the overlap's chunks" {
    trace="$BATS_TEST_TMPDIR/a \"trace\".json"
    run -0 ./day05 --size 1001 --trace "$trace" --experiment overlap
    [ "$(jq -c '[.traceEvents[] | select(.name == "process_name").args.name]' "$trace")" = \
        '["Write, kernel, read","One queue","Two queues"]' ]
    jq -e '[.traceEvents[] | select(.ph == "X" and .ts >= 0 and .dur >= 0)] | length == 3 * 27' "$trace"
    end=$(awk '/^  kernel +[0-9]+\./ { print $5 }' <<<"$output")
    jq -e --argjson ms "$end" \
        '.traceEvents[] | select(.name == "kernel") | (.ts + .dur) / 1000 - $ms | fabs < 0.001' "$trace"
}

@test "day05: a trace that cannot be written is refused before anything is printed" {
    for path in "$BATS_TEST_TMPDIR/absent/trace.json" /dev/full; do
        run -1 --separate-stderr ./day05 --size 1 --trace "$path"
        [ -z "$output" ]
        [[ $stderr == "error: cannot write the trace to '$path'"* ]]
    done
}

@test "day05: a wrong command line is refused before anything is printed, and leaves an old trace alone" {
    echo old >"$BATS_TEST_TMPDIR/trace.json"
    refused "unknown experiment 'roof'; allowed: clocks, warmup, groups, transfers, overlap, roofline, all" \
        --experiment roof
    refused "bad size" --size 0
    refused "the limit" --size 2147483647
    # With 1 GiB on the device, this size fits main.c's two buffers but not the experiments' six.
    POCL_MEMORY_LIMIT=1 refused "the limit" --size 60000000 --experiment overlap
    [ "$(cat "$BATS_TEST_TMPDIR/trace.json")" = old ]
}

@test "day05: every experiment runs with one account and groups of one" {
    POCL_MAX_WORK_GROUP_SIZE=1 run -0 ./day05 --size 1 --experiment all
    [ "$(grep -c '^== ' <<<"$output")" -eq 6 ]
    [ "$(swept_sizes)" = "NULL 1 " ]
    output_has "not the true ceilings"
    output_lacks nan " inf"
}

@test "day05: every experiment is clean under xray, with a limit that is no power of two" {
    GROUP_LIMIT=6 run -0 on_small_device xray_clean ./day05 --size 13 --experiment all
    [ "$(grep -c '^== ' <<<"$output")" -eq 6 ]
    [ "$(swept_sizes)" = "NULL 1 2 4 6 " ]
}

@test "day05: says so when the event clock is wrong, and uses the host's" {
    cc -shared -fPIC -Icommon tests/mocks/faults.c -o "$BATS_TEST_TMPDIR/faults.so" -ldl
    for fault in "clock:reads zero" "backward_clock:runs backwards"; do
        run -0 env LD_PRELOAD="$BATS_TEST_TMPDIR/faults.so" MOCK_FAULT="${fault%:*}" \
            ./day05 --size 1000 --experiment all
        output_has "The event clock ${fault#*:}" "(unreliable)" "Two queues against one"
        output_lacks "timed by events" "# running" nan " inf"
    done
}

@test "day05: a clock in the wrong units still gets its timeline, but the experiments distrust it" {
    cc -shared -fPIC -Icommon tests/mocks/faults.c -o "$BATS_TEST_TMPDIR/faults.so" -ldl
    run -0 env LD_PRELOAD="$BATS_TEST_TMPDIR/faults.so" MOCK_FAULT=slow_clock \
        ./day05 --size 2000000 --experiment clocks
    output_has "# running" "The event clock disagrees with the host's" "(unreliable)"
}

@test "day05: under xray the timeline is a GPU's, with a thin kernel between two long copies" {
    run -0 ./xray ./day05
    [[ $output =~ write\ +\|[-.]*#{20} && $output =~ kernel\ +\|[-.\ ]+#\  && $output =~ \#{20}\| ]]
}

@test "day05: overlap waits for its reads on rusticl, whose clFinish skips flushed commands" {
    use_rusticl
    run -0 ./day05 --size 1001 --experiment overlap
    output_has "Two queues against one"
}

@test "day05: the check fails on a missing month, and on one missing account" {
    scratch_lesson day05
    kernel=$SCRATCH/day05_profiling/kernels/savings.cl
    break_file "$kernel" 's/int month = 0/int month = 1/'
    run -1 "$SCRATCH/day05" --size 5000
    output_has "savings: wrong result at index 0" "(5000 wrong)"

    break_file "$kernel" 's/int month = 1/int month = 0/; s/>= count/>= min(count, 4999)/'
    run -1 "$SCRATCH/day05" --size 5000
    output_has "index 4999" "nan (1 wrong)"
}

@test "day05: each experiment's own check fails on a wrong kernel" {
    scratch_lesson day05
    # Right for the 12 months of main.c, so that the program gets as far as the experiment.
    break_file "$SCRATCH/day05_profiling/kernels/savings.cl" 's/int month = 0/int month = months != 12/'
    for name in clocks warmup groups transfers overlap roofline; do
        run -1 "$SCRATCH/day05" --size 1001 --experiment "$name"
        output_has "error: $name" "wrong result"
    done

    # An account that nothing writes is still NaN.
    break_file "$SCRATCH/day05_profiling/kernels/savings.cl" \
        's/int month = months != 12/int month = 0/; s/>= count/>= count - (months != 12)/'
    run -1 "$SCRATCH/day05" --size 1001 --experiment clocks
    output_has "clocks: wrong result at index 1000" nan
}

@test "day05: a ceiling cannot be raised by leaving work out" {
    scratch_lesson day05
    break_file "$SCRATCH/day05_profiling/kernels/peak.cl" 's/int month = 0/int month = 1/'
    run -1 "$SCRATCH/day05" --size 1001 --experiment roofline
    output_has "roofline, peak: wrong result"

    break_file "$SCRATCH/day05_profiling/kernels/copy.cl" 's/i < vectors/i < vectors - 1/'
    run -1 "$SCRATCH/day05" --size 1001 --experiment roofline
    output_has "roofline, copy: wrong result"
}
