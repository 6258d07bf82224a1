#!/usr/bin/env bats
load helpers

setup() {
    IN=$ROOT/tests/fixtures/filter/in.png
    OUT=$BATS_TEST_TMPDIR/out.png
}

# A copy of the program with one kernel changed, as $SCRATCH/filter.
break_kernel() { # FILE SED_SCRIPT
    SCRATCH=$BATS_TEST_TMPDIR/copy
    mkdir -p "$SCRATCH/projects"
    cp filter "$SCRATCH"
    cp -R projects/filters "$SCRATCH/projects"
    break_file "$SCRATCH/projects/filters/$1" "$2"
}

@test "filter: without a file it tries everything, and xray finds no fault" {
    run -0 ./xray ./filter --size 18 --sigma 1
    output_has "210  70  37 200    255  70  37 200" "direct           49" "tiled            49" \
        "separable        14" "image            14" "equalise        18 x 12    as in C, on 12 of 12" \
        "No faults found"
    output_lacks skipped
}

@test "filter: a file, or --kernel, launches no other kernel" {
    run -0 ./xray ./filter --kernel direct --size 4x4
    output_has blur_direct
    output_lacks brighten blur_down
    run -0 ./xray ./filter edges "$IN" "$OUT"
    output_lacks brighten blur_
}

@test "filter: a wrong option of the demo is refused before anything is printed" {
    for words in "--kernel quick" "--sigma 0" "--size 0" "--size 70000" "--check maybe" "--radius 2" \
        "--save x.gif" "--size 20000x1 --save $OUT" "--kernel tiled --save $OUT"; do
        # shellcheck disable=SC2086 # several words
        run -2 ./filter $words
        [[ ${#lines[@]} -eq 1 ]]
    done
}

@test "filter: xray does not take a pixel of an image for uninitialised" {
    break_kernel kernels/4_image.cl 's/sum.w + FLT_MIN/fmax(sum.w, FLT_MIN)/'
    run -0 ./xray "$SCRATCH/filter" --kernel image --size 4x4
    output_has "No faults found"
}

@test "filter: on a small device the tiled rung is skipped with its reason, and the rest runs" {
    GROUP_LIMIT=3 run -0 on_small_device xray_clean ./filter --sigma 1 --size 3x2 --save "$OUT"
    output_has "tiled        skipped: it needs groups of 16 x 16, and gets 2 x 1" "A chain of two"
    pngcheck "$OUT" | grep -F 24x8
    LOCAL_BYTES=32768 run -1 on_small_device ./filter blur --kernel tiled --sigma 5 "$IN" "$OUT"
    output_has "its tile needs 33856 bytes of local memory, out of 32768"
}

@test "filter: without images that rung is skipped" {
    cc -shared -fPIC -Icommon tests/fixtures/filter/no_images.c -o "$BATS_TEST_TMPDIR/mock.so"
    LD_PRELOAD=$BATS_TEST_TMPDIR/mock.so run -0 ./filter --size 4x3 --kernel image
    output_has "image        skipped: this device has no images"
}

@test "filter: a chain gives what its steps give one by one, also from a file to itself" {
    cd "$BATS_TEST_TMPDIR"
    run -0 "$ROOT/filter" median,resize=12,equalize "$IN" chain.png
    output_has "not checked" "Wrote chain.png: 12 x 9"
    run -0 "$ROOT/filter" median "$IN" steps.png
    output_has "as in C, on 17 of 17 rows"
    "$ROOT/filter" resize --size 12 steps.png steps.png
    "$ROOT/filter" equalise steps.png steps.png
    cmp chain.png steps.png
    pngcheck chain.png | grep -F "8-bit grayscale"
}

@test "filter: gamma stays, also from a file to itself, but not on edges; a JPEG is refused" {
    cp tests/fixtures/filter/gamma1.png "$OUT"
    ./filter blur,resize=8 "$OUT" "$OUT"
    pngcheck -v "$OUT" | grep 'gAMA.*: 1.0000'
    run -1 ./filter blur "$OUT" "$OUT.jpg"
    output_has "write a .png instead"
    [[ ! -e $OUT.jpg ]]
    ./filter edges "$OUT" "$OUT"
    run -0 pngcheck -v "$OUT"
    output_lacks gAMA
}

@test "filter: 16 bits stay, and xray finds no fault in them" {
    run -0 ./xray ./filter resize=16x2,median,blur,sharpen,equalise,edges --check yes \
        tests/fixtures/filter/10bit_in_16.png "$OUT"
    output_has "No faults found"
    pngcheck "$OUT" | grep -F "16-bit grayscale"
}

@test "filter: the longest sums, magnified most, still pass the check" {
    ./filter sharpen=1000 --amount 10 "$IN" "$OUT"
}

@test "filter: a wrong kernel fails its check, and the old output stays" {
    echo old >"$OUT"
    while read -r filter file edit; do
        break_kernel "kernels/$file" "$edit"
        run -1 "$SCRATCH/filter" "$filter" "$IN" "$OUT"
        output_has ": wrong red at x = "
    done <<'END'
blur=0.6 3_separable.cl s/CONVERT_PIXEL/convert_uchar4_sat/
sharpen=0.6 sharpen.cl s/CONVERT_PIXEL\(.*\);/convert_uchar4(convert_int4_rte\1);/
edges edges.cl s/0.114f/0.1f/
median median.cl s/bit > 0/bit > 64/
resize=5x5 resize.cl s/reach = fmax(scale, 1.0f)/reach = 1/
equalise equalise.cl s/x < width && y/x < width - 1 \&\& y/
END
    [[ $(<"$OUT") == old ]]
    run -0 "$SCRATCH/filter" equalise --check no "$IN" "$OUT"
    pngcheck "$OUT"
}

@test "filter: a wrong command line gets one line, and no output" {
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086 # several words
        run -2 --separate-stderr ./filter $words "$IN" "$OUT"
        # shellcheck disable=SC2154 # bats sets $stderr
        [[ $stderr == *"$message"* && $stderr != *$'\n'* && -z $output && ! -e $OUT ]]
    done <<'END'
|name a filter and two files
blur,|unknown filter ''; allowed: blur, sharpen
blur --sigma 1,5|with a point for decimals
blur=nan|from 0.01 to 1000
median=1.5|a whole number from 1 to 10
edges --sigma 2|--sigma is for blur and sharpen
blur=3 --sigma 9|would do nothing here
resize|resize needs --size
resize=60000|the limit is 128 million
END
    run -2 ./filter blur "$IN" "$OUT.gif"
    output_has "allowed: .png, .jpg, .jpeg"
}

# lessons_sanitizers.bats says why the kernels are compiled first, and why a leak gets several tries.
@test "filter: is clean under ASan and UBSan, and releases every OpenCL object" {
    gcc -std=c11 -fsanitize=address,undefined -fno-sanitize-recover=all -Icommon -Iprojects/files \
        common/*.c projects/files/*.c projects/filters/*.c -lpng -ljpeg -lOpenCL -lm \
        -o "$BATS_TEST_TMPDIR/filter"
    local chain=("blur,sharpen,median,resize=9,equalise,edges" --kernel image --check yes "$IN" "$OUT.jpg")
    ./filter "${chain[@]}"
    for _ in 1 2 3; do
        LSAN_OPTIONS=use_stacks=0:use_registers=0 run "$BATS_TEST_TMPDIR/filter" "${chain[@]}"
        [[ $output == *"LeakSanitizer: detected memory leaks"* ]] || break
    done
    [[ $status -eq 0 ]]
}
