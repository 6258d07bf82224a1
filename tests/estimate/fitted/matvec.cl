// The product of an 8192 x 4096 matrix and a vector.
#define ARRAYS __global const float *a, __global const float *x, __global float *y, int cols

//> row_each 8192 64 floats:32M floats:4096 floats:8192 4096
__kernel void row_each(ARRAYS)
{
    const int row = get_global_id(0);
    float sum = 0;
    for (int col = 0; col < cols; col++)
        sum += a[row * cols + col] * x[col];
    y[row] = sum;
}

//> by_columns 8192 64 floats:32M floats:4096 floats:8192 4096
__kernel void by_columns(ARRAYS)
{
    const int row = get_global_id(0);
    float sum = 0;
    for (int col = 0; col < cols; col++)
        sum += a[col * get_global_size(0) + row] * x[col];
    y[row] = sum;
}

//> summing_in_memory 8192 64 floats:32M floats:4096 floats:8192 4096
__kernel void summing_in_memory(ARRAYS)
{
    const int row = get_global_id(0);
    y[row] = 0;
    for (int col = 0; col < cols; col++)
        y[row] += a[col * get_global_size(0) + row] * x[col];
}

//> group_each 1M 128 floats:32M floats:4096 floats:8192 4096
__kernel void group_each(ARRAYS)
{
    __local float sums[128];
    const int row = get_group_id(0), me = get_local_id(0);
    float sum = 0;
    for (int col = me; col < cols; col += 128)
        sum += a[row * cols + col] * x[col];
    sums[me] = sum;
    for (int step = 64; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step)
            sums[me] += sums[me + step];
    }
    if (me == 0)
        y[row] = sums[0];
}
