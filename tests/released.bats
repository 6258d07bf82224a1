#!/usr/bin/env bats
# What the releases promised. Their own programs wrote fixtures/b38fa64 and fixtures/6213d33.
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

# It has graded Canvas's download, then two overrides and Ada's quiz, which came by e-mail.
@test "6213d33: its grading state keeps every mark, and stays with its assignment" {
    enter_place
    cp -R "$ROOT"/tests/fixtures/6213d33/grading/* . && mv grades out
    run -2 "$ROOT/classroom" grade class --out out
    output_has "holds the marks of 'Week 2'"
    for _ in 1 2; do
        run -0 grade --gradebook book.csv
        output_lacks "Marks that differ"
        has_row lovelaceada_101,40,60,100,
        has_row liwei_102,0,15,15,
        has_row '"Roe, Jane 103 jr",0,0,80,'
        file_has out/import.csv al,100 wl,15 jr,80 ep,0
    done
    diff -r "$ROOT/tests/fixtures/6213d33/grading/grades/answers" out/answers
}

@test "6213d33: its marks count as ours in the LMS, and its overrides as being for its answers" {
    enter_place
    cp -R "$ROOT"/tests/fixtures/6213d33/grading/* . && mv grades out
    rm class/liwei* && hand_in vector_add solution.cl liwei_LATE_102_5900_vector_add-1.cl
    echo 102,extra,1,report >>out/overrides.csv
    sed -i 's/wl,$/wl,15.00/; s/jr,$/jr,85.00/' book.csv
    run -0 grade --gradebook book.csv
    output_has "liwei_102: 15 → 16." "vector_add: the answer has changed since your override"
    file_has out/import.csv wl,16 jr,85.00
}

@test "6213d33: in a plain class too, work that came later is not replaced" {
    enter_place
    cp -R "$ROOT"/tests/fixtures/6213d33/grading/{a.ini,grades} . && mv grades out && rm out/overrides.csv
    hand_in api_calls starter.txt lovelaceada_101/api_calls.txt && mkdir class/ben
    for _ in 1 2; do
        run -0 grade
        has_row lovelaceada_101,40,60,100,
    done
}
