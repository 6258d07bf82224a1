#!/usr/bin/env bats
# classroom grade: submissions as they arrive. Nobody is lost, and nobody gets a false zero.

load helpers
load classroom

setup() {
    enter_place
    assign "api_calls = 2.5"
}

teardown() {
    leave_place
}

@test "every student gets a row, whatever they handed in" {
    assign "api_calls = 4"
    for name in deep/a/b/c/API_Calls.TXT "copy/api_calls (1).txt" 'a, "b"/api_calls-2.txt' \
        学生/api_calls.txt.txt =1+1/api_calls.txt $'line\nbreak\xFF/api_calls.txt' \
        litter/__MACOSX/api_calls.txt litter/._api_calls.txt __MACOSX/api_calls.txt; do
        quiz "$name"
    done
    cd class
    zip -qr zipped.zip deep
    zip -qr nested.ZIP zipped.zip
    tar -czf "tar red.tar.gz" copy
    head -c 200 zipped.zip >cut.zip
    echo hello >text.zip
    touch empty.zip paper.pdf litter/work.rar
    mkdir long && head -c 2M /dev/zero | tr '\0' x >long/api_calls.txt
    truncate -s 101M ../zeros && tar -czf bomb.tgz deep -C .. zeros
    mkdir ../many && (cd ../many && seq 10001 | xargs touch) && tar -cf many.tar deep -C .. many
    cd "$PLACE"
    run -0 grade
    [[ $(wc -l <out/grades.csv) -eq 18 && $(find out/feedback -type f | wc -l) -eq 17 ]]
    for name in deep copy '"a, ""b"""' 学生 "'=1+1" line%0Abreak%FF zipped nested '"tar red"'; do
        has_row "$name,4,4,"
    done
    has_row litter,0,0, "work.rar was not opened" "No answer was found"
    for name in cut text empty; do has_row $name,0,0, "$name.zip is a broken archive"; done
    has_row paper.pdf,0,0, "No answer was found"
    has_row long,0,0, "api_calls.txt: the file is larger than 1 MiB."
    has_row bomb,0,0, "too large"
    has_row many,0,0, "too large"
}

@test "of several files the expected name counts; otherwise, unless they are the same, a person decides" {
    assign "api_calls = 1"
    quiz exact/api_calls.txt && hand_in api_calls starter.txt exact/api_calls-2.txt
    quiz same/a/api_calls.txt && quiz same/b/api_calls.txt
    quiz tie/a/api_calls.txt && hand_in api_calls starter.txt tie/answers/api_calls.txt
    run -0 grade
    output_has "exact: api_calls: took api_calls.txt rather than api_calls-2.txt" \
        "tie: api_calls: both a/api_calls.txt and answers/api_calls.txt could be the answer"
    output_lacks same:
    rows_are exact,1 same,1 tie,

    rm -r class/exact class/tie
    run -0 grade
    rows_are exact,1 same,1 tie,
    quiz tie/a/api_calls.txt && mkdir later && mv class/tie later
    run -0 "$ROOT/classroom" grade later --out out
    rows_are exact,1 same,1 tie,1
    mv later/tie class && hand_in api_calls starter.txt tie/answers/api_calls.txt
    run -0 grade
    rows_are exact,1 same,1 tie,1
}

@test "no link or entry leads outside a submission" {
    assign "api_calls = 1"
    quiz honest/api_calls.txt
    cd class
    mkdir file folder
    ln -s ../honest/api_calls.txt file && ln -s ../honest folder/answers && ln -s honest whole
    tar -czf packed.tgz file
    tar -cPf up.tar --transform 's|^honest|../escaped|' honest/api_calls.txt
    tar -cPf root.tar --transform "s|^honest|$PLACE/escaped|" honest/api_calls.txt
    cd "$PLACE"
    run -0 grade
    for name in file folder whole packed up root; do has_row $name,0,0, link; done
    has_row honest,1,1,

    tar -cPf download.tar --transform 's|^honest|../../../escaped|' -C class honest file
    run -0 "$ROOT/classroom" grade download.tar --out out --assignment a.ini
    output_has "Left out 3 of the download's entries"
    [[ -z $(find . -name escaped) && ! -e /tmp/escaped ]]
}

