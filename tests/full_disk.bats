#!/usr/bin/env bats
# What the programs say when they cannot write. Every write to /dev/full fails as on a full disk.
load helpers

to_full_disk() { # COMMAND...
    "$@" >/dev/full
}

@test "full disk: every program says that its output was lost, and exits with 1" {
    make -s beyond
    cd "$BATS_TEST_TMPDIR"
    make -s -C "$ROOT" new DIR="$PWD/own"
    make -s -C own
    cc "$ROOT/day01_hello/standalone/squares.c" -o squares -lOpenCL
    PATH=$ROOT:$ROOT/build/beyond:$PATH
    local commands=(
        {day0{1..5},filter,cnn,bench,coach,xray,doctor,classroom,queue,subgroups,svm}\ --{help,version}
        day01
        "day02 --size 3x5"
        "day03 --size 3x5x7 --kernel naive"
        "day04 --size 9"
        "day05 --size 9"
        "filter median $ROOT/projects/filters/figures/sheet.png out.png"
        "cnn timeline --kernels plain --batch 1"
        "bench max --size 9 --csv"
        "coach check fill --file $ROOT/exercises/day01/02_fill/solution.cl"
        "xray day01"
        doctor
        "doctor -45"
        "doctor --errors"
        "classroom handout $ROOT/assignments/day01.ini --out handout"
        "env -C own ./program 9"
        ./squares
        queue
        hello
    )
    for command in "${commands[@]}"; do
        echo "running $command"
        # shellcheck disable=SC2086 # a command is several words
        run -1 to_full_disk $command
        output_has "cannot write to standard output"
    done
}

@test "full disk: a file that an option names is reported too" {
    local commands=(
        "day05 --size 9 --trace /dev/full"
        "xray --json /dev/full ./day01"
        "xray --html /dev/full ./day01"
    )
    for command in "${commands[@]}"; do
        echo "running $command"
        # shellcheck disable=SC2086 # a command is several words
        run -1 ./$command
        output_has "cannot write" /dev/full "No space left"
    done
}
