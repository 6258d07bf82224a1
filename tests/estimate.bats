#!/usr/bin/env bats
# The estimate against an H100's saved times, the advice that follows from it, and where xray shows it.
load helpers
load xray

setup_file() {
    cd "$ROOT" || return
    make -s build/tests/estimate/{estimate,measure} build/tests/sim/flags build/tests/counts/launch
    LC_ALL=C tests/estimate/run >"$BATS_FILE_TMPDIR/estimates.csv"
    cc -g tests/fixtures/estimate/timeline.c -Icommon -o "$BATS_FILE_TMPDIR/timeline" -lOpenCL
}

setup() {
    cd "$ROOT" || return
    ESTIMATES=$BATS_FILE_TMPDIR/estimates.csv
    TIMES=docs/measured/estimate_times.csv
    LAUNCH=build/tests/counts/launch
    SLOW=tests/fixtures/estimate/slow.cl
    OLD=$BATS_TEST_TMPDIR/old.json
}

microseconds() { # CSV NAME
    awk -F, -v name="$2" '$2 == name { print $3 }' "$1" | grep -Ex '[0-9.]+'
}

# Fails for a number that is missing or NaN too.
is_below() { # NUMBER SHARE OTHER
    [[ $1 =~ ^[0-9.]+$ && $3 =~ ^[0-9.]+$ ]] &&
        awk -v number="$1" -v share="$2" -v other="$3" 'BEGIN { exit !(number < share * other) }'
}

have_one_estimate() { # CSV NAME NAME
    local first
    first=$(microseconds "$1" "$2") && [ "$(microseconds "$1" "$3")" = "$first" ]
}

