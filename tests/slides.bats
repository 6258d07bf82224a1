#!/usr/bin/env bats
# `make slides`, and the decks in a browser. web/slides.cjs says what a deck is held to.
# shellcheck disable=SC2016 # the backquotes are Markdown
load helpers

check_deck() { # HTML LESSON
    node "$ROOT/tests/web/slides.cjs" "$@"
}

@test "slides: each deck works in another folder, fits its frames, and asks its lesson's questions" {
    cp -R build/slides "$BATS_TEST_TMPDIR/some where"
    for day in day01_hello day02_matvec day03_matmul day04_reduction day05_profiling; do
        check_deck "$BATS_TEST_TMPDIR/some where/${day%_*}.html" "$day/README.md" || failed=yes
    done
    [ -z "${failed:-}" ]
}

@test "slides: a deck is built again only if it or a figure has changed" {
    [ "$(make -n slides | grep -c marp.config)" -eq 0 ]
    [ "$(make -n -W docs/slides/day02.md slides | grep -c marp.config)" -eq 2 ]
    make -n -W day02_matvec/figures/ids.svg slides | grep 'day02\.pdf'
}

@test "slides: the check finds each fault of a bad deck" {
    cd "$BATS_TEST_TMPDIR"
    cp "$ROOT/build/slides/day01.pdf" bad.pdf
    {
        printf '%s\n' '## Too tall' && seq -f '- %g' 20
        printf '%s\n' '## Too wide' "\`$(seq -s ' ' 40)\`"
        printf '%s\n' '## Too small' '<small><small><small>A footnote.</small></small></small>' ''
        printf '%s\n' '## Outside' '<img src="../absent.png">' ''
        printf '%s\n' '## Marker' '<!-- a listing ../code.c -->'
        printf '%s\n' '## Why?' '<!-- _class: question -->'
    } >bad.md
    printf '%s\n' '**Predict:** how many? **Predict** the sum, and run it.' '**1. Break it.** Who sees?' \
        '| [fill](../exercises/day01/02_fill/task.md) | |' >lesson.md
    "$ROOT/tools/web/node_modules/.bin/marp" --no-stdin --config "$ROOT/docs/slides/marp.config.cjs" bad.md
    run -1 check_deck bad.html lesson.md
    output_has 'slide 1 overflows' 'slide 2 overflows' 'slide 3 has type that is too small' \
        'slide 4 has an image that does not load' 'a request leaves the folder' \
        "slide 5 has a listing's marker" 'slide 6 has no answer' 'pages for 6 slides' \
        'no slide asks: how many' 'no slide asks: predict the sum' 'no slide asks: break it' \
        'the last slide lacks fill'
}
