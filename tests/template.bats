#!/usr/bin/env bats
# `make new`, from a copy of the course that is deleted before the project is used.
load helpers
load lessons

setup() {
    course="$BATS_TEST_TMPDIR/the \$course's #1"
    project="$BATS_TEST_TMPDIR/my café's program"
    copy_sources "$course" template
    make -s -C "$course" new DIR="$project"
    mv "$course" "$BATS_TEST_TMPDIR/moved"
    cd "$project" || return
}

new() {
    make -s -C "$BATS_TEST_TMPDIR/moved" new "$@"
}

@test "new: the project builds with no warning, runs, and is clean under xray" {
    run -0 make run CFLAGS="-O2 -Wall -Wextra -Wpedantic -Wconversion -Werror"
    output_has "All 4000000 results are right" "kernel " "host "
    GROUP_LIMIT=48 run -0 on_small_device xray_clean ./program 101
    POCL_MAX_WORK_GROUP_SIZE=1 run -0 ./program 1
    for size in 0 -1 1e3 "" 99999999999999999999; do
        run -2 ./program "$size"
    done
}

@test "new: the project notices a wrong result, a missing one, and names errors" {
    make -s
    break_file kernel.cl 's/i < n)/i < n - 1)/'
    run -1 ./program 100
    output_has "Wrong at index 99" "1 of 100"
    break_file kernel.cl 's/+ y/- y/'
    run -1 ./program 100
    output_lacks "1 of 100" " ms"
    break_file kernel.cl 's/sqrt/squirt/'
    run -1 ./program 100
    output_has squirt "CL_BUILD_PROGRAM_FAILURE (-11)"
    use_no_driver
    run -1 ./program 100
    output_has "CL_PLATFORM_NOT_FOUND_KHR (-1001)"
    [ "$(grep -c 'case ' error_names.h)" -eq "$(grep -c '"CL_[A-Z0-9_]*",' "$ROOT/common/error_table.c")" ]
}

@test "new: a kernel saved on Windows runs, or is told how to be saved" {
    make -s
    sed $'1s/^/\xEF\xBB\xBF/; s/$/\r/' "$ROOT/template/kernel.cl" >kernel.cl
    run -0 ./program 100
    iconv -t UTF-16 "$ROOT/template/kernel.cl" >kernel.cl
    run -1 ./program 100
    output_has "save it as UTF-8"
    rm kernel.cl
    run -1 ./program 100
    output_has "kernel.cl: No such file"
}

@test "new: CMake builds a program that runs from anywhere, and spares the Makefile" {
    cmake -S . -B build
    cmake --build build
    (cd / && "$project/build/program" 100)
    cp Makefile before
    run ! cmake .
    cmp Makefile before
}

@test "new: takes ~ and a folder with only .git, and never writes among the user's files" {
    mkdir -p "$BATS_TEST_TMPDIR/home/a \$b/.git"
    # shellcheck disable=SC2016,SC2088 # as a shell that expands neither would pass it
    HOME=$BATS_TEST_TMPDIR/home new DIR='~/a $b'
    [ -f "$BATS_TEST_TMPDIR/home/a \$b/main.c" ]
    echo mine >main.c
    rm kernel.cl
    run -2 new DIR="$project"
    output_has "not empty"
    run -2 new DIR=day01_own
    output_has "for a lesson"
    run -2 new DIR="$project/main.c"
    [ "$(cat main.c)" = mine ]
    [ ! -e kernel.cl ]
    run -2 new
    output_has "make new DIR=PATH"
}

fake_xray() { # FOLDER STATUS
    mkdir -p "$1"
    printf '#!/bin/sh\necho "xray number %s: $*"\nexit %s\n' "$2" "$2" >"$1/xray"
    chmod +x "$1/xray"
}

@test "new: make check takes XRAY, the PATH's xray or the course's, and says if there is none" {
    ! command -v xray || skip "xray is installed"
    run -2 make check
    output_has "Nothing was checked" "$course/xray"
    fake_xray "$course" 0
    run -0 make check
    output_has "xray number 0: -- ./program 1009"
    fake_xray "$PWD/on path" 1
    PATH="$PWD/on path:$PATH" run -2 make check N=7
    output_has "xray number 1: -- ./program 7"
    fake_xray "$PWD/else where" 0
    PATH="$PWD/on path:$PATH" run -0 make check XRAY="$PWD/else where/xray"
}
