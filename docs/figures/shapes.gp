# Every shape of ./bench shapes: the best rung's speed over the peer's, on the GPU and on the CPU.
eval canvas(720)
file(set, kind) = sprintf("../measured/%s_%s.csv", set, kind)
ratios(set, kind) = "< measured.py ratios ".file(set, kind)
# The GPU's shapes label both halves. A shape that the CPU skipped leaves its row empty.
SIZES = system("measured.py ratios ".file("shapes", "gpu")." | cut -d' ' -f1 | xargs")
row(size) = sum [i = 1:words(SIZES)] (word(SIZES, i) eq size ? i : 0)
name(size) = first ? size : ""
RANDOM_ROW = words(SIZES) + 2

set multiplot layout 1,2 margins 0.2, 0.95, 0.1, 0.94 spacing 0.04
unset key
set logscale x 2
set xrange [0.5:*]
set xtics ("0.5" 0.5, "0.7" 0.7, "1" 1, "1.5" 1.5, "2" 2, "3" 3, "4" 4)
set yrange [RANDOM_ROW + 1:0.2]
set ytics scale 0 font ",12"
set grid noytics
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb MUTED
set label 1 "random shapes" at graph 0, first RANDOM_ROW right offset -1,0 font ",12" textcolor rgb INK
do for [kind in "gpu cpu"] {
    first = kind eq "gpu"
    set title "On ".device_name(file("shapes", kind)) textcolor rgb INK
    set xlabel "times the speed of ".(first ? "cuBLAS SGEMM" : "OpenBLAS") textcolor rgb INK
    plot ratios("shapes", kind) using 2:(y = row(strcol(1))):(1):2:(y - 0.35):(y + 0.35): \
            ($2 < 1 ? 5 : 2):ytic(name(strcol(1))) with boxxyerror linecolor variable, \
        "" using ($2 < 1 ? 1 : $2):(row(strcol(1))):(sprintf("%.2f", $2)) \
            with labels left offset 0.5,0 font ",12", \
        ratios("random", kind) using 2:(RANDOM_ROW + (int($0) % 5 - 2) * 0.25):($2 < 1 ? 5 : 2) \
            with points pointtype 7 pointsize 0.4 linecolor variable
    unset label 1
}
unset multiplot