# The first launch gets this advice. The second follows it, and takes at most three quarters as
# long: by the estimate, and on the card.
helps() { # SLOW FAST WORDS
    local file=tests/estimate/fitted/${1%%/*}.cl table
    tests/sim/compile "$file" | ONLY=$1 build/tests/estimate/estimate "$file" | grep -F -- "$3" || return
    for table in "$ESTIMATES" "$TIMES"; do
        is_below "$(microseconds "$table" "$2")" 0.75 "$(microseconds "$table" "$1")" || return
    done
}

flat() { # the last output, on one line
    output=$(tr '\n' ' ' <<<"$output")
}

@test "of the launches held out, four in five are within a factor of two, and nine pairs in ten in order" {
    awk -F, 'NR == FNR { time[$2] = $3; next }
        $1 == "held_out" {
            estimate[$2] = $3
            count++
            near += $3 <= 2 * time[$2] && time[$2] <= 2 * $3
        }
        END {
            for (slow in estimate) for (fast in estimate) {
                split(slow, one, "/"); split(fast, other, "/")
                if (one[1] != other[1] || time[slow] < 2 * time[fast]) continue
                pairs++
                in_order += estimate[slow] > estimate[fast]
            }
            print near " of " count ", and " in_order " of " pairs
            exit !(count >= 100 && near >= 0.8 * count && pairs >= 100 && in_order >= 0.9 * pairs)
        }' "$TIMES" "$ESTIMATES"
}

@test "the published estimates are the model's, and each has a time" {
    # Another version of clang may move them a little. After a change to the model: make reports docs
    paste -d, "$ESTIMATES" docs/measured/estimates.csv |
        awk -F, 'NR > 1 && ($2 != $7 || $3 !~ /^[0-9.]+$/ || $3 > 1.05 * $8 || $8 > 1.05 * $3) { print; is_stale = 1 }
            END { exit is_stale }'
    diff <(cut -d, -f2 "$ESTIMATES" | sort) <(cut -d, -f2 "$TIMES" | sort)
}

@test "advice on the launch helps" {
    helps copy/looping/one_group copy/looping/1024_groups "only 256 work-items"
    helps copy/plain/groups_of_4 copy/plain "Groups of 4 are too small"
    helps copy/bytes copy/plain "each take several elements"
    helps lanes/packed/groups_of_8 lanes/packed "Groups of 8 are too small"
}

@test "advice on memory helps" {
    helps matmul/rows_first/squares matmul/coalesced/squares "8192 bytes apart in a[]"
    helps copy/in_2d/narrow_groups copy/in_2d/wide_groups "try groups of 32 x 8"
    helps records/one_member records/own_array "side by side"
    helps records/long_in_pieces records/whole "try a float4 pointer"
    helps transpose/tiled/unpadded transpose/tiled/padded "add one element to each row"
    helps matmul/summing_in_memory matmul/coalesced/squares "element of c[] again and again"
    helps matmul/coalesced/lines matmul/tiled "in local memory"
    helps matmul/tiled matmul/blocks "compute more results at once"
}

@test "advice on atomics helps" {
    helps atomics/global_bins/256 atomics/local_bins/256 "update bins[] once a group"
    helps atomics/local_bins/item_each atomics/local_bins/256 "take turns there. With fewer groups"
    helps atomics/local_bins/1 atomics/local_bins_in_runs "in a variable first"
}

@test "advice on arithmetic helps" {
    helps arithmetic/double_literals arithmetic/product "write 2.0f"
    helps arithmetic/double_power arithmetic/general_power "It computes in double"
    helps arithmetic/power arithmetic/square "x * x"
    helps arithmetic/sine arithmetic/native_sine "Try native_sin"
    helps arithmetic/remainder_by_argument arithmetic/remainder_by_constant "make it a constant"
}

@test "advice on idle lanes helps" {
    helps lanes/long_loops_apart lanes/long_loops_together "This loop differs in length"
    helps lanes/alternating lanes/packed "give the work to neighbouring items"
    helps lanes/first_item_loops lanes/all_items_loop "One lane of a warp works here"
}

@test "there is no advice where it would not help on the card" {
    for name in copy/plain copy/gather/of_16M records/in_pieces lookup/constant_apart \
        lookup/chain/many sum/local_counter atomics/global_bins/1M arithmetic/native_sine; do
        grep -x "fitted,$name,[0-9.]*,[a-z0-9_]*," "$ESTIMATES"
    done
    # These read an element twice, which is no loop's doing.
    run -1 grep -E '^held_out,(argmax|search)/.*variable' "$ESTIMATES"
}

@test "a constant under an if, a buffer's unused end, or idle groups do not change an estimate" {
    local file=tests/fixtures/estimate/rules.cl table=$BATS_TEST_TMPDIR/rules.csv name
    tests/sim/compile $file | build/tests/estimate/estimate $file | sed 's/^/,/' >"$table"
    for name in some_clamped all_clamped either chosen; do
        is_below "$(microseconds "$table" rules/plain)" 1.1 "$(microseconds "$table" rules/$name)"
    done
    have_one_estimate "$table" rules/start/of_large rules/start/of_small
    have_one_estimate "$table" rules/first_item/alone rules/first_item/among_many
}

@test "a sample has the first group if that does all the work, however long it takes" {
    run -0 xray "$LAUNCH" "$SLOW" first_group_works 16384 256
    [ "$(report '.kernels[0] | .busiest_steps > 250000 and .watched.sampled == 1 and .seconds > 1e-4')" = true ]
}

@test "groups of one work-item get the advice that larger ones do" {
    run -0 xray "$LAUNCH" "$SLOW" sines 16384 1
    flat
    output_has "Groups of 1 are too small" "Try native_sin"
}

@test "xray gives the same estimate, rounded, and the launch's event carries it" {
    ONLY=transpose/direct/rows_of_256 ONCE=1 run -0 xray build/tests/estimate/measure \
        tests/estimate/fitted/transpose.cl
    local expected
    expected=$(microseconds "$ESTIMATES" transpose/direct/rows_of_256)
    output_has "Simulator,transpose/direct/rows_of_256,$expected"
    [ "$(report '.kernels[0] | (.seconds * 1e7 | round) / 10 == '"$expected")" = true ]
    [ "$(report '.kernels[0] | .limit, .programs[0].advice[0].remedy' | xargs)" = "l2_cache coalesce" ]
    flat
    [[ $output =~ "The estimate for direct is about 0."[0-9]{2}" ms on an H100, bound by scattered writes of out[]." ]]
    output_has "That could bring it down to about 0.0"
}

@test "the report leads with the kernel that takes longest, and rows name their kernels" {
    run -0 xray "$LAUNCH" "$SLOW" plain 4096 256 "$SLOW" one_warp_in_double 32 32
    [[ ${lines[0]} == "The estimate for one_warp_in_double, which takes longest, is about"* ]]
    grep -E '^plain +1 .* the launch itself$' <<<"$output"
    grep -E '^one_warp_in_double +1 .* too few work-items$' <<<"$output"
    flat
    output_has "only 32 work-items" "It computes in double" "x * x for a square"
}

@test "a value that one item reads again belongs in a variable, not in local memory" {
    run -0 xray "$LAUNCH" "$SLOW" rereads_in_uneven_loop 4096 256
    flat
    output_has "This loop differs in length" "same element of in[] again and again"
    [ "$(report '[.. | .advice? | strings] | join(" ") | test("variable"), test("local")' | xargs)" = "true false" ]
}

@test "waste that is spread over like lines is named, even in a small launch" {
    run -0 xray "$LAUNCH" "$SLOW" spread_conflicts 64 32
    flat
    output_has "bound by the launch itself" "so they share banks" "The same goes for 11 more lines" \
        "At a size that fills the card"
}

@test "a kernel with a fault gets no advice on its speed" {
    run -1 xray "$LAUNCH" "$SLOW" one_warp_in_double 64 64
    output_has "The estimate for" "race"
    output_lacks "That could"
}

@test "the whole program says when copying or launching costs the most" {
    run -0 xray "$BATS_FILE_TMPDIR/timeline" 2 1
    output_has "Copying costs the most"
    run -0 xray "$BATS_FILE_TMPDIR/timeline" 2000 0
    output_has "Launching costs the most" "2000 launches"
    [ "$(report '.estimate | .launches, (.seconds - .kernels - .launches - .copies | fabs < 1e-9)' | xargs)" = "0.01 true" ]
    run -0 xray "$LAUNCH" "$SLOW" one_warp_in_double 32 32
    output_lacks "costs the most"
}

@test "events show a GPU's timeline: the same each time, with overlap between two queues" {
    times() { # LAUNCHES QUEUES [pinned]
        xray "$BATS_FILE_TMPDIR/timeline" "$@" | sed -n 's/^nanoseconds: //p' | grep .
    }
    local one
    one=$(times 4 1)
    [ "$(times 4 1)" = "$one" ]
    is_below "$(times 4 2)" 0.75 "$one"
    is_below "$(times 4 1 pinned)" 0.5 "$one"
}

@test "--against shows before and after, also into the same file" {
    sed 's/ID \* 32 + k/ID + 64 * k/' "$SLOW" >"$BATS_TEST_TMPDIR/mended.cl"
    ./xray --json "$OLD" "$LAUNCH" "$SLOW" spread_conflicts 262144 32 "$SLOW" plain 64 64 >/dev/null
    run -0 ./xray --against "$OLD" --json "$OLD" "$LAUNCH" "$BATS_TEST_TMPDIR/mended.cl" spread_conflicts 262144 32
    grep -E '^spread_conflicts +0\.0[0-9]+ +0\.0[0-9]+  [0-9.]+ times as fast$' <<<"$output"
    grep -E '^  local passes +3145728 +98304$' <<<"$output"
    grep -E '^plain +0\.005[0-9] +-$' <<<"$output"
    output_has "it was bound by bank conflicts in tile[]"
    run -0 ./xray --against "$OLD" "$LAUNCH" "$BATS_TEST_TMPDIR/mended.cl" spread_conflicts 262144 32
    grep -E '^spread_conflicts .* about the same$' <<<"$output"
}

@test "--against keeps the rungs of a ladder apart" {
    ./xray --json "$OLD" ./day02 --size 64x64 --once >/dev/null
    run -0 ./xray --against "$OLD" ./day02 --size 64x640 --once
    sed -n '/^Against/,$p' <<<"$output" | grep -c '^matvec [12]_[a-z]*\.cl ' | grep -x 2
}

@test "--against opens a report from before there were estimates, and refuses other files at once" {
    run -0 ./xray --against tests/fixtures/6213d33/xray.json "$LAUNCH" "$SLOW" plain 4096 64
    grep -E '^plain +- +0\.005[0-9]$' <<<"$output"
    grep -E '^  global sectors +16 +1024$' <<<"$output"
    run -2 ./xray --against "$OLD" touch "$BATS_TEST_TMPDIR/ran"
    output_has "cannot read $OLD"
    for text in '' '{"format": 1, "kern' '[1]' '{"format": 2, "kernels": []}'; do
        printf %s "$text" >"$OLD"
        run -2 ./xray --against "$OLD" touch "$BATS_TEST_TMPDIR/ran"
        output_has "$OLD is not"
    done
    [ ! -e "$BATS_TEST_TMPDIR/ran" ]
}
