#!/usr/bin/env bats
# Faults of the machine, each injected: they give an empty mark and another try, never a zero.

load helpers
load classroom

setup() {
    enter_place
}

teardown() {
    leave_place
}

# Runs a command with a temporary folder of its own, of this size.
with_room() { # SIZE COMMAND...
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare -rm sh -c 'mount -t tmpfs -o "size=$0" none "$TMPDIR" && exec "$@"' "$@"
}

# A right answer that first does this.
host_answer() { # STUDENT STATEMENTS
    hand_in round_up_range solution.c "$1/round_up_range.c"
    printf '#include <signal.h>\n#include <sys/prctl.h>\n#include <unistd.h>
        __attribute__((constructor)) static void first(void) { %s }\n' "$2" \
        >>"class/$1/round_up_range.c"
}

@test "a nearly full temporary folder is no fault of the answer" {
    with_room 1m true || skip "this system lets no test mount a file system"
    assign "vector_add = 1"
    hand_in vector_add solution.cl ada/vector_add.cl
    run -1 with_room 1100k "$ROOT/classroom" grade class --out out --assignment a.ini
    has_row ada,,, "not judged"
    file_has out/feedback/ada.txt "(TMPDIR) is full"
    run -1 with_room 1100k "$ROOT/coach" check vector_add --file class/ada/vector_add.cl
    output_has "not checked"
    run -0 grade
    has_row ada,1,1,
}

# The answer says by its name when it is ready. Only a descendant of `parent` is killed.
kill_step() { # PARENT
    local step ancestor
    while kill -0 "$1"; do
        for step in $(pgrep -x "$MARKER"); do
            ancestor=$step
            while ((ancestor > 1 && ancestor != $1)); do ancestor=$(ps -o ppid= -p $((ancestor))); done
            ((ancestor != $1)) || { kill -KILL "$step" && return; }
        done
        sleep 0.02
    done
    return 1
}

@test "a step that is killed from outside is no fault of the answer" {
    MARKER=step-${PLACE##*.}
    assign "round_up_range = 1"
    host_answer ada "prctl(PR_SET_NAME, \"$MARKER\"); sleep(2);"
    grade >log 2>&1 3>&- &
    kill_step $!
    wait $! || [[ $? -eq 1 ]]
    has_row ada,,, "not judged"
    file_has out/feedback/ada.txt "killed from outside"
    run -0 grade
    has_row ada,1,1,

    "$ROOT/coach" check round_up_range --file class/ada/round_up_range.c >log 2>&1 3>&- &
    kill_step $!
    wait $! || [[ $? -eq 1 ]]
    file_has log "not checked" "killed from outside"
}

@test "an answer that kills itself, or only says so, has crashed" {
    assign "round_up_range = 1"
    host_answer raises "raise(SIGKILL);"
    host_answer kills "kill(0, SIGTERM);"
    host_answer exits "_exit(137);"
    run -0 grade
    for name in raises kills exits; do has_row $name,0,0, crash; done
}

@test "an answer that outlasts the warning about its time has timed out" {
    assign "round_up_range = 1" "[assignment]" "time_limit = 2"
    host_answer ada "signal(SIGXCPU, SIG_IGN); for (;;) continue;"
    run -0 grade
    has_row ada,0,0, "timed out"
}

@test "an answer that the simulator cannot run waits for a person, and fails no run" {
    assign "vector_add = 1"
    hand_in vector_add solution.cl ada/vector_add.cl
    sed -i 's/+ b\[i\]/& + __builtin_bitreverse32(n - n \/ n * n)/' class/ada/vector_add.cl
    run -0 grade
    output_has "ada: vector_add: the simulator cannot run"
    has_row ada,,,
    echo "ada,vector_add,1,read it" >>out/overrides.csv
    run -0 grade
    output_has "Judged 0 new"
    output_lacks "For a person"
    has_row ada,1,1,
}

@test "a host answer whose kernel the simulator cannot run waits for a person too" {
    mkdir private class/ada
    cp -R "$ROOT"/exercises/day02/*_round_up_range private/mine
    break_file private/mine/kernel.cl 's/i \* i;/i * i + __builtin_bitreverse32(n - n \/ n * n);/'
    cp private/mine/solution.c class/ada/mine.c
    assign "mine = 1" "[assignment]" "private = private"
    run -0 grade
    output_has "ada: mine: the simulator cannot run"
    has_row ada,,,
}
