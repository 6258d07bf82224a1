// The edit distance within each of 64K pairs of words of 32 letters.

#define DISTANCE(ROW, A, B)                                        \
    for (int j = 0; j < n; j++)                                    \
        ROW = j + 1;                                               \
    int left = 0;                                                  \
    for (int i = 0; i < n; i++) {                                  \
        const int letter = A;                                      \
        int corner = i;                                            \
        left = i + 1;                                              \
        for (int j = 0; j < n; j++) {                              \
            const int up = ROW;                                    \
            left = min(min(up, left) + 1, corner + (letter != B)); \
            ROW = left;                                            \
            corner = up;                                           \
        }                                                          \
    }                                                              \
    out[p] = left

//> global_row 64K 128 ints:2M:4 ints:2M:4 ints:64K:1 32 ints:2M:1
__kernel void global_row(__global const int *a, __global const int *b, __global int *out, int n,
                         __global int *rows)
{
    const int p = get_global_id(0);
    DISTANCE(rows[p * n + j], a[p * n + i], b[p * n + j]);
}

//> private_row 64K 128 ints:2M:4 ints:2M:4 ints:64K:1 32
__kernel void private_row(__global const int *a, __global const int *b, __global int *out, int n)
{
    const int p = get_global_id(0);
    int row[128], word[128];
    for (int j = 0; j < n; j++)
        word[j] = b[p * n + j];
    DISTANCE(row[j], a[p * n + i], word[j]);
}

//> local_row 64K 128 ints:2M:4 ints:2M:4 ints:64K:1 32
__kernel void local_row(__global const int *a, __global const int *b, __global int *out, int n)
{
    __local int rows[32][128];
    const int p = get_global_id(0), l = get_local_id(0), pairs = get_global_size(0);
    DISTANCE(rows[j][l], a[i * pairs + p], b[j * pairs + p]);
}

//> wavefront 2M 32 ints:2M:4 ints:2M:4 ints:64K:1
__kernel void wavefront(__global const int *a, __global const int *b, __global int *out)
{
    __local int table[33][33], word[32];
    const int i = get_local_id(0), letter = a[get_global_id(0)];
    word[i] = b[get_global_id(0)];
    table[0][i + 1] = table[i + 1][0] = i + 1;
    if (i == 0)
        table[0][0] = 0;
    for (int diagonal = 0; diagonal < 63; diagonal++) {
        const int j = diagonal - i;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (j >= 0 && j < 32)
            table[i + 1][j + 1] =
                min(min(table[i][j + 1], table[i + 1][j]) + 1, table[i][j] + (letter != word[j]));
    }
    if (i == 31)
        out[get_group_id(0)] = table[32][32];
}

//> fixed_length 64K 128 ints:2M:4 ints:2M:4 ints:64K:1
__kernel void fixed_length(__global const int *a, __global const int *b, __global int *out)
{
    const int p = get_global_id(0), pairs = get_global_size(0), n = 32;
    int row[32], word[32];
    for (int j = 0; j < n; j++)
        word[j] = b[j * pairs + p];
    DISTANCE(row[j], a[i * pairs + p], word[j]);
}
