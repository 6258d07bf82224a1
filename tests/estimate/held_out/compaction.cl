// In each of 2048 rows of 4096 floats, packing those over 0.5 to the front, in any order.
#define N 4096

//> item_per_row 2K 64 floats:8M floats:8M ints:2K:1
__kernel void item_per_row(__global const float *in, __global float *out, __global int *counts)
{
    const int row = get_global_id(0);
    int count = 0;
    for (int i = 0; i < N; i++)
        if (in[row * N + i] > 0.5f)
            out[row * N + count++] = in[row * N + i];
    counts[row] = count;
}

//> global_counter 512K 256 floats:8M floats:8M ints:2K:1
__kernel void global_counter(__global const float *in, __global float *out, __global int *counts)
{
    const int row = get_group_id(0), id = get_local_id(0);
    if (id == 0)
        counts[row] = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int i = id; i < N; i += 256) {
        const float value = in[row * N + i];
        if (value > 0.5f)
            out[row * N + atomic_inc(&counts[row])] = value;
    }
}

//> local_counter 512K 256 floats:8M floats:8M ints:2K:1
__kernel void local_counter(__global const float *in, __global float *out, __global int *counts)
{
    __local int count;
    const int row = get_group_id(0), id = get_local_id(0);
    if (id == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = id; i < N; i += 256) {
        const float value = in[row * N + i];
        if (value > 0.5f)
            out[row * N + atomic_inc(&count)] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0)
        counts[row] = count;
}

//> scan_of_flags 512K 256 floats:8M floats:8M ints:2K:1
__kernel void scan_of_flags(__global const float *in, __global float *out, __global int *counts)
{
    __local int sums[256];
    const int row = get_group_id(0), id = get_local_id(0);
    int count = 0;
    for (int i = id; i < N; i += 256) {
        const float value = in[row * N + i];
        sums[id] = value > 0.5f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int step = 1; step < 256; step *= 2) {
            const int before = id >= step ? sums[id - step] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[id] += before;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (value > 0.5f)
            out[row * N + count + sums[id] - 1] = value;
        count += sums[255];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0)
        counts[row] = count;
}
