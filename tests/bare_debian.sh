#!/bin/bash
# Proves the README's first steps on a bare Debian, which debootstrap makes in FOLDER/RELEASE.
# `make test-debian` calls this, as root, from the root of the course:
#     bare_debian.sh FOLDER RELEASE
# A later run goes on with the system that the last one left, unless FRESH is set. With SUITE set,
# the test suite runs there too. For the dev container's release, its command is proved first, on a
# system that is always bare.
set -euo pipefail
umask 022

die() {
    echo "error: $1" >&2
    exit 1
}

bootstrap() { # RELEASE FOLDER
    local mirror
    # shellcheck disable=SC2016 # apt fills in the field
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' |
        awk '/^(https?|file):/ && !n++')
    [[ -n $mirror ]] || die "apt knows no mirror of Debian here. Run apt-get update."
    rm -rf --one-file-system "$2.part"
    unshare --mount debootstrap --variant=minbase --include=sudo "$1" "$2.part" "$mirror"
    chroot "$2.part" apt-get clean
    chroot "$2.part" useradd --create-home learner
    echo 'learner ALL=(ALL) NOPASSWD: ALL' >"$2.part/etc/sudoers.d/learner"
    echo "127.0.0.1 localhost $(uname -n)" >"$2.part/etc/hosts"
    mv "$2.part" "$2"
}

# The mounts exist only in a namespace, and end with the command, as do its processes. In a mere
# chroot, bubblewrap could not make namespaces of its own.
enter() { # SYSTEM COMMAND...
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --propagation private --pid --kill-child sh -euc '
        mount --bind "$0" "$0"
        cd "$0"
        mount -t proc proc proc
        mount -t sysfs -o ro sysfs sys
        mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
        mount -t tmpfs tmpfs dev/shm
        pivot_root . mnt
        hash -r
        umount --lazy /mnt
        env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8 "$@"' "$@"
}

run_steps() { # SYSTEM ARGUMENT...
    tools/package.sh dist "$1/srv/course.tar.gz"
    cp tests/bare_debian_steps.sh "$1/srv/steps.sh"
    enter "$1" bash /srv/steps.sh "${@:2}" 9>&-
}

[[ $# -eq 2 && $2 =~ ^[a-z]+$ ]] || die "usage: $0 FOLDER RELEASE, such as trixie"
[[ $EUID -eq 0 ]] || die "debootstrap needs root: sudo make test-debian"
for tool in debootstrap jq; do
    command -v $tool >/dev/null || die "$tool is missing. Run ./setup.sh --dev."
done
[[ -e $1 ]] || mkdir -m 700 "$1"
[[ -O $1 && ! -L $1 ]] || die "$1 is not root's own folder; choose another DEBIAN_DIR"
system=$(realpath "$1")/$2
exec 9>"$system.lock"
flock --nonblock 9 || die "another run is using $system"

[[ -d $system.bare ]] || bootstrap "$2" "$system.bare"

container=.devcontainer/devcontainer.json
if [[ $(jq -r .image $container) == *:"$2" ]]; then
    echo "==== $2, as the dev container"
    rm -rf --one-file-system "$system.container"
    cp -a "$system.bare" "$system.container"
    run_steps "$system.container" container "$(jq -r .onCreateCommand $container)"
    rm -rf --one-file-system "$system.container"
fi

if [[ -z ${FRESH:-} && -d $system ]]; then
    echo "==== $2, as the last run left it; FRESH=1 starts from a bare one"
else
    echo "==== $2, bare"
    rm -rf --one-file-system "$system" "$system.part"
    cp -a "$system.bare" "$system.part"
    mv "$system.part" "$system"
fi

run_steps "$system" "${SUITE:+suite}" "${JOBS:-2}" "${TESTS:-*}"
echo "==== $2: all works"
