#!/usr/bin/env bats
# A verdict comes from what ran, so the layout of an answer and its comments must not matter.
load helpers
load coach

STYLE='{BasedOnStyle: GNU, ColumnLimit: 44, UseTab: Always, SortIncludes: false, ReflowComments: false}'

# Keeps the verdict that the first line claims, but not a failure's words, which may name a line.
disguise() { # FILE
    sed -n '1{s/^\(\/\/ fails: [a-z-]*\).*/\1/p; /^\/\/ passes:/p;}' "$1"
    if [[ $1 == *.txt ]]; then cat "$1"; else clang-format --style="$STYLE" --assume-filename=a.c <"$1"; fi |
        awk '!goes_on { print "// for (;;) while (1) do { barrier(CLK_LOCAL_MEM_FENCE); } goto atomic_cmpxchg(\n" }
            { print; goes_on = /\\$/ }'
}

disguise_all() {
    rm exercises
    cp -R "$ROOT/exercises" .
    local file all=(exercises/*/*/exercise.ini)
    while read -r file; do
        disguise "$ROOT/$file" >"$file"
    done < <(find exercises -type f \( -name 'solution.*' -o -name 'starter.*' -o -path '*/right/*' -o -path '*/wrong/*' \))
    sed -i 's/^\(starter_fails = [a-z-]*\).*/\1/' "${all[@]}"
    grep -q '^// for (;;)' exercises/day04/04_histogram/right/compare_and_swap.cl
    ALL_VERIFIED="${#all[@]} of ${#all[@]} exercises verified"
}

# coach_verify.bats proves the same claims of the files as they are shipped.
@test "every shipped answer gets the same verdict when it is reformatted and commented" {
    disguise_all
    run -0 ./coach verify
    output_has "$ALL_VERIFIED"
}
