#!/usr/bin/env bats
load helpers

setup_file() {
    for mock in driver faults; do
        cc -shared -fPIC -Icommon "tests/mocks/$mock.c" -o "$BATS_FILE_TMPDIR/$mock.so" -ldl
    done
}

# Gives the loader a folder of its own that holds these of the system's drivers.
register() { # NAME...
    use_no_driver
    for name in "$@"; do cp "/etc/OpenCL/vendors/$name.icd" "$OCL_ICD_VENDORS"; done
}

with_fault() { # NAME COMMAND...
    MOCK_FAULT=$1 LD_PRELOAD=$BATS_FILE_TMPDIR/faults.so "${@:2}"
}

# $doctor is built with the sanitizers.
use_sanitized_doctor() {
    doctor=$BATS_FILE_TMPDIR/doctor
    share_compilations
    make -s BUILD="$BATS_FILE_TMPDIR/build" BIN="$BATS_FILE_TMPDIR" CFLAGS="$SANITIZED_CFLAGS" "$doctor"
    printf 'leak:%s\n' libpocl libLLVM libclang libOpenCL libhwloc ld-linux \
        >"$BATS_FILE_TMPDIR/leaks" # the drivers' own
    export ASAN_OPTIONS=verify_asan_link_order=0:handle_segv=0:exitcode=99
    export LSAN_OPTIONS=suppressions=$BATS_FILE_TMPDIR/leaks:print_suppressions=0
}

is_ready() {
    [ "${lines[-1]}" = "This machine is ready." ]
}

ends_with() { # TEXT of the last line
    [[ ${lines[-1]} == *"$1"* ]]
}

@test "doctor: tests every device, marks the lessons' own, and agrees with clinfo -l" {
    register pocl rusticl mesa
    export RUSTICL_ENABLE=llvmpipe
    run -0 ./doctor --device llvmpipe
    is_ready
    output_has "libOpenCL.so" "event timing works" "Kernel compiler: "
    output_lacks $'\e'
    [ "$(grep -c 'gives the right result' <<<"$output")" -eq 2 ]
    [[ $(grep -e '<-' <<<"$output") == *llvmpipe* ]]
    diff <(clinfo -l | sed -E 's/.*(Platform|Device) #[0-9]+: /\1 /') \
        <(sed -nE 's/  <-.*//; s/^ *(Platform|Device)( [0-9]+)?: /\1 /p' <<<"$output")
}

@test "doctor: an event clock that stands still or is far off is a note" {
    for case in "clock:reads zero" "backward_clock:runs backwards" {slow,fast}"_clock:disagrees"; do
        run -0 with_fault "${case%:*}" ./doctor
        output_has "event timing ${case#*:}" "day 5"
        is_ready
    done
}

@test "doctor: says why a GPU below OpenCL 1.2 is passed over, and is not ready with only that" {
    register pocl rusticl
    export RUSTICL_ENABLE=llvmpipe
    run -0 with_fault clover ./doctor
    output_has "GPU, OpenCL 1.1 Mesa" "less than OpenCL 1.2" "not chosen by default"
    [[ $(grep -e '<-' <<<"$output") == *llvmpipe* ]]
    is_ready
    OPENCL_DEVICE=gpu run -1 with_fault clover ./doctor
    ends_with "export OPENCL_DEVICE="
    rm "$OCL_ICD_VENDORS/rusticl.icd"
    run -1 with_fault clover ./doctor
    output_has "less than OpenCL 1.2"
    ends_with "./setup.sh installs PoCL"
}

@test "doctor: no driver at all" {
    use_no_driver
    run -1 ./doctor
    output_has "-1001"
    ends_with "./setup.sh"
}

@test "doctor: platforms without devices" {
    register rusticl mesa
    unset RUSTICL_ENABLE
    run -1 ./doctor
    output_has "rusticl has no device" "export RUSTICL_ENABLE="
    ends_with "./setup.sh"
}

@test "doctor: an .icd file that names a missing library, or nothing" {
    register pocl
    echo libgone.so.1 >"$OCL_ICD_VENDORS/gone.icd"
    touch "$OCL_ICD_VENDORS/blank.icd"
    run -0 ./doctor
    output_has "gone.icd names a library that is missing" "libgone.so.1" "blank.icd is empty"
    is_ready
}

@test "doctor: NVIDIA's library is there, but not registered" {
    register pocl
    cp "$BATS_FILE_TMPDIR/driver.so" "$BATS_TEST_TMPDIR/libnvidia-opencl.so.1"
    export LD_LIBRARY_PATH=$BATS_TEST_TMPDIR
    run -0 ./doctor
    output_has "echo libnvidia-opencl.so.1 | sudo tee /etc/OpenCL/vendors/nvidia.icd"
    echo libnvidia-opencl.so.1 >"$OCL_ICD_VENDORS/nvidia.icd"
    run -0 ./doctor
    output_lacks "not registered"
}

@test "doctor: an unwritable PoCL cache, and the cure works" {
    register pocl mesa
    touch "$BATS_TEST_TMPDIR/file" # not even root can make a folder in a file
    export POCL_CACHE_DIR=$BATS_TEST_TMPDIR/file/cache TMPDIR=$BATS_TEST_TMPDIR
    run -1 ./doctor
    output_has "PoCL cannot write to its cache, $POCL_CACHE_DIR"
    ends_with "Cure: export POCL_CACHE_DIR="
    eval "${lines[-1]#*Cure: }"
    run -0 ./doctor
}

