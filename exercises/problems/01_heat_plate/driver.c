#include <inttypes.h>

#include "driver.h"

void drive_case(void)
{
    float *plate = case_array("plate");
    const int rows = case_int("rows"), cols = case_int("cols"), steps = case_int("steps");
    heat_plate(given_context(), given_device(), given_queue(), given_source(), plate, rows, cols,
               steps);
    if (rows * cols < 1000 || steps == 0) // such a plate may stay on the host
        return;

    require_that(layer_activity.launches > 0,
                 "No kernel was launched. From 1000 cells on, the device has to do the work.");
    // An update takes five operations, or four if neighbours share a sum.
    const int updates = (rows - 2) * (cols - 2) * steps;
    require_that(layer_activity.flops >= 3 * (uint64_t)updates,
                 "Kernels must compute every step. %d updates of a cell take more float operations "
                 "than the %" PRIu64 " that yours did.",
                 updates, layer_activity.flops);
    // It goes by rows, since a buffer may have padding between them.
    for (int row = 1; row < rows - 1; row++)
        require_from_device(&plate[row * cols + 1], (size_t)(cols - 2) * sizeof(float),
                            "The temperatures are right, but either no kernel left them in a "
                            "buffer just as they are, or the host had uploaded them first. Let "
                            "kernels compute every step, and read their result as floats.");
}
