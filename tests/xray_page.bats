#!/usr/bin/env bats
# xray's page, as someone uses it in a browser.
load helpers

setup_file() {
    make -s -C "$ROOT" build/tests/counts/launch
    local words=() name
    for name in columns frugal own_counters alone; do
        words+=(tests/fixtures/counts/wasteful.cl "$name" 64 64)
    done
    export PAGE=$BATS_FILE_TMPDIR/page.html
    ./xray --html "$PAGE" build/tests/counts/launch "${words[@]}"
}

browse() { # CHECK PAGE [ARGUMENT...]
    node tests/web/xray_page.cjs "$@"
}

@test "a page has no link to another, until the site puts in the way back" {
    browse alone "$PAGE"
    echo "The rungs" >"$BATS_TEST_TMPDIR/index.html"
    cp "$PAGE" "$BATS_TEST_TMPDIR/rung.html"
    break_file "$BATS_TEST_TMPDIR/rung.html" 's|^<!-- way back -->$|<a href="index.html">Back</a>|'
    browse back "$BATS_TEST_TMPDIR/rung.html"
}

@test "a pick changes the address, and adds nothing to the history" {
    browse history "$PAGE"
}

@test "the page takes the theme that the site's button has stored" {
    browse theme "$PAGE"
}

@test "a use, a kernel and a line keep the focus when Enter picks them" {
    browse focus "$PAGE"
}

@test "a kernel without waste says so" {
    run -0 browse kernels "$PAGE" own_counters frugal columns
    [[ ${lines[0]} == *"This kernel wastes nothing"* && ${lines[0]} != *orange* ]]
    [[ ${lines[1]} == *"No line of this kernel wastes much"* ]]
    [[ ${lines[2]} == *"The more orange"* && ${lines[2]} != *"wastes "@(nothing|much)* ]]
}

@test "a tile is drawn in its own rows, which are a guess only if it is flat" {
    ./xray --html "$BATS_TEST_TMPDIR/tiles.html" build/tests/counts/launch \
        tests/fixtures/counts/tiles.cl tiles 256 256
    run -0 browse shapes "$BATS_TEST_TMPDIR/tiles.html"
    diff - <(echo "$output") <<'END'
writes square[]: 16x16 of 16, declared
writes padded[]: 16x16 of 17, declared
writes stacked[]: 16x16 of 16, declared
writes cast[]: 16x16 of 16, declared
writes vectors[]: 32x8 of 8, declared
writes pair[]: 16x16 of 24, declared
writes pairs[]: 16x16 of 24, declared
writes plain[]: 8x32 of 32, a guess
END
}

@test "day 3's tiles and matrices are drawn in their own rows" {
    ./xray --html "$BATS_TEST_TMPDIR/tiled.html" ./day03 --size 16x32x16 --kernel tiled --once
    run -0 browse shapes "$BATS_TEST_TMPDIR/tiled.html"
    output_has "writes tile_a[]: 16x16 of 16, declared" "reads tile_b[]: 16x16 of 16, declared" \
        "reads a[]: 16x32 of 32, a guess" "reads b[]: 32x16 of 16, a guess"

    # A flat tile takes the width of its group.
    ./xray --html "$BATS_TEST_TMPDIR/flat.html" ./day03 --size 64x16x64 --kernel registers --once
    run -0 browse shapes "$BATS_TEST_TMPDIR/flat.html"
    output_has "writes tile_a[]: 64x16 of 16, a guess"
}
