#!/usr/bin/env bats
# The command line, the kinds of program that xray takes, and the ways in which they end.
load helpers
load xray

setup_file() {
    build_host -no-pie
}

@test "xray: its options end at the program, whose streams stay its own" {
    run -0 ./xray --help
    output_has --all-groups --json --html --warp "PROGRAM [ARGS]"
    run -0 ./xray --version
    # shellcheck disable=SC2016 # for the inner shell
    script='read -r word; echo "$word $*"; echo aside >&2; exec "$0" run:copy'
    run -0 --separate-stderr xray --warp=16 -- sh -c "$script" "$HOST" --help --warp 0 <<<hello
    [ "${lines[0]}" = "hello --help --warp 0" ]
    # shellcheck disable=SC2154 # bats sets $stderr
    [ "$stderr" = aside ]
    output_has "warps of 16"
    [ "$(report '[.format, .complete, .findings, .kernels[0].name, .kernels[0].launches] | @json')" = \
        '[1,true,[],"copy",2]' ]
}

@test "xray: a wrong command line gets status 2, and a report that cannot be saved 1" {
    for words in "" "--" "--json" "--colour ./day01" "--warp 0 ./day01" "--warp 65 ./day01"; do
        # shellcheck disable=SC2086 # several words
        run -2 ./xray $words
        [ "${#lines[@]}" -eq 1 ]
    done
    run -2 ./xray ./absent
    output_has "cannot run ./absent: No such file"
    run -2 ./xray setup.sh
    output_has "write ./setup.sh"
    cp day01 "$BATS_TEST_TMPDIR"
    run -2 ./xray --json "$BATS_TEST_TMPDIR/day01" ./day01
    cmp day01 "$BATS_TEST_TMPDIR/day01"
    run -1 ./xray --html /nowhere/page.html ./day01
    output_has "cannot write /nowhere/page.html"
    output_lacks Hello
}

@test "xray: a program that crashes, fails or launches nothing is told so" {
    faulty crash
    output_has "Segmentation fault" "not in an OpenCL call"
    [ "$(report .complete)" = false ]
    faulty crash_in_call
    output_has "died in clEnqueueReadBuffer" "host.c:$(line_of "$FIXTURES/host.c" crash_in_call):"
    faulty no_launch
    output_has "launched no kernel."
    run -1 xray false
    output_has "exit status 1" "no OpenCL call"
    output_lacks "No faults"
}

@test "xray: without clang or its driver it names the cure" {
    CLANG=absent run -1 ./xray ./day01
    output_has "absent does not run" ./setup.sh
    mkdir -p "$BATS_TEST_TMPDIR/build/runtime"
    cp xray "$BATS_TEST_TMPDIR"
    run -1 "$BATS_TEST_TMPDIR/xray" ./day01
    output_has "device.so is missing" "make xray"
}

@test "xray: it needs no other driver, and works through the loader alone" {
    use_no_driver
    run -0 xray ./day01
    output_has "Simulator (GPU" "No faults found."
    run -1 xray env -u LD_PRELOAD "$HOST" run:overrun
    found out-of-bounds:kernels.cl:overrun
    run -1 xray env -u LD_PRELOAD "$HOST" released
    found api:host.c:released
}

@test "xray: works from any folder, whatever is set, and leaves nothing behind" {
    mkdir "$BATS_TEST_TMPDIR/a folder" && cd "$BATS_TEST_TMPDIR/a folder"
    TMPDIR=. OPENCL_DEVICE=pthread LC_ALL=xx_XX.UTF-8 \
        run -0 "$XRAY" "$ROOT/day01"
    [ -z "$(ls -A)" ]
    TMPDIR=. run -0 "$XRAY" "$ROOT/day05"
    output_has "has computed values"
    [ -z "$(ls -A)" ]
}

@test "xray: threads, and the children of a script" {
    clean threads:mirror
    faulty threads:no_barrier race:kernels.cl:no_barrier
    # shellcheck disable=SC2016 # for the inner shell
    run -1 xray sh -c '"$0" run:overrun & "$0" leak & "$0" run:overrun; wait' "$HOST"
    found out-of-bounds:kernels.cl:overrun leak:host.c:leak
}

@test "xray: a program that loads OpenCL itself, with its kernel in strings" {
    cc -g "$FIXTURES/loaded.c" -o "$BATS_TEST_TMPDIR/loaded" -ldl
    run -1 xray "$BATS_TEST_TMPDIR/loaded"
    output_has "(kernel text):3:" "loaded.c:$(line_of "$FIXTURES/loaded.c" leak):"
    strip "$BATS_TEST_TMPDIR/loaded"
    cd "$BATS_TEST_TMPDIR"
    run -1 xray ./loaded
    output_has "(kernel text):3:" "(-g)"
    [ "$(report '[.findings[].file] | @json')" = '["(kernel text)",null]' ]
}

