// 16384 products of two 16 x 16 matrices.
#define N 16

//> item_per_matrix 16K 64 floats:4M floats:4M floats:4M
__kernel void item_per_matrix(__global const float *a, __global const float *b, __global float *c)
{
    const int base = get_global_id(0) * N * N;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            float sum = 0;
            for (int k = 0; k < N; k++)
                sum += a[base + i * N + k] * b[base + k * N + j];
            c[base + i * N + j] = sum;
        }
}

//> private_copies 16K 64 floats:4M floats:4M floats:4M 16
__kernel void private_copies(__global const float *a, __global const float *b, __global float *c,
                             int n)
{
    const int base = get_global_id(0) * n * n;
    float left[N * N], right[N * N];
    for (int i = 0; i < n * n; i++) {
        left[i] = a[base + i];
        right[i] = b[base + i];
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += left[i * n + k] * right[k * n + j];
            c[base + i * n + j] = sum;
        }
}

//> item_per_element 16x16x16K 16x16x1 floats:4M floats:4M floats:4M 16
__kernel void item_per_element(__global const float *a, __global const float *b, __global float *c,
                               int n)
{
    const int j = get_global_id(0), i = get_global_id(1), base = get_global_id(2) * n * n;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[base + i * n + k] * b[base + k * n + j];
    c[base + i * n + j] = sum;
}

//> local_row_first 16x16x16K 16x16x1 floats:4M floats:4M floats:4M
__kernel void local_row_first(__global const float *a, __global const float *b, __global float *c)
{
    __local float left[N][N], right[N][N];
    const int i = get_local_id(0), j = get_local_id(1), at = (get_global_id(2) * N + i) * N + j;
    left[i][j] = a[at];
    right[i][j] = b[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += left[i][k] * right[k][j];
    c[at] = sum;
}

// A group takes four products, and a work-item four elements of a row.
//> local_vectors 1M 256 floats:4M floats:4M floats:4M
__kernel void local_vectors(__global const float4 *a, __global const float4 *b, __global float4 *c)
{
    __local float4 left[256], right[256];
    const int id = get_local_id(0), row = id & ~3, column = (id & ~63) + (id & 3);
    left[id] = a[get_global_id(0)];
    right[id] = b[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = 0;
    for (int k = 0; k < 4; k++) {
        const float4 v = left[row + k];
        const int at = column + 16 * k;
        sum += v.x * right[at] + v.y * right[at + 4] + v.z * right[at + 8] + v.w * right[at + 12];
    }
    c[get_global_id(0)] = sum;
}
