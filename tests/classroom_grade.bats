#!/usr/bin/env bats
# classroom grade: marks, reports and resuming.

load helpers
load classroom

setup() {
    enter_place
}

teardown() {
    leave_place
}

@test "points, part points and a private exercise; feedback is the coach's with the private seed" {
    use_pocl
    cp -R "$FIXTURES/private" . && cp "$FIXTURES/format1.ini" a.ini
    hand_in column_sums starter.cl student-01/column_sums.cl
    cp private/negate/solution.cl class/student-01/negate.cl
    mkdir class/student-02 class/student-03
    cp private/negate/wrong/same_sign.cl class/student-02/negate.cl
    hand_in vector_add wrong/no_guard.cl student-02/vector_add.cl
    run -0 grade -j2
    output_has "Sandbox: bubblewrap" "Kernels: the simulator" "[3/3]"
    [[ $(head -n 1 out/grades.csv) == $'\xEF\xBB\xBFstudent,negate,vector_add,column_sums,total,notes\r' ]]
    has_row student-01,2.25,0,7.5,9.75, "Missing: vector_add.cl" "over its budget"
    has_row student-02,0,0,0,0, "negate: wrong values" "vector_add: out of bounds"
    has_row student-03,0,0,0,0, "No answer was found"
    file_has out/summary.txt "3 students, mean 3.25 of 32.25" "1 of 3     33%" "missing 5, budget 1"
    [[ -z $(ls -A tmp) ]]

    cd class/student-02
    run -1 "$ROOT/coach" check negate --exercises ../../private --file negate.cl \
        --seed 18446744073709551615
    file_has ../../out/feedback/student-02.txt "$output"
    run -1 "$ROOT/coach" check negate --exercises ../../private --file negate.cl
    run -1 file_has ../../out/feedback/student-02.txt "$output"
}

@test "without an assignment the thirty of the five days are worth one point each, and no pattern is" {
    quiz student-01/api_calls.txt
    run -0 "$ROOT/classroom" grade class --out class/out
    [[ $(stat -c %a class/out) == 700 ]]
    run -0 "$ROOT/classroom" grade class --out class/out
    [[ $(wc -l <class/out/grades.csv) -eq 2 ]]
    file_has class/out/grades.csv "student,api_calls,fill," $'relu_pool,total,notes\r\nstudent-01,1,0,'
    file_has class/out/summary.txt "mean 1 of 30"
}

@test "an interrupted run leaves no results and resumes; later runs judge only what changed" {
    "$ROOT/tools/classroom/sample_class.sh" 8 made vector_add && rmdir class && mv made class
    assign "vector_add = 1"
    "$ROOT/classroom" grade class --out out --assignment a.ini -j 1 2>progress 3>&- &
    until grep -q '^.2/8' progress; do kill -0 $! && sleep 0.02; done
    kill -TERM $!
    wait $! || [[ $? -eq 143 ]]
    [[ ! -e out/grades.csv && ! -e out/summary.txt && ! -e out/feedback && -z $(ls -A tmp) ]]

    run -0 grade
    [[ $output =~ Judged\ [1-6]\ new ]]
    file_has out/summary.txt "6 of 8"
    cp -R out first
    run -0 grade
    output_has "Judged 0 new"
    diff -r -x state -x feedback.zip first out

    hand_in vector_add starter.cl student-01/answers/vector_add.cl
    rm -r class/student-0[3-8]*
    assign "vector_add = 5"
    run -0 grade
    output_has "Judged 1 new"
    has_row student-01,0,0,
    [[ $(wc -l <out/grades.csv) -eq 9 && $(find out/feedback -type f | wc -l) -eq 8 ]]
    file_has out/summary.txt "5 of 8"
    printf '[assignment]\nseed = 2\n' >>a.ini
    run -0 grade
    output_has "Judged 8 new"
}

@test "a fault of the machine leaves a mark empty, and is judged again" {
    cp -R "$FIXTURES/private" .
    assign "negate = 1" "api_calls = 1" "[assignment]" "private = private"
    quiz student-01/api_calls.txt && cp private/negate/solution.cl class/student-01/negate.cl
    echo broken >>private/negate/check.c
    run -1 grade
    has_row student-01,,1,, "negate: not judged, by a fault of the grading machine"
    file_has out/feedback/student-01.txt "no total yet" "check.c"
    cp "$FIXTURES/private/negate/check.c" private/negate
    run -0 grade
    has_row student-01,1,1,2,
}

@test "marks follow a header that the checks include, and the coach's inputs are not graded" {
    cp -R "$FIXTURES/private" .
    assign "negate = 1" "[assignment]" "private = private"
    mkdir class/ada && cp private/negate/solution.cl class/ada/negate.cl
    sed -i '1a #include "../the sign.h"' private/negate/check.c
    sed -i 's/-in/SIGN in/' private/negate/check.c
    echo "#define SIGN +" >"private/the sign.h"
    run -0 grade
    has_row ada,0,0,
    run -1 "$ROOT/coach" check negate --exercises private --file class/ada/negate.cl
    run -1 file_has out/feedback/ada.txt "$output"
    run -1 "$ROOT/coach" check negate --exercises private --file class/ada/negate.cl \
        --seed "$(sed -n 's/^Seed: //p' out/summary.txt)"
    file_has out/feedback/ada.txt "$output"
    echo "#define SIGN -" >"private/the sign.h"
    run -0 grade
    has_row ada,1,1,
}

