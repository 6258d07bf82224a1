#!/bin/sh
# Keeps the saved reports of xray current. Run it in the root, with the programs built.
#
#   xray.sh refresh [FILE...]   makes each report anew (make reports)
#   xray.sh check [FILE...]     fails if one would change (tests/docs.bats)
#
# With no FILE it takes every *.xray.txt below docs/measured/. A file begins with
# its command. For an experiment, lines follow that each change a kernel with a script of sed:
#
#   $ ./xray ./day03 --size 16x32x16 --kernel tiled --once
#   # edit day03_matmul/kernels/3_tiled.cl /nobody refills/d
#
# If the command has --against FILE, that file is the JSON report of a run before those changes.
#
# The rest is xray's report. The program's own output is left out, because its times vary, but for
# the lines that an address of sed selects:
#
#   # keep /submit  /,/# running/
#
# The course's path and the name of the real device are left out too. All this happens in a scratch
# folder, so the course's files stay as they are.
set -eu
export LC_ALL=C
unset OPENCL_DEVICE

mode=${1:-}
case $mode in
refresh | check) shift ;;
*)
    echo "usage: $0 refresh|check [FILE...]" >&2
    exit 2
    ;;
esac
if [ $# -eq 0 ]; then
    exec find docs/measured -name '*.xray.txt' -exec "$0" "$mode" {} +
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root

fail() {
    echo "$file: $1" >&2
    exit 1
}

# Turns the scratch folder's link to a file or folder into a copy.
copy() {
    if [ -L "$root/$1" ]; then
        rm "$root/$1"
        cp -RL "$1" "$root/$1"
    fi
}

# Copies a report, without what differs from one machine to the next.
portable() {
    course=$(pwd -P)/ awk '
        /^The real device / { skips = 1 }
        skips { skips = !/values\.$/; next }
        (at = index($0, ENVIRON["course"])) > 0 {
            $0 = substr($0, 1, at - 1) substr($0, at + length(ENVIRON["course"]))
        }
        { print }'
}

# Runs the program under xray with these options, and keeps its output apart from the report.
# xray ends with 1 where it finds a fault, which is what some reports are there to show.
run_xray() {
    (cd "$root" && eval "$1 sh -c 'exec \"\$@\" >../output' sh $run") \
        </dev/null >"$scratch/report" 2>"$scratch/errors" || [ $? -eq 1 ] || : >"$scratch/report"
    [ -s "$scratch/report" ] || fail "there is no report. $(cat "$scratch/errors")"
}

status=0
for file in "$@"; do
    command=$(sed -n '1s|^\$ \(\./xray.* \./.*\)|\1|p' "$file")
    [ -n "$command" ] || fail 'the first line must be like: $ ./xray ./day01'
    options=${command%% ./*} run=./${command#* ./}
    rm -rf "$root"
    mkdir "$root"
    ln -s "$PWD"/* "$root"
    copy "${run%% *}" # a program looks for its kernels beside itself
    for folder in day0*_* projects; do
        copy "$folder" # through a link, xray would name its kernels by absolute paths
    done

    case $options in
    *' --against '*) run_xray "${options%% --against *} --json ${options#* --against }" ;;
    esac
    sed -n '2,$s/^# edit //p' "$file" | while read -r path script; do
        copy "${path%%/*}"
        sed -e "$script" "$root/$path" >"$scratch/edited"
        ! cmp -s "$scratch/edited" "$root/$path" || fail "'$script' changes nothing in $path"
        cp "$scratch/edited" "$root/$path"
    done

    run_xray "$options"
    sed -n '1p; 2,${/^# edit /p; /^# keep /p;}' "$file" >"$scratch/fresh"
    sed -n '2,$s/^# keep //p' "$file" | while read -r address; do
        sed -n "${address}p" "$scratch/output" | grep '' || fail "'$address' keeps no line"
    done >>"$scratch/fresh"
    portable <"$scratch/report" >>"$scratch/fresh"

    if cmp -s "$file" "$scratch/fresh"; then
        :
    elif [ "$mode" = refresh ]; then
        cat "$scratch/fresh" >"$file"
        echo "refreshed $file"
    else
        echo "$file: stale report; run 'make reports docs', and read the lesson again" >&2
        diff "$file" "$scratch/fresh" >&2 || status=1
    fi
done
exit "$status"
