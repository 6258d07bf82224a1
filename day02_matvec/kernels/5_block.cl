// Rung 5, for CPUs: each item takes ROWS rows. They share each load of the vector, and the core
// prefetches all of them at once. The host defines ROWS and SHORT_ROW.
// Dimension 0 runs along a row, dimension 1 down the rows. Each slice of a row leaves one sum.

float sum_of(float8 eight)
{
    const float4 four = eight.lo + eight.hi;
    return (four.x + four.y) + (four.z + four.w);
}

__kernel void matvec(__global const float *matrix, __global const float *vector,
                     __global float *result, int m, int n)
{
    const int first_row = get_global_id(1) * ROWS;
    if (first_row >= m)
        return;
    // Over a handful of columns, the loops would cost more than the sums. SHORT_ROW is then n, and
    // otherwise 0: a compiler that knows the length unrolls the loops.
    n = SHORT_ROW ? SHORT_ROW : n;
    const int slice = SHORT_ROW ? 0 : get_global_id(0);
    const int slices = SHORT_ROW ? 1 : get_global_size(0);
    const int begin = n / slices * slice;
    const int end = slice == slices - 1 ? n : begin + n / slices;

    __global const float *cells[ROWS];
    float8 sums[ROWS];
#pragma unroll // so that the two arrays become registers
    for (int r = 0; r < ROWS; r++) {
        cells[r] = matrix + min(first_row + r, m - 1) * n; // past the end, repeat the last row
        sums[r] = 0.0f;
    }
    int col = begin;
    for (; col + 8 <= end; col += 8) {
        const float8 factors = vload8(0, vector + col);
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            sums[r] += vload8(0, cells[r] + col) * factors;
    }

    float totals[ROWS];
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        totals[r] = col > begin ? sum_of(sums[r]) : 0.0f; // a very short row has no whole vector
    for (; col < end; col++) {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            totals[r] += cells[r][col] * vector[col];
    }
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        if (first_row + r < m)
            result[(first_row + r) * slices + slice] = totals[r];
}
