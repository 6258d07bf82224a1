// The Black-Scholes prices of 4M call options.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ARGUMENTS                                                                            \
    __global const float *spots, __global const float *strikes, __global const float *years, \
        __global float *out

//> in_double 4M 256 floats:4M floats:4M floats:4M floats:4M
__kernel void in_double(ARGUMENTS)
{
    const int i = get_global_id(0);
    const double s = 50 + 50 * spots[i], k = 50 + 50 * strikes[i], t = 0.25 + years[i];
    const double d1 = (log(s / k) + 0.065 * t) / (0.3 * sqrt(t)), d2 = d1 - 0.3 * sqrt(t);
    out[i] = 0.5 * (s * erfc(-d1 / sqrt(2.0)) - k * pow(M_E, -0.02 * t) * erfc(-d2 / sqrt(2.0)));
}

//> in_float/few_items 8K 128 floats:4M floats:4M floats:4M floats:4M 4M
//> in_float 4M 256 floats:4M floats:4M floats:4M floats:4M 4M
__kernel void in_float(ARGUMENTS, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        const float s = 50 + 50 * spots[i], k = 50 + 50 * strikes[i], t = 0.25f + years[i];
        const float d1 = (log(s / k) + 0.065f * t) / (0.3f * sqrt(t)), d2 = d1 - 0.3f * sqrt(t);
        out[i] =
            0.5f * (s * erfc(-d1 * M_SQRT1_2_F) - k * exp(-0.02f * t) * erfc(-d2 * M_SQRT1_2_F));
    }
}

float normal(float d)
{
    const float k = native_recip(1 + 0.2316419f * fabs(d));
    const float series =
        0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f)));
    const float tail = 0.3989423f * native_exp(-0.5f * d * d) * k * series;
    return d > 0 ? 1 - tail : tail;
}

//> native 4M 256 floats:4M floats:4M floats:4M floats:4M
__kernel void native(ARGUMENTS)
{
    const int i = get_global_id(0);
    const float s = 50 + 50 * spots[i], k = 50 + 50 * strikes[i], t = 0.25f + years[i];
    const float spread = 0.3f * native_sqrt(t);
    const float d1 = native_divide(native_log(native_divide(s, k)) + 0.065f * t, spread);
    out[i] = s * normal(d1) - k * native_exp(-0.02f * t) * normal(d1 - spread);
}
