#!/bin/sh
# Keeps the listings of the Markdown pages true to the sources.
#
#   pages.sh refresh [PAGE...]   rewrites each listing from its source (make docs)
#   pages.sh check [PAGE...]     fails on a stale listing (make lint-docs)
#
# With no PAGE it takes every .md file below the working directory.
#
# A listing is a fenced code block, which may start out empty, on the line after one of these:
#
#   <!-- listing FILE -->                             the whole file
#   <!-- listing FILE from "TEXT" -->                 from that line to the end of its paragraph
#   <!-- listing FILE from "TEXT" to "TEXT" -->       both lines included
#   <!-- listing FILE from "TEXT" before "TEXT" -->   the second line left out
#
# FILE is relative to the page, and may be any text file, a program's saved output too. TEXT is any
# part of a line, taken literally, quotes and all. A leading ^ ties it to the first column, so
# to "^}" ends a function. The first TEXT must be on exactly one line of the file; the second is
# sought from there on. The indentation that all the lines share is removed.
set -eu
export LC_ALL=C
scripts=$(dirname "$0")

mode=${1:-}
case $mode in
refresh | check) shift ;;
*)
    echo "usage: $0 refresh|check [PAGE...]" >&2
    exit 2
    ;;
esac

if [ $# -eq 0 ]; then
    exec find . \( -name .git -o -name node_modules -o -path ./build -o -path ./answers \) -prune -o \
        -name '*.md' -exec "$0" "$mode" {} +
fi

fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT
status=0
for page in "$@"; do
    if ! awk -f "$scripts/listings.awk" "$page" >"$fresh"; then
        status=1
    elif cmp -s "$page" "$fresh"; then
        :
    elif [ "$mode" = refresh ]; then
        cat "$fresh" >"$page"
        echo "refreshed $page"
    else
        echo "$page: stale listing; run 'make docs', and read the text around it again" >&2
        diff "$page" "$fresh" >&2 || status=1
    fi
done
exit "$status"
