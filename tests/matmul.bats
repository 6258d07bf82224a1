#!/usr/bin/env bats
# projects/matmul. test_matmul_rungs.c and test_matmul_model.c have most of its tests.
# shellcheck disable=SC2154 # bats sets $stderr
load helpers

setup_file() {
    make -s build/tests/test_matmul_rungs
}

setup() {
    export MATMUL_TUNING=
}

@test "matmul: day 3 answers the name of each of the project's rungs with its command" {
    run -2 ./bench matmul --kernel nonesuch
    names=${output#*simd, }
    names=${names%, best}
    [[ $names == vectors*sliced ]]
    for name in ${names//,/}; do
        run -2 --separate-stderr ./day03 --kernel "$name"
        [[ -z $output && $stderr == *"./bench matmul --kernel $name" ]]
    done
}

@test "matmul: bench races a named rung against one peer, whatever device it is meant for" {
    for name in tiled lean sliced; do
        run -0 --separate-stderr ./bench matmul --size 9x7x5 --kernel $name --csv
        [[ $(tail -n +2 <<<"$output" | cut -d, -f3 | xargs) == "$name openblas" ]]
        [[ $stderr == *"$name runs at "*" times the speed of openblas" ]]
    done
    [[ ${lines[1]} == *,best && ${lines[2]} == *,peer ]]
    run -1 ./bench matmul --size 9x7x5 --kernel tensor
    output_has "tensor cannot run here: needs an NVIDIA GPU"
}

@test "matmul: a tuning file of format 1 is used whole" {
    export MATMUL_TUNING=$BATS_TEST_TMPDIR/tuning.txt
    run -0 ./bench matmul --size 600x8x600 --kernel sliced
    device=$(sed -n 's/^Device: \(.*\) (.*/\1/p' <<<"$output")
    driver=$(sed -n 's/^Driver: //p' <<<"$output")
    sed "s|^device: .*|device: $device|; s|^driver: .*|driver: $driver|" \
        tests/fixtures/6213d33/tuning.txt >"$MATMUL_TUNING"
    run -0 ./bench matmul --size 600x8x600 --kernel sliced
    output_has "Tuning: $MATMUL_TUNING"
    output_lacks ignored
}

@test "matmul: every rung is clean under xray" {
    SMALL_SIZES=1 xray_clean build/tests/test_matmul_rungs
    SMALL_SIZES=1 xray_clean build/tests/test_matmul_rungs blocks
}

@test "matmul: every rung is right with every block that it can take" {
    build/tests/test_matmul_rungs blocks
}
