// A sparse matrix of 256K rows and 1M columns, 0 to 64 entries a row, times a vector.

#define ARGUMENTS                                                                           \
    __global const int *lengths, __global const int *columns, __global const float *values, \
        __global const float *x, __global float *y

//> row_each/few_items 4K 64 ints:256K:65 ints:16M:1M floats:16M floats:1M floats:256K 256K
//> row_each 256K 256 ints:256K:65 ints:16M:1M floats:16M floats:1M floats:256K 256K
__kernel void row_each(ARGUMENTS, int rows)
{
    for (int row = get_global_id(0); row < rows; row += get_global_size(0)) {
        float sum = 0;
        for (int j = row * 64; j < row * 64 + lengths[row]; j++)
            sum += values[j] * x[columns[j]];
        y[row] = sum;
    }
}

//> sixteen_per_row 4M 128 ints:256K:65 ints:16M:1M floats:16M floats:1M floats:256K
__kernel void sixteen_per_row(ARGUMENTS)
{
    __local float part[128];
    const int row = get_global_id(0) / 16, l = get_local_id(0), lane = l % 16;
    float sum = 0;
    for (int j = lane; j < lengths[row]; j += 16)
        sum += values[row * 64 + j] * x[columns[row * 64 + j]];
    part[l] = sum;
    for (int step = 8; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step)
            part[l] += part[l + step];
    }
    if (lane == 0)
        y[row] = part[l];
}

//> ellpack 256K 256 ints:256K:65 ints:16M:1M floats:16M floats:1M floats:256K
__kernel void ellpack(ARGUMENTS)
{
    const int row = get_global_id(0), rows = get_global_size(0), length = lengths[row];
    float sum = 0;
    for (int j = 0; j < length; j++)
        sum += values[j * rows + row] * x[columns[j * rows + row]];
    y[row] = sum;
}
