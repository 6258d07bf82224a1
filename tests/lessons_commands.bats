#!/usr/bin/env bats
# What every lesson promises about its command line, its exit status and its output.
# shellcheck disable=SC2154 # bats sets $stderr and $stderr_lines
load helpers
load lessons

is_refused() { # COMMAND...
    run -2 --separate-stderr "$@"
    [ "${#stderr_lines[@]}" -eq 1 ]
    [[ $stderr == "error: "*@(allowed|limit|needs)* ]]
    [[ -z $output || $1 == ./day01 ]] # day 1 lists the devices before it chooses one
}

@test "every program answers --help, and refuses an unknown option, without a driver" {
    use_no_driver
    programs=$(make help | sed -n 's/.*build one of: //p')
    [[ $programs == *day01*day05*doctor* ]]
    for program in $programs; do
        run -0 --separate-stderr "./$program" --help
        output_has "$program"
        [ -z "$stderr" ]
        is_refused "./$program" --nonsense
        [ -z "$output" ]
    done
}

@test "lessons: an unknown device or kernel gets one line and status 2" {
    for day in "${LESSONS[@]}"; do
        is_refused "./$day" --device nonesuch
        is_refused "./$day" --device
        OPENCL_DEVICE=99 is_refused "./$day"
    done
    for day in day02 day03 day04; do
        is_refused ./$day --kernel nonesuch
        [[ $stderr == *best* ]]
    done
}

@test "lessons: a size that is malformed or too large gets one line and status 2" {
    for form in day02=NxN day03=NxNxN day04=N day05=N; do
        sizes=${form#*=}
        for n in 0 -1 1.5 many "" 99999999999999999999 2147483647; do
            is_refused "./${form%=*}" --size "${sizes//N/$n}"
        done
    done
}

@test "lessons: with --kernel, xray sees that kernel and no other" {
    for command in "./day02 --size 5x3 --kernel group" "./day03 --size 3x5x7 --kernel tiled" \
        "./day04 --size 9 --kernel strided" "./bench matmul --size 4 --kernel packed --once"; do
        # shellcheck disable=SC2086 # several words
        ./xray --json "$BATS_TEST_TMPDIR/report.json" $command
        [ "$(jq '.kernels | length' "$BATS_TEST_TMPDIR/report.json")" -eq 1 ]
    done
}

@test "lessons: with --once, xray sees only the ladder, and each rung once" {
    for case in "[5] ./day02 --size 5x3" "[1] ./day02 --kernel matvec4" \
        "[5] ./day03 --size 3x5x7" "[5] ./day04 --size 9"; do
        read -ra words <<<"$case"
        ./xray --json "$BATS_TEST_TMPDIR/report.json" "${words[@]:1}" --once
        launches=$(jq -c '[.kernels[].launches]' "$BATS_TEST_TMPDIR/report.json")
        [ "$launches" = "${words[0]}" ]
    done
}

@test "lessons: without a driver, status 1 and the cure" {
    use_no_driver
    for day in "${LESSONS[@]}"; do
        run -1 --separate-stderr "./$day"
        [[ $stderr == *"(-1001)"*"./setup.sh"* ]]
    done
}

@test "lessons: without their kernel files, status 1 and the paths tried" {
    cp "${LESSONS[@]}" "$BATS_TEST_TMPDIR"
    cd /
    for day in "${LESSONS[@]}"; do
        run -1 --separate-stderr run_small "$BATS_TEST_TMPDIR/$day"
        [[ $stderr == *"Tried:"*"$BATS_TEST_TMPDIR/$day"_* ]]
    done
}

@test "lessons: a link to one finds its kernels" {
    ln -s "$ROOT/day01" "$BATS_TEST_TMPDIR/hello"
    cd "$BATS_TEST_TMPDIR"
    run -0 ./hello
}

@test "lessons: pass in a locale with a decimal comma and a dotless i, and in a missing one" {
    export LOCPATH=$BATS_TEST_TMPDIR
    localedef -i tr_TR -f ISO-8859-9 "$LOCPATH/tr_TR"
    [ "$(LC_ALL=tr_TR locale decimal_point)" = , ]
    lessons_pass . env LC_ALL=tr_TR
    output_lacks $'\e'
    run -1 grep -E '[0-9],[0-9]' <<<"$output"
    run -0 env LC_ALL=xx_XX.UTF-8 ./doctor
    output_has "gives the right result" "This machine is ready."
}

@test "a kind of device that is absent is refused" {
    is_refused ./day01 --device gpu
    [[ $stderr == *"'gpu'; allowed: 0 (CPU, "* && $stderr != *GPU,* ]]
}
