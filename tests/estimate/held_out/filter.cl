// Packing together those of 16M floats that are above 0.75, within each block of 16K.

// Each block's counter runs on from launch to launch, so places wrap round within the block.
//> global_counter 16M 256 floats:16M floats:16M ints:1K:1
__kernel void global_counter(__global const float *in, __global float *out, __global uint *counts)
{
    const int block = get_global_id(0) / 16384;
    const float v = in[get_global_id(0)];
    if (v > 0.75f)
        out[block * 16384 + atomic_inc(&counts[block]) % 16384] = v;
}

//> block_each 1K 32 floats:16M floats:16M ints:1K:1
__kernel void block_each(__global const float *in, __global float *out, __global uint *counts)
{
    const int first = get_global_id(0) * 16384;
    int count = 0;
    for (int i = first; i < first + 16384; i++)
        if (in[i] > 0.75f)
            out[first + count++] = in[i];
    counts[get_global_id(0)] = count;
}

//> local_counter 256K 256 floats:16M floats:16M ints:1K:1
__kernel void local_counter(__global const float *in, __global float *out, __global uint *counts)
{
    __local uint count;
    const int first = get_group_id(0) * 16384, l = get_local_id(0);
    if (l == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = first + l; i < first + 16384; i += 256) {
        const float v = in[i];
        if (v > 0.75f)
            out[first + atomic_inc(&count)] = v;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0)
        counts[get_group_id(0)] = count;
}

//> count_first 256K 256 floats:16M floats:16M ints:1K:1
__kernel void count_first(__global const float *in, __global float *out, __global uint *counts)
{
    __local uint count;
    const int first = get_group_id(0) * 16384, l = get_local_id(0);
    if (l == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint mine = 0;
    for (int i = first + l; i < first + 16384; i += 256)
        mine += in[i] > 0.75f;
    int place = first + atomic_add(&count, mine);
    for (int i = first + l; i < first + 16384; i += 256)
        if (in[i] > 0.75f)
            out[place++] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0)
        counts[get_group_id(0)] = count;
}
