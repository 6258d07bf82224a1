// A 3 x 3 convolution layer with ReLU: 16 planes of 130 x 130 in, 64 planes of 128 x 128 out.
#define SIDE 128
#define WIDE 130
#define INS 16
#define OUTS 64

float response(__global const float *in, __global const float *weights, int x, int y, int plane)
{
    float sum = 0;
    for (int c = 0; c < INS; c++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sum += in[(c * WIDE + y + i) * WIDE + x + j] *
                       weights[(plane * INS + c) * 9 + i * 3 + j];
    return fmax(sum - 36, 0);
}

//> item_per_pixel 128x128 16x16 floats:270400 floats:9216 floats:1M
__kernel void item_per_pixel(__global const float *in, __global const float *weights,
                             __global float *out)
{
    const int x = get_global_id(0), y = get_global_id(1);
    for (int plane = 0; plane < OUTS; plane++)
        out[(plane * SIDE + y) * SIDE + x] = response(in, weights, x, y, plane);
}

//> plane_first 64x128x128 64x2x2 floats:270400 floats:9216 floats:1M
__kernel void plane_first(__global const float *in, __global const float *weights,
                          __global float *out)
{
    const int plane = get_global_id(0), y = get_global_id(1), x = get_global_id(2);
    out[(plane * SIDE + y) * SIDE + x] = response(in, weights, x, y, plane);
}

//> item_per_output 128x128x64 32x8x1 floats:270400 floats:9216 floats:1M
__kernel void item_per_output(__global const float *in, __global const float *weights,
                              __global float *out)
{
    const int x = get_global_id(0), y = get_global_id(1), plane = get_global_id(2);
    out[(plane * SIDE + y) * SIDE + x] = response(in, weights, x, y, plane);
}

//> eight_planes 128x128x8 32x8x1 floats:270400 floats:9216 floats:1M
__kernel void eight_planes(__global const float *in, __global const float *weights,
                           __global float *out)
{
    __local float near[8][INS * 9];
    const int x = get_global_id(0), y = get_global_id(1), first = get_global_id(2) * 8;
    for (int i = get_local_id(0); i < INS * 9; i += 32)
        near[get_local_id(1)][i] = weights[(first + get_local_id(1)) * INS * 9 + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sums[8] = {0};
    for (int c = 0; c < INS; c++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) {
                const float value = in[(c * WIDE + y + i) * WIDE + x + j];
                for (int p = 0; p < 8; p++)
                    sums[p] += value * near[p][c * 9 + i * 3 + j];
            }
    for (int p = 0; p < 8; p++)
        out[((first + p) * SIDE + y) * SIDE + x] = fmax(sums[p] - 36, 0);
}
