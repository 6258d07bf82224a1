#!/bin/bash
# What bare_debian.sh does inside the bare system: the steps of a learner, an administrator and a
# teacher, from /srv/course.tar.gz. It starts as root.
#     steps.sh suite|"" JOBS TESTS
#     steps.sh container COMMAND      only the dev container's command, and a learner's first steps
set -Eeuo pipefail
trap 'echo "error: the step above failed" >&2' ERR
course=/home/learner/opencl-in-five-days

as() { # USER FOLDER SCRIPT
    printf '\n---- %s, in %s: %s\n' "$@"
    (cd "$2" && setpriv --reuid "$1" --regid "$1" --init-groups env HOME="/home/$1" bash -ec "$3")
}

# Runs a script that must end with this status and print this text.
expect() { # STATUS TEXT USER FOLDER SCRIPT
    local status=0
    as "${@:3}" >/srv/output 2>&1 || status=$?
    cat /srv/output
    [[ $status -eq $1 ]] && tail -n +3 /srv/output | grep -qF -- "$2"
}

apt_settings() {
    find /etc/apt -type f -exec sha256sum {} + | sort
}

unpack() {
    rm -rf "$course"
    as learner /home/learner 'tar -xzf /srv/course.tar.gz'
}

rm -rf /home/learner/handout /home/learner/class /home/student
id student >/dev/null 2>&1 || useradd student
install -d -o student -g student /home/student
unpack

if [[ $1 == container ]]; then
    as learner "$course" "sh -c ${2@Q}" # the specification gives a command to /bin/sh
    expect 0 "This machine is ready." learner "$course" ./doctor
    as learner "$course" './day01 && ./day02 && ./day03 --size 64x80x48 && ./day04 && ./day05'
    expect 0 "No faults found" learner "$course" './xray ./day01'
    expect 0 "found no fault" learner "$course" \
        './coach check reduce_sum --file exercises/day04/*_reduce_sum/solution.cl'
    as learner "$course" './filter --size 240 --save sheet.png && ./cnn train --epochs 1'
    exit
fi

settings=$(apt_settings)
SECONDS=0
as learner "$course" './setup.sh && make run'
first_command="$SECONDS s, at a load of $(cut -d ' ' -f 1 /proc/loadavg) on $(nproc) cores"
[[ $(apt_settings) == "$settings" ]]
expect 0 "Nothing to install." learner "$course" './setup.sh'

solution=$(echo "$course"/exercises/day04/*_reduce_sum/solution.cl)
sed '/barrier(/d' "$solution" >/srv/racy.cl
cp "$solution" /srv/right.cl
finds_race() { # USER FOLDER COACH
    expect 1 "a data race" "$1" "$2" "$3 check reduce_sum --file /srv/racy.cl"
    expect 0 "found no fault" "$1" "$2" "$3 check reduce_sum --file /srv/right.cl"
}

cp "$course"/exercises/day01/*_run_task/solution.c /srv/right.c
cp "$course"/exercises/day01/*_run_task/wrong/read_does_not_block.c /srv/no_wait.c
checks_host_code() { # USER FOLDER COACH
    expect 1 "run_task: failed" "$1" "$2" "$3 check run_task --file /srv/no_wait.c"
    as "$1" "$2" "$3 check run_task --file /srv/right.c"
}

# A loader that looks for drivers in this empty folder finds none.
mkdir -p /srv/no-drivers
no_driver=OCL_ICD_VENDORS=/srv/no-drivers/

as learner "$course" 'make -j2'
finds_race learner "$course" ./coach
checks_host_code learner "$course" "$no_driver ./coach"
expect 0 "This machine is ready." learner "$course" ./doctor
expect 1 "error:" learner "$course" "$no_driver ./day01"
expect 0 "No faults found" learner "$course" "$no_driver ./xray ./day01"
expect 0 "No faults found" learner "$course" './xray ./day04'

as learner "$course" './setup.sh --classroom && make -j2 classroom
    ./classroom handout assignments/day04.ini --out ../handout
    sudo make install'
rm -rf "$course"
finds_race student /home/student coach
finds_race student /home/student 'PATH=/usr/bin /usr/local/bin/coach' # as from cron
checks_host_code student /home/student coach
expect 0 "No faults found" student /home/student "$no_driver xray day01"

as learner /home/learner/handout './setup.sh && make -j2 coach'
finds_race learner /home/learner/handout ./coach

as learner /home/learner 'mkdir -p class/in/ada && cp /srv/racy.cl class/in/ada/reduce_sum.cl'
expect 0 bubblewrap learner /home/learner/class \
    'classroom grade in --assignment day04 --out out'
grep -rl "a data race" /home/learner/class/out

printf '\n./setup.sh && make run took %s.\n' "$first_command"
if [[ -n $1 ]]; then
    unpack
    as learner "$course" "./setup.sh --dev && make test JOBS=${2@Q} TESTS=${3@Q}"
fi
