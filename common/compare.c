// Compares a device's result with the host's.
#include "common.h"

#include <float.h>
#include <math.h>

double sum_tolerance(size_t length, double typical_term)
{
    // Terms of random sign add up like a random walk, to about sqrt(length) typical terms. Each
    // addition rounds by up to FLT_EPSILON of that, and the roundings add up like a random walk
    // too: another sqrt(length). The 8 allows for bad luck. At a length of 10,000 this comes to
    // a hundredth of one term, so a missing term cannot hide in it.
    return 8.0 * FLT_EPSILON * (double)length * typical_term;
}

Comparison compare_floats(const float *actual, const double *expected, size_t count,
                          double tolerance)
{
    Comparison result = {0};
    for (size_t i = 0; i < count; i++) {
        if (fabs(actual[i] - expected[i]) <= tolerance) // false for NaN, as every comparison is
            continue;
        if (result.wrong == 0)
            result = (Comparison){.first = i, .expected = expected[i], .actual = actual[i]};
        result.wrong++;
    }
    return result;
}

void require_match(const char *what, Comparison comparison)
{
    const char *hint = "\n  Outputs start as NaN, so this one may never have been written, or only "
                       "added to.";
    if (comparison.wrong > 0)
        fail(EXIT_FAILURE, "%s: wrong result at index %zu: expected %.10g, got %.10g (%zu wrong)%s",
             what, comparison.first, comparison.expected, comparison.actual, comparison.wrong,
             isnan(comparison.actual) ? hint : "");
}
