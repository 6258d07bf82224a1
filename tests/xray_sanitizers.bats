#!/usr/bin/env bats
load helpers
load xray

@test "xray: it and the device are clean under ASan and UBSan" {
    local flags scene
    read -ra flags <<<"$SANITIZED_CFLAGS"
    share_compilations
    XRAY=$BATS_FILE_TMPDIR/xray
    make -s BUILD="$BATS_FILE_TMPDIR/build" BIN="$BATS_FILE_TMPDIR" CFLAGS="${flags[*]}" \
        DEVICE_CFLAGS="${flags[*]} -O1" "$XRAY"
    ln -s "$ROOT/tools" "$BATS_FILE_TMPDIR/tools" # for the parts of the page
    cc -g -w "${flags[@]}" "$FIXTURES/mistakes.c" -o "$BATS_FILE_TMPDIR/mistakes" -lOpenCL
    build_host "${flags[@]}"
    # xray keeps what it has collected until it ends, and so does the device its objects.
    export ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99
    cd "$FIXTURES"
    for scene in 0:host:{threads:mirror,wait:gate,wait:callback,given:reused,given:halves,lent,less_common} \
        1:host:{run:flood\,no_barrier+copy,ignored_build,ignored_launch,released_argument,leak,no_launch} \
        0:mistakes:{transfers,large,mapped_host_array} 1:mistakes:{after_unmap,two_queues,large_overrun}; do
        IFS=: read -r status program name <<<"$scene"
        PREFIX_TEXT=$'#define A\n' run "-$status" xray --html "$BATS_TEST_TMPDIR/page.html" \
            "$BATS_FILE_TMPDIR/$program" "$name"
        output_lacks Sanitizer "runtime error" "status 99"
    done
}
