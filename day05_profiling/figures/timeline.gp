# The first table of each saved run of ./day05, as a timeline.
eval canvas(380)
timestamps(run) = sprintf("<awk '/^  (write|kernel|read) +[0-9]+[.]/' ../../docs/measured/day05/%s.txt", run)
array RUNS = ["cpu", "gpu"]
device(run) = device_name("../../docs/measured/day05/".run.".txt")
array TITLES = ["On ".device("cpu"), "On ".device("gpu")]

set multiplot layout 2, 1 margins 0.1, 0.97, 0.19, 0.9 spacing 0.22
set yrange [2.6:-0.6]
set grid noytics
unset key
do for [i = 1:2] {
    data = timestamps(RUNS[i])
    stats [*:*] [*:*] data using 5 nooutput
    set xrange [0:1.15 * STATS_max]
    set title TITLES[i] textcolor rgb INK offset 0, -0.6
    set xlabel i == 2 ? "ms since the write was queued (grey: waiting; colour: running)" : " "
    plot data using 2:0:2:4:($0 - 0.1):($0 + 0.1):ytic(1) with boxxyerror fillcolor rgb "#afb8c1", \
         data using 4:0:4:5:($0 - 0.35):($0 + 0.35):($0 == 1 ? 2 : 1) \
             with boxxyerror linecolor variable, \
         data using 5:0:(sprintf("%.3f ms", $6)) with labels left offset 0.7, 0 textcolor rgb INK
}
unset multiplot
