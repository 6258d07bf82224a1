// Rung 5, for CPUs: rung 4's register block, made of vectors. A core has no crowd of items to keep
// busy; it has vector registers of VECTOR_WIDTH floats. So a group is one item, with no barrier.
// The host defines VECTOR_WIDTH, and floatN, vloadN and vstoreN to match: float8, vload8 and
// vstore8, say.

#define VECTORS (ITEM_COLS / VECTOR_WIDTH) // in one row of the register block

// VECTOR_WIDTH cells of a row, of which only the first `count` may exist.
floatN load_some(__global const float *row, int col, int count)
{
    if (count >= VECTOR_WIDTH)
        return vloadN(0, row + col);
    float cells[VECTOR_WIDTH] = {0.0f};
    for (int i = 0; i < count; i++)
        cells[i] = row[col + i];
    return vloadN(0, cells);
}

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
    const int row = get_global_id(1) * ITEM_ROWS, col = get_global_id(0) * ITEM_COLS;

    floatN sum[ITEM_ROWS][VECTORS] = {{(floatN)(0.0f)}};
    for (int i = 0; i < k; i++) {
        floatN from_b[VECTORS];
#pragma unroll
        for (int v = 0; v < VECTORS; v++)
            from_b[v] = load_some(b + i * n, col + v * VECTOR_WIDTH, n - col - v * VECTOR_WIDTH);
#pragma unroll
        for (int r = 0; r < ITEM_ROWS; r++) {
            // Below the last row, read that row again: such sums are never stored.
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
