#!/bin/sh
# Regenerates counters.csv, in two steps that may run on different machines.
#     tests/hardware/measure.sh prepare FOLDER    in the root; needs nvcc
#     FOLDER/measure.sh count >tests/hardware/counters.csv    needs an sm_90 GPU and ncu
#     tests/hardware/measure.sh rungs    prints the table of docs/xray-counts.md; needs no GPU
set -eu

METRICS=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum,\
l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum,\
l1tex__t_requests_pipe_lsu_mem_global_op_st.sum,\
l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum,\
smsp__inst_executed_op_shared_ld_pred_on_any.sum,\
l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum,\
smsp__inst_executed_op_shared_st_pred_on_any.sum,\
l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum
COLUMNS=case,global_load_requests,global_load_sectors,global_store_requests,global_store_sectors,\
local_load_requests,local_load_passes,local_store_requests,local_store_passes

prepare() {
    make -s build/tests/hardware/cases
    mkdir "$1"
    cp tests/hardware/opencl_c.cuh tests/hardware/measure.sh "$1"
    nvcc -std=c++17 -o "$1/replay" tests/hardware/replay.cu -lnvrtc
    ./xray --all-groups build/tests/hardware/cases --cuda "$1" >/dev/null
    cd "$1"
    # The two things that no macro can translate: a local array, and a vector's value.
    sed -i -E 's/__local ([A-Za-z0-9_]+ [a-z_]+[[;])/__shared__ \1/; s/\((float4|uint4)\)\(/\1(/g' \
        ./*.cu
    ./replay compile ./*.cu
}

count() {
    cd "$(dirname "$0")"
    ncu --csv --print-units base --clock-control none --metrics "$METRICS" --log-file ncu.csv \
        ./replay run ./*.cu >&2
    echo "# $(nvidia-smi --query-gpu=name --format=csv,noheader)," \
        "CUDA $(nvcc --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')," \
        "Nsight Compute $(ncu --version | sed -n 's/^Version \([0-9.]*\).*/\1/p')"
    echo "$COLUMNS"
    # A row of ncu.csv starts with the launch's number, and ends with a counter's name, unit and
    # value. The launches of one case are added up.
    head -qn 1 ./*.cu | awk -v metrics="$METRICS" '
        NR == FNR {
            label[FNR - 1] = $2
            if (!seen[$2]++) order[++cases] = $2
            next
        }
        /^"[0-9]/ {
            last = split(substr($0, 2, length($0) - 2), field, "\",\"")
            gsub(",", "", field[last])
            if (field[last] ~ /^[0-9]+$/) sum[label[field[1]], field[last - 2]] += field[last]
        }
        END {
            count = split(metrics, metric, ",")
            for (i = 1; i <= cases; i++) {
                row = order[i]
                for (j = 1; j <= count; j++) {
                    if (!((order[i], metric[j]) in sum)) {
                        print "error: no " metric[j] " for " order[i] >"/dev/stderr"
                        exit 1
                    }
                    row = row "," sum[order[i], metric[j]]
                }
                print row
            }
        }' - ncu.csv
}

rungs() {
    make -s xray build/tests/hardware/cases
    grep -E '^(day|matmul)' tests/hardware/counters.csv | while IFS=, read -r name counted; do
        ./xray --json build/rung.json build/tests/hardware/cases --only "$name" >/dev/null 2>&1
        jq -r --arg name "$name" --argjson gpu "[$counted]" '.kernels[0] |
            [(.global_load, .global_store | .requests, .sectors),
             (.local_load, .local_store | .requests, .passes)] as $ours |
            def cell(row; i): "\(row[i]) / \(row[i + 1])";
            [range(0; 8; 2) | cell($ours; .) +
                if cell($ours; .) == cell($gpu; .) then "" else ", **GPU \(cell($gpu; .))**" end] |
            "| \($name) | \(join(" | ")) |"' build/rung.json
    done
}

case ${1-}/$# in
prepare/2) prepare "$2" ;;
count/1) count ;;
rungs/1) rungs ;;
*) sed -n '3,5s/^# *//p' "$0" >&2 && exit 2 ;;
esac
