#!/usr/bin/env bats
# The network's kernels: are the gradients right, and does it learn?
load helpers
load cnn

@test "with no command one filter finds its weights, but not if it climbs" {
    run -0 ./cnn
    output_has "-2.00  0.00  2.00" "Checked"
    break_file projects/cnn/first.cl 's/-= rate/+= rate/'
    run -1 ./cnn
    output_has "the filter: wrong result"
}

@test "the loss falls, and most of the test comes out right" {
    cat "$LOG"
    [[ $(head -n 1 "$LOG") == epoch,seconds,loss,accuracy ]]
    awk -F, 'NR > 1 { if ($1 != NR - 1 || NF != 4 || (NR > 2 && $3 >= loss)) exit 1; loss = $3; right = $4 }
        END { if (NR != 4 || loss > 0.65 || right < 72) exit 1 }' "$LOG"
}

@test "every rung's gradients are right, in both forks, for a batch that fits no block" {
    for fork in cpu gpu; do
        run -0 ./cnn check --batch 35 --fork $fork
        output_has "plain      split      fused       fast" conv1.weight "Checked: all are below"
    done
}

@test "and for the smallest and the largest batch, and for either width of vector" {
    for batch in 1 128; do
        run -0 ./cnn check --batch $batch --fork cpu
        run -0 ./cnn check --batch $batch --fork gpu
    done
    for wide in 1 2; do
        sed -i "1s|\$|\n#undef WIDE\n#define WIDE $wide|" projects/cnn/cpu/*.cl
        run -0 ./cnn check --batch 35
        cp "$ROOT"/projects/cnn/cpu/*.cl projects/cnn/cpu
    done
}

@test "check marks a wrong gradient and those that follow from it, and train refuses to start" {
    break_file projects/cnn/plain/pool.cl 's/winner(in, plane, y \/ 2, x \/ 2, side) == here/in[winner(in, plane, y \/ 2, x \/ 2, side)] == in[here]/'
    run -1 ./cnn check --batch 3
    [[ $(grep '^conv2.weight' <<<"$output") == *'*'* && $(grep '^fc1.weight' <<<"$output") != *'*'* ]]
    run -1 ./cnn train --kernels plain --data "$DATA" --save weights
    output_has "the plain kernels get the gradient of conv2.bias wrong"
    [[ -z $(find . -maxdepth 1 -name '*weights*' -o -name '.tmp-*') ]]
}

@test "train refuses a kernel that is wrong only for a whole batch" {
    break_file projects/cnn/plain/conv.cl 's/image < images;/image < min(images, 127);/'
    run -1 ./cnn train --kernels plain --data "$DATA" --steps 1
    output_has "the gradient of conv2.bias wrong"
}

@test "a wrong Adam is refused" {
    break_file projects/cnn/plain/adam.cl 's/0.9f \* means/0.8f * means/'
    run -1 ./cnn train --data "$DATA"
    output_has "adam_step updates the weights incorrectly"
}

@test "a seed gives the same weights whatever the test images are, and another seed others" {
    cp -R "$DATA" other && cut_set other t10k 7
    run -0 ./cnn train --data other --seed 1 --save same
    cmp same "$WEIGHTS"
    run -0 ./cnn train --data other --seed 0 --save different
    run -1 cmp -s different "$WEIGHTS"
}

@test "plain and fast kernels learn alike, also across an epoch's short last batch" {
    cut_set few train 21 && cut_set few t10k 5
    for kernels in plain fast; do
        ./cnn train --data few --kernels $kernels --batch 8 --steps 5 --csv >$kernels.csv
    done
    paste -d, plain.csv fast.csv | awk -F, 'NR > 1 && ($3 - $7) ^ 2 < 1e-6 { alike++ } END { exit alike != 2 }'
}

@test "a device with small groups gets the rungs that it can hold" {
    POCL_MAX_WORK_GROUP_SIZE=64 run -0 ./cnn timeline --fork gpu --batch 2
    output_has "too small for the rungs above split" conv_backward_part
}

@test "timeline shows a step's launches, and ladder each rung" {
    run -0 ./cnn timeline --batch 2
    output_has convs_forward adam_step " 7 launches"
    run -0 ./cnn timeline --batch 2 --launches 2
    output_lacks turn_round
    run -0 ./cnn ladder --batch 1
    output_has plain split fused fast 1.0x
}

@test "--answers takes a kernel only while it is as the coach passed it" {
    cp "$ROOT/coach" . && ln -s "$ROOT/exercises" .
    run -0 ./cnn train --answers --data "$DATA" --batch 2 --steps 1
    output_has "None is yours yet"
    output_lacks "that you wrote"

    mkdir answers
    cp exercises/projects/*_relu_forward/solution.cl answers/relu_forward.cl
    run -0 ./coach check relu_forward
    echo '// changed' | cat exercises/projects/*_adam_step/solution.cl - >answers/adam_step.cl
    break_file projects/cnn/plain/relu.cl 's/fmax(in\[i\], 0.0f)/0.0f/' # so only the answer can do it
    cd projects
    run -0 ../cnn train --answers --data "$DATA" --batch 2 --steps 1
    output_has "relu_forward            yours" "coach check adam_step"
    [[ ${lines[-1]} == "This network learnt on 1 kernel that you wrote." ]]

    echo >>../answers/relu_forward.cl
    run -1 ../cnn train --answers --data "$DATA" --batch 2 --steps 1
    output_has "coach check relu_forward" "get the losses wrong"
}

@test "the network trains on all twelve solutions" {
    cp "$ROOT/coach" . && ln -s "$ROOT/exercises" . && mkdir answers
    for name in $(./cnn check --answers --batch 1 | awk '/the course/ { print $1 }'); do
        cp exercises/projects/??_"$name"/solution.cl "answers/$name.cl"
        run -0 ./coach check "$name"
    done
    run -0 ./cnn train --answers --data "$DATA" --steps 4
    [[ ${lines[-1]} == "This network learnt on 12 kernels that you wrote." ]]
}

@test "xray finds no fault in a step of the plain kernels" {
    run -0 "$ROOT/xray" ./cnn train --kernels plain --data "$DATA" --batch 2 --steps 1
    output_has conv_backward_weights "No faults found"
}

# `cnn train --answers` launches an answer in the plain kernel's place, so the two must not drift.
@test "each solution for the network is its plain kernel" {
    code() { sed 's|//.*||' "$@" | tr -d ' \n'; }
    plain=$(code "$ROOT"/projects/cnn/plain/*.cl)
    names=$(sed -n '/^\[exercises/,/^$/s/ *=.*//p' "$ROOT/assignments/cnn.ini")
    [[ $(wc -w <<<"$names") -eq 12 ]]
    for name in $names; do
        solution=$(code "$ROOT"/exercises/projects/*_"$name"/solution.cl)
        [[ $solution == *__kernel* && $plain == *"${solution##*__kernel}"* ]] || { echo "$name differs" && false; }
    done
}
