// ReLU keeps positive values and turns the others into 0. Range: n, a work-item for each element.

__kernel void relu_forward(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0);
    if (i < n)
        out[i] = fmax(in[i], 0.0f);
}

// An input that was turned into 0 did not affect the loss, so its gradient is 0.
__kernel void relu_backward(__global const float *in, __global const float *d_out,
                            __global float *d_in, int n)
{
    const int i = get_global_id(0);
    if (i < n)
        d_in[i] = in[i] > 0.0f ? d_out[i] : 0.0f;
}
