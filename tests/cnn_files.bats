#!/usr/bin/env bats
# What the network reads and writes: data, weights, pictures, and its command line.
load helpers
load cnn

header() { # FILE
    head -c $((8 + $(od -An -N8 -tu8 "$1"))) "$1" | tail -c +9
}

with_header() { # JQ_FILTER: writes the file `changed`
    local old new
    old=$(od -An -N8 -tu8 "$WEIGHTS") new=$(header "$WEIGHTS" | jq -cj "$1")
    { printf '%b' "$(printf '\\x%02x' $((${#new} & 255)) $((${#new} >> 8)) 0 0 0 0 0 0)" &&
        printf %s "$new" && tail -c +$((old + 9)) "$WEIGHTS"; } >changed
}

refused() { # WORDS ARGUMENT...
    run -1 ./cnn "${@:2}"
    output_has "$1"
    output_lacks Device:
}

@test "saved weights have PyTorch's names and shapes, and test as they did in training" {
    [[ $(header "$WEIGHTS" | jq -c 'del(.__metadata__) | map_values(.shape)') == \
        '{"conv1.weight":[16,1,3,3],"conv1.bias":[16],"conv2.weight":[32,16,3,3],"conv2.bias":[32],"fc1.weight":[128,1568],"fc1.bias":[128],"fc2.weight":[10,128],"fc2.bias":[10]}' ]]
    with_header 'to_entries | reverse | from_entries | ."_orig_mod.fc1.bias" = ."fc1.bias" |
        del(."fc1.bias")' # other writers choose other orders, and torch.compile other names
    run -0 ./cnn test --load changed --data "$DATA"
    output_has "$(tail -n 1 "$LOG" | cut -d, -f4)% of 300 test images"
}

@test "Debian's data is the default" {
    run -0 ./cnn test --load "$WEIGHTS"
    [[ $output =~ [78][0-9]\.[0-9]{2}%\ of\ 10000\ test ]]
}

@test "bad weights are refused by name" {
    refused "cannot read absent: No such file" test --load absent
    refused "cannot read projects: Is a directory" test --load projects
    : >empty && refused "empty is not a safetensors file" test --load empty
    zip -q model.pt cnn && refused "but torch.save() does not" test --load model.pt
    refused "/dev/zero is too large" test --load /dev/zero
    head -c -1 "$WEIGHTS" >short && refused "fc2.bias is incomplete" test --load short
    cp short nan && truncate -s -3 nan && printf '\377\377\377\377' >>nan
    refused "fc2.bias holds a NaN" test --load nan
    with_header 'del(."fc1.bias")' && refused "changed has no fc1.bias" test --load changed
    with_header '."fc1.weight".shape |= reverse'
    refused "fc1.weight has the shape [1568, 128], but the network needs [128, 1568]" test --load changed
    with_header '."conv1.bias".dtype = "F16"' && refused "conv1.bias is not in float32" test --load changed
    with_header '."conv1.bias".data_offsets = [-64, 0]' && refused "conv1.bias is incomplete" test --load changed
    with_header '."fc3.bias" = ."fc2.bias"' && refused "has 9 tensors" test --load changed
}

@test "data is the same gzipped, under its other names, and beside what unpacking leaves" {
    cp -R "$DATA" "my data"
    gzip -k "my data/t10k-labels-idx1-ubyte"
    mv "my data/t10k-images-idx3-ubyte" "my data/t10k-images.idx3-ubyte"
    mkdir "my data/t10k-images-idx3-ubyte"
    touch "my data/._t10k-images.idx3-ubyte"
    run -0 ./cnn test --load "$WEIGHTS" --data "my data/"
    output_has "$(tail -n 1 "$LOG" | cut -d, -f4)% of 300"
}

@test "bad data is refused by name" {
    local images=d/t10k-images-idx3-ubyte labels=d/t10k-labels-idx1-ubyte
    spoilt() { # WORDS COMMAND...
        rm -rf d && cp -R "$DATA" d && "${@:2}" && refused "$1" test --load "$WEIGHTS" --data d
    }
    cut_short() { gzip $images && truncate -s -9 $images.gz; }
    spoilt "github.com/zalandoresearch/fashion-mnist" rm -r d
    spoilt "d has no file such as t10k-labels-idx1-ubyte" rm $labels
    spoilt "give each data set its own folder" cp $labels d/other-test-labels-idx1-ubyte
    spoilt "$images is not an IDX file of images" cp $labels $images
    spoilt "$images is too short" truncate -s -1 $images
    spoilt "$images is too long" truncate -s +1 $images
    spoilt "damaged or truncated" cut_short
    spoilt "has images of 32 x 28" patch_bytes $images 11 '\x20'
    spoilt "allowed: 1 to 300000" patch_bytes $images 4 '\x7f'
    spoilt "$labels has the label 10" patch_bytes $labels 50 '\x0a'
    spoilt "has 2001 labels" cp d/train-labels-idx1-ubyte $labels
}

