#!/usr/bin/env bats
# classroom grade, run again into the same folder: a mark never changes in silence.

load helpers
load classroom

# The first run: Ada and Wei, who was late, get 0, and Jane has handed in nothing.
setup() {
    enter_place
    assign "api_calls = 100"
    hand_in api_calls starter.txt lovelaceada_101_5001_api_calls.txt
    hand_in api_calls starter.txt liwei_LATE_102_5002_api_calls.txt
    export_with "" "" ""
    run -0 grade --gradebook book.csv
    output_lacks "Marks that differ"
}

teardown() {
    leave_place
}

export_with() { # ADA WEI JANE
    printf 'Student,ID,SIS Login ID,Test (5501),Next (5502)\n"Lovelace, Ada",101,al,%s,\n"Li, Wei",102,wl,%s,\n"Roe, Jane",103,jr,%s,\n' "$@" >book.csv
}

imports() { # "ADA WEI JANE"
    diff <(echo "$1") <(tail -n +2 out/import.csv | cut -d , -f 5 | paste -sd ' ')
}

by_email() { # STUDENT [OPTION...]: a right answer
    mkdir -p "late-$1/$1" && cp "$ROOT"/exercises/day01/*_api_calls/solution.txt "late-$1/$1/api_calls.txt"
    "$ROOT/classroom" grade "late-$1" --out out "${@:2}"
}

@test "a cell that was changed in the LMS is kept, and one from an earlier run is not" {
    export_with 55.00 0.00 0.00
    run -0 by_email jr --gradebook book.csv
    output_has "jr: 0 → 100. api_calls 0 → 100 (another answer" "lovelaceada_101: Not in import.csv: it keeps the gradebook's '55.00'"
    imports "55.00 0 100"
    run -0 grade --gradebook book.csv
    imports "55.00 0 100"

    export_with 55.00 0.00 100.00
    echo jr,extra,-5,untidy >>out/overrides.csv
    run -0 grade --gradebook book.csv
    output_has "jr: 100 → 95. extra: -5 by the teacher: untidy."
    imports "55.00 0 95"
    export_with 55.00 7 100.00 # exported again, before that was imported
    run -0 grade --gradebook book.csv
    output_has "jr: The gradebook has an earlier run's 100.00"
    imports "55.00 7 95"
    export_with 55.00 7 95.00
    run -0 grade --gradebook book.csv
    export_with 55.00 7 100.00 # the five points were given back
    run -0 grade --gradebook book.csv
    imports "55.00 7 100.00"
    [[ $(unzip -Z1 out/feedback.zip) != *lovelace* ]]
    export_with "" "" "" # from before all that
    run -0 grade --gradebook book.csv
    imports "55.00 7 100.00"
}

@test "a run without the gradebook leaves no import.csv, and the next one fills in its marks" {
    run -0 by_email jr
    output_has "jr: no mark → 100"
    [[ ! -e out/import.csv ]]
    export_with 0 0 0
    run -0 grade --gradebook book.csv
    imports "0 0 100"
}

@test "work by e-mail counts, also after a LATE file, until the LMS has a newer attempt" {
    run -0 by_email lovelaceada_101
    run -0 by_email liwei_102
    mv class/liwei_{LATE_,}102_5002_api_calls.txt # the teacher has excused it
    for _ in 1 2; do
        run -0 grade --gradebook book.csv
        output_has "liwei_102: api_calls: kept the answer of another download"
        imports "100 100 0"
    done
    unzip -p out/feedback.zip lovelaceada_101_5001_api_calls.txt | grep "100 of 100"

    mv class/lovelaceada_{101_5001,LATE_101_5900}_api_calls.txt
    run -0 grade --gradebook book.csv
    output_has "lovelaceada_101: 100 → 0." "lovelaceada_101: A late attempt has replaced one that was on time"
    run -0 by_email lovelaceada_101 --gradebook book.csv
    imports "0 100 0"
}

@test "in plain folders and Moodle's, an older download does not come back, but an undone edit does" {
    for name in ada Ada_1_assignsubmission_file; do
        rm -rf class/* out late-* && hand_in api_calls starter.txt $name/api_calls.txt
        mkdir class/ben
        run -0 grade
        run -0 by_email "${name%_assign*}"
        touch class/$name/notes.txt
        run -0 grade
        has_row "${name%_assign*},100,"
    done
    rm -r class/* out
    for step in starter,0 solution,100 starter,0; do
        hand_in api_calls "${step%,*}.txt" ada/api_calls.txt
        run -0 grade
        rows_are "ada,${step#*,}"
    done
}

@test "work by e-mail that was graded first is not replaced by the LMS's download" {
    rm -r out
    run -0 by_email lovelaceada_101 --assignment a.ini
    for _ in 1 2; do
        run -0 grade --gradebook book.csv
        output_has "lovelaceada_101: api_calls: kept the answer"
        imports "100 0 0"
    done
}

@test "an override whose answer has changed is listed until its line changes" {
    printf '%s\n' 101,api_calls,5,partly 102,api_calls,5,partly jr,total,10,ill >>out/overrides.csv
    run -0 grade --gradebook book.csv
    output_has "lovelaceada_101: 0 → 5. api_calls 0 → 5 (your override)"
    output_lacks "since your override"
    rm class/lovelaceada* && quiz lovelaceada_101_5900_api_calls-1.txt
    run -0 by_email jr --gradebook book.csv
    for _ in 1 2; do
        run -0 grade --gradebook book.csv
        output_has "lovelaceada_101: api_calls: the answer has changed since your override" "jr: total: the answer has"
        output_lacks "liwei_102: api_calls"
    done
    sed -i 's/^101.*/101,api_calls,5,copied/; /^jr/d' out/overrides.csv
    run -0 grade --gradebook book.csv
    output_has "jr: 10 → 100."
    output_lacks "since your override"
}

