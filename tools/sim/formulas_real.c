// Functions that OpenCL has and C lacks. The special cases are those of OpenCL 1.2, section 7.5.
#include <math.h>

#include "formulas.h"

// Both reduce x before it is multiplied by pi, which is exact, however large x is.
double sin_pi(double x)
{
    const double turn = remainder(x, 2); // from -1 to 1
    const double mirrored = fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn;
    return mirrored == 0 ? copysign(0, x) : sin(PI * mirrored);
}

double cos_pi(double x)
{
    const double turn = fabs(remainder(x, 2));
    return turn < 0.25 ? cos(PI * turn) : sin(PI * (0.5 - turn));
}

double nth_root(double x, double n)
{
    const bool is_odd = fmod(n, 2) != 0;
    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    double root = pow(fabs(x), 1 / n);
    // 1 / n is rounded, which shows if x is far from 1. One step of Newton's method mends that.
    const double ratio = fabs(x) / pow(root, n);
    if (isnormal(x) && isnormal(ratio))
        root += root * (ratio - 1) / n;
    return is_odd ? copysign(root, x) : root;
}

double positive_power(double x, double y)
{
    const bool is_undefined =
        x < 0 || isnan(x) || isnan(y) || (x == 1 && isinf(y)) || (y == 0 && (x == 0 || isinf(x)));
    return is_undefined ? NAN : pow(fabs(x), y);
}

double smooth_step(double low, double high, double x)
{
    const double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

// The fraction of a tiny negative number must not round up to 1.
double fraction(double x, unsigned width)
{
    if (x == 0 || isnan(x))
        return x;
    return isinf(x) ? copysign(0, x) : fmin(x - floor(x), next_real(1, 0, width));
}

double sign_of_gamma(double x)
{
    if (x > 0)
        return 1;
    if (isnan(x) || x == floor(x))
        return 0;
    return fmod(floor(x), 2) == 0 ? 1 : -1;
}

// OpenCL's remquo gives seven bits of the quotient, where C promises three.
double low_quotient(double x, double y)
{
    const double rest = fmod(fabs(x), 128 * fabs(y));
    const double quotient = fmod(rint(rest / fabs(y) - remainder(rest, y) / fabs(y)), 128);
    return (x < 0) != (y < 0) ? -quotient : quotient;
}
