// A matrix of 512 x 512 doubles times its own transpose, as in PolyBench's SYRK.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

//> sum_in_memory 512x512 32x8 doubles:256K doubles:256K 512
__kernel void sum_in_memory(__global const double *a, __global double *c, int n)
{
    const int j = get_global_id(0), i = get_global_id(1);
    c[i * n + j] = 0;
    for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * a[j * n + k];
}

//> triangle 512x512 16x16 doubles:256K doubles:256K 512
__kernel void triangle(__global const double *a, __global double *c, int n)
{
    const int j = get_global_id(0), i = get_global_id(1);
    if (j > i)
        return;
    double sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[i * n + k] * a[j * n + k];
    c[i * n + j] = sum;
    c[j * n + i] = sum;
}

void by_tiles(__global const double *a, __global double *c, int n, __local double *left,
              __local double *right, int pitch)
{
    const int x = get_local_id(0), y = get_local_id(1);
    const int i = get_global_id(1), j = get_group_id(0) * 16 + y;
    double sum = 0;
    for (int first = 0; first < n; first += 16) {
        left[y * pitch + x] = a[i * n + first + x];
        right[y * pitch + x] = a[j * n + first + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++)
            sum += left[y * pitch + k] * right[x * pitch + k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[i * n + get_global_id(0)] = sum;
}

//> tiled 512x512 16x16 doubles:256K doubles:256K 512
__kernel void tiled(__global const double *a, __global double *c, int n)
{
    __local double left[16 * 16], right[16 * 16];
    by_tiles(a, c, n, left, right, 16);
}

//> padded 512x512 16x16 doubles:256K doubles:256K 512
__kernel void padded(__global const double *a, __global double *c, int n)
{
    __local double left[16 * 17], right[16 * 17];
    by_tiles(a, c, n, left, right, 17);
}
