#!/usr/bin/env bats
# --file: the learner's kernel as a row of a ladder, and in bench.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

start_from() { # RUNG_FILE [SED_SCRIPT]
    cp "$ROOT/$1" "my kernel.cl"
    [ $# -eq 1 ] || break_file "my kernel.cl" "$2"
}

with_mine() { # PROGRAM ARGUMENT...
    "$ROOT/$1" "${@:2}" --file "my kernel.cl"
}

has_timed_row() { # NAME
    grep -Eq "^  $1 +([-a-zA-Z]+ +)?[0-9]+\.[0-9]+" <<<"$output"
}

copy_runs() { # RUNG_FILE SIZE [OPTION...]
    start_from "$1"
    run -0 with_mine "${1%%_*}" --kernel mine --size "${@:2}"
    has_timed_row mine
}

@test "own: a copy of a rung runs, given its shape" {
    copy_runs day02_matvec/kernels/1_row.cl 67x45
    copy_runs day02_matvec/kernels/3_wide.cl 67x45 --local 8x4
    copy_runs day02_matvec/kernels/5_block.cl 67x45 --local 1x16 --item 4
    copy_runs day03_matmul/kernels/3_tiled.cl 33x17x21
    copy_runs day03_matmul/kernels/4_registers.cl 33x17x21 --item 2x3 --local 4x2
    copy_runs day04_reduction/kernels/2_sequential.cl 1003
    copy_runs day04_reduction/kernels/5_chunks.cl 1003 --local 1 --item 100
}

@test "own: stands beside the rungs, or beside the one that --kernel names" {
    start_from day02_matvec/kernels/1_row.cl
    run -0 with_mine day02 --size 67x45
    has_timed_row mine
    has_timed_row block
    start_from day03_matmul/kernels/2_coalesced.cl
    run -0 with_mine day03 --size 9x8x7 --kernel naive
    has_timed_row mine
    has_timed_row naive
    output_lacks tiled
    start_from day04_reduction/kernels/1_interleaved.cl
    run -0 with_mine day04 --size 1003 --kernel best
    has_timed_row mine
    has_timed_row chunks
}

@test "own: sees --item and --local as macros, and is launched so" {
    start_from day03_matmul/kernels/4_registers.cl \
        's/^    float sum\[.*/& if (LOCAL_X != 4 || LOCAL_Y != 2 || ITEM_ROWS != 2 || ITEM_COLS != 3 || get_local_size(0) != 4) return;/'
    run -0 with_mine day03 --size 9x8x7 --kernel mine --item 2x3 --local 4x2
    run -1 with_mine day03 --size 9x8x7 --kernel mine --item 3x2 --local 4x2
}

is_wrong() { # TEXT PROGRAM ARGUMENT...
    run -1 --separate-stderr with_mine "${@:2}"
    [[ $stderr == *"$1"* ]]
}

@test "own: what is right only at the round size asked for fails" {
    start_from day03_matmul/kernels/2_coalesced.cl 's/row \* k + i/row * n + i/'
    is_wrong "mine: wrong result at index 41" day03 --size 32x32x32
    output_has "./xray with --kernel mine --size 19x23x41" "A (19 x 23)"
    is_wrong "mine, at a small odd size: wrong result" bench matmul --size 32 --kernel mine
    start_from day02_matvec/kernels/1_row.cl 's/col < n;/col < n \/ 4 * 4;/'
    is_wrong "mine: wrong result at index 0" day02 --size 64x64 --kernel mine
    start_from day04_reduction/kernels/2_sequential.cl 's/id < n ?/id < n \&\& (n < 9 || id < n \/ 256 * 256) ?/'
    is_wrong "mine, with the maximum at element 600" day04 --size 256 --kernel mine
}

@test "own: rows and columns that are swapped fail at the odd size" {
    start_from day03_matmul/kernels/1_naive.cl
    is_wrong "mine: wrong result" day03 --size 32x32x32 --kernel mine
}

@test "own: bench tells a cell that was never written from one that is wrong" {
    start_from day03_matmul/kernels/2_coalesced.cl 's/row >= m/row >= m - 1/'
    is_wrong "may never have been written" bench matmul --size 9 --kernel mine
    start_from day03_matmul/kernels/2_coalesced.cl 's/= sum;/= sum + 1;/'
    is_wrong "wrong result at index 0" bench matmul --size 9 --kernel mine
    [[ $stderr != *"never have been written"* ]]
}

@test "own: a folder or an empty file is refused before anything runs" {
    mkdir folder.cl && touch empty.cl
    for program in day02 day03 day04 "bench max"; do
        for file in folder.cl empty.cl; do
            # shellcheck disable=SC2086 # two words
            run -1 --separate-stderr "$ROOT"/$program --file $file
            [[ -z $output && $stderr == *"$file: "* ]]
        done
    done
}

@test "own: what is wrong only at full size fails too" {
    start_from day03_matmul/kernels/2_coalesced.cl 's/= sum;/= sum + (row == 49);/'
    is_wrong "mine: wrong result at index 147" day03 --size 50x2x3 --kernel mine
    start_from day02_matvec/kernels/1_row.cl 's/= sum;/= sum + (row == 199);/'
    is_wrong "mine: wrong result at index 199" day02 --size 200x2 --kernel mine
    start_from day04_reduction/kernels/2_sequential.cl 's/id < n ?/id < min(n, 999) ?/'
    is_wrong "mine, with the maximum at element 999" day04 --size 1000 --kernel mine
    start_from day04_reduction/kernels/2_sequential.cl 's/id < n ?/id < n \&\& n < 999 ?/'
    is_wrong "mine: wrong result" bench max --size 1000
}

@test "own: xray sees the overrun itself, and nothing in a right kernel" {
    for case in "day02_matvec/kernels/1_row.cl 3x3 s/row.>=.m/row>m/" \
        "day03_matmul/kernels/3_tiled.cl 3x3x3 s/if.(row.<.m.&&.col.<.n)$//" \
        "day04_reduction/kernels/2_sequential.cl 3 s/id.<.n.?/id<=n?/"; do
        read -r file size edit <<<"$case"
        command=("$ROOT/${file%%_*}" --size "$size" --kernel mine --file "my kernel.cl")
        start_from "$file"
        run -0 xray_clean "${command[@]}"
        start_from "$file" "$edit"
        run -99 xray_clean "${command[@]}"
        output_has "is out of bounds"
    done
}

@test "own: the file is the one in the working directory, even if the course has one of that name" {
    mkdir day02_matvec
    cp "$ROOT/day02_matvec/kernels/1_row.cl" day02_matvec/matvec4.cl
    run -0 "$ROOT/day02" --size 5x5 --kernel mine --file day02_matvec/matvec4.cl
    run -2 "$ROOT/day02" --size 5x5 --file day02_matvec/kernels/1_row.cl
    output_has "cannot find 'day02_matvec/kernels/1_row.cl'"
}

@test "own: a wrong name, a build error and wrong options each say what to do" {
    start_from day02_matvec/kernels/1_row.cl
    run -1 with_mine day03 --size 1x1x1
    output_has CL_INVALID_KERNEL_NAME
    start_from day03_matmul/kernels/2_coalesced.cl 's/sum +=/summ +=/'
    run -1 with_mine day03 --size 1x1x1
    output_has "my kernel.cl:14"
    start_from day03_matmul/kernels/2_coalesced.cl
    POCL_MAX_WORK_GROUP_SIZE=64 run -2 with_mine day03 --size 1x1x1
    output_has "--local is too large; the limit is 64"
    for program in "day02 --size 1x1" "day03 --size 1x1x1" "day04 --size 1" "bench matmul --size 1"; do
        read -ra command <<<"$program"
        for bad in --item=0 --local=4x --item=2147483647x2147483647 --local=2147483647; do
            run -2 with_mine "${command[@]}" "$bad"
            [ "${#lines[@]}" -eq 1 ] # nothing ran
        done
        run -2 "$ROOT/${command[0]}" "${command[@]:1}" --local 4
        output_has "--local needs --file"
    done
    run -2 with_mine day04 --size 1 --local 1
    run -2 "$ROOT/day04" --kernel mine
    run -2 with_mine bench
    run -2 with_mine bench accuracy
}

@test "own: races in bench, as a row of the CSV" {
    touch libclblast.so.1 # it would spend long on compiling
    export LD_LIBRARY_PATH=$PWD
    for case in "matvec 40x70 day02_matvec/kernels/1_row.cl" "max 1003 day04_reduction/kernels/3_strided.cl" \
        "matmul 33x17x21 day03_matmul/kernels/2_coalesced.cl"; do
        read -r op size file <<<"$case"
        start_from "$file"
        run -0 with_mine bench "$op" --size "$size" --csv
        output_has "$op,$size,mine," ",own" "times the speed of mine"
    done
}
