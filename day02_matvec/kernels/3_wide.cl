// Rung 3, for GPUs: four floats at a time. Memory has a long latency, so larger loads pay off.

// Makes four independent loads. Past the end of the row they give zero.
float4 gather4(__global const float *cells, int col, int step, int n)
{
    return (float4)(cells[col], col + step < n ? cells[col + step] : 0.0f,
                    col + 2 * step < n ? cells[col + 2 * step] : 0.0f,
                    col + 3 * step < n ? cells[col + 3 * step] : 0.0f);
}

// Dimension 0 runs along a row, dimension 1 down the rows. Each group along a row leaves one sum.
__kernel void matvec(__global const float *matrix, __global const float *vector,
                     __global float *result, int m, int n, __local float *scratch)
{
    const int row = get_global_id(1);
    const int lane = get_local_id(0);
    const int lanes = get_local_size(0); // a power of two
    const int id = get_global_id(0);
    const int step = get_global_size(0);

    float sum = 0.0f;
    if (row < m) { // no early return: every item must reach the barriers
        __global const float *cells = matrix + row * n;
        if (n % 4 == 0) { // then every row starts at a multiple of 16 bytes, as a float4 must
            __global const float4 *cells4 = (__global const float4 *)cells;
            __global const float4 *vector4 = (__global const float4 *)vector;
            for (int i = id; i < n / 4; i += step)
                sum += dot(cells4[i], vector4[i]);
        } else {
            for (int col = id; col < n; col += 4 * step)
                sum += dot(gather4(cells, col, step, n), gather4(vector, col, step, n));
        }
    }

    // Add up the sums of this row with the tree of day 4.
    __local float *sums = scratch + get_local_id(1) * lanes;
    sums[lane] = sum;
    for (int gap = lanes / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < gap)
            sums[lane] += sums[lane + gap];
    }
    if (lane == 0 && row < m)
        result[row * get_num_groups(0) + get_group_id(0)] = sums[0];
}
