# The roofline experiment of each saved run of ./day05.
eval canvas(460)
ceiling(run, name) = real(system(sprintf("awk '/^  %s ceiling/ { print $3 }' ../../docs/measured/day05/%s.txt", \
    name, run)))
points(run) = sprintf("<awk '/ (memory|arithmetic) +[0-9]+%%/' ../../docs/measured/day05/%s.txt", run)
device(run) = device_name("../../docs/measured/day05/".run.".txt")
roof(x, bandwidth, peak) = x * bandwidth < peak ? x * bandwidth : peak

gpu_bandwidth = ceiling("gpu", "memory")
gpu_peak = ceiling("gpu", "arithmetic")
cpu_bandwidth = ceiling("cpu", "memory")
cpu_peak = ceiling("cpu", "arithmetic")

set logscale xy
set samples 400
set xrange [0.18:400]
set yrange [1:300000]
set xtics (0.25, 1, 4, 16, 64, 256)
set ytics (1, 10, 100, "1,000" 1000, "10,000" 10000, "100,000" 100000)
set xlabel "arithmetic intensity, FLOP/byte (lines: the roofs; points: savings.cl)"
set ylabel "GFLOP/s"
unset key
set label sprintf("On %s: %.0f GB/s, %.0f GFLOP/s", device("gpu"), gpu_bandwidth, gpu_peak) \
    at 380, 1.6 * gpu_peak right textcolor rgb ORANGE
set label sprintf("On %s: %.0f GB/s, %.0f GFLOP/s", device("cpu"), cpu_bandwidth, cpu_peak) \
    at 380, 1.6 * cpu_peak right textcolor rgb BLUE

plot roof(x, gpu_bandwidth, gpu_peak) linetype 2, points("gpu") using 2:3 linetype 2 pointsize 0.8, \
     roof(x, cpu_bandwidth, cpu_peak) linetype 1, points("cpu") using 2:3 linetype 1 pointsize 0.8
