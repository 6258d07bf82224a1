// Histogram equalisation: spreads a picture's brightness over all its levels, in three kernels.

int level_of(PIXEL pixel)
{
    return (299 * pixel.x + 587 * pixel.y + 114 * pixel.z + 500) / 1000;
}

// Builds the histogram. The range is one work-group wide. Each group counts its rows in local
// memory, so it needs only 256 of the slow atomic additions to global memory. The 65,536 levels of
// a 16-bit picture do not fit there, so those from 256 up are counted in global memory.
__kernel void count_levels(__global const PIXEL *in, __global uint *counts, int width, int height)
{
    __local uint group_counts[256];
    const int y = get_global_id(1);
    const int local_id = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const int group_size = get_local_size(0) * get_local_size(1);

    for (int level = local_id; level < 256; level += group_size)
        group_counts[level] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_global_id(0); x < width && y < height; x += get_global_size(0)) {
        const PIXEL pixel = in[y * width + x];
        const int level = level_of(pixel);
        if (pixel.w > 0 && level < 256)
            atomic_inc(&group_counts[level]);
        else if (pixel.w > 0)
            atomic_inc(&counts[level]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int level = local_id; level < 256; level += group_size)
        atomic_add(&counts[level], group_counts[level]);
}

// A level's new value is the fraction of the pixels at or below it. The darkest pixels are left out
// of the count, so that they become black. One work-item is enough for this table.
__kernel void make_table(__global const uint *counts, __global ushort *table, int width, int height)
{
    if (get_global_id(0) >= (size_t)width || get_global_id(1) >= (size_t)height)
        return;

    int darkest = 0;
    while (darkest < MAX_LEVEL && counts[darkest] == 0)
        darkest++;
    ulong total = 0, cumulative = 0; // MAX_LEVEL times a count can overflow a uint
    for (int level = darkest + 1; level <= MAX_LEVEL; level++)
        total += counts[level];
    for (int level = 0; level <= MAX_LEVEL; level++) {
        cumulative += level > darkest ? counts[level] : 0;
        table[level] = total == 0 ? level : (MAX_LEVEL * cumulative + total / 2) / total;
    }
}

// Adding the same amount to red, green and blue changes the brightness and keeps the hue.
__kernel void apply_table(__global const PIXEL *in, __global PIXEL *out, int width, int height,
                          __global const ushort *table)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    const PIXEL pixel = in[y * width + x];
    const int level = level_of(pixel), change = table[level] - level;
    out[y * width + x] = CONVERT_PIXEL(convert_int4(pixel) + (int4)(change, change, change, 0));
}
