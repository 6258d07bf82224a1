#!/usr/bin/env bats
# setup.sh runs here with a PATH of stand-ins that only record their calls.
load helpers

setup() {
    bin=$BATS_TEST_TMPDIR/bin calls=$BATS_TEST_TMPDIR/calls
    mkdir "$bin"
    touch "$calls"
    for name in env grep cat; do ln -s "$(command -v $name)" "$bin"; done
    stub uname "echo Linux"
    stub id "echo 0"
}

stub() { # NAME SCRIPT
    printf '#!/bin/sh\n%s\n' "$2" >"$bin/$1"
    chmod +x "$bin/$1"
}

recorder() { # NAME [SCRIPT to run first]
    stub "$1" "${2:-:}; echo \"$1 \$*\" >>'$calls'"
}

# A system on which $ABSENT is not installed, $LACKING is not offered, and $BROKEN fails to install.
# Each is a pattern. Like the real ones, its package managers install all or nothing.
# shellcheck disable=SC2016 # the stand-ins read their own arguments
system_with() { # MANAGER
    local installed=$BATS_TEST_TMPDIR/installed
    : >"$installed"
    local last='for p; do :; done'
    local has="$last; case \$p in $ABSENT) grep -qxF -- \"\$p\" '$installed' ;; esac"
    local offers="$last; case \$p in ${LACKING:-none}) false ;; *) echo 'Candidate: 1' ;; esac"
    stub dpkg-query "$has && echo 'install ok installed'"
    stub rpm "$has"
    stub apt-cache "$offers"
    stub "$1" "case \"\$*\" in
        -T* | list*) $has; exit ;;
        -Sp* | info* | *repoquery*) $offers; exit ;;
        esac
        echo \"$1 \$*\" >>'$calls'
        for p; do case \$p in ${LACKING:-none} | ${BROKEN:-none}) exit 100 ;; esac; done
        printf '%s\\n' \"\$@\" >>'$installed'"
}

debian_without() { # PATTERN of packages
    ABSENT=$1 system_with apt-get
}

set_up() {
    PATH=$bin /bin/sh setup.sh "$@"
}

@test "setup.sh: says what is missing, and installs only that" {
    debian_without "clang|bubblewrap|bats"
    run -0 set_up
    [ "${lines[0]}" = "To install: clang" ]
    [ "$(cat "$calls")" = $'apt-get update\napt-get install -y --no-install-recommends clang' ]
    output_lacks Missing
    debian_without "clang|bubblewrap|bats"
    run -0 set_up --classroom
    [ "${lines[0]}" = "To install: clang bubblewrap" ]
    debian_without "clang|bubblewrap|bats"
    run -0 set_up --dev
    [ "${lines[0]}" = "To install: clang bubblewrap bats" ]
}

@test "setup.sh: runs nothing if nothing is missing, or with --dry-run" {
    debian_without bats
    run -0 set_up
    output_has "Nothing to install"
    run -0 set_up --dev --dry-run
    output_has "apt-get install"
    [ ! -s "$calls" ]
}

@test "setup.sh: an ordinary user goes through sudo, or is told whom to ask" {
    debian_without clinfo
    stub id "echo 1000"
    run -1 set_up
    output_has clinfo administrator
    stub sudo "exit 1"
    run -1 set_up
    output_has administrator
    recorder sudo '"$@"'
    run -0 set_up
    [ "$(grep -c '^sudo.* apt-get' "$calls")" -eq 2 ]
}

@test "setup.sh: a package that is lacking or broken stops no other, whatever the manager" {
    export MINGW_PACKAGE_PREFIX=ucrt
    for system in Linux:apt-get Linux:dnf Linux:pacman Darwin:brew MINGW64_NT-10.0:pacman; do
        rm -f "$bin"/{apt-get,dnf,pacman,brew}
        stub uname "echo ${system%:*}"
        ABSENT='*' LACKING='*libpng*' system_with "${system#*:}"
        run -0 set_up
        [[ $(grep -A 1 -m 1 ^Missing: <<<"$output") == *libpng*"make run works"* ]]
        [ "$(grep -c '^+.* \(install\|-S\) ' <<<"$output")" -eq 1 ]
        grep -q jansson "$BATS_TEST_TMPDIR/installed"

        ABSENT='*' BROKEN='*libpng*' system_with "${system#*:}"
        run -1 set_up
        output_has "the installation failed" "make run works"
        grep -q jansson "$BATS_TEST_TMPDIR/installed"
    done
}

@test "setup.sh: a learner gets pkg-config, whatever the manager" {
    export MINGW_PACKAGE_PREFIX=ucrt
    for system in Linux:apt-get Linux:dnf Linux:pacman Darwin:brew MINGW64_NT-10.0:pacman; do
        rm -f "$bin"/{apt-get,dnf,pacman,brew}
        stub uname "echo ${system%:*}"
        ABSENT='*' system_with "${system#*:}"
        run -0 set_up
        grep -Eq '(pkgconf|pkg-config)$' "$BATS_TEST_TMPDIR/installed"
    done
}

@test "setup.sh: fails if the lessons themselves cannot be built" {
    LACKING=opencl-c-headers debian_without '*'
    run -1 set_up
    output_has $'Missing: opencl-c-headers\n  The lessons cannot be built.'
}

@test "setup.sh: only --dev brings a C++ compiler and PyOpenCL" {
    debian_without "g++|python3-pyopencl"
    run -0 set_up --classroom
    [ "$output" = "Nothing to install." ]
    run -0 set_up --dev
    [ "${lines[0]}" = "To install: g++ python3-pyopencl" ]
}

@test "setup.sh: Homebrew's loader comes with its headers and a driver" {
    stub uname "echo Darwin"
    ABSENT='opencl-*|pocl' system_with brew
    run -0 set_up
    [ "${lines[0]}" = "To install: pocl opencl-icd-loader opencl-headers" ]
    output_has "export CLANG=" "Apple's GPU"
}

@test "setup.sh: says so if there is no package manager" {
    run -1 set_up
    output_has docs/setup.md
}

@test "setup.sh: --help, and an unknown option" {
    run -0 set_up --help
    output_has --dev
    run -2 set_up --deb
    output_has "allowed: --classroom, --dev"
}
