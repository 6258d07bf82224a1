#!/usr/bin/env bats
# xray's counts against a GPU's counters, and their report, JSON and page.
load helpers

setup_file() {
    make -s -C "$ROOT" build/tests/counts/launch build/tests/hardware/cases
}

setup() {
    LAUNCH=$ROOT/build/tests/counts/launch
    WASTEFUL=$ROOT/tests/fixtures/counts/wasteful.cl
    JSON=$BATS_TEST_TMPDIR/report.json
    PAGE=$BATS_TEST_TMPDIR/report.html
}

# Runs these kernels of wasteful.cl in one group each, and writes $JSON and $PAGE.
xray_of() { # KERNEL...
    local words=() name
    for name in "$@"; do
        words+=("$WASTEFUL" "$name" "${ITEMS:-64}" "${ITEMS:-64}")
    done
    ./xray --json "$JSON" --html "$PAGE" "$LAUNCH" "${words[@]}"
}

# What a browser makes of $PAGE, without the scripts and their data.
render() { # [FRAGMENT]
    local as_root=()
    ((EUID != 0)) || as_root=(--no-sandbox)
    chromium --headless "${as_root[@]}" --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$BATS_TEST_TMPDIR/profile" --dump-dom "file://$PAGE${1-}" 2>/dev/null |
        sed '/^<script id="data"/,$d'
}

occurrences() { # TEXT
    grep -oF -- "$1" <<<"$output" | wc -l
}

@test "the counts equal the GPU's, but where its compiler changed the kernel" {
    ./xray --json "$JSON" build/tests/hardware/cases --only patterns >/dev/null
    jq -r '.kernels[] | ["patterns/" + .name,
        (.global_load, .global_store | .requests, .sectors),
        (.local_load, .local_store | .requests, .passes)] | join(",")' "$JSON" |
        sort >"$BATS_TEST_TMPDIR/ours"
    [ "$(wc -l <"$BATS_TEST_TMPDIR/ours")" -ge 100 ]
    run -1 diff "$BATS_TEST_TMPDIR/ours" <(grep ^patterns/ tests/hardware/counters.csv | sort)
    # docs/xray-counts.md explains these.
    diff <(grep "^[<>]" <<<"$output" | LC_ALL=C sort) - <<'END'
< patterns/repeated_load,8,32,4,16,0,0,0,0
< patterns/store_before_break,31,94,26,33,0,0,0,0
< patterns/uneven_loop_unrolled,48,170,4,16,0,0,0,0
> patterns/repeated_load,4,16,4,16,0,0,0,0
> patterns/store_before_break,31,94,4,16,0,0,0,0
> patterns/uneven_loop_unrolled,60,283,4,16,0,0,0,0
END
}

@test "a small run's advice fits a screen, leads with what would gain most and draws its request" {
    run -0 xray_of frugal banks
    [[ ${lines[0]} == "The estimate for banks is about 0.005"* ]]
    output_has "wasteful.cl:11:" "tile[ID][0] = 1;"
    output_has "64 passes, where 2 could" "The longest queue holds 32" \
        "  bank    A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A"

    run -0 xray_of members
    output_has "out[ID] = in[ID * 4];" "16 sectors where 4 would do" \
        "  sector  A A B B C C D D E E F F G G H H I I J J K K L L M M N N O O P P" \
        "  used    A #...#... B #...#..."
    [ "$(sed "/^members: 1 launch/,\$d" <<<"$output" | wc -l)" -le 24 ]
    [ "$(grep -v wasteful.cl <<<"$output" | wc -L)" -le 80 ]

    run -0 xray_of frugal
    output_has "no single change" "global loads           2 requests         10 sectors"
}

@test "advice is given where the counts support it, and only there" {
    xray_of frugal columns members pieces scattered rereads banks padded one_counter \
        own_counters local_counter lookup alone alternate side_by_side >/dev/null
    said() { # KERNEL KEY
        jq -er --arg name "$1" --arg key "$2" \
            '.kernels[] | select(.name == $name) | [.lines[][$key] // empty] | unique | join("\n")' "$JSON" ||
            echo "the report has no such kernel" # so that this cannot pass for silence
    }
    [[ $(said columns advice) == *"256 bytes apart in in[]"*"dimension 0"* ]]
    [[ $(said members advice) == *"16 bytes apart"*"side by side"* ]]
    [[ $(said pieces advice) == *"16 bytes move in pieces of 4"* ]]
    [[ $(said rereads advice) == *"cells of in[] 16 times"* ]]
    [[ $(said banks advice) == *"128 bytes apart in tile[]"* ]]
    [[ $(said one_counter advice) == *"update out[] once a group"* ]]
    [[ $(said local_counter advice) == *"in a variable first"* ]]
    [[ $(said alone advice) == *"The busiest item"* ]]
    [[ $(said alternate advice) == *"alternate"* ]]
    for name in scattered padded lookup side_by_side; do
        [ -n "$(said $name waste)" ]
        [ -z "$(said $name advice)" ]
    done
    [ -z "$(said frugal waste)$(said own_counters waste)" ]

    ITEMS=4 xray_of frugal >/dev/null
    [[ $(said frugal advice) == "A group of 4 leaves most of a warp of 32 empty"* ]]
}

@test "the JSON has one entry for each name, which adds up its programs and its lines" {
    sed 's/ID \* 64/ID/' "$WASTEFUL" >"$BATS_TEST_TMPDIR/mended.cl"
    ./xray --json "$JSON" "$LAUNCH" "$WASTEFUL" columns 64 64 "$BATS_TEST_TMPDIR/mended.cl" columns 64 64
    jq -e '.kernels | length == 1 and (.[0] | .launches == 2 and .global_load.sectors == 72 and
        .global_load.fewest == 16 and [.programs[].global_load.sectors] == [64, 8] and
        [.lines[] | [.program, .line, .global_load.sectors]] == [[0, 6, 64], [1, 6, 8]])' "$JSON"
}

@test "the page draws the worst line, any line that is picked, and a race" {
    run -1 xray_of columns banks racing
    run -0 render
    output_has "The estimate is about 0.005" "Line 6, which wastes most" "<b>32 sectors</b>, where 4 would do" \
        "group 0 reads 64 cells of" '<div class="cell">one cell'
    [ "$(occurrences 'class="sector"')" -eq 32 ]
    [ "$(occurrences 'class="in-request"')" -eq 32 ]
    [ "$(occurrences 'class="touched"')" -eq 32 ]

    run -0 render '#1'
    output_has "<b>32 passes</b>, where 1 would do" 'class="banks"'
}

@test "source text stays text in the page, which needs no other file" {
    local text='</script><img src=x onerror="document.body.remove()"><!--<script> @data &amp;'
    printf '#line 1 "<b>name"\n// %s \xff\n%s // %s\n' "$text" \
        '__kernel void k(__global int *a, __global int *b) { b[get_global_id(0)] = 1; }' "$text" \
        >"$BATS_TEST_TMPDIR/<i>.cl"
    ./xray --html "$PAGE" "$LAUNCH" "$BATS_TEST_TMPDIR/<i>.cl" k 32 32
    run -0 render
    output_has '&lt;/script&gt;&lt;img src=x onerror=' '@data &amp;amp; ?' '&lt;b&gt;name' '&lt;i&gt;.cl'
    output_lacks '<img' '<i>' '<b>name' '<link' ' src="'
}
