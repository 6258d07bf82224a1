// Rung 2: a work-group first copies its pixels, and a halo of `radius` more, to local memory.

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

__kernel void blur_tiled(__global const PIXEL *in, __global PIXEL *out, int width, int height,
                         __constant float *weights, int radius, __local float4 *tile)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int local_x = get_local_id(0), local_y = get_local_id(1);
    const int group_side = get_local_size(0), tile_side = group_side + 2 * radius;
    const int left = x - local_x - radius, top = y - local_y - radius; // the tile's corner

    // The tile has more cells than the group has work-items, so some of them load several.
    for (int j = local_y; j < tile_side; j += group_side)
        for (int i = local_x; i < tile_side; i += group_side) {
            const int from_x = clamp(left + i, 0, width - 1);
            const int from_y = clamp(top + j, 0, height - 1);
            tile[j * tile_side + i] = premultiply(in[from_y * width + from_x]);
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x >= width || y >= height) // after the barrier: these work-items load cells too
        return;

    float4 sum = 0.0f;
    for (int j = 0; j <= 2 * radius; j++)
        for (int i = 0; i <= 2 * radius; i++)
            sum += weights[j] * weights[i] * tile[(local_y + j) * tile_side + local_x + i];
    out[y * width + x] = unpremultiply(sum);
}
