#!/usr/bin/env bats
load helpers
load xray

@test "xray: it and the layer are clean under ASan and UBSan" {
    local flags runtime=$BATS_FILE_TMPDIR/build/runtime
    read -ra flags <<<"$SANITIZED_CFLAGS"
    share_compilations
    XRAY=$BATS_FILE_TMPDIR/xray
    make -s BUILD="$BATS_FILE_TMPDIR/build" BIN="$BATS_FILE_TMPDIR" CFLAGS="${flags[*]}" \
        LAYER= PLUGIN= "$XRAY"
    mkdir -p "$runtime"
    cp build/runtime/plugin.so "$runtime"
    cc "${flags[@]}" -D_GNU_SOURCE -shared -fPIC tools/inspect/layer/*.c -o "$runtime/layer.so"
    build_host "${flags[@]}"
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
    mkdir -p "$BATS_FILE_TMPDIR/tools/xray" && cp -R tools/xray/page "$BATS_FILE_TMPDIR/tools/xray"
    cd "$FIXTURES" # from the root it would search every source of the course
    for scene in 0:{threads:mirror,wait:gate,wait:callback,given:reused,lent,run:unknown_to_the_check} \
        1:{run:flood\,no_barrier+copy,ignored_build,ignored_launch,released_argument,leak,no_launch}; do
        # Oclgrind leaks.
        PREFIX_TEXT=$'#define A\n' run "-${scene%%:*}" xray --html "$BATS_TEST_TMPDIR/page.html" \
            env ASAN_OPTIONS=detect_leaks=0:exitcode=99 "$HOST" "${scene#*:}"
        output_lacks Sanitizer "runtime error" "status 99"
    done
}
