// Rung 7, for CPUs: prefetching. Rung 6 still stalls whenever it first touches a row of A or
// C. Here it tells the cache what it will need next, and goes on multiplying while that arrives.
// The host defines floatN, vloadN and vstoreN for VECTOR_WIDTH, such as float8, vload8 and vstore8.

#define VECTORS (ITEM_COLS / VECTOR_WIDTH) // in one row of the register block
#define PANELS (BLOCK_COLS / ITEM_COLS)

#define CACHE_LINE 16 // floats that memory delivers in one piece

// A hint that `count` floats will be needed soon. It never changes a result. OpenCL's prefetch()
// may do nothing at all, so for the usual CPUs this asks the compiler directly.
void fetch_ahead(__global const float *first, int count)
{
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    for (int i = 0; i < count; i += CACHE_LINE)
        __builtin_prefetch((const void *)(size_t)(first + i));
    __builtin_prefetch((const void *)(size_t)(first + count - 1));
#else
    prefetch(first, count);
#endif
}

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

// Copies columns `left` to `right` of `depth` rows of B. A panel is as wide as the register block.
void pack(__global const float *b, int n, int depth, int left, int right,
          __local floatN panels[PANELS][DEPTH + 1][VECTORS])
{
    for (int i = 0; i < depth; i++) {
        fetch_ahead(b + min(i + 8, depth - 1) * n + left, right - left);
        for (int p = 0, col = left; col < right; p++, col += ITEM_COLS) {
#pragma unroll
            for (int v = 0; v < VECTORS; v++)
                panels[p][i][v] =
                    load_some(b + i * n, col + v * VECTOR_WIDTH, n - col - v * VECTOR_WIDTH);
        }
    }
}

// Adds one term to each sum. Only when this is inlined can the sums stay in registers.
__attribute__((always_inline)) void add_term(int m, int k, __global const float *a_column,
                                             __local const floatN *from_b, int row,
                                             floatN sum[ITEM_ROWS][VECTORS])
{
#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
        // Past the last row, read that row again. Those sums are never stored.
        const float from_a = a_column[min(row + r, m - 1) * k];
#pragma unroll
        for (int v = 0; v < VECTORS; v++)
            sum[r][v] += from_a * from_b[v];
    }
}

// Adds `depth` terms to the register block at (row, col). The first terms replace what C held.
void multiply(int m, int n, int k, __global const float *a, __local floatN panel[][VECTORS],
              __global float *c, int row, int col, int depth, bool first)
{
    for (int r = row; r < min(row + ITEM_ROWS, m); r++) // needed when the sums are done
        fetch_ahead(c + r * n + col, min(ITEM_COLS, n - col));

    floatN sum[ITEM_ROWS][VECTORS] = {{(floatN)(0.0f)}};
    int i = 0;
    for (; i + 4 <= depth; i += 4) { // unrolled by four, so that the loop itself costs less
#pragma unroll
        for (int j = 0; j < 4; j++)
            add_term(m, k, a + i + j, panel[i + j], row, sum);
    }
    for (; i < depth; i++)
        add_term(m, k, a + i, panel[i], row, sum);

#pragma unroll
    for (int r = 0; r < ITEM_ROWS; r++) {
#pragma unroll
        for (int v = 0; v < VECTORS; v++) {
            if (row + r >= m)
                continue;
            __global float *c_row = c + (row + r) * n;
            const int at = col + v * VECTOR_WIDTH;
            store_some(first ? sum[r][v] : sum[r][v] + load_some(c_row, at, n - at), c_row, at,
                       n - at);
        }
    }
}

// Divides `length` cells evenly into shares of whole pieces, and returns where one share begins.
int share_start(int length, int piece, int share, int shares)
{
    const long pieces = (length + piece - 1) / piece;
    return min((int)(pieces * share / shares) * piece, length);
}

__kernel void matmul(int m, int n, int k, __global const float *a, __global const float *b,
                     __global float *c)
{
    // One line of padding keeps the panels from all mapping to the same sets of the cache.
    __local floatN panels[PANELS][DEPTH + 1][VECTORS];
    const int x = get_global_id(0), y = get_global_id(1);
    const int left = share_start(n, ITEM_COLS, x, get_global_size(0));
    const int right = share_start(n, ITEM_COLS, x + 1, get_global_size(0));
    const int top = share_start(m, ITEM_ROWS, y, get_global_size(1));
    const int bottom = share_start(m, ITEM_ROWS, y + 1, get_global_size(1));

    for (int start = 0; start < k; start += DEPTH) {
        const int depth = min(DEPTH, k - start);
        pack(b + start * n, n, depth, left, right, panels);
        for (int row = top; row < bottom; row += ITEM_ROWS) {
            for (int p = 0, col = left; col < right; p++, col += ITEM_COLS) {
                // Prefetch the next rows of A, a few with each panel, so as not to stall the core.
                for (int r = p; r < ITEM_ROWS && row + ITEM_ROWS + r < bottom; r += PANELS)
                    fetch_ahead(a + (row + ITEM_ROWS + r) * k + start, depth);
                multiply(m, n, k, a + start, panels[p], c, row, col, depth, start == 0);
            }
        }
    }
}
