#!/usr/bin/env bats
# How make finds the tools' libraries, and what it does when a tool cannot be built.
load helpers
load lessons

setup() {
    course=$BATS_TEST_TMPDIR/course
    copy_sources "$course" day01_hello exercises/kit projects tools
    share_compilations
}

# Copies the system's headers to $sdk. Like Apple's, the copy has OpenCL/ in place of CL/, and none
# of the libraries that come from Homebrew.
make_sdk() {
    local include=$sdk/usr/include
    mkdir -p "$include"/{OpenCL,mach-o}
    cp -Rs /usr/include/* "$include"
    rm -r "$include"/{CL,libpng*,png*,jpeglib.h,jansson*}
    for header in cl.h cl_platform.h cl_version.h; do
        sed 's|<CL/|<OpenCL/|' "/usr/include/CL/$header" >"$include/OpenCL/$header"
    done
    echo '#include <OpenCL/cl.h>' >"$include/OpenCL/opencl.h"
    echo '#include <locale.h>' >"$include/xlocale.h"
    echo '#define _NSGetExecutablePath(path, size) (snprintf(path, *size, "/proc/self/exe") < 0)' \
        >"$include/mach-o/dyld.h"
}

# Installs a library in $brew, under a name that only its .pc file knows.
brew_install() { # PACKAGE LIBRARY HEADER...
    mkdir -p "$brew/opt/$1" "$brew/lib/pkgconfig"
    cp "${@:3}" "$brew/opt/$1"
    ln -s "$(gcc -print-file-name="lib$2.so")" "$brew/opt/$1/libbrewed_$2.so"
    printf '%s\n' "Name: $1" "Description: $1" "Version: 1" "Cflags: -I$brew/opt/$1" \
        "Libs: -L$brew/opt/$1 -lbrewed_$2" >"$brew/lib/pkgconfig/$1.pc"
}

# Imitates a Mac with Apple Silicon after ./setup.sh, whose compiler does not search Homebrew's prefix.
imitate_macos() {
    sdk=$BATS_TEST_TMPDIR/sdk brew=$BATS_TEST_TMPDIR/homebrew
    make_sdk
    brew_install libpng png /usr/include/png*.h
    brew_install libjpeg jpeg /usr/include/jpeglib.h
    brew_install jansson jansson /usr/include/jansson*.h
    brew_install zlib z /usr/include/zlib.h
    mkdir -p "$brew"/{bin,opt/opencl-icd-loader/lib,opt/opencl-headers/include}
    cp -R /usr/include/CL "$brew/opt/opencl-headers/include"
    printf '#!/bin/sh\necho %s\n' "$brew" >"$brew/bin/brew"
    cat >"$brew/bin/cc" <<END
#!/bin/bash
[[ \$1 != -dumpmachine ]] || exec echo arm64-apple-darwin23
words=()
for word; do
    case \$word in
    -framework | -liconv) ;;
    OpenCL) words+=(-lOpenCL) ;;
    -dynamiclib) words+=(-shared) ;;
    -lOpenCL) [[ \$* == *-L$brew/opt/opencl-icd-loader/lib* ]] && words+=(-lOpenCL) ;;
    -lpng* | -ljpeg | -ljansson) echo "library not found for \$word" >&2 && exit 1 ;;
    *) words+=("\$word") ;;
    esac
done
exec gcc -D__APPLE__ -isysroot "$sdk" "\${words[@]}"
END
    chmod +x "$brew"/bin/{brew,cc}
    export CC=$brew/bin/cc PATH=$brew/bin:$PATH PKG_CONFIG_LIBDIR=$brew/lib/pkgconfig
}

@test "build: on an imitation of macOS, make finds Homebrew's libraries" {
    imitate_macos
    run -0 make -s -C "$course" CFLAGS=-O0
    [ -z "$output" ]
    make -s -C "$course" CFLAGS=-O0 filter cnn
    for program in day01 doctor coach xray filter cnn; do
        run -0 "$course/$program" --version
    done
}

@test "build: on an imitation of macOS, a lesson and the template link the loader, or the framework" {
    make -s new DIR="$BATS_TEST_TMPDIR/mine"
    imitate_macos
    printf '#!/bin/sh\necho Darwin\n' >"$brew/bin/uname"
    chmod +x "$brew/bin/uname"
    build_both() { # MAKE_ARGUMENT...
        make -B -C "$course" CFLAGS=-O0 V=1 day01 "$@" &&
            make -B -C "$BATS_TEST_TMPDIR/mine" CFLAGS=-O0 "$@"
    }
    run -0 build_both
    output_lacks -framework
    grep -q opencl-headers/include/CL/cl.h "$course/build/day01_hello/main.d"
    run -0 build_both OPENCL_LIBS="-framework OpenCL"
    output_lacks -lOpenCL
    rm -r "$brew"/opt/opencl-*
    run -0 build_both
    output_lacks -lOpenCL
}

@test "build: without pkg-config, make builds the lessons and doctor, and names the cure for the rest" {
    run -0 make -s -C "$course" CFLAGS=-O0 PKG_CONFIG=no-such-program
    output_has "cannot find libpng" "coach was not built" "cannot find jansson" "xray was not built" \
        ./setup.sh
    run -0 "$course/day01"
    run -0 "$course/doctor" --version
    for program in coach xray filter cnn classroom; do
        run -2 make -s -C "$course" CFLAGS=-O0 PKG_CONFIG=no-such-program $program
        output_has "Run ./setup.sh"
    done
}

@test "build: a tool that does not compile stops neither the others nor make install" {
    echo broken >>"$course/tools/coach/answers.c"
    rm -r "$course"/projects "$course"/tools/{bench,classroom}
    run -0 make -s -j2 -C "$course" CFLAGS=-O0 install PREFIX="$BATS_TEST_TMPDIR/prefix"
    output_has "coach was not built" "bin: day01 doctor xray"
    run -2 make -s -C "$course" CFLAGS=-O0 all coach
}
