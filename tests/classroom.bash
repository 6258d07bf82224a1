# shellcheck shell=bash
# For the classroom tests. They have no OpenCL driver, unless they ask for one.

export FIXTURES=$ROOT/tests/fixtures/classroom

# Not in the folder of bats, which another user cannot enter.
enter_place() {
    PLACE=$(mktemp -d /tmp/classroom-test.XXXXXX)
    chmod 755 "$PLACE"
    cd "$PLACE" || return
    mkdir class vendors
    mkdir -m 1777 tmp
    export TMPDIR=$PLACE/tmp OCL_ICD_VENDORS=$PLACE/vendors
    CLASSROOM=("$ROOT/classroom")
}

leave_place() {
    cd / && rm -rf "$PLACE"
}

assign() { # LINE..., under [exercises]
    printf '%s\n' '[assignment]' 'title = Test' '[exercises]' "$@" >a.ini
}

hand_in() { # EXERCISE FILE_OF_IT PATH_IN_CLASS; solution.* is its solution
    mkdir -p "class/$(dirname "./$3")"
    # shellcheck disable=SC2086 # a pattern
    cp "$ROOT"/exercises/day*/[0-9][0-9]_"$1"/$2 "class/$3"
}

grade() { # [OPTION...]
    "${CLASSROOM[@]}" grade class --out out --assignment a.ini "$@"
}

file_has() { # FILE TEXT...
    output=$(cat "$1") output_has "${@:2}"
}

# The CSV has a row that starts with the first text and holds the others.
has_row() { # START [TEXT...]
    local row
    while IFS= read -r row; do
        [[ $row != "$1"* ]] || { output=$row output_has "${@:2}" && return; }
    done <out/grades.csv
    echo "no such row: $*" >&2 && cat out/grades.csv >&2 && return 1
}

# Puts a program that only fails before the real one.
break_program() { # NAME MESSAGE
    mkdir -p "$PLACE/broken"
    printf '#!/bin/sh\necho "%s" >&2\nexit 1\n' "$2" >"$PLACE/broken/$1"
    chmod -R 755 "$PLACE/broken"
    PATH=$PLACE/broken:$PATH
}

without_namespaces() {
    break_program bwrap "bwrap: No permissions to create new namespace"
}

need_root() {
    [[ $EUID -eq 0 ]] || skip "only root can run answers as another user"
}

quiz() { # PATH_IN_CLASS: a right answer that costs nothing to judge
    hand_in api_calls solution.txt "$1"
}

# The private exercise, with a case of 40 elements that only the grader gets.
with_hidden_case() {
    [[ -d private ]] || cp -R "$FIXTURES/private" .
    echo "enum { SIZE = 40 };" >private/negate/sizes.h
    sed '1a #include "sizes.h"
        s/random_int(9, 15)/SIZE/; s/"n = /"the secret size, /' \
        private/negate/check.c >private/negate/hidden.c
    assign "negate = 1" "[assignment]" "private = private"
}

rows_are() { # STUDENT,POINTS..., the first two cells of each row
    diff <(printf '%s\n' "$@") <(tail -n +2 out/grades.csv | cut -d , -f 1,2)
}

# Each <OLD|NEW> is a cell before and after. All else must come back byte for byte.
round_trip() { # TEXT [OPTION...]
    printf %b "$1" | LC_ALL=C sed 's/<\([^<>|]*\)|[^<>]*>/\1/g' >book.csv
    run -0 grade --gradebook book.csv "${@:2}"
    printf %b "$1" | LC_ALL=C sed 's/<[^<>|]*|\([^<>]*\)>/\1/g' | diff -a - out/import.csv
}
