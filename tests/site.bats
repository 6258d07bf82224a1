#!/usr/bin/env bats
# `make site`, and the result in a browser.
# shellcheck disable=SC2016 # the backquotes are Markdown
load helpers

PYTHON=${PYTHON:-/usr/bin/python3}

# Builds a site of one page, which has these paragraphs.
build_page() { # FOLDER PARAGRAPH...
    local out=$1
    shift
    rm -rf "$BATS_TEST_TMPDIR/source"
    mkdir "$BATS_TEST_TMPDIR/source"
    printf '%s\n\n' "$@" >"$BATS_TEST_TMPDIR/source/index.md"
    make -s sphinx SITE_SOURCE="$BATS_TEST_TMPDIR/source" SITE="$out"
}

in_browser() { # CHECK...
    "$PYTHON" tests/site_browser.py build/site "$@"
}

@test "site: in Chromium all links lead somewhere, search finds, and each page fits a phone" {
    in_browser crawl box pages
}

@test "site: a search for a topic leads with the lesson that teaches it" {
    in_browser topics
}

@test "site: a search for an error's number or name leads to its row" {
    in_browser errors
    [ "$(grep -c '<tr .*id="' build/site/docs/errors.html)" = "$(grep -cE '^\| -?[0-9]' docs/errors.md)" ]
}

@test "site: a search gives away no hint and no folded answer" {
    in_browser folded
}

@test "site: the page after a search marks its words, and no script fails" {
    in_browser marks
}

@test "site: on a phone a tap enlarges a figure, and a wide table shows that it goes on" {
    in_browser figure table
}

@test "site: day 3 links each rung to xray's page, which has a way back" {
    in_browser rungs
    for rung in naive coalesced tiled registers; do
        grep -q '^<a href="index.html">' "build/site/day03_matmul/xray/$rung.html"
    done
}

@test "site: the front page leads to a tarball, and its commands unpack a course that builds" {
    grep -q '<p>.*href="download.html"' build/site/index.html
    grep -q 'href="opencl-in-five-days.tar.gz"' build/site/download.html
    cp build/site/opencl-in-five-days.tar.gz "$BATS_TEST_TMPDIR"
    commands=$(grep -E '^(tar|cd) ' build/site-source/download.md)
    cd "$BATS_TEST_TMPDIR"
    eval "$commands"
    [ -x setup.sh ]
    make -s day01
}

@test "site: it names the repository if it is told one, but no password or local path" {
    gather() {
        make -s site-source SITE_SOURCE="$BATS_TEST_TMPDIR/source" SITE_REPOSITORY="$1"
    }
    gather ""
    run -1 grep "git clone" "$BATS_TEST_TMPDIR/source/download.md"
    gather https://example.org/someone/course
    grep -q "^git clone https://example.org/someone/course " "$BATS_TEST_TMPDIR/source/download.md"
    for address in https://me:secret@example.org/course 'https://example.org/a?token=secret' \
        /home/secret/course file:///home/secret git@example.org:secret.git; do
        run -2 gather "$address"
        output_has "SITE_REPOSITORY must be"
        output_lacks secret
    done
}

@test "site: an exercise's name in a table links to its page, and a kernel of that name does not" {
    for page in exercises/index docs/teaching; do
        grep -q 'href="[./a-z]*day02/01_vector_add/index.html"><code' "build/site/$page.html"
        grep -q 'href="[./a-z]*projects/14_adam_step/index.html"><code' "build/site/$page.html"
    done
    build_page "$BATS_TEST_TMPDIR/out" '# Here' '`saxpy`' \
        $'| kernel | Exercises |\n| - | - |\n| `matvec4` | `fill`, `other`, [`merge`](LICENSE) |'
    run grep -o 'href="exercises/[^"]*' "$BATS_TEST_TMPDIR/out/index.html"
    output_has 02_fill
    output_lacks matvec4 saxpy merge
}

# Only the site's pages have their links checked. Hints are part of their task's page. The template's
# page is copied out of the course, so it may link only to the web.
@test "site: it has each written page and each task, and no answer" {
    run -1 grep -P '\]\((?!https://)' template/README.md
    for page in *.md $(find day0[1-5]_* assignments common docs exercises projects tools \
        -name node_modules -prune -o -name '*.md' -print); do
        case $page in
        */hints.md) ;;
        docs/slides/*) ls "build/site/slides/$(basename "$page" .md)".{html,pdf} ;;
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
