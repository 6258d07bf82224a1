# The rungs and the peers at the default size of ./bench matmul, on the GPU and on the CPU.
eval canvas(450)
file(kind) = sprintf("../measured/%s.csv", kind)
rows(kind, size) = sprintf("< measured.py rates %s %dx%dx%d", file(kind), size, size, size)
label(name, role) = role eq "vendor" ? name."*" : name

set multiplot layout 1,2 margins 0.14, 0.99, 0.2, 0.88 spacing 0.14
set label 1 "* vendor-specific, and not the arithmetic of cuBLAS SGEMM" at screen 0.02, 0.035 \
    textcolor rgb MUTED
unset xtics
unset grid
unset key
set border 2
# Both halves have as many rows as the GPU's, so that all bars are equally thick.
stats rows("gpu", 4096) using 2 name "GPU" nooutput
do for [kind in "gpu cpu"] {
    size = kind eq "gpu" ? 4096 : 2048
    set xrange [*:*]
    set yrange [*:*]
    stats rows(kind, size) using 0:2 nooutput
    set xrange [0:1.3 * STATS_max_y]
    set yrange [GPU_records - 0.4:-0.6]
    set title "On ".device_name(file(kind)) textcolor rgb INK
    set xlabel sprintf("GFLOP/s at %d³; peers in blue", size) textcolor rgb INK
    plot rows(kind, size) using 2:0:(0):2:($0 - 0.35):($0 + 0.35): \
            (strcol(3) eq "peer" ? 1 : 2):ytic(label(strcol(1), strcol(3))) \
            with boxxyerror linecolor variable, \
        "" using 2:0:(sprintf("%.0f", $2)) with labels left offset 0.5,0
    unset label 1
}
unset multiplot
