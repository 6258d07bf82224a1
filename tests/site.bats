#!/usr/bin/env bats
# `make site`, and the result in a browser.
# shellcheck disable=SC2016 # the backquotes are Markdown
load helpers

PYTHON=${PYTHON:-/usr/bin/python3}

setup_file() {
    make -s -C "$ROOT" site
}

# Builds a site of one page, which has these paragraphs.
build_page() { # FOLDER PARAGRAPH...
    local out=$1
    shift
    rm -rf "$BATS_TEST_TMPDIR/source"
    mkdir "$BATS_TEST_TMPDIR/source"
    printf '%s\n\n' "$@" >"$BATS_TEST_TMPDIR/source/index.md"
    make -s sphinx SITE_SOURCE="$BATS_TEST_TMPDIR/source" SITE="$out"
}

@test "site: in Chromium all links lead somewhere, search finds, and each page fits a phone" {
    "$PYTHON" tests/site_browser.py build/site
}

# Only the site's pages have their links checked. Hints are part of their task's page. The template's
# page is copied out of the course, so it may link only to the web.
@test "site: it has each written page and each task, and no answer" {
    run -1 grep -P '\]\((?!https://)' template/README.md
    for page in *.md $(find day0[1-5]_* assignments common docs exercises projects tools \
        -name node_modules -prune -o -name '*.md' -print); do
        case $page in
        */hints.md) ;;
        README.md | */README.md | */task.md) ls "build/site/$(dirname "$page")/index.html" ;;
        *) ls "build/site/${page%.md}.html" ;;
        esac
    done
    [ -z "$(find build/site/exercises -name 'solution*' -o -name 'key*' -o -name right -o -name wrong)" ]
    grep -q 'id="L12"' build/site/day03_matmul/main.c.html
    cmp day03_matmul/main.c build/site/day03_matmul/main.c
}

@test "site: a task stays plain text, and a link to nothing or to an answer fails the build" {
    exercise=$BATS_TEST_TMPDIR/01_odd
    mkdir "$exercise"
    printf '\xef\xbb\xbfTitle = "a < b" ; why\r\n' >"$exercise/exercise.ini"
    printf '%s\r\n' 'a *b* <i> [x](y) __c__ &amp; `p<q`' '# ---' '' '  1  2' '```' >"$exercise/task.md"
    page=$(cd docs/site && "$PYTHON" -B -c \
        'import pathlib, sys, tasks; print(tasks.page(pathlib.Path(sys.argv[1])))' "$exercise")
    run -2 build_page "$BATS_TEST_TMPDIR/out" "$page" \
        '[a](gone.c) ![b](gone.svg) [c](exercises/day01/02_fill/solution.cl) [d](hints.md)'
    output_has "gone.c: the course has no" "gone.svg: the course has no" "solution.cl: the site shows no" \
        "hints.md: the course has no"
    run cat "$BATS_TEST_TMPDIR/out/index.html"
    output_has '<h1>odd: a &lt; b' 'a *b* &lt;i&gt; [x](y) __c__ &amp;amp; ' 'p&lt;q</span></code>' \
        $'\n# ---' $'  1  2\n```'
}

@test "site: a link to a missing heading or line fails the build, and one to a real one does not" {
    build_page "$BATS_TEST_TMPDIR/good" '# The `clFinish` call' '## Again' '## Again' \
        '[a](#the-clfinish-call) [b](README.md#again-1) [c](LICENSE#L2) `d[i](gone)`'
    run -2 build_page "$BATS_TEST_TMPDIR/bad" '# Here' $'```\n# Comment\n```' \
        '[a](#comment) [b](README.md#there) [c](LICENSE#L9999) <a href="#raw">d</a>'
    output_has "#comment: there is no" "#there: there is no" "#L9999: there is no" "#raw: there is no"
}
