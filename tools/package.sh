#!/bin/sh
# Called by make, from the root: package.sh dist [FILE] | install PROGRAM... | uninstall
set -eu
umask 022 # on a shared machine, everyone must be able to read the result

name=opencl-in-five-days
share=share/$name # where find_course_file() looks, from bin/
manifest=$share/installed-files

die() {
    echo "error: $1" >&2
    exit 1
}

list_files() { # PATH..., of which some may be absent
    for path in "$@"; do
        [ ! -e "$path" ] ||
            find "$path" -name node_modules -prune -o -type f ! -name '*~' ! -name '*.swp' \
                ! -name .DS_Store ! -name '._*' -print
    done | LC_ALL=C sort
}

# All that an installed program reads. The sources belong to it: they are the textbook, and a
# handout is made of them.
list_course() {
    # shellcheck disable=SC2086 # make's list of the lessons, without a learner's copies of them
    list_files ./*.md LICENSE Makefile setup.sh .gitignore .gitattributes .clang-format \
        assignments common $DAY_FOLDERS docs exercises projects template tools | sed 's|^\./||'
}

# The tools also load what make built into $RUNTIME, and look for it in the course's build/runtime.
list_runtime() {
    (cd "$RUNTIME" && list_files . | sed '/\.d$/d; s|^\./||')
}

copy_files() { # FROM TO, with the list on stdin
    rm -rf "$scratch/files"
    mkdir -p "$2" "$scratch/files"
    (cd "$1" && tar -cf - -T -) >"$scratch/files.tar"
    tar -xof "$scratch/files.tar" -C "$scratch/files"
    chmod -R u+w,go=rX "$scratch/files"
    cp -R "$scratch/files/." "$2"
}

# The site publishes the tarball, so what a teacher keeps from students stays out: hidden cases, and
# assignments that have a seed.
is_secret() { # FILE
    case $1 in
    exercises/*/hidden*) true ;;
    *.ini | *.ini.*) grep -qi '^[[:space:]]*seed[[:space:]]*[=:]' "$1" ;;
    *) false ;;
    esac
}

list_public_course() {
    list_course | while IFS= read -r file; do
        if is_secret "$file"; then echo "Left out, as a secret: $file" >&2; else echo "$file"; fi
    done
}

dist() {
    { list_public_course && list_files .ci .devcontainer .github .clang-tidy tests; } |
        copy_files . "$scratch/$name"
    tar -czf "$scratch/$name.tar.gz" -C "$scratch" "$name"
    mv "$scratch/$name.tar.gz" "${1:-$name.tar.gz}"
    echo "Wrote ${1:-$name.tar.gz}"
}

# Removes only the files that were installed, so any that someone put beside them stay.
remove_installed() (
    cd "$prefix"
    tr '\n' '\0' <"$manifest" | xargs -0 rm -f --
    rm "$manifest"
    find "$share" -depth -type d -empty -exec rmdir {} \;
)

install() {
    if ! mkdir -p "$prefix/bin" "$prefix/$share" || [ ! -w "$prefix/bin" ]; then
        die "cannot write to $prefix. Use sudo, or: make install PREFIX=\$HOME/.local"
    fi
    [ "$(cd "$prefix/$share" && pwd -P)" != "$(pwd -P)" ] ||
        die "the sources are in $prefix/$share themselves; choose another PREFIX"
    [ ! -f "$prefix/$manifest" ] || remove_installed

    list_course | copy_files . "$prefix/$share"
    list_course | sed "s|^|$share/|" >"$prefix/$manifest"
    if [ -d "$RUNTIME" ]; then
        list_runtime | copy_files "$RUNTIME" "$prefix/$share/build/runtime"
        list_runtime | sed "s|^|$share/build/runtime/|" >>"$prefix/$manifest"
    fi
    for program in "$@"; do
        [ ! -f "$program.exe" ] || program=$program.exe
        [ -f "$program" ] || continue
        echo "bin/${program##*/}" >>"$prefix/$manifest"
        command install -m 755 "$program" "$prefix/bin"
    done
    echo "Installed in $prefix/bin: $(sed -n 's|^bin/||p' "$prefix/$manifest" | xargs)"
}

uninstall() {
    if [ -f "$prefix/$manifest" ]; then
        remove_installed
        echo "Removed the course from $prefix"
    else
        echo "The course is not installed in $prefix"
    fi
}

case ${PREFIX:=/usr/local} in
\~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;; # not every shell expands PREFIX=~/folder
esac
prefix=${DESTDIR:-}$PREFIX
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$@"
