// fails: race: global memory
bool is_inside(int y, int x, int side)
{
    return y >= 0 && y < side && x >= 0 && x < side;
}

__kernel void conv_backward_input(__global const float *d_out, __global const float *weights,
                                  __global float *d_in, int channels, int filters, int side)
{
    const int x = get_global_id(0), y = get_global_id(1), plane = get_global_id(2);
    if (x >= side || y >= side)
        return;
    const int image = plane / channels, channel = plane % channels;
    for (int filter = 0; filter < filters; filter++) {
        __global const float *d_plane = d_out + (image * filters + filter) * side * side;
        __global const float *taps = weights + (filter * channels + channel) * 9;
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                if (is_inside(y + i - 1, x + j - 1, side))
                    d_in[(plane * side + y + i - 1) * side + x + j - 1] +=
                        taps[i * 3 + j] * d_plane[y * side + x];
    }
}
