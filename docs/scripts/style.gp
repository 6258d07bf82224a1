# The look that all charts share; `make docs` loads it before each figures/NAME.gp.
# A figure brings its own pale background, so it reads the same on a light page and on a dark one.
# Drawings written by hand use the same colours and type, and are 760 wide too.

PAPER = "#f6f8fa"
INK = "#1f2328"
MUTED = "#59636e"
RULE = "#d1d9e0"
BLUE = "#0969da"
ORANGE = "#bc4c00"
GREEN = "#1a7f37"
PURPLE = "#8250df"
RED = "#cf222e"

# The usual name of the device in a saved output or a CSV file, such as "two Xeon cores".
# gnuplot carries on after a command has failed, so an undefined variable is used to stop it.
device_name(file) = (device_found = system(sprintf("measured.py device '%s'", file)), \
    device_found ne "" ? device_found : device_without_a_name)

# A chart that wants another height starts with: eval canvas(300)
canvas(height) = sprintf("set terminal svg size 760,%d dynamic noenhanced background '%s' \
    font 'Helvetica,Arial,sans-serif,14'", height, PAPER)
eval canvas(420)
set encoding utf8

set linetype 1 linecolor rgb BLUE linewidth 2 pointtype 7
set linetype 2 linecolor rgb ORANGE linewidth 2 pointtype 5
set linetype 3 linecolor rgb GREEN linewidth 2 pointtype 9
set linetype 4 linecolor rgb PURPLE linewidth 2 pointtype 13
set linetype 5 linecolor rgb RED linewidth 2 pointtype 11

set border 3 linecolor rgb MUTED
set tics nomirror out scale 0.5 textcolor rgb INK
set grid back linetype 1 linewidth 1 linecolor rgb RULE
set key textcolor rgb INK
set style fill solid 1 noborder