@test "doctor: a PoCL older than the CPU" {
    run -1 with_fault old ./doctor
    output_has "| error: unknown target CPU" "older than the CPU" "not in your code"
}

@test "doctor: a device that computes wrongly is not called ready" {
    run -1 with_fault wrong ./doctor
    output_has "wrong result at index 4095" "failed while running a known-good kernel"
}

@test "doctor: outlives a device that crashes, and points to one that works" {
    register pocl rusticl
    export RUSTICL_ENABLE=llvmpipe
    pocl=$(clinfo -l | awk '/Platform/ { pocl = /Portable/ } /Device/ && pocl { print n + 0 } /Device/ { n++ }')
    OPENCL_DEVICE=$pocl run -1 with_fault crash ./doctor
    output_has "crashed while building a known-good kernel"
    ends_with "export OPENCL_DEVICE=$((1 - pocl))"
    OPENCL_DEVICE=$((1 - pocl)) run -0 with_fault crash ./doctor
    output_has "crashed while building"
    is_ready
}

@test "doctor: outlives a device that hangs" {
    run -1 with_fault hang ./doctor --timeout 4
    output_has "hung while building a known-good kernel"
}

@test "doctor: names the driver that crashes or hangs the loader, and still tests the others" {
    register pocl
    echo "$BATS_FILE_TMPDIR/driver.so" >"$OCL_ICD_VENDORS/bad.icd"
    MOCK_DRIVER=crash run -1 ./doctor
    output_has "driver.so crashed" "sudo mv '$OCL_ICD_VENDORS/bad.icd'" "gives the right result"
    (
        export TMPDIR=$BATS_TEST_TMPDIR
        eval "${output#*Without sudo: }"
        [ "$(ls "$OCL_ICD_VENDORS")" = pocl.icd ] # a folder, as Khronos's loader needs
        MOCK_DRIVER=crash ./doctor
    )
    rm "$OCL_ICD_VENDORS/pocl.icd"
    MOCK_DRIVER=hang run -1 ./doctor --timeout 2
    output_has "driver.so hung" "sudo mv '$OCL_ICD_VENDORS/bad.icd'"
}

@test "doctor: WSL2 and missing compilers are notes, with their cures" {
    use_sanitized_doctor
    register pocl
    local bin=$BATS_TEST_TMPDIR/bin
    mkdir "$bin"
    ln -s "$(command -v ld)" "$bin"
    run -0 env -u CLANG PATH="$bin" WSL_DISTRO_NAME=Ubuntu "$doctor"
    output_has "WSL2, where NVIDIA offers no OpenCL" "need the compiler cc" \
        "Kernel compiler: could not be started" "xray and the coach need a clang"
    is_ready

    run -0 env PATH="$bin" CLANG="$(command -v clang)" "$doctor"
    output_has "clang version"
    output_lacks "need a clang"
}

@test "doctor: the sanitizers find nothing, on a healthy machine and a sick one" {
    use_sanitized_doctor
    register pocl
    run -0 "$doctor"
    output_has "Kernel compiler: "
    output_lacks Sanitizer "runtime error"

    echo "$BATS_FILE_TMPDIR/driver.so" >"$OCL_ICD_VENDORS/bad.icd"
    printf 'lib%03000d.so' 0 >"$OCL_ICD_VENDORS/long.icd"
    touch "$OCL_ICD_VENDORS/blank.icd"
    mkdir "$OCL_ICD_VENDORS/folder.icd"
    MOCK_DRIVER=crash run -1 "$doctor"
    output_has "driver.so crashed" "folder.icd is empty" "gives the right result"
    output_lacks Sanitizer "runtime error"
    run -0 "$doctor" --errors
    run -0 "$doctor" -45
}

@test "doctor: a device that does not exist" {
    run -2 --separate-stderr ./doctor --device nonesuch
    # shellcheck disable=SC2154 # bats sets it
    [[ $stderr == "error: no device matches 'nonesuch'; allowed: "* ]]
    OPENCL_DEVICE=nonesuch run -1 ./doctor
    ends_with "unset OPENCL_DEVICE"
}

@test "doctor: explains an error by code or name, without any driver" {
    use_no_driver
    run -0 ./doctor -54
    output_has "CL_INVALID_WORK_GROUP_SIZE (-54)" "does not divide" "Try: round"
    explanation=$output
    for spelling in CL_INVALID_WORK_GROUP_SIZE invalid_work_group_size 54; do
        [ "$(./doctor $spelling)" = "$explanation" ]
    done
}

@test "doctor: knows every error of the OpenCL header, by the header's name" {
    errors=$(echo '#include <CL/cl.h>' | cc -E -dM -DCL_TARGET_OPENCL_VERSION=300 - |
        awk '$2 ~ /^CL_/ && $3 ~ /^-[0-9]+$/ && $2 !~ /_EXP$|^CL_BUILD_(NONE|ERROR|IN_PROGRESS)$/ { print $3, $2 }')
    [ "$(wc -l <<<"$errors")" -ge 60 ]
    while read -r code name; do
        [[ $(./doctor "$code") == "$name ($code)"* ]]
    done <<<"$errors"
}

@test "doctor: a wrong command line gets one line" {
    for word in -4711 -45x CL_NONSENSE "" --nonsense --timeout=0 --timeout=nan --timeout=1s; do
        run -2 ./doctor "$word"
        [ "${#lines[@]}" -eq 1 ]
        output_has allowed
    done
}

@test "docs/errors.md is as make errors-page would write it" {
    ./doctor --errors | diff - docs/errors.md
}