@test "the downloads of Canvas and Moodle, packed or not" {
    assign "api_calls = 1" "fill = 2"
    quiz student01_1001_50001_api_calls-1.txt
    hand_in fill solution.cl student01_1001_50002_fill.cl
    quiz student01_LATE_1002_50003_api_calls.txt
    quiz "Student 03, É_7001_assignsubmission_file_/api_calls.txt"
    quiz "Student 04_7002_assignsubmission_file_api_calls.txt"
    quiz api_calls.txt && mkdir "class/Student 05_7003_assignsubmission_file"
    (cd class && zip -q "Student 05_7003_assignsubmission_file/work.zip" api_calls.txt &&
        zip -qm student06_1006_50004_work.zip api_calls.txt && zip -qr ../submissions.zip .)
    run -0 grade
    has_row student01_1001,1,2,3,
    has_row student01_1002,1,0,1, $',yes\r'
    for name in '"Student 03, É_7001"' '"Student 04_7002"' '"Student 05_7003"' student06_1006; do
        has_row "$name,1,0,1,"
    done
    cp out/grades.csv first.csv
    mkdir downloads && mv class downloads
    for download in submissions.zip downloads; do
        LC_ALL=C run -0 "$ROOT/classroom" grade $download --out out --assignment a.ini
        cmp first.csv out/grades.csv
    done
}

@test "the class may be in an archive's only folder, but a folder's only folder is one student" {
    quiz subs/a/api_calls.txt && quiz subs/b/x/api_calls.txt && touch class/index.html
    (cd class && zip -qr ../class.zip .)
    run -0 "$ROOT/classroom" grade class.zip --out out --assignment a.ini
    output_has "The class is in subs/" "Layout: plain"
    rows_are a,2.5 b,2.5
    rm -r class/* && quiz late/part1/api_calls.txt && quiz late/part2/notes.txt
    run -0 grade
    rows_are a,2.5 b,2.5 late,2.5
    ls out/feedback/{a,b,late}.txt
}

@test "--layout overrides the choice, but a file is not graded as two students'" {
    quiz a_101_5001_api_calls.txt
    run -0 grade --layout plain
    rows_are a_101_5001_api_calls.txt,2.5
    run -2 grade
    output_has "Layout: Canvas" "give --layout plain, or another --out"
    ls out/answers/*/api_calls.txt
    run -2 grade --layout d2l
}

@test "in a whole handout, the student's answer goes before a lesson's file of that name" {
    assign "matvec4 = 1"
    hand_in matvec4 solution.cl ada/answers/matvec4.cl
    cp -R "$ROOT/day02_matvec" class/ada
    run -0 grade
    output_lacks "For a person"
    rows_are ada,1
}

