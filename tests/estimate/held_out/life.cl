// One generation of the Game of Life on a torus of 4096 x 2048 cells.

int next(__global const int *in, int x, int y, int width, int height)
{
    int around = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy)
                around += in[(y + dy + height) % height * width + (x + dx + width) % width];
    return around == 3 || (around == 2 && in[y * width + x]);
}

//> swapped_ids 2048x4096 32x8 ints:8M:2 ints:8M:1 4096 2048
__kernel void swapped_ids(__global const int *in, __global int *out, int width, int height)
{
    const int y = get_global_id(0), x = get_global_id(1);
    out[y * width + x] = next(in, x, y, width, height);
}

//> remainders 4096x2048 32x8 ints:8M:2 ints:8M:1 4096 2048
__kernel void remainders(__global const int *in, __global int *out, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = next(in, x, y, width, height);
}

//> tiled 4096x2048 16x16 ints:8M:2 ints:8M:1 4096 2048
__kernel void tiled(__global const int *in, __global int *out, int width, int height)
{
    __local int tile[18][18];
    const int lx = get_local_id(0), ly = get_local_id(1);
    const int left = get_group_id(0) * 16 - 1, top = get_group_id(1) * 16 - 1;
    for (int i = ly * 16 + lx; i < 18 * 18; i += 256)
        tile[i / 18][i % 18] =
            in[((top + i / 18) & (height - 1)) * width + ((left + i % 18) & (width - 1))];
    barrier(CLK_LOCAL_MEM_FENCE);
    int all = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            all += tile[ly + dy][lx + dx];
    out[get_global_id(1) * width + get_global_id(0)] =
        all == 3 || (all == 4 && tile[ly + 1][lx + 1]);
}

int row_of_three(__global const int *row, int x, int width)
{
    return row[(x - 1) & (width - 1)] + row[x] + row[(x + 1) & (width - 1)];
}

//> sliding_sums 4096x256 256x1 ints:8M:2 ints:8M:1 4096 2048
__kernel void sliding_sums(__global const int *restrict in, __global int *restrict out, int width,
                           int height)
{
    const int x = get_global_id(0), first = get_global_id(1) * 8;
    int above = row_of_three(in + ((first - 1) & (height - 1)) * width, x, width);
    int here = row_of_three(in + first * width, x, width);
    for (int y = first; y < first + 8; y++) {
        const int below = row_of_three(in + ((y + 1) & (height - 1)) * width, x, width);
        const int all = above + here + below;
        out[y * width + x] = (all == 3) | ((all == 4) & in[y * width + x]);
        above = here;
        here = below;
    }
}
