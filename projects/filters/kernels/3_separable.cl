// Rung 3: two passes, one down the columns and one across the rows. `band` holds the result of the
// first, for the rows of this launch only: its row 0 is the picture's row get_global_offset(1).

// Multiplies a colour by its alpha, so that a transparent pixel adds no colour to a sum.
float4 premultiply(PIXEL pixel)
{
    const float4 value = convert_float4(pixel);
    return value * (float4)(value.w, value.w, value.w, 1.0f);
}

PIXEL unpremultiply(float4 sum)
{
    const float alpha = fmax(sum.w, FLT_MIN); // avoids 0 / 0 where all pixels are transparent
    return CONVERT_PIXEL(sum / (float4)(alpha, alpha, alpha, 1.0f));
}

__kernel void blur_down(__global const PIXEL *in, __global float4 *band, int width, int height,
                        __constant float *weights, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int j = 0; j <= 2 * radius; j++)
        sum += weights[j] * premultiply(in[clamp(y + j - radius, 0, height - 1) * width + x]);
    band[row * width + x] = sum;
}

__kernel void blur_across(__global const float4 *band, __global PIXEL *out, int width, int height,
                          __constant float *weights, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int i = 0; i <= 2 * radius; i++)
        sum += weights[i] * band[row * width + clamp(x + i - radius, 0, width - 1)];
    out[y * width + x] = unpremultiply(sum);
}
