// A convolution: each filter applies 3 x 3 weights to every input channel, and sums the results.
//   in       [images][channels][side][side]    pixels beyond the edge count as 0
//   weights  [filters][channels][3][3]         and one bias for each filter
//   out      [images][filters][side][side]
// d_NAME has the shape of NAME, and holds the gradient of the loss with respect to it.

bool is_inside(int y, int x, int side)
{
    return y >= 0 && y < side && x >= 0 && x < side;
}

// Range: side x side x (images * filters), a work-item for each element of out.
__kernel void conv_forward(__global const float *in, __global const float *weights,
                           __global const float *bias, __global float *out, int channels,
                           int filters, int side)
{
    const int x = get_global_id(0), y = get_global_id(1), plane = get_global_id(2);
    if (x >= side || y >= side)
        return;
    const int image = plane / filters, filter = plane % filters;
    float sum = bias[filter];
    for (int channel = 0; channel < channels; channel++) {
        __global const float *pixels = in + (image * channels + channel) * side * side;
        __global const float *taps = weights + (filter * channels + channel) * 9;
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                if (is_inside(y + i - 1, x + j - 1, side))
                    sum += taps[i * 3 + j] * pixels[(y + i - 1) * side + x + j - 1];
    }
    out[(plane * side + y) * side + x] = sum;
}

// Range: side x side x (images * channels), a work-item for each element of in.
// Through tap (i, j), the pixel at (y, x) went into the output at (y - i + 1, x - j + 1).
__kernel void conv_backward_input(__global const float *d_out, __global const float *weights,
                                  __global float *d_in, int channels, int filters, int side)
{
    const int x = get_global_id(0), y = get_global_id(1), plane = get_global_id(2);
    if (x >= side || y >= side)
        return;
    const int image = plane / channels, channel = plane % channels;
    float sum = 0.0f;
    for (int filter = 0; filter < filters; filter++) {
        __global const float *d_plane = d_out + (image * filters + filter) * side * side;
        __global const float *taps = weights + (filter * channels + channel) * 9;
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                if (is_inside(y - i + 1, x - j + 1, side))
                    sum += taps[i * 3 + j] * d_plane[(y - i + 1) * side + x - j + 1];
    }
    d_in[(plane * side + y) * side + x] = sum;
}

// Range: 9 x channels x filters, a work-item for each weight. It sums over all pixels and images.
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
                bias_sum += d_plane[y * side + x];
                if (is_inside(y + i - 1, x + j - 1, side))
                    sum += d_plane[y * side + x] * pixels[(y + i - 1) * side + x + j - 1];
            }
    }
    d_weights[(filter * channels + channel) * 9 + tap] = sum;
    if (tap == 0 && channel == 0) // all of a filter's work-items have this sum; one stores it
        d_bias[filter] = bias_sum;
}
