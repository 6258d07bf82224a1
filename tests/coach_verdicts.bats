#!/usr/bin/env bats
# Verdicts on kernels: right, wrong or over budget, with counts and stars. The answers in
# fixtures/coach are model-written and model-labelled.
load helpers
load coach

# Leaves the feedback in $output, unwrapped.
judged() { # STATUS EXERCISE [FILE], or STATUS FOLDER/EXERCISE.KIND for a fixture
    local name=${2#*/} file=${3:-answer.cl}
    [[ $2 != */* ]] || file=$ROOT/tests/fixtures/coach/$2.cl
    run "-$1" ./coach check "${name%%.*}" --file "$file"
    output=$(tr -s '\n ' ' ' <<<"$output")
}

@test "right kernels pass, whatever their layout" {
    judged 0 misjudged/histogram.right.swap_with_comment
    output_has "histogram: passed"
    judged 0 misjudged/relu_pool.right.scalar_clamp
    output_has "relu_pool: passed"
    judged 0 misjudged/transpose.right.strided_copy
    judged 0 misjudged/matvec4.right.upper_half
    output_has "matvec4: passed"
    judged 0 misjudged/matmul_tiled.right.mad_of_spare_items
    output_has "matmul_tiled: passed"
}

@test "kernels that are right only for friendly values or groups fail" {
    judged 1 misjudged/argmax.wrong.pad_minus_1e9
    output_has "wrong values" "near -FLT_MAX" "A spare work-item has won"
    judged 1 misjudged/transpose.wrong.assumes_square_groups
    output_has "transpose: failed" "groups of 4 x 2"
    judged 1 misjudged/reduce_sum.wrong.race_in_large_groups
    output_has "a data race" "groups of 128"
    judged 1 misjudged/histogram.wrong.swap_never_retried
    output_has "a data race"
    broken reduce_max 's/barrier(CLK_LOCAL_MEM_FENCE);/if (stride < 128) &/'
    judged 1 reduce_max
    output_has "a data race" "groups of 256"
}

@test "serial kernels are over budget, with the line at fault and the idle lanes" {
    judged 1 misjudged/reduce_sum.slow.one_item
    output_has "right, but over its budget" "one_item.cl:4:" "idle: # - - - - - - -" "Share the work"
    output_lacks "that they repeat"
    judged 1 misjudged/matmul_tiled.slow.one_item_in_16
    output_has "right, but over its budget" "in_16.cl:7:" "idle: # - - - # - - -"
    judged 1 prefix_sum exercises/day04/06_prefix_sum/wrong/each_adds_its_prefix.cl
    output_has "(n = 256, groups of 256)" "that they repeat"
    output_lacks idle "Share the work"
}

@test "a kernel that is serial only in some groups is over budget too" {
    local serial='if (item == 0) { float s = 0; for (int j = i; j < min(n, i + (int)get_local_size(0)); j++) s += in[j]; group_sum[get_group_id(0)] = s; } return;'
    for size in 128 256; do
        broken reduce_sum "s/scratch.item. = i < n/if (get_local_size(0) == $size) { $serial } &/"
        judged 1 reduce_sum
        output_has "over its budget" "groups of $size"
    done
}

@test "what a task never asked for costs a star or earns a remark, and does not fail" {
    judged 0 misjudged/matmul_tiled.right.uncoalesced
    output_has "2 of 3 stars" "the third star allows" "uncoalesced.cl:9:" "sector A B C D" "bytes apart in b[]"
    broken early_return 's/scratch.other. </in[i - item + other] </'
    judged 0 early_return
    output_has "early_return: passed" "costs you nothing" "load them once"
    judged 0 early_return exercises/day04/03_early_return/solution.cl
    output_lacks "costs you nothing"
}

@test "a pass shows its counts beside the solution's, and a miss of bytes the line that repeats them" {
    judged 0 column_sums exercises/day03/03_column_sums/right/stores_now_and_then.cl
    output_has "1 of 3 stars" "yours solution budget" "traffic 2560 2112 3960" "sums[col] = sum;"
    judged 0 convolve_tiled exercises/day05/05_convolve_tiled/right/centre_read_twice.cl
    output_lacks "weights[tap]" # they are free
}

@test "list shows the stars of the answer as it stands, and the solutions have three" {
    mkdir answers
    cp exercises/day03/03_column_sums/right/staggered_rows.cl answers/column_sums.cl
    run -0 ./coach check column_sums
    for name in matmul_tiled convolve_tiled vector_add; do
        solve "$name"
        run -0 ./coach check "$name"
    done
    run -0 ./coach list
    grep -Eq 'passed +column_sums .*\[\*\*\.\]$' <<<"$output"
    [ "$(grep -Ec 'passed +(matmul|convolve)_tiled .*\[\*\*\*\]$' <<<"$output")" = 2 ]
    [ "$(grep -c '\[\*' <<<"$output")" = 3 ]
    echo '// edited' >>answers/column_sums.cl
    run -0 ./coach list
    output_lacks '[**.]'
}

@test "a pass that b38fa64 recorded stays, though that answer is over today's budget" {
    mkdir answers
    cp "$ROOT/tests/fixtures/coach/misjudged/reduce_sum.slow.one_item.cl" answers/reduce_sum.cl
    cp "$ROOT/tests/fixtures/b38fa64/serial_pass.progress" answers/.progress
    run -0 ./coach list
    grep -Eq '^  passed +reduce_sum ' <<<"$output"
}

@test "column-major indexing and rows that wrap round are named, and their neighbours are not" {
    judged 1 misexplained/matmul_tiled.column_major
    output_has "column-major indexing"
    judged 1 misexplained/convolve.wraps_rows
    output_has "lands in the row before or after" "given in = 1 2 / 3 4" "given weights = 1 2 3 / 4 5 6 / 7 8 9"
    judged 1 convolve_tiled exercises/day05/05_convolve_tiled/wrong/index_tested.cl
    output_has "lands in the row before or after" "given in = 1 2 / 3 4" "21 22 23 24 25"
    broken matmul_tiled 's/b\[(start + y) \* n + col\]/b[col * k + start + y]/'
    judged 1 matmul_tiled
    output_has "b as if it were transposed"
    output_lacks column-major
    broken convolve 's/col >= 0/col > 0/'
    judged 1 convolve
    output_has "wrong values"
    output_lacks "lands in the row"
}

@test "a kernel that is wrong only for some values is not told that its ids or shapes are" {
    vector_add 'if (i < n) c[i] = a[i] + 1 + b[i] - 1;'
    judged 1 vector_add
    output_has "values up to 1e-30"
    output_lacks Pattern
    vector_add 'if (i < n) c[i] = a[get_local_id(0)] + b[i];'
    judged 1 vector_add
    output_has "right only while there is one group"
    broken relu_pool 's/= largest;/= fmin(largest, 6);/'
    judged 1 relu_pool
    output_has "huge values"
    output_lacks Pattern
}

mistakes_are_named() { # with lines EXERCISE|SED_SCRIPT|CAUSE on stdin
    while IFS='|' read -r name edit cause; do
        broken "$name" "$edit"
        judged 1 "$name"
        output_has "$cause"
        broken "$name" "$edit; s/^\( *[a-z_]*\[[^=]*\] = \)\([^;]*\);/\12 * (\2);/"
        judged 1 "$name"
        output_lacks "$cause"
    done
}

@test "a typical mistake that an exercise knows is named, and a doubled result is not taken for it" {
    mistakes_are_named <<<'saxpy|s/alpha \* x.i. + y/x[i] + alpha * y/|It is x that is to be scaled'
}

@test "the typical mistakes of the other exercises are named" {
    mistakes_are_named <<'END'
offset_ids|s/= get_global_id(0);/= place;/|includes the offset
offset_ids|s/= get_local_id(0)/= get_global_id(0) % get_local_size(0)/|Local ids count from 0
matvec4|s/dot(\(.*\), vector.q.)/\1.x * vector[q].x/|first float of each quad
column_sums|s/sum +=/sum =/|the last row alone
reverse_groups|s/= scratch.get.*/= in[get_global_size(0) - 1 - i];/|whole array reversed
matmul_tiled|s/for (int i = 0/sum = 0; &/|last pair of tiles alone
matmul_tiled|s/start < k;/start + TILE <= k;/|last tile along k is missing
reduce_sum|s/stride > 0/stride > 1/|stops one level early
reduce_max|s/-INFINITY/FLT_MIN/|smallest normal float
argmax|s/places.other. < places/places[other] > places/|its highest index
convolve|s/weights\[\(.*\)\] \* in/weights[8 - (\1)] * in/|back to front
END
}

@test "verify objects to a count that is not the solution's" {
    rm exercises
    mkdir -p exercises/day02
    cp -R "$ROOT/exercises/day02/01_vector_add" exercises/day02
    ln -s "$ROOT/exercises/kit" exercises
    break_file exercises/day02/01_vector_add/check.c 's/COUNT_STEPS, 6,/COUNT_STEPS, 9,/'
    run -1 ./coach verify --solutions
    output_has "should take 9 steps" "but takes 6"
}

@test "an answer that is over its budget, and too slow for a large case, is only over its budget" {
    vector_add 'if (i >= n) return; int j = 0; while (j < i) j++; c[j] = a[j] + b[j];'
    judged 1 vector_add
    output_has "right, but over its budget" "too slow for the largest cases"
}

@test "a second try after a collision costs no steps" {
    judged 0 float_add exercises/patterns/04_float_add/solution.cl
    output_has "busiest work-item 20 20 500"
}

@test "a pass in double precision earns a remark" {
    judged 0 misexplained/adam_step.right.double_literals
    output_has "adam_step: passed" "double precision" "literals.cl:8:" "0.5f"
    vector_add 'if (i < n) c[i] = a[i] + b[i]; if (i == n && a[0] > 1e35) printf("%f", a[0]);'
    judged 0 vector_add
    output_lacks double
}
