# shellcheck shell=bash
# For the bats files, which get it with `load helpers`. They start in the root, with PoCL selected.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if declare -F bats_require_minimum_version >/dev/null; then
    bats_require_minimum_version 1.5.0 # for `run -1` and `run --separate-stderr`
fi

# ---- runtimes ----

# Hides every other driver, where the system registers drivers in the usual folder.
use_driver() { # NAME of an .icd file
    unset OPENCL_DEVICE OCL_ICD_FILENAMES
    if [[ -d /etc/OpenCL/vendors ]]; then
        export OCL_ICD_VENDORS=/etc/OpenCL/vendors/$1.icd
    fi
}

use_pocl() {
    use_driver pocl
}

use_rusticl() {
    use_driver rusticl
    export RUSTICL_ENABLE=llvmpipe
}

use_no_driver() {
    unset OPENCL_DEVICE OCL_ICD_FILENAMES
    mkdir -p "$BATS_TEST_TMPDIR/vendors"
    export OCL_ICD_VENDORS=$BATS_TEST_TMPDIR/vendors
}

# Runs a program under xray, which watches every group. The status is 99 if xray finds a fault, so
# that a test can tell this from a program that fails by itself.
xray_clean() { # PROGRAM [ARGUMENT...]
    local report status=0
    report=$(mktemp "$BATS_TEST_TMPDIR/xray.XXXXXX")
    env -u OPENCL_DEVICE "$ROOT/xray" --all-groups --json "$report" -- "$@" || status=$?
    if [[ -s $report && $(jq '.findings | length' "$report") -gt 0 ]]; then
        return 99
    fi
    return "$status"
}

# Runs a command with the limits that the variables of mocks/small_device.c give:
#     GROUP_LIMIT=48 on_small_device xray_clean ./day02
on_small_device() { # COMMAND...
    local mock=$BATS_TEST_TMPDIR/small_device.so
    if [[ ! -e $mock ]]; then
        cc -shared -fPIC -I"$ROOT/common" "$ROOT/tests/mocks/small_device.c" -o "$mock" -ldl || return
    fi
    LD_PRELOAD=$mock "$@"
}

# ---- builds ----

# shellcheck disable=SC2034 # for the tests
SANITIZED_CFLAGS="-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all"

# For a test that builds the course again: what any test has compiled with the same flags, in any
# folder, is not compiled twice. tests/run gives each run an empty cache.
share_compilations() {
    export CC="ccache gcc" CXX="ccache g++" CCACHE_NOHASHDIR=1
}

# ---- a lesson to break ----

# Copies a built lesson and its folder to $SCRATCH. That copy reads its kernels from there:
#     scratch_lesson day02
#     break_file "$SCRATCH/day02_matvec/matvec.cl" 's/sum +=/sum -=/'
#     run -1 "$SCRATCH/day02"
scratch_lesson() { # dayNN
    SCRATCH=$BATS_TEST_TMPDIR/lesson
    mkdir -p "$SCRATCH"
    cp -R "$ROOT/$1" "$ROOT/$1"_* "$SCRATCH"
}

# Edits a file, and fails if the edit changed nothing, as after a rewrite of the kernel.
break_file() { # FILE SED_SCRIPT
    sed -e "$2" "$1" >"$1.broken" || return
    if cmp -s "$1" "$1.broken"; then
        echo "'$2' changes nothing in $1" >&2
        return 1
    fi
    mv "$1.broken" "$1"
}

# ---- what the last `run` printed ----

# shellcheck disable=SC2154 # bats sets $output
output_has() { # TEXT...
    local text
    for text in "$@"; do
        [[ $output == *"$text"* ]] || { echo "the output lacks: $text" >&2 && return 1; }
    done
}

output_lacks() { # TEXT...
    local text
    for text in "$@"; do
        [[ $output != *"$text"* ]] || { echo "the output has: $text" >&2 && return 1; }
    done
}
export NODE_PATH=$ROOT/tools/web/node_modules # for the scripts in web/
