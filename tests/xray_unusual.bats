#!/usr/bin/env bats
# Right programs that do something rare compute the right values under xray, and get no fault.
load helpers
load xray

ONE=3f800000

setup_file() {
    cc -g -w "$FIXTURES/unusual.c" -o "$HOST" -lOpenCL -lm
}

computes() { # BITS SCENE...
    cd "$BATS_TEST_TMPDIR" || return
    run -0 "$ROOT/xray" "$HOST" "${@:2}"
    [ "${lines[0]}" = "$1" ]
}

@test "xray: the host's locale does not change a kernel's constants" {
    localedef -i de_DE -f UTF-8 "$BATS_TEST_TMPDIR/de_DE.UTF-8"
    LOCPATH=$BATS_TEST_TMPDIR computes 40200000 locale de_DE.UTF-8
}

@test "xray: the host's rounding and traps do not reach a kernel" {
    computes 3eaaaaab rounding
    computes 7f800000 trap
}

@test "xray: a launch runs the code that was built, whoever computes it" {
    for scene in changed_header own_header linked_binary; do
        computes $ONE $scene
    done
}

@test "xray: probes, and scratch space in the host's memory, are no faults" {
    for scene in null_after_probe group_search scratch; do
        computes $ONE $scene
    done
}
