// The product of two 2048 x 2048 matrices.
#define MATRICES __global const float *a, __global const float *b, __global float *c, int n

//> rows_first/squares 2048x2048 16x16 floats:4M floats:4M floats:4M 2048
//> rows_first/lines 2048x2048 64x1 floats:4M floats:4M floats:4M 2048
__kernel void rows_first(MATRICES)
{
    const int row = get_global_id(0), col = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

//> coalesced/squares 2048x2048 16x16 floats:4M floats:4M floats:4M 2048
//> coalesced/lines 2048x2048 256x1 floats:4M floats:4M floats:4M 2048
__kernel void coalesced(MATRICES)
{
    const int row = get_global_id(1), col = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

//> summing_in_memory 2048x2048 16x16 floats:4M floats:4M floats:4M 2048
__kernel void summing_in_memory(MATRICES)
{
    const int row = get_global_id(1), col = get_global_id(0);
    c[row * n + col] = 0;
    for (int k = 0; k < n; k++)
        c[row * n + col] += a[row * n + k] * b[k * n + col];
}

//> tiled 2048x2048 16x16 floats:4M floats:4M floats:4M 2048
__kernel void tiled(MATRICES)
{
    __local float tile_a[16][16], tile_b[16][16];
    const int x = get_local_id(0), y = get_local_id(1);
    const int row = get_global_id(1), col = get_global_id(0);
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        tile_a[y][x] = a[row * n + start + x];
        tile_b[y][x] = b[(start + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++)
            sum += tile_a[y][k] * tile_b[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + col] = sum;
}

//> blocks 512x512 16x16 floats:4M floats:4M floats:4M 2048
__kernel void blocks(MATRICES)
{
    __local float tile_a[64][16], tile_b[16][64];
    const int x = get_local_id(0), y = get_local_id(1);
    const int top = get_group_id(1) * 64, left = get_group_id(0) * 64;
    float sums[4][4] = {{0}};
    for (int start = 0; start < n; start += 16) {
        for (int i = 0; i < 64; i += 16) {
            tile_a[y + i][x] = a[(top + y + i) * n + start + x];
            tile_b[y][x + i] = b[(start + y) * n + left + x + i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += tile_a[y + 16 * i][k] * tile_b[k][x + 16 * j];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(top + y + 16 * i) * n + left + x + 16 * j] = sums[i][j];
}

//> summing_unaliased 2048x2048 16x16 floats:4M floats:4M floats:4M 2048
__kernel void summing_unaliased(__global const float *restrict a, __global const float *restrict b,
                                __global float *restrict c, int n)
{
    const int row = get_global_id(1), col = get_global_id(0);
    c[row * n + col] = 0;
    for (int k = 0; k < n; k++)
        c[row * n + col] += a[row * n + k] * b[k * n + col];
}
