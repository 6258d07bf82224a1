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
    output_has "All 4000000 results are right" "kernel " "GB/s" "median of 15 runs" "host "
    run -0 make run N=1000
    output_has "All 1000 results are right"
    GROUP_LIMIT=48 run -0 on_small_device xray_clean ./program 101
    POCL_MAX_WORK_GROUP_SIZE=1 run -0 ./program 1
    for size in 0 -1 1e3 "" 99999999999999999999; do
        run -2 ./program "$size"
    done
}

@test "new: the program has --help, and refuses a wrong command line before it looks for a device" {
    make -s
    use_no_driver
    run -0 ./program --help
    output_has "--device DEVICE" --once "default 4000000"
    run -2 ./program --fast
    output_has "'--fast'" Usage
    run -2 ./program 100 --device
    run -2 ./program 100 200
}

@test "new: --device takes a kind, a number or part of a name, and else lists the devices" {
    make -s
    export POCL_DEVICES="basic pthread"
    run -2 ./program --device gpu
    output_has "No device matches 'gpu'" "  0  cpu  " "  1  cpu  "
    local first=${lines[1]#*cpu  } second=${lines[2]#*cpu  }
    [ "$first" != "$second" ]
    run -0 ./program 100 --device CPU
    output_has "Device: $first"
    run -0 ./program --device=1 100
    output_has "Device: $second"
    run -0 ./program 100 --device "$(tr '[:lower:]' '[:upper:]' <<<"${second:1}")"
    output_has "Device: $second"
    OPENCL_DEVICE=1 run -0 ./program 100
    output_has "Device: $second"
    OPENCL_DEVICE=1 run -0 ./program 100 --device 0
    output_has "Device: $first"
    OPENCL_DEVICE=nothing run -2 ./program 100
    output_has "'nothing' from OPENCL_DEVICE"
    run -2 ./program --device 2
    run -2 ./program --device ""
    run -0 xray_clean ./program 100 --device gpu
}

# Makes the launches take these milliseconds, in turn. One launch more stops the program.
script_times() { # "MS, MS, ..."
    break_file main.c "s|return (double)(end - start) / 1e6;|static const double times[] = {$1}; \
static size_t next; if (next == sizeof times / sizeof *times) abort(); return times[next++];|"
}

@test "new: the time is the median of the runs after the first, and --once launches once" {
    script_times "1000, 15, 1, 14, 2, 13, 3, 12, 4, 11, 5, 10, 6, 900, 7, 8"
    run -0 make run
    output_has " 8.0000 ms, 6.00 GB/s"
    cp "$ROOT/template/main.c" .
    script_times 24
    make -s -B
    run -0 ./program --once
    output_has " 24.0000 ms, 2.00 GB/s" "no warm-up"
}

@test "new: the repeats do not spoil the check of a kernel that accumulates" {
    break_file kernel.cl 's/result\[i\] =/result[i] +=/'
    break_file main.c 's/= NAN;/= 0;/'
    run -0 make run N=1000
    output_has "All 1000 results are right" median
}

@test "new: a range of one warp is an edit of one line" {
    break_file kernel.cl 's/const int i = .*//; s/if (i < n).*/for (int i = get_global_id(0); i < n; i += 32)/'
    break_file main.c 's/size_t global = .*/size_t global = 32;/'
    make -s
    run -0 xray_clean ./program 1009
}

readme_listing() { # NUMBER
    awk -v wanted="$1" '/^```/ { inside = $0 == "```c" && ++seen == wanted; next } inside' README.md
}

@test "new: the README's lines add a second kernel and a loop, and every launch is timed" {
    readme_listing 1 >>kernel.cl
    readme_listing 2 >create
    readme_listing 3 >launch
    readme_listing 4 >release
    [ "$(cat create launch release | wc -l)" -le 10 ]
    break_file main.c '/clSetKernelArg(kernel, 3/r create'
    break_file main.c '/ms\[run\] +=/r launch'
    break_file main.c '/10\. Release/r release'
    break_file main.c 's|y\[i\] \* y\[i\])|& / 8|'
    break_file main.c 's/bytes_moved = 3.0/bytes_moved = 9.0/'
    run -0 make run N=1009 CFLAGS="-Wall -Wextra -Werror"
    output_has "All 1009 results are right" median
    run -0 xray_clean ./program 1009
    script_times "1, 2, 4, 5"
    make -s -B
    run -0 ./program --once
    output_has " 12.0000 ms, 12.00 GB/s"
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

# It prints its arguments and writes them as its report. It fails at the size $FAULT_AT.
fake_xray() { # FOLDER NAME
    mkdir -p "$1"
    printf '#!/bin/sh\nname=%s\n' "$2" >"$1/xray"
    cat >>"$1/xray" <<'END'
arguments=$*
echo "$name xray: $arguments."
while [ $# -gt 1 ]; do
    if [ "$1" = --json ]; then echo "$arguments" >"$2"; fi
    shift
done
[ "$1" != "$FAULT_AT" ]
END
    chmod +x "$1/xray"
}

@test "new: make check takes XRAY, the PATH's xray or the course's, and says if there is none" {
    ! command -v xray || skip "xray is installed"
    run -2 make check
    output_has "Nothing was checked" "$course/xray"
    fake_xray "$course" course
    run -0 make check
    output_has "course xray: "
    fake_xray "$PWD/on path" path
    PATH="$PWD/on path:$PATH" run -0 make check
    output_has "path xray: "
    fake_xray "$PWD/else where" given
    PATH="$PWD/on path:$PATH" run -0 make check XRAY="$PWD/else where/xray"
    output_has "given xray: "
}

@test "new: make check compares with the last check that passed, until make clean" {
    fake_xray "$PWD/fake" fake
    export XRAY=$PWD/fake/xray
    run -0 make check
    output_has "xray: --json this-check.json -- ./program --once."
    output_lacks "--once 1009"
    run -0 make check N=7
    output_has "xray: --against last-check.json --json this-check.json -- ./program --once 7."
    FAULT_AT=1009 run -2 make check N=8
    output_has "xray: -- ./program --once 1009."
    output_lacks "--once 8"
    FAULT_AT=8 run -2 make check N=8
    output_has "--once 8."
    grep -q -e '--once 7$' last-check.json
    make -s clean
    run ! ls ./*.json
}

@test "new: make check shows the real xray's faults, and saves a report of the real size" {
    export XRAY=$ROOT/xray
    break_file kernel.cl 's/i < n)/i <= n)/'
    run -2 make check
    output_has "kernel.cl:"
    [ ! -e last-check.json ]
    cp "$ROOT/template/kernel.cl" .
    run -0 make check
    output_has "All 4000000 results are right"
    output_lacks "All 1009"
    jq -e '.kernels[0].launches == 1' last-check.json
}

@test "new: a second make check shows the real xray's estimate before and after" {
    export XRAY=$ROOT/xray
    run -0 make check N=100000
    cp last-check.json first.json
    break_file kernel.cl 's/sqrt(.*)/hypot(x[i], y[i])/'
    run -0 make check N=100000
    output_has compute before after
    run ! cmp -s first.json last-check.json
}
