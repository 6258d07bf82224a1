// Rung 5, for CPUs: rung 4's register block, made of vectors. One instruction of a core works on
// VECTOR_WIDTH floats. A group is a single work-item, and there are no tiles and no barriers.
// The host defines floatN, vloadN and vstoreN for that width, such as float8, vload8 and vstore8.

#define VECTORS (ITEM_COLS / VECTOR_WIDTH) // in one row of the register block

// Loads a vector from a row. If only `count` cells are left in the row, the rest become zero.
floatN load_some(__global const float *row, int col, int count)
{
    if (count >= VECTOR_WIDTH)
        return vloadN(0, row + col);
    float cells[VECTOR_WIDTH] = {0.0f};
    for (int i = 0; i < count; i++)
        cells[i] = row[col + i];
    return vloadN(0, cells);
}

// Stores a vector in a row, or as much of it as fits in the `count` cells that are left.
void store_some(floatN vector, __global float *row, int col, int count)
{
    if (count >= VECTOR_WIDTH) {
        vstoreN(vector, 0, row + col);
        return;
    }
    float cells[VECTOR_WIDTH];
    vstoreN(vector, 0, cells);
    for (int i = 0; i < count; i++)
        row[col + i] = cells[i];
}

__kernel void matmul(int m, int n, int k, __global const float *a, __global const float *b,
                     __global float *c)
{
    // A core runs items in the order of dimension 0. With the rows there, each item finds its
    // columns of B in the cache, where the item before it left them.
    const int row = get_global_id(0) * ITEM_ROWS, col = get_global_id(1) * ITEM_COLS;

    floatN sum[ITEM_ROWS][VECTORS] = {{(floatN)(0.0f)}};
    for (int i = 0; i < k; i++) {
        floatN from_b[VECTORS];
#pragma unroll
        for (int v = 0; v < VECTORS; v++)
            from_b[v] = load_some(b + i * n, col + v * VECTOR_WIDTH, n - col - v * VECTOR_WIDTH);
#pragma unroll
        for (int r = 0; r < ITEM_ROWS; r++) {
            // Past the last row, read that row again. Those sums are never stored.
            const float from_a = a[min(row + r, m - 1) * k + i];
#pragma unroll
            for (int v = 0; v < VECTORS; v++)
                sum[r][v] += from_a * from_b[v];
        }
    }

#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
        for (int v = 0; v < VECTORS; v++)
            if (row + r < m)
                store_some(sum[r][v], c + (row + r) * n, col + v * VECTOR_WIDTH,
                           n - col - v * VECTOR_WIDTH);
    }
}
