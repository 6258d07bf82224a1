#!/usr/bin/env bats
# The test runner and the linters must be able to fail.
load helpers

program() { # NAME SCRIPT
    printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/$1"
    chmod +x "$BATS_TEST_TMPDIR/$1"
}

@test "runner: adds up passes and failures, and shows why a test failed" {
    program good 'printf "1..3\nok 1 a\nok 2 b\nok 3 c # skip\n"'
    program bad 'printf "1..2\nok 1 a\nnot ok 2 b\n# the reason\n"; exit 1'
    run -0 tests/run "$BATS_TEST_TMPDIR/good"
    [ "${lines[-1]}" = "2 passed, 0 failed" ]
    run -1 tests/run "$BATS_TEST_TMPDIR/good" "$BATS_TEST_TMPDIR/bad"
    output_has "the reason" "1 skipped"
    [ "${lines[-1]}" = "3 passed, 1 failed" ]
}

@test "runner: a crash, an early end, silence, a hang and a missing program are failures" {
    # shellcheck disable=SC2016 # the program's own $$
    program crashes 'printf "1..1\nok 1 a\n"; kill -KILL $$'
    program stops 'printf "1..2\nok 1 a\n"'
    program silent true
    program hangs 'exec sleep 600'
    TEST_TIME_LIMIT=2 run -1 tests/run "$BATS_TEST_TMPDIR"/{crashes,stops,silent,hangs,missing}
    output_has "ran out of time"
    [ "${lines[-1]}" = "2 passed, 5 failed" ]
}

@test "lint: objects to layout, a warning of either compiler, a leak and a shell bug, but not to a starter" {
    cp -R Makefile .clang-format .clang-tidy common tests "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    mkdir -p exercises/day01/01_x
    echo 'int  x ;' | tee layout.cl >exercises/day01/01_x/starter.c
    printf 'int main(int argc, char **argv)\n{\n    return argc + argv[0][0] * 0.5;\n}\n' >warning.c
    printf '#include <stdlib.h>\n\nint main(void)\n{\n    return malloc(1) == NULL;\n}\n' >leak.c
    printf 'int main(int argc, char **argv)\n{\n    argc = argc;\n    return !argv;\n}\n' >clang.c
    echo 'const extern int x;' >gcc.c
    # shellcheck disable=SC2016 # that is the bug
    program script 'rm $1'
    run -0 make lint FILES="exercises common/data.c"
    run -2 make lint FILES="layout.cl warning.c leak.c clang.c gcc.c script"
    output_has clang-format-violations float-conversion "Potential memory leak" SC2086 \
        self-assign -Werror=old-style-declaration
}
