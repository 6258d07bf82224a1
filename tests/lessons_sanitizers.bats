#!/usr/bin/env bats
# PoCL keeps its objects on the heap, so LeakSanitizer finds any that a lesson does not release. But
# PoCL's compiler leaks too, and hiding that would hide the rest. So each lesson first runs without
# the check, which fills the kernel cache, and the run that counts compiles nothing.
load helpers
load lessons

build_sanitized() { # FOLDER [TARGET]
    share_compilations
    make -s -C "$@" CFLAGS="$SANITIZED_CFLAGS"
}

setup_file() {
    copy_sources "$BATS_FILE_TMPDIR" "${FOLDERS[@]}"
    build_sanitized "$BATS_FILE_TMPDIR"
}

# A dead copy of a handle on a stack or in a register would pass for a way to reach the object.
# Without those, a PoCL thread that has not yet let go of its last command at exit looks like a leak.
# That is rare, and a missing release shows in every run, so only a leak that persists counts.
leak_checked() {
    local report
    ASAN_OPTIONS=detect_leaks=0 "$@" >/dev/null || return
    for _ in 1 2 3 4 5; do
        if report=$(ASAN_OPTIONS=detect_leaks=1 LSAN_OPTIONS=use_stacks=0:use_registers=0 "$@" 2>&1); then
            echo "$report"
            return 0
        fi
        [[ $report == *"LeakSanitizer: detected memory leaks"* ]] || break
    done
    echo "$report"
    return 1
}

@test "lessons: are clean under ASan and UBSan, and release every OpenCL object" {
    lessons_pass "$BATS_FILE_TMPDIR" leak_checked
}

@test "lessons: the leak check sees each kind of clRelease go missing" {
    cd "$BATS_FILE_TMPDIR"
    for kind in Event Kernel Program MemObject CommandQueue Context; do
        cp "$ROOT/day05_profiling/main.c" day05_profiling
        break_file day05_profiling/main.c "s/clRelease$kind(/!(/"
        build_sanitized . day05
        echo "without clRelease$kind"
        run ! leak_checked ./day05 --size 1001
        output_has "LeakSanitizer: detected memory leaks"
    done
}
