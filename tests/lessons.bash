# shellcheck shell=bash
# For the tests that treat all lessons alike, which get it with `load lessons`.

LESSONS=(day01 day02 day03 day04 day05)
# shellcheck disable=SC2034 # for the tests
FOLDERS=(day01_hello day02_matvec day03_matmul day04_reduction day05_profiling)

# Runs a lesson at a size that spans several groups, and that no group or vector divides.
run_small() { # [WRAPPER...] PATH_OF_THE_LESSON
    echo "running $*" >&2
    case ${*: -1} in
    *day02) "$@" --size 37x53 ;;
    *day03) "$@" --size 19x23x17 ;;
    *day04) "$@" --size 601 ;;
    *day05) "$@" --size "${DAY05_SIZE:-1001}" --experiment all ;;
    *) "$@" ;;
    esac
}

shows_a_timed_rung() {
    # shellcheck disable=SC2154 # bats sets $output
    sed '1,/^  kernel /d; /^  host/d' <<<"$output" | grep -Eq '^  [a-z].* [0-9]+\.[0-9]+ +[0-9]+\.[0-9]'
}

# Fails unless every lesson in FOLDER ends well, and each ladder shows a rung that was timed.
lessons_pass() { # FOLDER [WRAPPER...]
    local day
    for day in "${LESSONS[@]}"; do
        run -0 run_small "${@:2}" "$1/$day"
        output_has "Device: "
        [[ $day != day0[234] ]] || shows_a_timed_rung
    done
}

# Copies the Makefile, common/ and the folders named.
copy_sources() { # DESTINATION FOLDER...
    mkdir -p "$1"
    (cd "$ROOT" && tar -cf - Makefile common "${@:2}") | tar -xf - -C "$1"
}
