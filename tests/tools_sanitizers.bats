#!/usr/bin/env bats
# coach and classroom under AddressSanitizer, with its leak check, and UndefinedBehaviorSanitizer.

load helpers
load classroom

setup_file() {
    cp -R Makefile LICENSE setup.sh .gitattributes common exercises tools "$BATS_FILE_TMPDIR"
    share_compilations
    make -s -C "$BATS_FILE_TMPDIR" coach classroom CFLAGS="$SANITIZED_CFLAGS"
}

setup() {
    enter_place
    PATH=$BATS_FILE_TMPDIR:$PATH
    # Their usual status, 1, would pass for that of a wrong answer.
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
}

teardown() {
    leave_place
}

check() { # EXERCISE FILE_OF_IT
    coach check "$1" --file "$ROOT"/exercises/day*/[0-9][0-9]_"$1"/"$2"
}

@test "sanitizers: coach checks answers of every kind" {
    run -0 check vector_add solution.cl
    run -0 check round_up_range solution.c
    run -0 check api_calls solution.txt
    run -1 check vector_add wrong/no_guard.cl
    output_has "out of bounds"
    run -1 check column_sums starter.cl
    output_has "over its budget"
    run -0 coach show convolve
    cp "$ROOT"/exercises/day05/*_convolve/solution.cl "$BATS_FILE_TMPDIR/answers/convolve.cl"
    run -0 coach check convolve
    ls "$BATS_FILE_TMPDIR"/answers/pictures/*.png
}

@test "sanitizers: coach's other commands" {
    run -0 coach show fill
    run -0 coach hint fill
    echo "// mine" >>"$BATS_FILE_TMPDIR/answers/fill.cl"
    run -0 coach reset fill
    run -0 coach list
    run -0 coach verify fill
}

@test "sanitizers: classroom grades a packed class twice, and makes both packages" {
    ASAN_OPTIONS+=:detect_leaks=0 # it frees little, on purpose
    cp -R "$FIXTURES/private" . && cp "$FIXTURES/format1.ini" a.ini
    hand_in vector_add wrong/no_guard.cl one/vector_add.cl
    hand_in vector_add starter.cl "one/deep/vector_add (2).cl"
    touch class/one/negate.cl class/broken.zip
    mkdir class/$'caf\xE9'
    (cd class && zip -qr two.zip one)
    tar -czf class.tgz class
    run -0 classroom grade class.tgz --out out --assignment a.ini
    has_row two,0,0,0,0, "the file is empty" "rather than"
    printf 'id;name\none;A\nthree;B\n' >list.csv
    echo "one,extra,1,a reason" >>out/overrides.csv
    run -0 classroom grade class --out out --assignment a.ini --gradebook list.csv
    output_has "Judged 0 new"
    run -0 classroom autograde class/one --out results.json --assignment a.ini
    run -0 classroom handout a.ini --out given
    run -0 classroom gradescope a.ini --out autograder.zip
}

@test "sanitizers: the simulator runs every answer to every kernel exercise" {
    local solution name
    for solution in "$ROOT"/exercises/*/*/solution.cl; do
        name=${solution%/*}
        run -0 coach verify "${name##*/??_}"
    done
}
