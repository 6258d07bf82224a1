// Rung 3: the items of a group share what they load. The group copies a tile of A and a tile of B
// to local memory. Each item copies one float of each, and every float is then used TILE times.

#define TILE DEPTH // the host defines DEPTH with -D, and launches groups of TILE x TILE items

__kernel void matmul(int m, int n, int k, __global const float *a, __global const float *b,
                     __global float *c)
{
    __local float tile_a[TILE][TILE];
    __local float tile_b[TILE][TILE];
    const int x = get_local_id(0), y = get_local_id(1);
    const int row = get_global_id(1);
    const int col = get_global_id(0);
    // No early return: an item outside C still has to load its share and reach each barrier.

    float sum = 0.0f;
    for (int start = 0; start < k; start += TILE) {
        // Where a tile sticks out of its matrix it gets zeros, which add nothing to the sum.
        tile_a[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
        tile_b[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE); // nobody reads the tiles before they are full

        for (int i = 0; i < TILE; i++)
            sum += tile_a[y][i] * tile_b[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); // nobody refills them while another still reads
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
