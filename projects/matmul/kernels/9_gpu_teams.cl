// Rung 9, for GPUs: teams. A thin or small C wants small blocks, but those have work for only a few
// items. So a group holds TEAMS teams, along dimension 2. All compute the same block, each from its
// own lines of a deeper tile, and at the end they add up their sums in local memory.
// The host defines ALIGNED as 1 if k and n divide by 4: then every row starts on 16 bytes.

#define ITEMS_ACROSS (BLOCK_COLS / ITEM_COLS)
#define ITEMS_DOWN (BLOCK_ROWS / ITEM_ROWS)
#define ITEMS (ITEMS_ACROSS * ITEMS_DOWN * TEAMS)
#define A_FOURS (BLOCK_ROWS * DEPTH / 4) // float4s in a tile; a thin one has fewer than ITEMS
#define B_FOURS (DEPTH * BLOCK_COLS / 4)
#define A_LOADS ((A_FOURS + ITEMS - 1) / ITEMS) // float4s that one item loads for a tile
#define B_LOADS ((B_FOURS + ITEMS - 1) / ITEMS)
#define BAND (4 * ITEMS_DOWN) // rows of the block that the teams add up at a time

typedef struct {
    // A's tile is transposed, so that one float4 holds four rows. An odd length shifts each line
    // to other banks of local memory. Without that, the stores would have bank conflicts.
    float4 a[DEPTH][BLOCK_ROWS / 4 | 1];
    float4 b[DEPTH][BLOCK_COLS / 4];
} Tiles;

typedef union { // the tiles are no longer needed when the sums are stored, so they share memory
    Tiles tiles[2];
    float4 sums[TEAMS][BAND][BLOCK_COLS / 4];
} Shared;

// Loads four cells of a row. If only `count` cells are left in the row, the rest become zero.
float4 load4(__global const float *cell, int count)
{
    if (ALIGNED)
        return count > 0 ? *(__global const float4 *)cell : (float4)(0.0f);
    return (float4)(count > 0 ? cell[0] : 0.0f, count > 1 ? cell[1] : 0.0f,
                    count > 2 ? cell[2] : 0.0f, count > 3 ? cell[3] : 0.0f);
}

// This item's number in its group. The % changes nothing, but tells the compiler how small it is.
uint item_number(void)
{
    const uint line = get_local_id(2) * ITEMS_DOWN + get_local_id(1);
    return (line * ITEMS_ACROSS + (uint)get_local_id(0)) % ITEMS;
}

// Loads this item's share of the tiles that begin at term `start`, where `terms` terms are left.
// Past the edge of C it loads the nearest cell instead, because those sums are never stored.
void fetch(int m, int n, int k, __global const float *a, __global const float *b, int start,
           int terms, float4 share_a[A_LOADS], float4 share_b[B_LOADS])
{
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;
#pragma unroll
    for (int i = 0; i < A_LOADS; i++) {
        // Load one term of four rows, so that the loads are coalesced however deep the tile is.
        const uint j = item_number() + i * ITEMS;
        const int row = top + j / DEPTH * 4, term = j % DEPTH;
        float four[4];
#pragma unroll
        for (int r = 0; r < 4; r++)
            four[r] = term < terms ? (a + start)[min(row + r, m - 1) * k + term] : 0.0f;
        share_a[i] = vload4(0, four);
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
        const uint j = item_number() + i * ITEMS;
        if (j < A_FOURS)
            tiles->a[j % DEPTH][j / DEPTH] = share_a[i];
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; i++) {
        const uint j = 4 * (item_number() + i * ITEMS);
        if (j < 4 * B_FOURS)
            tiles->b[j / BLOCK_COLS][j % BLOCK_COLS / 4] = share_b[i];
    }
}

// Adds the team's lines of the two tiles to this item's cells, which come in squares of 4 x 4.
void multiply(__local const Tiles *tiles, int y, int x, float sum[ITEM_ROWS][ITEM_COLS])
{
    const int team = get_local_id(2) % TEAMS;
#pragma unroll
    for (int i = 0; i < DEPTH; i += TEAMS) {
        float from_a[ITEM_ROWS], from_b[ITEM_COLS];
#pragma unroll
        for (int r = 0; r < ITEM_ROWS / 4; r++)
            vstore4(tiles->a[i + team][y + r * ITEMS_DOWN], r, from_a);
#pragma unroll
        for (int s = 0; s < ITEM_COLS / 4; s++)
            vstore4(tiles->b[i + team][x + s * ITEMS_ACROSS], s, from_b);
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

// Adds up what the teams have for the band that begins at row `top` of C, and stores it.
void store_band(__local const Shared *shared, __global float *c, int m, int n, int top, int left)
{
#pragma unroll
    for (int i = 0; i < BAND * BLOCK_COLS; i += ITEMS) {
        const uint j = item_number() + i;
        const int row = j / BLOCK_COLS, col = j % BLOCK_COLS;
        if (row < BAND && top + row < m && left + col < n) {
            float total = 0.0f;
#pragma unroll
            for (int team = 0; team < TEAMS; team++)
                total += ((__local const float *)shared->sums[team][row])[col];
            c[(top + row) * n + left + col] = total;
        }
    }
}

// Returns a slice's first term. Slices consist of whole tiles, and the first ones get one more.
int slice_start(int k, uint slice)
{
    const uint tiles = (k - 1) / DEPTH + 1, slices = get_num_groups(2);
    return min((slice * (tiles / slices) + min(slice, tiles % slices)) * DEPTH, (uint)k);
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, ITEMS_DOWN, TEAMS))) void
matmul(int m, int n, int k, __global const float *a, __global const float *b, __global float *c)
{
    __local Shared shared;
    __local Tiles *tiles = shared.tiles;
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
    // OpenCL does not need this. But if the loop is skipped in a group that is one item wide, PoCL
    // 3.1 runs the first item twice up to the next barrier, and it would add these tiles twice.
    if (ITEMS_ACROSS == 1)
        barrier(CLK_LOCAL_MEM_FENCE);
    multiply(&tiles[now], y, x, sum);

#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r += 4) {
        barrier(CLK_LOCAL_MEM_FENCE); // nobody still reads the tiles, or the band before
#pragma unroll
        for (int i = 0; i < 4; i++) {
#pragma unroll
            for (int s = 0; s < ITEM_COLS / 4; s++)
                shared.sums[get_local_id(2)][4 * y + i][x + s * ITEMS_ACROSS] =
                    vload4(s, sum[r + i]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        store_band(&shared, c, m, n, top + r * ITEMS_DOWN, left);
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
