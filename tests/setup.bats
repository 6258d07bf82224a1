#!/usr/bin/env bats
# setup.sh runs here with a PATH of stand-ins that only record their calls.
load helpers

setup() {
    bin=$BATS_TEST_TMPDIR/bin calls=$BATS_TEST_TMPDIR/calls
    mkdir "$bin"
    touch "$calls"
    for name in env grep cat dirname; do ln -s "$(command -v $name)" "$bin"; done
    # Not the private Oclgrind that this machine may have.
    sed "s|^private_oclgrind=.*|private_oclgrind=$BATS_TEST_TMPDIR/private|" setup.sh \
        >"$BATS_TEST_TMPDIR/setup.sh"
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
        indextargets*) echo '${DEBIAN_SOURCE:-}'; exit ;;
        esac
        echo \"$1 \$*\" >>'$calls'
        for p; do case \$p in ${LACKING:-none} | ${BROKEN:-none}) exit 100 ;; esac; done
        printf '%s\\n' \"\$@\" >>'$installed'"
}

debian_without() { # PATTERN of packages
    ABSENT=$1 system_with apt-get
}

set_up() {
    PATH=$bin /bin/sh "$BATS_TEST_TMPDIR/setup.sh" "$@"
}

@test "setup.sh: says what is missing, and installs only that" {
    debian_without "oclgrind|bubblewrap|bats"
    run -0 set_up
    [ "${lines[0]}" = "To install: oclgrind" ]
    [ "$(cat "$calls")" = $'apt-get update\napt-get install -y --no-install-recommends oclgrind' ]
    output_lacks Missing
    debian_without "oclgrind|bubblewrap|bats"
    run -0 set_up --classroom
    [ "${lines[0]}" = "To install: oclgrind bubblewrap" ]
    debian_without "oclgrind|bubblewrap|bats"
    run -0 set_up --dev
    [ "${lines[0]}" = "To install: oclgrind bubblewrap bats" ]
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

@test "setup.sh: a Debian without Oclgrind gets Debian 12's, once; other systems are told the cost" {
    export LACKING='*oclgrind*'
    debian_without '*'
    run -0 set_up
    output_has "Missing: oclgrind liboclgrind-dev" "xray cannot run"
    output_lacks fetch_oclgrind

    DEBIAN_SOURCE="Label: Debian" debian_without '*'
    stub sh "exit 1"
    run -0 set_up
    output_has "could not be set up" "Missing: oclgrind"

    stub sh "$(command -v install) -D /dev/null \"\$2/bin/oclgrind\""
    run -0 set_up
    output_has tools/inspect/fetch_oclgrind.sh
    output_lacks Missing
    run -0 set_up
    [ "$output" = "Nothing to install." ]
}

@test "setup.sh: says so if there is no package manager, or no Oclgrind for it" {
    run -1 set_up
    output_has docs/setup.md
    ABSENT=none system_with dnf
    run -0 set_up
    output_has "Missing: oclgrind" "xray cannot run"
}

# Builds $ask, which prints oclgrind_program() and oclgrind_cure() for the system in $root.
build_asker() {
    root=$BATS_TEST_TMPDIR/root ask=$BATS_TEST_TMPDIR/ask
    mkdir -p "$root/etc"
    cc -DROOT="\"$root\"" -include tools/inspect/oclgrind_home.c -x c - -o "$ask" \
        <<<'int main(void) { printf("%s\n%s\n", oclgrind_program(), oclgrind_cure()); }'
}

@test "Oclgrind's cure names setup.sh only where that brings it" {
    build_asker
    for release in VERSION_CODENAME={bookworm,trixie,'"noble"'} \
        $'VERSION_CODENAME=wilma\nUBUNTU_CODENAME=noble'; do
        echo "$release" >"$root/etc/os-release"
        run -0 "$ask"
        output_has "Run ./setup.sh"
    done
    install -D /dev/null "$root/usr/bin/oclgrind" # setup.sh would find nothing to do
    run -0 "$ask"
    output_has "apt-get reinstall"
    for release in $'ID=fedora\nVERSION_CODENAME=""' ID=arch VERSION_CODENAME=forky; do
        echo "$release" >"$root/etc/os-release"
        run -0 "$ask"
        output_has "from its sources"
    done
    mkdir -p "$root/System/Library/Frameworks"
    run -0 "$ask"
    output_has Homebrew
}

@test "the tools take the Oclgrind on PATH, or else the one that setup.sh unpacks" {
    build_asker
    private=$(sed -n 's/^private_oclgrind=//p' setup.sh)
    run -0 env PATH="$bin" "$ask"
    [ "${lines[0]}" = oclgrind ]
    install -D /dev/null "$root$private/bin/oclgrind"
    run -0 env PATH="$bin" "$ask"
    [ "${lines[0]}" = "$root$private/bin/oclgrind" ]
    stub oclgrind :
    run -0 env PATH="/nowhere::$bin" "$ask"
    [ "${lines[0]}" = oclgrind ]
}

@test "oclgrind.mk finds Oclgrind's files, and gives nothing where they are absent" {
    # shellcheck disable=SC2016 # make expands these
    show=(make -s -f tools/inspect/oclgrind.mk --eval
        'show: ; @echo $(OCLGRIND_INCLUDE):$(OCLGRIND_LIB):$(OCLGRIND_RUNTIME)' show)
    IFS=: read -r include lib runtime < <("${show[@]}")
    ls "$include/oclgrind/Plugin.h" "$lib/liboclgrind.so" "$runtime"/liboclgrind-rt{,-icd}.so
    stub oclgrind :
    [ "$(PATH=$bin:$PATH "${show[@]}")" = :: ]
}

@test "setup.sh: --help, and an unknown option" {
    run -0 set_up --help
    output_has --dev
    run -2 set_up --deb
    output_has "allowed: --classroom, --dev"
}
