#!/usr/bin/env bats
# What the release b38fa64 promised. Its own programs wrote all of fixtures/b38fa64.
# Never regenerate these with a later release.
load helpers
load classroom

RELEASED=$ROOT/tests/fixtures/b38fa64

teardown() {
    [ -z "${PLACE:-}" ] || leave_place
}

@test "b38fa64: its answers and progress open whole" {
    enter_place
    cp -R "$RELEASED/answers" "$ROOT/coach" .
    ln -s "$ROOT/exercises" .
    run -0 ./coach list
    grep -Eq '^  passed +api_calls ' <<<"$output"
    grep -Eq '^  passed +fill ' <<<"$output"
    grep -Eq '^  failed +vector_add ' <<<"$output"
    grep -Eq '^  values ok +saxpy ' <<<"$output"
    grep -Eq '^  unchecked +matvec4 ' <<<"$output"
    run -0 ./coach hint fill
    output_has "Hint 2 of 2"
    diff <(grep -v ^fill "$RELEASED/answers/.progress") <(grep -v ^fill answers/.progress)
    diff -r -x .progress "$RELEASED/answers" answers
}

@test "b38fa64: a private exercise keeps a name that a pattern has taken since" {
    enter_place
    cp -R "$ROOT/tests/fixtures/coach/format1/terms" merge
    run -0 "$ROOT/coach" verify --exercises merge
    output_has "ok     merge" "1 of 1 exercises"
    run -0 "$ROOT/coach" list --exercises merge
    [ "$(grep -c ' merge ' <<<"$output")" -eq 1 ]
}

@test "b38fa64: its assignment, private exercise and grading state give the same marks" {
    enter_place
    cp -R "$FIXTURES/private" "$RELEASED/class" .
    cp "$FIXTURES/format1.ini" a.ini
    cp -R "$RELEASED/grades" out
    run -0 grade
    cmp "$RELEASED/grades/grades.csv" out/grades.csv
    local marks='.answers | map_values([.outcome, .fault, .file])'
    for student in ada ben; do
        expected=$(jq "$marks" "$RELEASED/grades/state/$student.json")
        actual=$(jq "$marks" "out/state/$student.json")
        [[ -n $expected && $actual == "$expected" ]]
    done
}
