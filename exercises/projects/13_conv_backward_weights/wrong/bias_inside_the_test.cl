// fails: values: counts there too
bool is_inside(int y, int x, int side)
{
    return y >= 0 && y < side && x >= 0 && x < side;
}

__kernel void conv_backward_weights(__global const float *in, __global const float *d_out,
                                    __global float *d_weights, __global float *d_bias, int images,
                                    int channels, int filters, int side)
{
    const int tap = get_global_id(0), channel = get_global_id(1), filter = get_global_id(2);
    if (tap >= 9 || channel >= channels)
        return;
    const int i = tap / 3, j = tap % 3;
    float sum = 0.0f, bias_sum = 0.0f;
    for (int image = 0; image < images; image++) {
        __global const float *pixels = in + (image * channels + channel) * side * side;
        __global const float *d_plane = d_out + (image * filters + filter) * side * side;
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                if (is_inside(y + i - 1, x + j - 1, side)) {
                    bias_sum += d_plane[y * side + x];
                    sum += d_plane[y * side + x] * pixels[(y + i - 1) * side + x + j - 1];
                }
            }
    }
    d_weights[(filter * channels + channel) * 9 + tap] = sum;
    if (tap == 0 && channel == 0)
        d_bias[filter] = bias_sum;
}