@test "late students of a plain class are not taken for one of Canvas's" {
    quiz api_calls.txt && (cd class && zip -qm ../work.zip api_calls.txt)
    for names in "101_a 102_b" 103_c 104_d; do
        rm -f class/*
        for name in $names; do cp work.zip "class/cs_26_$name.zip"; done
        run -0 grade
    done
    rows_are cs_26_{101_a,102_b,103_c,104_d},2.5
}

@test "the latest attempt counts, and a link is for a person" {
    echo wrong >class/a_101_5001_api_calls.txt && quiz a_LATE_101_5900_api_calls-1.txt
    touch class/b_48219_link.html
    run -0 grade
    rows_are a_101,2.5 b_48219,0
    output_has "b_48219: link.html is a link"
    has_row a_101, "A late attempt has replaced one that was on time" $',yes\r'

    rm -r class/* out
    printf '[assignment]\ndue = 2026-10-12 23:41\n' >>a.ini
    echo wrong >class/PA_2_j_doe_attempt_2026-10-12-23-41-07_api_calls.txt
    quiz "PA_2_j_doe_attempt_2026-10-12-23-42-00_my api calls.txt"
    quiz PA_2_j_roe_attempt_2026-10-12-23-41-59_api_calls.txt
    echo "Name: J Doe (j_doe)" >class/PA_2_j_doe_attempt_2026-10-12-23-41-07.txt
    run -0 grade
    output_has "Layout: Blackboard"
    rows_are j_doe,2.5 j_roe,2.5
    output_has "j_doe: api_calls: took my api calls.txt" "A late attempt has replaced"
    has_row j_doe, $',yes\r'
    has_row j_roe, $',\r'
}

@test "names in a legacy code page stay apart, and hidden folders count for nothing" {
    quiz $'\x95\x5C1/api_calls.txt' && quiz $'\x95\x5C2/api_calls.txt'
    (cd class && LC_ALL=C zip -qrm ../all.zip ./*)
    quiz big/api_calls.txt && mkdir class/big/.git && truncate -s 101M class/big/.git/pack
    (cd class/big/.git && seq 10001 | xargs touch)
    tar -czf big.tgz -C class big && zip -q all.zip big.tgz
    run -0 "$ROOT/classroom" grade all.zip --out out --assignment a.ini
    rows_are '%95\1,2.5' '%95\2,2.5' big,2.5
}

@test "without the expected name, the file counts that defines the kernel" {
    assign "vector_add = 1"
    hand_in vector_add solution.cl b/vectorAdd.cl
    hand_in vector_add solution.cl "c/vector_add - 副本.cl"
    hand_in vector_add solution.cl d/z.cl
    echo '__kernel void other(void) { vector_add(); }' >class/d/a.cl
    hand_in vector_add solution.cl e/saxpy.cl
    hand_in vector_add solution.cl f/course/exercises/day02/01_vector_add/solution.cl
    hand_in vector_add solution.cl f/course/projects/cnn/plain/add.cl
    run -0 grade
    rows_are b,1 c,1 d,1 e,1 f,0
    output_has "b: vector_add: took vectorAdd.cl" "d: vector_add: took z.cl" "f: No answer"
    run -0 grade
    output_has "Judged 0 new" "d: vector_add: took z.cl"
}

@test "an earlier attempt does not undo a later one that another run had" {
    for names in "a_101_5001 a_LATE_101_5900" "Q_a_attempt_2026-10-10-10-00-00 Q_a_attempt_2026-10-12-10-00-00"; do
        rm -rf class/* out && quiz "${names#* }_api_calls.txt"
        run -0 grade
        rm class/* && echo wrong >"class/${names% *}_api_calls.txt"
        for _ in 1 2; do
            run -0 grade
            has_row a ,2.5,2.5, "seems to be older"
        done
    done
}

@test "an answer that a later download lacks is kept, and the note lasts" {
    assign "api_calls = 1" "vector_add = 2"
    quiz ada/api_calls.txt
    run -0 grade
    rm class/ada/* && hand_in vector_add solution.cl ada/vector_add.cl
    for _ in 1 2; do
        run -0 grade
        has_row ada,1,2,3, "api_calls: kept the answer of another download"
        output_lacks Missing
    done
    [[ -f out/answers/ada/api_calls.txt ]]
}

@test "the named download replaces the anonymous one" {
    quiz anon_Ab3xZ_5001_api_calls.txt && quiz anon_Cd4yW_5002_api_calls.txt
    run -0 grade
    rm class/* && quiz doejo_101_5001_api_calls.txt
    run -0 grade
    rows_are anon_Cd4yW,2.5 doejo_101,2.5
}

@test "late students' own folders do not replace each other" {
    quiz answers/api_calls.txt
    run -2 grade
    output_has late/NAME/
    (cd class && zip -qr ../answers.zip answers) # as the site's button makes it
    run -2 "$ROOT/classroom" grade answers.zip --out out --assignment a.ini
    output_has late/NAME/
    rm -r class/answers && quiz answers/ada/api_calls.txt && tar -czf all.tgz -C class answers
    run -0 "$ROOT/classroom" grade all.tgz --out all --assignment a.ini
    grep -q ^ada, all/grades.csv
    for name in eve fay; do quiz $name/hw1/api_calls.txt && tar -czf $name.tgz -C class $name; done
    for _ in 1 2; do run -0 "$ROOT/classroom" grade eve.tgz --out out --assignment a.ini; done
    run -2 "$ROOT/classroom" grade fay.tgz --out out --assignment a.ini
    output_has "'hw1', and replace that from" eve.tgz late/NAME/
    run -0 "$ROOT/classroom" grade fay.tgz --out out --assignment a.ini --layout plain
}

@test "a section's folder gets no mark" {
    quiz sec1/a/api_calls.txt && hand_in api_calls starter.txt sec1/c/api_calls.txt
    run -0 grade
    output_has "sec1: api_calls: both a/api_calls.txt and c/api_calls.txt"
    rows_are sec1,
}
