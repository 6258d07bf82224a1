// Sorting each of 64K rows of 64 floats.

#define INSERTION(ROW)                       \
    for (int i = 0; i < n; i++) {            \
        const float v = in[first + i];       \
        int j = i;                           \
        for (; j > 0 && ROW[j - 1] > v; j--) \
            ROW[j] = ROW[j - 1];             \
        ROW[j] = v;                          \
    }

//> in_global 64K 128 floats:4M floats:4M 64
__kernel void in_global(__global const float *in, __global float *out, int n)
{
    const int first = get_global_id(0) * n;
    __global float *row = out + first;
    INSERTION(row)
}

//> in_private 64K 128 floats:4M floats:4M 64
__kernel void in_private(__global const float *in, __global float *out, int n)
{
    const int first = get_global_id(0) * n;
    float row[64];
    INSERTION(row)
    for (int i = 0; i < n; i++)
        out[first + i] = row[i];
}

//> in_local 64K 64 floats:4M floats:4M 64
__kernel void in_local(__global const float *in, __global float *out, int n)
{
    __local float rows[64][64];
    const int first = get_global_id(0) * n;
    __local float *row = rows[get_local_id(0)];
    INSERTION(row)
    for (int i = 0; i < n; i++)
        out[first + i] = row[i];
}

//> by_rank 4M 64 floats:4M floats:4M
__kernel void by_rank(__global const float *in, __global float *out)
{
    __local float row[64];
    const int l = get_local_id(0);
    const float v = row[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int rank = 0;
    for (int j = 0; j < 64; j++)
        rank += row[j] < v || (row[j] == v && j < l);
    out[get_group_id(0) * 64 + rank] = v;
}

//> bitonic 2M 128 floats:4M floats:4M
__kernel void bitonic(__global const float *in, __global float *out)
{
    __local float rows[256];
    const int l = get_local_id(0), i = get_group_id(0) * 256 + l;
    rows[l] = in[i];
    rows[l + 128] = in[i + 128];
    for (int size = 2; size <= 64; size *= 2)
        for (int step = size / 2; step > 0; step /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const int j = 2 * l - (l & (step - 1));
            const float a = rows[j], b = rows[j + step];
            if ((a > b) == ((j & size & 63) == 0)) {
                rows[j] = b;
                rows[j + step] = a;
            }
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = rows[l];
    out[i + 128] = rows[l + 128];
}
