#include <inttypes.h>

#include "driver.h"

void drive_case(void)
{
    int *labels = case_array("labels");
    const int n = case_int("n"), k = case_int("k"), rounds = case_int("rounds");
    k_means(given_context(), given_device(), given_queue(), given_source(), case_array("points"), n,
            case_array("centres"), k, rounds, labels);
    if (n < 1000) // a few points may stay on the host
        return;

    require_that(layer_activity.launches > 0,
                 "No kernel was launched. From 1000 points on, the device has to do the work.");
    // The built-in distance() is a single operation, and a clever answer can leave some out.
    const int distances = n * k * rounds;
    require_that(layer_activity.flops >= (uint64_t)distances / 2,
                 "Kernels must find the nearest centres in every round. %d distances take more "
                 "float operations than the %" PRIu64 " that yours did.",
                 distances, layer_activity.flops);
    require_from_device(
        labels, (size_t)n * sizeof(int),
        "The labels are right, but either no kernel left them in a buffer just as they are, or the "
        "host had uploaded them first. Let a kernel write them as ints, and read those.");
}