@test "xray: the C++ bindings, whose own lines are not named" {
    c++ -g "$FIXTURES/bindings.cpp" -o "$BATS_TEST_TMPDIR/bindings" -lOpenCL
    run -0 xray "$BATS_TEST_TMPDIR/bindings"
    output_has "100% of lanes" # it leaves the size of a group to the driver
    run -1 xray "$BATS_TEST_TMPDIR/bindings" wrong
    [ "$(report '[.findings[].kind] | join(",")')" = out-of-bounds,api ]
    output_has "(kernel text):4:" "bindings.cpp:$(line_of "$FIXTURES/bindings.cpp" wrong_size):"
}

@test "xray: PyOpenCL, also in forked children" {
    run -0 xray /usr/bin/python3 "$FIXTURES/twice.py" float32
    output_has "all right" "No faults found."
    [ "$(report '.kernels[0].launches')" -eq 3 ]
    run -0 xray /usr/bin/python3 "$FIXTURES/twice.py" float64
    output_has "exactly the first half of x"
}

@test "xray: CLBlast" {
    run -0 xray ./bench matmul --size 33x17x9 --kernel naive
    output_has "Xgemm" "No faults found"
}

@test "xray: a kernel's file is named only if it alone holds that very text" {
    cd "$BATS_TEST_TMPDIR"
    mkdir away here && cd here
    cp "$KERNELS" ../away/real.cl
    sed 's/Each kernel runs/Each kernel RUNS/' "$KERNELS" >backup.cl
    KERNELS=../away/real.cl run -1 xray "$HOST" run:overrun
    [ "$(report '.findings[0].file')" = "(kernel text)" ]
    cp ../away/real.cl real.cl
    KERNELS=real.cl run -1 xray "$HOST" run:overrun
    [ "$(report '.findings[0].file')" = real.cl ]
    cp real.cl twin.cl
    KERNELS=real.cl run -1 xray "$HOST" run:overrun
    [ "$(report '.findings[0].file')" = "(kernel text)" ]
}

@test "xray: a kernel's lines are right behind a prefix, a directive and an include" {
    PREFIX_TEXT=$'#define A 1\n#define B 2\n' faulty run:overrun out-of-bounds:kernels.cl:overrun
    [ "$(report "[.kernels[].lines[] | select(.text | endswith(\"// overrun\")) | .line][0]")" = \
        "$(line_of "$KERNELS" overrun)" ]
    PREFIX_TEXT="#line 1 \"$KERNELS\""$'\n' faulty run:overrun out-of-bounds:kernels.cl:overrun
    echo "#include \"$KERNELS\"" >"$BATS_TEST_TMPDIR/outer.cl"
    cd "$ROOT/docs"
    KERNELS=$BATS_TEST_TMPDIR/outer.cl faulty run:overrun out-of-bounds:kernels.cl:overrun
}

@test "xray: a lesson's kernel, and a file saved on Windows with odd bytes" {
    scratch_lesson day01
    break_file "$SCRATCH/day01_hello/hello.cl" 's/ && i < capacity//; s/i < length/i < 9999/'
    run -1 xray "$SCRATCH/day01"
    line=$(report '.findings[0].line')
    [[ $(sed -n "${line}p" "$(report '.findings[0].file')") == *"$(report '.findings[0].source')" ]]

    cd "$BATS_TEST_TMPDIR"
    LC_ALL=C sed $'s/overrun$/\xff\033[2J <\\/script>/; s/$/\r/' "$KERNELS" >odd.cl
    KERNELS=odd.cl run -1 xray --html page.html "$HOST" run:overrun
    output_has "odd.cl:$(line_of "$KERNELS" overrun):  const int value = in[i + 1]; // ??[2J"
    [ "$(report '.findings[0].file')" = odd.cl ]
    grep -q 'out-of-bounds' page.html
}

@test "xray: a slow loop that never ends is named as soon as xray shows progress" {
    cd "$BATS_TEST_TMPDIR"
    env --default-signal=INT "$XRAY" "$HOST" run:spin >out 2>&1 3>&- &
    watcher=$!
    for _ in $(seq 600); do grep -q "launch .* (spin)" out || sleep 0.1; done
    kill -INT "$watcher"
    wait "$watcher" || true
    run cat out
    output_has "had not ended" "while (atomic_add"
}

@test "xray: a long run shows progress, and Ctrl-C gives the report so far" {
    cd "$BATS_TEST_TMPDIR"
    # Under a script, so that the signal reaches neither the program nor its parent.
    # shellcheck disable=SC2016 # for the inner shell
    env --default-signal=INT "$XRAY" --json report.json \
        sh -c '"$0" run:endless & echo $! >pid; wait' "$HOST" "$KERNELS" >out 2>&1 3>&- &
    watcher=$!
    for _ in $(seq 600); do grep -q "running on.*faults found" out || sleep 0.1; done
    kill -INT "$watcher"
    wait "$watcher" || ending=$?
    [ "$ending" -eq 130 ]
    run cat out
    output_has "Ctrl-C gives" "(endless)" "Interrupted" "had not ended" "while (in[0] >= 0)"
    output_lacks "No line wastes"
    found out-of-bounds:kernels.cl:endless
    [ "$(report '[.complete, .kernels[].name] | @json')" = '[false,"copy","endless"]' ]
    state=$(ps -o state= -p "$(cat pid)" || [ $? -eq 1 ]) # 1: there is no such process
    [[ $state == "" || $state == Z ]]
}
