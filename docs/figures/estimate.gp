# Each launch of tests/estimate/: xray's estimate against its measured time.
eval canvas(600)
set logscale xy
set xrange [0.003:300]
set yrange [0.003:300]
set format xy "%g"
set size square
set key top left Left reverse
set xlabel "ms, measured on ".device_name("../measured/estimate_times.csv") textcolor rgb INK
set ylabel "ms, estimated" textcolor rgb INK
plot 2 * x with lines dashtype 2 linewidth 1 linecolor rgb MUTED title "a factor of 2", \
    x / 2 with lines dashtype 2 linewidth 1 linecolor rgb MUTED notitle, \
    "< measured.py estimates fitted" with points linetype 1 pointsize 0.5 title "fitted", \
    "< measured.py estimates held_out" with points linetype 2 pointsize 0.5 title "held out"
