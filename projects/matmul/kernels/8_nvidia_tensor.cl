// Rung 8, VENDOR-SPECIFIC: NVIDIA's matrix units ("tensor cores"), reached through inline PTX,
// NVIDIA's assembly language. This is not portable OpenCL, and it is not the arithmetic of cuBLAS's
// SGEMM: the units take only shortened floats, so each float is split into a head of 11 bits and
// the tail that is left over, and
//     a b  =  head(a) head(b)  +  a tail(b)  +  tail(a) head(b).
// The first product is exact in the TF32 format. The other two are 2000 times smaller, so the
// 8 bits of the BF16 format are enough for them, and the units do BF16 twice as fast.
//
// A unit serves a warp: 32 neighbouring items, called its lanes. One instruction adds a product to
// 16 x 8 cells. Lane number 4 * line + quarter holds a fixed part of each operand.

#define ITEMS_ACROSS (BLOCK_COLS / ITEM_COLS)
#define ITEMS_DOWN (BLOCK_ROWS / ITEM_ROWS)
#define ITEMS (ITEMS_ACROSS * ITEMS_DOWN)
#define WARP_ROWS (8 * ITEM_ROWS) // a warp's part of the block
#define WARP_COLS (4 * ITEM_COLS)
#define BANDS (WARP_ROWS / 16) // ... in the unit's 16 rows
#define STRIPS (WARP_COLS / 8) // ... and 8 columns
#define BUFFERS 3              // one pair of tiles is in use, and two are on their way

typedef struct {
    float4 a[BLOCK_ROWS][DEPTH / 4];
    float4 b[4][DEPTH / 4][BLOCK_COLS / 4 + 2]; // [term % 4][term / 4]: no two lanes share a bank
} Tiles;

typedef struct {
    uint head, small; // one TF32 number; two BF16 numbers, for the two small products
} Split;

// Rounds away the last 13 bits. The host defines the GPU's compute CAPABILITY.
float head_of(float x)
{
#if CAPABILITY >= 9
    uint head;
    __asm__("cvt.rn.tf32.f32 %0, %1;" : "=r"(head) : "f"(x));
    return as_float(head);
#else
    return as_float((as_uint(x) + 0x1000) & 0xFFFFE000);
#endif
}

uint two_bf16(float first, float second)
{
    uint both;
    __asm__("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(second), "f"(first));
    return both;
}

Split split_a(float x)
{
    return (Split){as_uint(head_of(x)), two_bf16(x, x - head_of(x))};
}

Split split_b(float x)
{
    return (Split){as_uint(head_of(x)), two_bf16(x - head_of(x), head_of(x))};
}

// Each adds a product to 16 x 8 cells, of which this lane holds four.
void add_heads(const Split a[4], const Split b[2], float cell[4])
{
    __asm__("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+f"(cell[0]), "+f"(cell[1]), "+f"(cell[2]), "+f"(cell[3])
            : "r"(a[0].head), "r"(a[1].head), "r"(a[2].head), "r"(a[3].head), "r"(b[0].head),
              "r"(b[1].head));
}

void add_small(const Split a[4], const Split b[2], float cell[4])
{
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+f"(cell[0]), "+f"(cell[1]), "+f"(cell[2]), "+f"(cell[3])
            : "r"(a[0].small), "r"(a[1].small), "r"(a[2].small), "r"(a[3].small), "r"(b[0].small),
              "r"(b[1].small));
}

// Starts to copy four cells of a row to local memory, and does not wait. Only the first `count` may
// exist: the last operand is the number of bytes to read, and the rest become zeros.
void copy4(__local float4 *to, __global const float *cell, int count)
{
    const uint address = (uint)(size_t)to;
    if (ALIGNED) {
        __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(cell),
                         "r"(count > 0 ? 16 : 0)
                         : "memory");
        return;
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(address + 4 * i),
                         "l"(cell + i), "r"(count > i ? 4 : 0)
                         : "memory");
}

// Starts the copies of this item's share of the tiles that begin at term `start`, as one batch.
void fetch(int m, int n, int k, __global const float *a, __global const float *b, int start,
           uint item, __local Tiles *tiles)
{
    const int top = get_group_id(1) * BLOCK_ROWS, left = get_group_id(0) * BLOCK_COLS;
#pragma unroll
    for (int i = 0; i < BLOCK_ROWS * DEPTH / 4 / ITEMS; i++) {
        const uint j = 4 * (item + i * ITEMS);
        const int row = min(top + (int)(j / DEPTH), m - 1), term = j % DEPTH;
        copy4(&tiles->a[j / DEPTH][term / 4], a + (row * k + term) + start, k - start - term);
    }
#pragma unroll
    for (int i = 0; i < DEPTH * BLOCK_COLS / 4 / ITEMS; i++) {
        const uint j = 4 * (item + i * ITEMS);
        const int term = j / BLOCK_COLS, col = left + j % BLOCK_COLS;
        copy4(&tiles->b[term % 4][term / 4][j % BLOCK_COLS / 4],
              b + (term * (long)n + col) + start * (long)n, term < k - start ? n - col : 0);
    }
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
}

