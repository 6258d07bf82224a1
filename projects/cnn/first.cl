// Gradient descent for one filter of 3 x 3 weights, given an input and the output that is wanted.
// `in` is (side + 2) pixels wide and high, and `wanted` and `errors` are `side` pixels.

// Range: side x side. Applies the filter, and stores how far each pixel is from the wanted one.
__kernel void find_errors(__global const float *in, __global const float *wanted,
                          __global const float *weights, __global float *errors, int side)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0.0f;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum += weights[i * 3 + j] * in[(y + i) * (side + 2) + x + j];
    errors[y * side + x] = sum - wanted[y * side + x];
}

// Range: 3 x 3, a work-item for each weight. The loss is the mean of error * error. For one weight,
// the derivative of error * error is 2 * error * the input pixel that the weight multiplied.
__kernel void descend(__global const float *in, __global const float *errors,
                      __global float *weights, float rate, int side)
{
    const int j = get_global_id(0), i = get_global_id(1);
    float sum = 0.0f;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            sum += 2.0f * errors[y * side + x] * in[(y + i) * (side + 2) + x + j];
    const float gradient = sum / (side * side);
    weights[i * 3 + j] -= rate * gradient;
}
