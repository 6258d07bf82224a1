#!/bin/sh
# Draws each figures/NAME.gp as NAME.svg. It runs in its own folder, after the shared style.
#
#   charts.sh refresh CHART.gp...   draws them anew (make docs)
#   charts.sh check CHART.gp...     fails if one would change (make lint-docs)
set -eu
export LC_ALL=C.UTF-8
scripts=$(cd "$(dirname "$0")" && pwd)
export PATH="$scripts:$PATH" # the charts run measured.py

mode=${1:-}
case $mode in
refresh | check) shift ;;
*)
    echo "usage: $0 refresh|check CHART.gp..." >&2
    exit 2
    ;;
esac

status=0
for chart in "$@"; do
    svg=${chart%.gp}.svg
    fresh=$(cd "$(dirname "$chart")" && gnuplot "$scripts/style.gp" "${chart##*/}")
    if printf '%s\n' "$fresh" | cmp -s - "$svg"; then
        :
    elif [ "$mode" = refresh ]; then
        printf '%s\n' "$fresh" >"$svg"
        echo "refreshed $svg"
    else
        echo "$svg: stale chart, or drawn by another version of gnuplot; run 'make docs'" >&2
        status=1
    fi
done
exit "$status"