@test "an output that cannot be written is refused at once, and a run that is cut off harms nothing" {
    refused "cannot write absent/weights" train --data "$DATA" --save absent/weights
    echo old >weights
    run -1 ./cnn train --data "$DATA" --steps 1 --save /dev/full
    output_has "cannot write /dev/full: No space left"
    ./cnn train --data "$DATA" --epochs 1000 --save weights | grep -q '^step' # ends it by SIGPIPE
    [[ $(cat weights) == old && -z $(find . -name '.tmp-*') ]]
}

@test "--draw makes a picture with a curve, sixteen filters and eight mistakes" {
    run -0 ./cnn train --data "$DATA" --steps 9 --draw sheet.svg
    rsvg-convert sheet.svg >sheet.png
    grep -q '>shirt<' sheet.svg
    [[ $(grep -o "points='[^']*" sheet.svg | wc -w) -eq 9 ]]
    [[ $(grep -c h42v42 sheet.svg) -eq 16 && $(grep -c crispEdges sheet.svg) -eq 8 ]]
}

@test "classify knows trousers on any ground, at any size" {
    for look in "28 black white" "333 white navy" "90 none black" "90 none white" "90 silver black"; do
        read -r height ground cloth <<<"$look"
        echo "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 28'><rect width='16' height='28'
            fill='$ground'/><path d='M3 0h10v28h-3l-2-20l-2 20h-3z' fill='$cloth'/></svg>" |
            rsvg-convert -h "$height" >picture.png
        run -0 ./cnn classify picture.png --load "$WEIGHTS"
        output_has "It is class 1: trousers"
    done
    refused "$LOG" classify "$LOG" --load "$WEIGHTS"
}

# Prints test image number N as SVG rectangles of one colour, in a square of 28 x 28.
garment() { # N COLOUR
    od -An -v -tu1 -w28 -j $((16 + 784 * $1)) -N 784 "$DATA/t10k-images-idx3-ubyte" | awk -v colour="$2" '{
        for (x = 1; x <= NF; x++)
            printf "<rect x=\"%d\" y=\"%d\" width=\"1\" height=\"1\" fill=\"%s\" opacity=\"%f\"/>\n",
                x - 1, NR - 1, colour, $x / 255
    }'
}

@test "classify crops to a garment that is off-centre, in uneven light, with noise and a speck" {
    local n place expected
    for n in 28 1 2 9 13 18; do # an ankle boot, a pullover, trousers, a sneaker, a dress and a bag
        echo "<svg xmlns='http://www.w3.org/2000/svg' width='28' height='28'>
            <rect width='28' height='28'/>$(garment $n white)</svg>" | rsvg-convert >plain.png
        expected=$(./cnn classify plain.png --load "$WEIGHTS" | grep '^It is class')
        for place in "translate(20 30) scale(4)" "translate(270 170) scale(8)"; do
            echo "<svg xmlns='http://www.w3.org/2000/svg' width='500' height='400'>
                <linearGradient id='light' y2='1'>
                    <stop stop-color='#fafafa'/><stop offset='1' stop-color='#c0c0c0'/></linearGradient>
                <filter id='noise' color-interpolation-filters='sRGB'>
                    <feTurbulence type='fractalNoise' baseFrequency='0.7'/>
                    <feColorMatrix values='1 0 0 0 0.3  1 0 0 0 0.3  1 0 0 0 0.3  0 0 0 0 1'/></filter>
                <rect width='500' height='400' fill='url(#light)'/>
                <rect width='500' height='400' filter='url(#noise)' opacity='0.4'/>
                <circle cx='200' cy='380' r='2'/>
                <g transform='$place'>$(garment $n navy)</g></svg>" | rsvg-convert >photo.png
            run -0 ./cnn classify photo.png --load "$WEIGHTS"
            output_has "$expected"
        done
    done
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='1'/>" | rsvg-convert -b silver >blank.png
    refused "found no object in blank.png" classify blank.png --load "$WEIGHTS"
}

@test "a wrong command line gets one line, and status 2" {
    for words in learn "train --epochs 0" "train --steps -1" "train --batch 129" "train --seed 1x" \
        "train --kernels quick" "train --answers --kernels fast" "train --load w" "train extra" test \
        "classify --load w" "--epochs 3" "check --fork arm" "train --save x.svg --draw ./x.svg" \
        "train --draw x.png" "train --save /dev/stdout"; do
        # shellcheck disable=SC2086 # several words
        run -2 ./cnn $words
        [[ ${#lines[@]} -eq 1 ]]
    done
}

@test "cnn is clean under the sanitizers" {
    make -s -C "$ROOT" BUILD="$PWD/build" BIN="$PWD" CFLAGS="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" -B "$PWD/cnn"
    export ASAN_OPTIONS=detect_leaks=0 # PoCL's compiler leaks, and xray counts OpenCL's objects
    run -0 ./cnn check --batch 3
    run -0 ./cnn train --data "$DATA" --epochs 1 --save weights --draw sheet.svg
    rsvg-convert -w 41 sheet.svg >sheet.png
    run -0 ./cnn classify sheet.png --load weights
}
