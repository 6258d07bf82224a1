// Rung 8, for GPUs: split sums. A small C has too few blocks to keep a GPU busy, however long its
// sums are. So dimension 2 of the range cuts the sums into slices, and each slice gets a C of its
// own. A second kernel adds those up: no atomics, and the same bits on every run.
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
            for (int s = 0; s < ITEM_COLS; s++) {
                // Go back and forth, so that each multiplication shares an operand with the last
                // one. A GPU can then reuse it without reading its register again.
                const int col = r % 2 == 0 ? s : ITEM_COLS - 1 - s;
                sum[r][col] += from_a[r] * from_b[col];
            }
        }
    }
}

// Returns a slice's first term. Slices consist of whole tiles, and the first ones get one more.
int slice_start(int k, uint slice)
{
    const uint tiles = (k - 1) / DEPTH + 1, slices = get_num_groups(2);
    return min((slice * (tiles / slices) + min(slice, tiles % slices)) * DEPTH, (uint)k);
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, ITEMS_DOWN, 1))) void
matmul(int m, int n, int k, __global const float *a, __global const float *b, __global float *c)
{
    __local Tiles tiles[2];
    const int x = get_local_id(0), y = get_local_id(1);
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;
    const int slice = get_group_id(2), first = slice_start(k, slice);
    const int terms = slice_start(k, slice + 1) - first;
    a += first;
    b += first * n;
    c += slice * m * n;

    float sum[ITEM_ROWS][ITEM_COLS] = {{0.0f}};
    float4 share_a[A_LOADS], share_b[B_LOADS];
    int now = 0;
    // Only the last tiles can be short, and a sum may be taken in any order. With those done first,
    // the loop always asks for DEPTH terms, and the compiler drops its guards.
    const int last = (terms - 1) / DEPTH * DEPTH;
    fetch(m, n, k, a, b, last, terms - last, share_a, share_b);
    store_tiles(share_a, share_b, &tiles[now]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int start = 0; start < last; start += DEPTH) {
        // An item waits for a load only when it uses the value, which is after the multiplying.
        fetch(m, n, k, a, b, start, DEPTH, share_a, share_b);
        multiply(&tiles[now], y, x, sum);
        now = 1 - now; // nobody reads the other buffer, so it can be filled without a barrier
        store_tiles(share_a, share_b, &tiles[now]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    multiply(&tiles[now], y, x, sum);

#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
        for (int s = 0; s < ITEM_COLS; s += 4)
            store4(&sum[r][s], c, m, n, top + 4 * y + r / 4 * 4 * ITEMS_DOWN + r % 4,
                   left + 4 * x + s * ITEMS_ACROSS);
    }
}

// Adds up the slices' parts of each cell. With only one slice, the host leaves this kernel out.
__kernel void add_slices(int cells, int slices, __global const float *parts, __global float *c)
{
    const int cell = get_global_id(0);
    if (cell >= cells)
        return;
    float sum = 0.0f;
#pragma unroll 16 // so that many loads are under way at once
    for (int slice = 0; slice < slices; slice++)
        sum += parts[slice * cells + cell];
    c[cell] = sum;
}
