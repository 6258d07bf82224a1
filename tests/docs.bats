#!/usr/bin/env bats
# The script behind `make docs` and `make lint-docs`.
# shellcheck disable=SC2016 # the backquotes are Markdown

setup() {
    pages=$PWD/docs/scripts/pages.sh
    mkdir "$BATS_TEST_TMPDIR/it's a folder"
    cd "$BATS_TEST_TMPDIR/it's a folder" || return
    printf '%s\n' 'int f(void)' '{' '    // one' '    if (a) {' '        g("a & \n");' '    }' '' \
        '    // two' '    h();' '}' 'int last;' >code.c
}

# Prints what a listing of code.c with this range holds after a refresh.
listing() {
    printf '%s\n' "<!-- listing code.c$1 -->" '```c' 'old' '```' >page.md
    "$pages" refresh page.md >/dev/null && sed '1,2d;$d' page.md
}

@test "docs: each form of listing takes its lines, less their shared indentation" {
    [ "$(listing '')" = "$(cat code.c)" ]
    [ "$(listing ' from "// one"')" = "$(sed -n '3,6s/^    //p' code.c)" ]
    [ "$(listing ' from "// one" before "// two"')" = "$(sed -n '3,6s/^    //p' code.c)" ]
    [ "$(listing ' from "int f(" to "^}"')" = "$(head -n 10 code.c)" ]
    [ "$(listing ' from "g("a" to "\n");"')" = 'g("a & \n");' ]
}

@test "docs: check fails on a stale listing and leaves it; refresh mends it" {
    listing ' from "// two"'
    "$pages" check
    sed -i 's/h()/k()/' code.c
    run "$pages" check
    [ "$status" -eq 1 ]
    [[ $output == *"page.md: stale listing"* ]]
    grep -q 'h()' page.md
    "$pages" refresh
    grep -q 'k()' page.md
    "$pages" check
}

@test "docs: a listing that cannot be made is an error, and the page is kept" {
    for request in 'gone.c' 'code.c from "absent"' 'code.c from "int"' \
        'code.c from "// two" to "// one"' 'code.c form "h()"'; do
        printf '%s\n' "<!-- listing $request -->" '```' 'old' '```' >page.md
        run "$pages" refresh
        [ "$status" -eq 1 ]
        [[ $output == *page.md:[12]:* ]]
        grep -q old page.md
    done
    printf '%s\n' '<!-- listing code.c -->' '```' 'the fence is never closed' >page.md
    run "$pages" refresh
    [ "$status" -eq 1 ]
    grep -q never page.md
}

@test "docs: live links pass, and what only looks like a link is left alone" {
    mkdir sub
    printf '%s\n' '# Day 1: the `clFinish` call' '## Again' '## Again' '[up](../code.c#L11)' >sub/README.md
    printf '%s\n' '[a](sub/README.md#day-1-the-clfinish-call) [b](sub#again-1) [c](#own) [d](sub/)' \
        '[web](https://example.org/x) `a[i](gone)`' '```' '[x](gone)' '```' '# Own' >page.md
    "$pages" check
    "$pages" check "$PWD/page.md"
}

@test "docs: each kind of dead link fails" {
    printf '%s\n' '# Here' '```' '# Comment' '```' >other.md
    for link in '[a](code.c) [b](gone.md)' '![a](gone.svg)' '<img src="gone.svg">' '[a]: gone.md' \
        '[a](other.md#comment)' '[a](#here)' '[a](code.c#L12)' '[`a`](gone.md)'; do
        echo "$link" >page.md
        run "$pages" check
        [ "$status" -eq 1 ]
        [[ $output == *"page.md:1: dead "* ]]
    done
}

@test "docs: api.md names the calls of the lessons and projects, and no others" {
    cd "$BATS_TEST_DIRNAME/.."
    calls() { grep -ohE '\bcl[A-Z][A-Za-z]+' | sort -u; }
    diff <(calls <docs/api.md) <(cat common/*.c day0*_{hello,matvec,matmul,reduction,profiling}/*.c projects/*/*.c | grep -oE '\bcl[A-Za-z]+\(' | calls)
}

@test "docs: check fails on a stale chart and leaves it; refresh mends it" {
    charts=${pages%/*}/charts.sh
    mkdir figures
    echo 'plot "../speeds.txt"' >figures/speed.gp
    printf '%s\n' '1 2' '2 3' >speeds.txt
    "$charts" refresh figures/speed.gp
    "$charts" check figures/speed.gp
    echo '3 9' >>speeds.txt
    for _ in once again; do
        run "$charts" check figures/speed.gp
        [ "$status" -eq 1 ]
        [[ $output == *"figures/speed.svg: stale chart"* ]]
    done
    "$charts" refresh figures/speed.gp
    "$charts" check figures/speed.gp
}

@test "docs: the reports of xray that the lessons show are current" {
    cd "$BATS_TEST_DIRNAME/.."
    shopt -s nullglob
    docs/scripts/xray.sh check docs/measured/day0?/*.xray.txt
}

@test "docs: a stale report fails, as does an edit that changes nothing, or a missing program" {
    report=$PWD/one.xray.txt
    cd "$BATS_TEST_DIRNAME/.."
    fails_with() { # MESSAGE LINE...
        printf '%s\n' "${@:2}" >"$report"
        run docs/scripts/xray.sh check "$report"
        [[ $status -eq 1 && $output == *"$1"* ]]
    }
    fails_with 'stale report' '$ ./xray ./day01' 'an old report'
    fails_with 'changes nothing' '$ ./xray ./day01' '# edit day01_hello/hello.cl s/absent//'
    fails_with 'no report' '$ ./xray ./absent'
    fails_with 'first line' './day01'
}
