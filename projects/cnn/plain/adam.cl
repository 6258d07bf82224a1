// The Adam optimiser. It keeps running means of each gradient and of its square, and divides the
// first by the root of the second, so that a weight moves by about `rate` at most. Both means start
// at 0, and the two scales correct for that bias.
// Range: n, a work-item for each weight.
__kernel void adam_step(__global float *weights, __global const float *gradients,
                        __global float *means, __global float *squares, float rate,
                        float mean_scale, float square_scale, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const float gradient = gradients[i];
    const float mean = 0.9f * means[i] + 0.1f * gradient;
    const float square = 0.999f * squares[i] + 0.001f * gradient * gradient;
    means[i] = mean;
    squares[i] = square;
    weights[i] -= rate * mean * mean_scale / (sqrt(square * square_scale) + 1e-8f);
}