@test "lateness costs what the assignment says, unless an override says otherwise" {
    run -0 by_email liwei_102
    printf '[assignment]\nlate_penalty = 12.5\n' >>a.ini
    run -0 grade
    output_has "liwei_102: 100 → 87.5. Late, which costs 12.5."
    file_has out/feedback/liwei_102.txt "Late, which costs 12.5."
    echo "102,late,0,an extension" >>out/overrides.csv
    run -0 grade
    output_has "liwei_102: 87.5 → 100. late: 0 by the teacher: an extension."
}

@test "new points, a row that has gone, and a mark typed into grades.csv are listed" {
    run -0 by_email jr
    assign "api_calls = 50"
    run -0 grade
    output_has "jr: 100 → 50. api_calls 100 → 50 (graded anew"
    file_has out/summary.txt "jr: 100 → 50."
    mv out/grades.csv week1.csv && assign "api_calls = 60"
    run -0 grade
    output_has "jr: 50 → 60."
    rm out/state/jr.json && sed -i 's/^liwei_102,0,0/liwei_102,0,30/' out/grades.csv
    run -0 grade
    output_has "jr: 60 → no mark. The row has gone." "liwei_102: 30 → 0."
}

@test "a change of name, or another week's download, costs nothing" {
    printf '[assignment]\nlate_penalty = 10\n' >>a.ini
    echo lovelaceada_101,api_calls,70,partly >>out/overrides.csv
    mv class/{lovelace,king}ada_101_5001_api_calls.txt && sed -i s/Lovelace/King/ book.csv
    run -0 grade --gradebook book.csv
    imports "70 0 0"
    rm class/* && hand_in fill solution.cl kingada_LATE_101_7001_fill.cl
    run -0 grade --gradebook book.csv
    imports "70 0 0"
    unzip -Z1 out/feedback.zip | grep kingada_101_5001_api_calls.txt
}

@test "--out remembers its assignment, and refuses another" {
    cp -R out before
    sed 's/= Test/= Next/' a.ini >b.ini && sed 's/api_calls/fill/' a.ini >c.ini
    for other in b.ini c.ini day01; do
        run -2 "$ROOT/classroom" grade class --out out --assignment $other
        output_has "another --out"
    done
    diff -r before out
    mkdir moved && mv a.ini moved
    run -2 by_email jr
    output_has "give its new place"
    run -0 by_email jr --assignment moved/a.ini
    cd moved
    run -0 "$ROOT/classroom" grade ../class --out ../out
    output_has "of 100 points"
}

@test "state that is damaged, or of a later format, stops the run and stays as it is" {
    mv out good
    while IFS='|' read -r file edit message; do
        rm -rf out before && cp -R good out && sed -i "$edit" "out/state/$file" && cp -R out before
        run -1 grade
        output_has "$file" "$message"
        diff -r before out
    done <<'END'
liwei_102.json|$d|is damaged
liwei_102.json|d|is damaged
liwei_102.json|s/"failed"/"lost"/|is damaged
liwei_102.json|s/"Canvas"/7/|is damaged
liwei_102.json|s/"seen":/"seen": 7, "x":/|is damaged
liwei_102.json|s/"sources":/"sources": [], "x":/|is damaged
liwei_102.json|s/"format": 1/"format": 2/|later release
.run.json|$d|is damaged
.seed|s/.*/x/|is damaged
END
}
