// Rung 1: each work-item reads the whole square of pixels around its own.
// The host defines PIXEL as uchar4, or as ushort4 for a 16-bit picture: see build_filter().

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

__kernel void blur_direct(__global const PIXEL *in, __global PIXEL *out, int width, int height,
                          __constant float *weights, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int j = 0; j <= 2 * radius; j++)
        for (int i = 0; i <= 2 * radius; i++) {
            const int from_x = clamp(x + i - radius, 0, width - 1);
            const int from_y = clamp(y + j - radius, 0, height - 1);
            sum += weights[j] * weights[i] * premultiply(in[from_y * width + from_x]);
        }
    out[y * width + x] = unpremultiply(sum);
}
