#!/bin/sh
# Installs the packages that the course needs and that are missing.
# shellcheck disable=SC2086 # the lists of packages are lists of words
set -eu

usage() {
    cat <<'END'
Installs what the course needs and is missing: a C compiler, GNU Make, the OpenCL headers and
loader, clinfo, PoCL (a driver for the CPU), clang, pkg-config, the libraries of the
course's tools and projects, and the pictures that its network learns from.

Usage: ./setup.sh [options]
  --classroom   also what a teacher's classroom program needs
  --dev         also that, and what the tests, the linters, bench and the site need
  --dry-run     only say what would be installed
  --help        show this text
END
}

die() {
    echo "error: $2" >&2
    exit "$1"
}

have() {
    command -v "$1" >/dev/null 2>&1
}

find_manager() {
    case $(uname -s) in
    Darwin) have brew && echo brew ;;
    MINGW* | MSYS* | UCRT* | CLANG*) have pacman && echo msys2 ;;
    *) for name in apt-get dnf pacman; do have $name && echo $name && break; done ;;
    esac
}

# Sets the command $install, and lists of packages by what they are for.
choose_packages() {
    viewer='' driver='' compiler=clang grading=''
    case $manager in
    apt-get)
        install="env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
        lessons="gcc libc6-dev make opencl-c-headers ocl-icd-opencl-dev"
        driver="pocl-opencl-icd"
        extras="pkg-config libpng-dev libjansson-dev"
        projects="libjpeg-dev zlib1g-dev dataset-fashion-mnist"
        grading="libarchive-dev libcsv-dev libseccomp-dev bubblewrap util-linux"
        tests="git g++ bats libcmocka-dev mesa-opencl-icd libclang-rt-dev clang-format clang-tidy
            shellcheck gcc-mingw-w64-x86-64-win32 locales procps libclblast-dev
            libopenblas-dev gnuplot-nox librsvg2-bin tmux zip unzip jq cmake pngcheck debootstrap
            chromium firefox-esr nodejs opencl-clhpp-headers python3-sphinx python3-myst-parser furo
            ccache chromium-driver python3-selenium flake8 mypy python3-typeshed
            clang-19 clang-22 lld wasi-libc libclang-rt-dev-wasm32 python3-pyopencl"
        have npm || tests="$tests npm" # some packages of Node.js include it, and exclude Debian's
        ;;
    dnf)
        install="dnf install -y"
        lessons="gcc make opencl-headers pkgconfig(OpenCL)"
        driver="pocl"
        extras="pkgconf-pkg-config libpng-devel jansson-devel"
        projects="libjpeg-turbo-devel pkgconfig(zlib)"
        grading="libarchive-devel libcsv-devel libseccomp-devel bubblewrap util-linux"
        tests="git g++ bats libcmocka-devel mesa-libOpenCL compiler-rt clang-tools-extra libasan
            libubsan ShellCheck mingw64-gcc glibc-locale-source procps-ng diffutils
            clblast-devel openblas-devel gnuplot-minimal librsvg2-tools tmux zip unzip jq cmake
            pngcheck ccache gcc-c++"
        ;;
    pacman)
        install="pacman -S --needed --noconfirm"
        lessons="gcc make opencl-headers ocl-icd"
        driver="pocl"
        extras="pkgconf libpng jansson"
        projects="libjpeg-turbo zlib"
        grading="libarchive libcsv libseccomp bubblewrap util-linux"
        tests="git bats ccache cmocka opencl-mesa compiler-rt shellcheck mingw-w64-gcc
            procps-ng diffutils clblast openblas gnuplot librsvg tmux zip unzip jq cmake pngcheck"
        ;;
    brew) # macOS has OpenCL built in, and the compiler and make come with Homebrew's own needs
        install="brew install"
        lessons=
        driver="pocl" # for Homebrew's loader, which xray needs and which cannot use Apple's driver
        extras="pkgconf libpng jansson opencl-icd-loader opencl-headers"
        projects="jpeg-turbo"
        compiler="llvm"
        tests="bash coreutils bats-core ccache cmocka clang-format shellcheck mingw-w64
            clblast openblas gnuplot librsvg tmux jq cmake pngcheck"
        ;;
    msys2)
        [ -n "${MINGW_PACKAGE_PREFIX:-}" ] || die 1 "run this in MSYS2's UCRT64 terminal"
        install="pacman -S --needed --noconfirm"
        lessons="make $(prefixed gcc opencl-headers opencl-icd)"
        driver=$(prefixed pocl)
        compiler=
        extras=$(prefixed pkgconf libpng jansson)
        projects=$(prefixed libjpeg-turbo zlib)
        tests="git $(prefixed cmocka clang-tools-extra clblast openblas gnuplot jq cmake)"
        ;;
    esac
    [ "$manager" = msys2 ] || viewer=clinfo
}

