__kernel void scale(int n, float factor, __global const float *x, __global float *y)
{
    const int i = get_global_id(0);
    if (i < n)
        y[i] = factor * x[i];
}
