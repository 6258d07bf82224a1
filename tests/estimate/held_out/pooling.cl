// 2x2 max pooling of 64 channels of 512x512 floats.

float largest(__global const float *in, int channel, int y, int x, int side, int window)
{
    float top = -INFINITY;
    for (int j = 0; j < window; j++)
        for (int i = 0; i < window; i++)
            top = fmax(top, in[(channel * side + y * window + j) * side + x * window + i]);
    return top;
}

//> channel_each 64 64 floats:16M floats:4M 512 2
__kernel void channel_each(__global const float *in, __global float *out, int side, int window)
{
    const int channel = get_global_id(0), n = side / window;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            out[(channel * n + y) * n + x] = largest(in, channel, y, x, side, window);
}

//> channel_first 64x256x256 64x2x2 floats:16M floats:4M 512 2
__kernel void channel_first(__global const float *in, __global float *out, int side, int window)
{
    const int channel = get_global_id(0), y = get_global_id(1), x = get_global_id(2);
    const int n = side / window;
    out[(channel * n + y) * n + x] = largest(in, channel, y, x, side, window);
}

//> flat_index 4M 256 floats:16M floats:4M 512 2
__kernel void flat_index(__global const float *in, __global float *out, int side, int window)
{
    const size_t i = get_global_id(0), n = side / window;
    out[i] = largest(in, i / n / n, i / n % n, i % n, side, window);
}

//> vectors 128x16K 128x2 floats:16M floats:4M
__kernel void vectors(__global const float4 *in, __global float2 *out)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float4 top = fmax(in[y * 256 + x], in[y * 256 + 128 + x]);
    out[y * 128 + x] = fmax(top.even, top.odd);
}
