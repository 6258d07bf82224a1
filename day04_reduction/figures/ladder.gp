# The GB/s column of the ladder in two saved runs of ./day04, side by side.
eval canvas(300)
rows(file) = "< awk '$2 ~ /^(any|GPU|CPU)$/' ../../docs/measured/day04/".file

set multiplot layout 1,2
set yrange [4.6:-0.6]
set xrange [0:*]
set offsets 0, graph 0.2, 0, 0
set xlabel "GB/s" textcolor rgb INK
unset xtics
unset grid
unset key
set border 2
do for [file in "cpu.txt gpu.txt"] {
    set title "On ".device_name("../../docs/measured/day04/".file) textcolor rgb INK
    plot rows(file) using 4:0:(0):4:($0 - 0.35):($0 + 0.35):ytic(1) with boxxyerror linetype 2, \
        "" using 4:0:(sprintf($4 < 100 ? "%.1f" : "%.0f", $4)) with labels left offset 0.5,0
}
unset multiplot
