// A 5x5 weighted blur of a 2048x2048 image, whose edge pixels repeat.

#define N 2048
#define AT(x, y) in[clamp(y, 0, N - 1) * N + clamp(x, 0, N - 1)]
#define BLUR(x, y)                                                \
    float sum = 0;                                                \
    for (int j = 0; j < 5; j++)                                   \
        for (int i = 0; i < 5; i++)                               \
            sum += weights[j * 5 + i] * AT(x + i - 2, y + j - 2); \
    out[y * N + x] = sum

//> row_each 2K 64 floats:4M floats:25 floats:4M
__kernel void row_each(__global const float *in, __global const float *weights, __global float *out)
{
    const int y = get_global_id(0);
    for (int x = 0; x < N; x++) {
        BLUR(x, y);
    }
}

//> swapped 2Kx2K 16x16 floats:4M floats:25 floats:4M
__kernel void swapped(__global const float *in, __global const float *weights, __global float *out)
{
    const int y = get_global_id(0), x = get_global_id(1);
    BLUR(x, y);
}

//> constant_weights 2Kx2K 32x8 floats:4M floats:25 floats:4M
__kernel void constant_weights(__global const float *in, __constant float *weights,
                               __global float *out)
{
    const int x = get_global_id(0), y = get_global_id(1);
    BLUR(x, y);
}

//> tiled 2Kx2K 32x8 floats:4M floats:25 floats:4M
__kernel void tiled(__global const float *in, __constant float *weights, __global float *out)
{
    __local float tile[12][36];
    const int x = get_local_id(0), y = get_local_id(1);
    const int left = get_group_id(0) * 32 - 2, top = get_group_id(1) * 8 - 2;
    for (int j = y; j < 12; j += 8)
        for (int i = x; i < 36; i += 32)
            tile[j][i] = AT(left + i, top + j);
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++)
            sum += weights[j * 5 + i] * tile[y + j][x + i];
    out[get_global_id(1) * N + get_global_id(0)] = sum;
}
