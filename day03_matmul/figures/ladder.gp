# The GFLOP/s column of two saved runs of ./day03, side by side.
eval canvas(430)
rows(file) = "< awk '$4 ~ /x$/ && $5 ~ /e-/ { print $1, $3 }' ../../docs/measured/day03/".file
# PoCL's names are too long for a title: this keeps what follows the last dash, up to any " @".
device(file) = system("sed -n 's/^Device: .*-/Device: /; s/(R)//g; s/ @[^(]*/ /; " . \
    "s/^Device: \\(.*\\) (\\(...\\).*/\\2: \\1/p' ../../docs/measured/day03/".file)

set multiplot layout 1,2 margins 0.14, 0.99, 0.2, 0.88 spacing 0.14
set label 1 "* vendor-specific, and not the arithmetic of cuBLAS SGEMM" at screen 0.02, 0.035 \
    textcolor rgb MUTED
set xlabel "GFLOP/s at 1000 x 2000 x 1500" textcolor rgb INK
unset xtics
unset grid
unset key
set border 2
do for [file in "cpu.txt gpu.txt"] {
    set xrange [*:*]
    set yrange [*:*]
    stats rows(file) using 0:2 nooutput
    set xrange [0:1.3 * STATS_max_y]
    set yrange [10.6:-0.6]
    set title device(file) textcolor rgb INK
    plot rows(file) using 2:0:(0):2:($0 - 0.35):($0 + 0.35):ytic(strcol(1) eq "tensor" ? \
            "tensor*" : strcol(1)) with boxxyerror linetype 2, \
        "" using 2:0:(sprintf($2 < 100 ? "%.1f" : "%.0f", $2)) with labels left offset 0.5,0
    unset label 1
}
unset multiplot
