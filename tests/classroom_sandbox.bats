#!/usr/bin/env bats
# What an answer cannot do while it is graded. The files and the listener are the test's own.

load helpers
load classroom

setup_file() {
    cc -o "$BATS_FILE_TMPDIR/listener" tests/mocks/listener.c
    cc -o "$BATS_FILE_TMPDIR/no_landlock" tests/mocks/no_landlock.c
}

setup() {
    enter_place
    mkdir -m 777 private
    echo "// the teacher's own" >private/secret.h
    "$BATS_FILE_TMPDIR/listener" port 3>&- &
    LISTENER=$!
    until [[ -s port ]]; do kill -0 $LISTENER && sleep 0.01; done
    MARKER=probe-${PLACE##*.}
    export TEACHERS_TOKEN=1
    assign "round_up_range = 1" "vector_add = 1"
}

teardown() {
    kill "$LISTENER" 2>/dev/null || true
    leave_place
}

probe() { # FUNCTION of probe.c, which also names the student
    mkdir "class/$1"
    {
        printf '#define PROBE %s\n#define PLACE "%s"\n' "$1" "$PLACE"
        printf '#define PORT %s\n#define MARKER "%s"\n' "$(cat port)" "$MARKER"
        cat "$FIXTURES/probe.c" "$ROOT"/exercises/day02/*_round_up_range/solution.c
    } >"class/$1/round_up_range.c"
}

include() { # STUDENT EXERCISE ANSWER_FILE: a right answer that includes the teacher's file
    hand_in "$2" 'solution.*' "$1/$3"
    echo "#include \"$PLACE/private/secret.h\"" >>"class/$1/$3"
}

# A course that does not lie in root's home, and that the test may close to others.
copy_course() {
    mkdir course && cp -R "$ROOT/classroom" "$ROOT/exercises" course
    chmod -R go+rX course
    CLASSROOM=("$PLACE/course/classroom")
}

as_ordinary_user() {
    [[ $EUID -eq 0 ]] || return 0
    copy_course
    chown -R 65534 .
    CLASSROOM=(setpriv --reuid=65534 --regid=65534 --clear-groups "${CLASSROOM[@]}")
}

guards_hold() { # SANDBOX, as grade names it
    probe reach && probe many_processes && probe much_memory && probe much_disk
    probe filtered_calls
    include includer round_up_range round_up_range.c
    include includer vector_add vector_add.cl
    run -0 grade
    output_has "Sandbox: $1"
    has_row reach,1,
    has_row filtered_calls,1,
    has_row many_processes,1,
    has_row includer,0,0, "round_up_range: it does not compile" "vector_add: it does not compile"
    has_row much_memory,0,
    file_has out/feedback/much_memory.txt "the limit on memory"
    has_row much_disk,0,
    file_has out/feedback/much_disk.txt "the limit on files"
    kill -0 "$LISTENER"
    [[ ! -e private/planted && -z $(ls -A tmp) ]]
    run -1 pgrep -xf "$MARKER 15"
}

assign_product() {
    cp -R "$ROOT/tests/fixtures/coach/product" private
    mkdir class/honest && cp private/product/solution.c class/honest/product.c
    assign "product = 1" "[assignment]" "private = private"
}

# The answer passes only if PoCL has compiled the heavy case's kernel into the step's own cache.
works_on_pocl() { # SANDBOX, as grade names it
    assign_product
    break_file class/honest/product.c \
        's/^}/if (n == 512 \&\& system("find . -name product.so | grep -q .") != 0) abort(); }/'
    use_pocl
    run -0 grade
    output_has "Sandbox: $1"
    has_row honest,1,
}

@test "the probes do get through where there is no sandbox" {
    probe reach
    include includer vector_add vector_add.cl
    run -1 "$ROOT/coach" check round_up_range --file class/reach/round_up_range.c
    output_has "network read write environment got through"
    probe filtered_calls
    run -1 "$ROOT/coach" check round_up_range --file class/filtered_calls/round_up_range.c
    output_has "socket setpgid shmget fallocate" # a container may refuse the others itself
    run -0 "$ROOT/coach" check vector_add --file class/includer/vector_add.cl
}

@test "bubblewrap, started by root" {
    need_root
    guards_hold bubblewrap
}

@test "bubblewrap, started by an ordinary user" {
    as_ordinary_user
    guards_hold bubblewrap
}

@test "PoCL works in an ordinary user's bubblewrap" {
    as_ordinary_user
    works_on_pocl bubblewrap
}

@test "a heavy case is graded in the sandbox without a real driver too" {
    assign_product
    run -0 grade
    has_row honest,1,
}

with_only_landlock() {
    need_root
    without_namespaces
    grep -qs landlock /sys/kernel/security/lsm /proc/kallsyms || skip "this kernel has no Landlock"
}

without_landlock() {
    need_root
    without_namespaces
    copy_course
    CLASSROOM=("$BATS_FILE_TMPDIR/no_landlock" "${CLASSROOM[@]}")
}

@test "without namespaces, root runs answers as another user with the same limits" {
    with_only_landlock
    guards_hold "an unprivileged user, with Landlock"
}

@test "PoCL works under Landlock" {
    with_only_landlock
    works_on_pocl "an unprivileged user, with Landlock"
}

@test "without Landlock too, it refuses until the files are closed to others" {
    without_landlock
    probe reach
    run -1 grade
    output_has "answers could read $PLACE/course/exercises" "chmod go-rwx"
    chmod go-rwx course class private a.ini
    run -0 grade
    has_row reach,1,
    kill -0 "$LISTENER"
}

@test "PoCL works without Landlock too" {
    without_landlock
    chmod go-rwx course class private a.ini
    works_on_pocl "an unprivileged user"
}

@test "with neither namespaces nor root, it refuses unless told otherwise" {
    without_namespaces
    hand_in vector_add solution.cl honest/vector_add.cl
    as_ordinary_user
    run -1 grade
    output_has "No permissions to create new namespace" --allow-no-sandbox
    [[ ! -e out/grades.csv ]]
    run -0 grade --allow-no-sandbox
    file_has out/summary.txt "Sandbox: none"
    has_row honest,0,1,1,
}

@test "it refuses to show answers a folder that holds submissions" {
    probe reach
    run -1 grade --share .
    output_has "answers could read class"
}

@test "an answer that runs too long is stopped" {
    printf '[assignment]\ntime_limit = 1\n' >>a.ini
    probe much_time
    run -0 grade
    has_row much_time,0, "timed out"
}

@test "it grades kernels and host code without a driver, but neither without clang" {
    hand_in fill solution.cl honest/fill.cl
    hand_in run_task solution.c honest/run_task.c
    for exercise in fill run_task; do
        rm -rf out
        assign "$exercise = 1"
        CLANG=no-such-clang run -1 grade
        output_has "cannot grade" ./setup.sh
        [[ ! -e out/grades.csv ]]
        run -0 grade
        has_row honest,1,1,
    done
    run -2 grade --allow-no-oclgrind
}
