// Rung 4: an item computes ITEM_ROWS x ITEM_COLS cells, and keeps their sums in registers. With
// 4 x 4 cells, 8 loads from local memory feed 16 multiplications; rung 3 needed 32.
// A group computes BLOCK_ROWS x BLOCK_COLS cells, DEPTH terms at a time. The host defines all five.

#define ITEMS_ACROSS (BLOCK_COLS / ITEM_COLS)
#define ITEMS_DOWN (BLOCK_ROWS / ITEM_ROWS)
#define ITEMS (ITEMS_ACROSS * ITEMS_DOWN)

// Returns one cell of a matrix, or zero if it lies outside.
float load(__global const float *matrix, int rows, int cols, int row, int col)
{
    return row < rows && col < cols ? matrix[row * cols + col] : 0.0f;
}

// Adds the product of the two tiles to this item's cells. An array stays in registers only if the
// compiler knows each index, so the loops over them are unrolled.
void multiply(__local const float *tile_a, __local const float *tile_b, int y, int x,
              float sum[ITEM_ROWS][ITEM_COLS])
{
#pragma unroll
    for (int i = 0; i < DEPTH; i++) {
#pragma unroll
        for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
            for (int s = 0; s < ITEM_COLS; s++) // the compiler loads each value only once
                sum[r][s] += tile_a[(y + r * ITEMS_DOWN) * DEPTH + i] *
                             tile_b[i * BLOCK_COLS + x + s * ITEMS_ACROSS];
        }
    }
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, ITEMS_DOWN, 1))) void
matmul(int m, int n, int k, __global const float *a, __global const float *b, __global float *c)
{
    __local float tile_a[BLOCK_ROWS * DEPTH];
    __local float tile_b[DEPTH * BLOCK_COLS];
    const int x = get_local_id(0), y = get_local_id(1), item = y * ITEMS_ACROSS + x;
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;

    float sum[ITEM_ROWS][ITEM_COLS] = {{0.0f}};
    for (int start = 0; start < k; start += DEPTH) {
        // The tiles have more cells than the group has items, so each item loads several.
        for (int j = item; j < BLOCK_ROWS * DEPTH; j += ITEMS)
            tile_a[j] = load(a, m, k, top + j / DEPTH, start + j % DEPTH);
        for (int j = item; j < DEPTH * BLOCK_COLS; j += ITEMS)
            tile_b[j] = load(b, k, n, start + j / BLOCK_COLS, left + j % BLOCK_COLS);
        barrier(CLK_LOCAL_MEM_FENCE);

        multiply(tile_a, tile_b, y, x, sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // An item's cells are interleaved with its neighbours', so that these stores are coalesced.
#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
        for (int s = 0; s < ITEM_COLS; s++) {
            const int row = top + y + r * ITEMS_DOWN, col = left + x + s * ITEMS_ACROSS;
            if (row < m && col < n)
                c[row * n + col] = sum[r][s];
        }
    }
}
