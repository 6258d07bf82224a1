// conv_backward_weights, with its long sum split by image. Each image writes partial sums to its
// own `part`, which is laid out like the start of the gradients. add_parts then adds the parts up.

// Range: 9 x channels x (images * filters).
__kernel void conv_backward_part(__global const float *in, __global const float *d_out,
                                 __global float *parts, int weights_at, int bias_at, int channels,
                                 int filters, int side)
{
    const int tap = get_global_id(0), channel = get_global_id(1), plane = get_global_id(2);
    if (tap >= 9 || channel >= channels)
        return;
    const int image = plane / filters, filter = plane % filters, i = tap / 3, j = tap % 3;
    __global const float *pixels = in + (image * channels + channel) * side * side;
    __global const float *d_plane = d_out + plane * side * side;
    float sum = 0.0f, bias_sum = 0.0f;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const int row = y + i - 1, col = x + j - 1;
            bias_sum += d_plane[y * side + x];
            if (row >= 0 && row < side && col >= 0 && col < side)
                sum += d_plane[y * side + x] * pixels[row * side + col];
        }
    __global float *part = parts + image * PART;
    part[weights_at + (filter * channels + channel) * 9 + tap] = sum;
    if (tap == 0 && channel == 0)
        part[bias_at + filter] = bias_sum;
}

// Range: PART / 4. The order of the sum is fixed, so it gives the same bits on every run.
__kernel void add_parts(__global const float4 *parts, __global float4 *gradients, int count)
{
    const int i = get_global_id(0);
    float4 sum = 0.0f;
#pragma unroll 16 // so that many loads are in flight at once
    for (int part = 0; part < count; part++)
        sum += parts[part * (PART / 4) + i];
    gradients[i] = sum;
}
