// Rung 4: the same two passes, on images. read_imagef clamps coordinates and converts bytes.

__constant sampler_t CLAMPED =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Multiplies a colour by its alpha. An image gives the kernel 1.0 for a byte of 255.
float4 premultiply(float4 pixel)
{
    return pixel * (float4)(pixel.w, pixel.w, pixel.w, 1.0f);
}

float4 unpremultiply(float4 sum)
{
    const float alpha = sum.w + FLT_MIN; // avoids 0 / 0 where all pixels are transparent
    return sum / (float4)(alpha, alpha, alpha, 1.0f);
}

__kernel void image_down(__read_only image2d_t in, __write_only image2d_t band, int width,
                         int height, __constant float *weights, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int j = 0; j <= 2 * radius; j++)
        sum += weights[j] * premultiply(read_imagef(in, CLAMPED, (int2)(x, y + j - radius)));
    write_imagef(band, (int2)(x, row), sum);
}

__kernel void image_across(__read_only image2d_t band, __write_only image2d_t out, int width,
                           int height, __constant float *weights, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int i = 0; i <= 2 * radius; i++)
        sum += weights[i] * read_imagef(band, CLAMPED, (int2)(x + i - radius, row));
    write_imagef(out, (int2)(x, y), unpremultiply(sum));
}
