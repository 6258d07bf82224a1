// Resizes with a triangle filter, in two passes like the blur. The triangle reaches one old or one
// new pixel to each side, whichever is larger, so that shrinking skips no pixel.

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

// Returns the first and the last old pixel that can contribute to new pixel `to`.
int2 source_range(int to, int old_size, int new_size)
{
    const float scale = (float)old_size / new_size;
    const float centre = (to + 0.5f) * scale, reach = fmax(scale, 1.0f);
    return (int2)(max((int)(centre - reach), 0), min((int)(centre + reach), old_size - 1));
}

// Returns the weight of old pixel `from` in new pixel `to`. It depends on the gap between their
// centres, (from + 0.5) / old_size - (to + 0.5) / new_size. Floats are too coarse for that in a
// large picture, so the gap is multiplied by 2 * old_size * new_size, which makes it an integer.
float triangle_weight(int from, int to, int old_size, int new_size)
{
    const long gap = (long)(2 * from + 1) * new_size - (long)(2 * to + 1) * old_size;
    return fmax(2.0f * max(old_size, new_size) - fabs((float)gap), 0.0f);
}

// In this pass, `width` is still the old width, and `height` is the new height.
__kernel void resize_down(__global const PIXEL *in, __global float4 *band, int width, int height,
                          int old_height)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    const int2 ends = source_range(y, old_height, height);
    float4 sum = 0.0f;
    float total = 0.0f;
    for (int from = ends.x; from <= ends.y; from++) {
        const float weight = triangle_weight(from, y, old_height, height);
        sum += weight * premultiply(in[from * width + x]);
        total += weight;
    }
    band[row * width + x] = sum / total;
}

__kernel void resize_across(__global const float4 *band, __global PIXEL *out, int width, int height,
                            int old_width)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    const int2 ends = source_range(x, old_width, width);
    float4 sum = 0.0f;
    float total = 0.0f;
    for (int from = ends.x; from <= ends.y; from++) {
        const float weight = triangle_weight(from, x, old_width, width);
        sum += weight * band[row * old_width + from];
        total += weight;
    }
    out[y * width + x] = unpremultiply(sum / total);
}