// Adds the product of the two tiles, 16 terms, to the warp's cells. The units do not care which
// term or column is which, so each lane takes those that it can load as a float4: four neighbouring
// terms of A, and the same line of four strips of B. `row` and `col` are where its loads begin.
void multiply(__local const Tiles *tiles, int row, int col, int quarter,
              float sum[BANDS][STRIPS][4])
{
    Split from_b[STRIPS][4];
#pragma unroll
    for (int s = 0; s < STRIPS; s += 4) {
#pragma unroll
        for (int i = 0; i < 4; i++) {
            const float4 four = tiles->b[i][quarter][col / 4 + 2 * s];
            from_b[s + 0][i] = split_b(four.x);
            from_b[s + 1][i] = split_b(four.y);
            from_b[s + 2][i] = split_b(four.z);
            from_b[s + 3][i] = split_b(four.w);
        }
    }
#pragma unroll
    for (int band = 0; band < BANDS; band++) {
        const float4 upper = tiles->a[row + 16 * band][quarter];
        const float4 lower = tiles->a[row + 16 * band + 8][quarter];
        const Split from_a[8] = {split_a(upper.x), split_a(lower.x), split_a(upper.y),
                                 split_a(lower.y), split_a(upper.z), split_a(lower.z),
                                 split_a(upper.w), split_a(lower.w)};
#pragma unroll
        for (int s = 0; s < STRIPS; s++) {
            // A unit truncates its sums where a float would round, and that error adds up.
            // So it starts from zero each time, and ordinary float additions keep the total.
            float part[4] = {0.0f};
            add_small(&from_a[0], &from_b[s][0], part);
            add_small(&from_a[4], &from_b[s][2], part);
            add_heads(&from_a[0], &from_b[s][0], part);
            add_heads(&from_a[4], &from_b[s][2], part);
#pragma unroll
            for (int i = 0; i < 4; i++)
                sum[band][s][i] += part[i];
        }
    }
}

// Stores cell `i` of four strips, which are four neighbours in a row of C.
void store4(float strips[4][4], int i, __global float *c, int m, int n, int row, int col)
{
    if (row >= m || col >= n)
        return;
    __global float *cell = c + row * n + col;
    if (ALIGNED) {
        *(__global float4 *)cell = (float4)(strips[0][i], strips[1][i], strips[2][i], strips[3][i]);
        return;
    }
#pragma unroll
    for (int s = 0; s < 4; s++)
        if (col + s < n)
            cell[s] = strips[s][i];
}

__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, ITEMS_DOWN, 1))) void
matmul(int m, int n, int k, __global const float *a, __global const float *b, __global float *c)
{
    __local Tiles tiles[BUFFERS];
    const uint item = (uint)(get_local_id(1) * ITEMS_ACROSS + get_local_id(0)) % ITEMS;
    const uint warp = item / 32, line = item % 32 / 4, quarter = item % 4;
    const int warp_top = warp / (BLOCK_COLS / WARP_COLS) * WARP_ROWS;
    const int warp_left = warp % (BLOCK_COLS / WARP_COLS) * WARP_COLS;

    float sum[BANDS][STRIPS][4] = {{{0.0f}}};
#pragma unroll
    for (int i = 0; i < BUFFERS - 1; i++)
        fetch(m, n, k, a, b, i * DEPTH, item, &tiles[i]);
    for (int start = 0, now = 0, spare = BUFFERS - 1; start < k; start += DEPTH) {
        __asm__ volatile("cp.async.wait_group %0;" ::"n"(BUFFERS - 2) : "memory"); // the oldest
        barrier(CLK_LOCAL_MEM_FENCE);
        fetch(m, n, k, a, b, start + (BUFFERS - 1) * DEPTH, item, &tiles[spare]);
        multiply(&tiles[now], warp_top + line, warp_left + 4 * line, quarter, sum);
        spare = now;
        now = now + 1 < BUFFERS ? now + 1 : 0;
    }
    __asm__ volatile("cp.async.wait_all;" ::: "memory"); // the last batches hold only zeros

    const int row = get_group_id(1) * BLOCK_ROWS + warp_top + line;
    const int col = get_group_id(0) * BLOCK_COLS + warp_left + 8 * quarter;
#pragma unroll
    for (int band = 0; band < BANDS; band++) {
#pragma unroll
        for (int s = 0; s < STRIPS; s += 4) {
#pragma unroll
            for (int i = 0; i < 4; i++)
                store4(&sum[band][s], i, c, m, n, row + 16 * band + i / 2 * 8,
                       col + 8 * s + i % 2 * 4);
        }
    }
}