@test "a leak earns its points only with the right values" {
    assign "round_up_range = 4" "[leak]" "round_up_range = 3"
    hand_in round_up_range solution.c ada/round_up_range.c
    sed -i '0,/^{/s//{ cl_context c; clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof c, \&c, 0); clCreateBuffer(c, 0, 4, 0, 0);/' \
        class/ada/round_up_range.c
    mkdir class/ben
    sed 's/cl_context c;/& int one = 1; clSetKernelArg(kernel, 1, sizeof one, \&one);/' \
        class/ada/round_up_range.c >class/ben/round_up_range.c
    run -0 grade
    has_row ada,3,3, leak
    has_row ben,0,0, "wrong values"
}

@test "hidden cases count, and only the teacher reads what they showed" {
    with_hidden_case
    mkdir class/ada class/ben
    cp private/negate/solution.cl class/ada/negate.cl
    sed 's/i < n/i < n \&\& i < 16/' private/negate/solution.cl >class/ben/negate.cl
    run -0 grade
    has_row ada,1,1,
    has_row ben,0,0, "in a hidden case"
    file_has out/summary.txt "the secret size"
    file_has out/feedback/ben.txt "only the grader has"
    run -1 grep -r secret out/feedback
}

@test "a quiz earns its share for each question, unless the assignment says otherwise" {
    assign "api_calls = 10"
    quiz ada/api_calls.txt
    sed -i '0,/^\w* *=/{/^\w* *=/d}' class/ada/api_calls.txt
    run -0 grade
    has_row ada,9.17,9.17, "11 of 12 questions right"
    cmp class/ada/api_calls.txt out/answers/ada/api_calls.txt
    run -0 "$ROOT/classroom" autograde class/ada --assignment a.ini --out results.json
    jq -e '.score == 9.17' results.json
    assign "api_calls = 10" "[values]" "api_calls = 0"
    run -0 grade
    has_row ada,0,0,
}

@test "checks that cc cannot read stop the run" {
    cp -R "$FIXTURES/private" . && assign "negate = 1" "[assignment]" "private = private"
    quiz ada/notes.txt
    echo "#error unfinished" >>private/negate/check.c
    run -1 grade
    output_has "cc cannot read" unfinished
    run -1 "$ROOT/classroom" handout a.ini --out given
    [[ ! -e out/grades.csv && ! -e given ]]
}

@test "overrides come last, carry their reason, and outlast every run" {
    assign "api_calls = 4"
    quiz ada/api_calls.txt && mkdir class/ben class/cy
    run -0 grade
    printf '%s\n' 'Student;Exercise;Points;Reason' 'ben;api_calls;2,5;shown in the lab' ';;;' \
        'ada;extra;-1;late' 'ada;extra;0,25;report' 'cy;total;3;ill' | tee typed >out/overrides.csv
    run -0 grade
    has_row ada,4,3.25, "extra: -1 by the teacher: late."
    has_row ben,2.5,2.5,
    has_row cy,0,3,
    file_has out/feedback/ben.txt "shown in the lab"
    cmp typed out/overrides.csv
    for line in 'bem;total;1;x|no student' 'ada;apicalls;1;x|bad exercise' 'ada;total;1|reason is missing' \
        'cy;total;1;x|earlier line' 'ada;total;1;5;x|too many cells' \
        'ada;api_calls;40;x|from 0 to 4' 'ada;total;4,5;x|from 0 to 4' 'ada;api_calls;-1;x|from 0 to 4'; do
        { cat typed && echo "${line%|*}"; } >out/overrides.csv
        run -2 grade
        output_has "overrides.csv:7: " "${line#*|}"
    done
}

@test "part points for a private exercise without a budget are a warning" {
    cp -R "$FIXTURES/private" .
    assign "negate = 2" "[over_budget]" "negate = 1" "[assignment]" "private = private"
    run -0 "$ROOT/classroom" gradescope a.ini --out a.zip
    output_has "warning: a.ini:6: negate has no budget"
    run -0 unzip -p a.zip assignment.ini
    output_has "negate = 2"
    output_lacks "private ="
}

@test "a wrong command line or assignment is named, with status 2" {
    assign "vectoradd = 1"
    run -2 grade
    output_has "a.ini:4: unknown exercise 'vectoradd'" vector_add
    assign "vector_add = 1"
    run -2 grade
    output_has "holds no submission"
    run -2 grade -j 0
    run -2 "$ROOT/classroom" grade class --out class/
    output_has "another folder"
    run -2 "$ROOT/classroom" grade class
    output_has "needs --out"
    run -2 "$ROOT/classroom" handout day02 --out h -j 2
    output_has "-j goes with grade"
    run -2 "$ROOT/classroom" mark
    output_has "allowed: handout, grade, gradescope"
}