prefixed() {
    for name in "$@"; do printf '%s ' "$MINGW_PACKAGE_PREFIX-$name"; done
}

is_installed() {
    case $manager in
    apt-get) dpkg-query -W -f '${Status}\n' "$1" | grep -q ' installed$' ;;
    dnf) rpm -q --whatprovides "$1" ;;
    pacman | msys2) pacman -T "$1" ;;
    brew) brew list --versions "$1" ;;
    esac >/dev/null 2>&1
}

not_installed() { # PACKAGE...
    for package in "$@"; do is_installed "$package" || printf ' %s' "$package"; done
}

is_offered() {
    case $manager in
    apt-get) LC_ALL=C apt-cache policy "$1" | grep -q 'Candidate: [0-9]' ;;
    dnf) dnf -q repoquery --whatprovides "$1" </dev/null | grep -q . ;;
    pacman | msys2) pacman -Sp "$1" ;;
    brew) brew info --formula "$1" ;;
    esac >/dev/null 2>&1
}

# Shows a command and runs it, as root where the package manager needs that.
step() {
    [ -z "$sudo" ] || set -- sudo "$@"
    echo "+ $*"
    $dry_run || "$@"
}

# A package manager installs all that it is asked for or nothing. So it is asked only for what it
# offers, and if even that fails, for one package at a time.
install_offered() { # PACKAGE...
    offered=
    for package in "$@"; do
        if $dry_run || is_offered "$package"; then offered="$offered $package"; fi
    done
    if [ -n "$offered" ] && ! step $install $offered; then
        for package in $offered; do step $install "$package" || has_failed=true; done
    fi
}

# They belong to this folder and to its owner, so this needs no sudo.
install_npm_packages() (
    cd "$(dirname "$0")/tools/web" || exit
    if ! npm ls >/dev/null 2>&1; then
        echo "+ npm ci --ignore-scripts"
        npm ci --ignore-scripts --no-audit --no-fund
    fi
)

report() { # COST PACKAGE...
    cost=$1
    shift
    absent=$(not_installed "$@")
    [ -z "$absent" ] || printf 'Missing:%s\n  %s\n' "$absent" "$cost" >&2
}

classroom=false dev=false dry_run=false
for option in "$@"; do
    case $option in
    --classroom) classroom=true ;;
    --dev) classroom=true dev=true ;;
    --dry-run) dry_run=true ;;
    --help | -h) usage && exit ;;
    *) die 2 "unknown option '$option'; allowed: --classroom, --dev, --dry-run, --help" ;;
    esac
done

manager=$(find_manager) ||
    die 1 "found none of apt, dnf, pacman and Homebrew. docs/setup.md lists what to install."
choose_packages
$classroom || grading=
$dev || tests=
sudo=
[ "$manager" = brew ] || [ "$manager" = msys2 ] || [ "$(id -u)" -eq 0 ] || sudo=yes

has_failed=false
missing=$(not_installed $lessons $viewer $driver $extras $projects $compiler $grading $tests)
if [ -z "$missing" ]; then
    echo "Nothing to install."
else
    echo "To install:$missing"
    if [ -n "$sudo" ] && ! $dry_run && ! { have sudo && sudo true; }; then
        die 1 "there is no sudo for you here. Ask an administrator to install these."
    fi
    if [ "$manager" = apt-get ]; then
        step apt-get update || echo "The package lists could not all be refreshed; going on." >&2
    fi
    install_offered $missing
fi
! $dry_run || exit 0
if $dev && have npm; then install_npm_packages || has_failed=true; fi

report "The lessons cannot be built." $lessons
report "Only for looking at devices; ./doctor lists them too." $viewer
report "The lessons run only if another OpenCL driver is there; ./doctor tells." $driver
report "make run works, but make cannot build all of the course's tools." $extras
report "The projects cannot be built, or cnn has no pictures to learn from." $projects
report "xray cannot run, and the coach cannot check answers." $compiler
report "classroom cannot be built, or has no full sandbox." $grading
report "Some tests, linters or benchmarks cannot run, or the site cannot be built." $tests
case $manager in
brew)
    echo "For xray and the coach: export CLANG=\$(brew --prefix llvm)/bin/clang"
    echo "Programs will now run on the CPU, through PoCL. For Apple's GPU: see docs/setup.md."
    ;;
msys2) echo "To run on the CPU, PoCL must be named to the loader: see docs/setup.md." ;;
esac
! $has_failed || die 1 "the installation failed; the reason is above"
[ -z "$(not_installed $lessons)" ] || die 1 "this system does not offer all that the lessons need"
