// Rung 5, for GPUs: vector loads. Every load and store moves a float4, so there are a quarter as
// many of them, and more of the time goes to multiplying.
// The host defines ALIGNED as 1 if k and n divide by 4: then every row starts on 16 bytes.

#define ITEMS_ACROSS (BLOCK_COLS / ITEM_COLS)
#define ITEMS_DOWN (BLOCK_ROWS / ITEM_ROWS)
#define ITEMS (ITEMS_ACROSS * ITEMS_DOWN)
#define A_LOADS (BLOCK_ROWS * DEPTH / 4 / ITEMS) // float4s that one item loads for a tile
#define B_LOADS (DEPTH * BLOCK_COLS / 4 / ITEMS)

typedef struct {
    // A's tile is transposed, so that one float4 holds four rows. The float4 of padding shifts each
    // line to other banks of local memory. Without it, the stores would have bank conflicts.
    float4 a[DEPTH][BLOCK_ROWS / 4 + 1];
    float4 b[DEPTH][BLOCK_COLS / 4];
} Tiles;

// Loads four cells of a row. If only `count` cells are left in the row, the rest become zero.
float4 load4(__global const float *cell, int count)
{
    if (ALIGNED)
        return count > 0 ? *(__global const float4 *)cell : (float4)(0.0f);
    return (float4)(count > 0 ? cell[0] : 0.0f, count > 1 ? cell[1] : 0.0f,
                    count > 2 ? cell[2] : 0.0f, count > 3 ? cell[3] : 0.0f);
}

void store4(const float *four, __global float *matrix, int rows, int cols, int row, int col)
{
    if (row >= rows || col >= cols)
        return;
    __global float *cell = matrix + row * cols + col;
    if (ALIGNED) {
        *(__global float4 *)cell = vload4(0, four);
        return;
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        if (col + i < cols)
            cell[i] = four[i];
}

// This item's number in its group. The % changes nothing, but tells the compiler how small it is.
uint item_number(void)
{
    return (uint)(get_local_id(1) * ITEMS_ACROSS + get_local_id(0)) % ITEMS;
}

// Loads this item's share of the tiles that begin at term `start`, where `terms` terms are left.
// Past the edge of C it loads the nearest cell instead, because those sums are never stored.
void fetch(int m, int n, int k, __global const float *a, __global const float *b, int start,
           int terms, float4 share_a[A_LOADS], float4 share_b[B_LOADS])
{
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;
#pragma unroll
    for (int i = 0; i < A_LOADS; i++) {
        const uint j = 4 * (item_number() + i * ITEMS);
        const int row = min(top + (int)(j / DEPTH), m - 1), term = j % DEPTH;
        share_a[i] = load4(a + (row * k + term) + start, terms - term);
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; i++) {
        const uint j = 4 * (item_number() + i * ITEMS);
        const int term = j / BLOCK_COLS, wanted = left + j % BLOCK_COLS;
        const int col = ALIGNED ? min(wanted, n - 4) : wanted, count = ALIGNED ? 4 : n - col;
        share_b[i] = load4(b + (term * (long)n + col) + start * (long)n, term < terms ? count : 0);
    }
}

// Moves that share from the registers to local memory.
void store_tiles(const float4 share_a[A_LOADS], const float4 share_b[B_LOADS], __local Tiles *tiles)
{
#pragma unroll
    for (int i = 0; i < A_LOADS; i++) {
        const uint j = 4 * (item_number() + i * ITEMS), row = j / DEPTH, term = j % DEPTH;
        ((__local float *)tiles->a[term + 0])[row] = share_a[i].x;
        ((__local float *)tiles->a[term + 1])[row] = share_a[i].y;
        ((__local float *)tiles->a[term + 2])[row] = share_a[i].z;
        ((__local float *)tiles->a[term + 3])[row] = share_a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; i++) {
        const uint j = 4 * (item_number() + i * ITEMS);
        tiles->b[j / BLOCK_COLS][j % BLOCK_COLS / 4] = share_b[i];
    }
}

// Adds the product of the two tiles to this item's cells, which come in squares of 4 x 4.
void multiply(__local const Tiles *tiles, int y, int x, float sum[ITEM_ROWS][ITEM_COLS])
{
#pragma unroll
    for (int i = 0; i < DEPTH; i++) {
        float from_a[ITEM_ROWS], from_b[ITEM_COLS];
#pragma unroll
        for (int r = 0; r < ITEM_ROWS / 4; r++)
            vstore4(tiles->a[i][y + r * ITEMS_DOWN], r, from_a);
#pragma unroll
        for (int s = 0; s < ITEM_COLS / 4; s++)
            vstore4(tiles->b[i][x + s * ITEMS_ACROSS], s, from_b);
#pragma unroll
        for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
            for (int s = 0; s < ITEM_COLS; s++)
                sum[r][s] += from_a[r] * from_b[s];
        }
    }
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, ITEMS_DOWN, 1))) void
matmul(int m, int n, int k, __global const float *a, __global const float *b, __global float *c)
{
    __local Tiles tiles;
    const int x = get_local_id(0), y = get_local_id(1);
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;

    float sum[ITEM_ROWS][ITEM_COLS] = {{0.0f}};
    float4 share_a[A_LOADS], share_b[B_LOADS];
    for (int start = 0; start < k; start += DEPTH) {
        fetch(m, n, k, a, b, start, k - start, share_a, share_b);
        store_tiles(share_a, share_b, &tiles);
        barrier(CLK_LOCAL_MEM_FENCE);

        multiply(&tiles, y, x, sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
        for (int s = 0; s < ITEM_COLS; s += 4)
            store4(&sum[r][s], c, m, n, top + 4 * y + r / 4 * 4 * ITEMS_DOWN + r % 4,
                   left + 4 * x + s * ITEMS_ACROSS);
    }
}
