// Each of 2^22 work-items looks up 32 values in a small table.
#define LOOK_UP(table, place)       \
    const int i = get_global_id(0); \
    float sum = 0;                  \
    for (int k = 0; k < turns; k++) \
        sum += table[(place)&1023]; \
    out[i] = sum

//> constant_alike 4M 256 floats:1K floats:4M 32
__kernel void constant_alike(__constant float *table, __global float *out, int turns)
{
    LOOK_UP(table, get_group_id(0) + k);
}

//> constant_apart 4M 256 floats:1K floats:4M 32
__kernel void constant_apart(__constant float *table, __global float *out, int turns)
{
    LOOK_UP(table, i + k);
}

//> in_global 4M 256 floats:1K floats:4M 32
__kernel void in_global(__global const float *table, __global float *out, int turns)
{
    LOOK_UP(table, i + k);
}

//> in_local/side_by_side 4M 1024 floats:1K floats:4M 32 1
//> in_local/one_bank 4M 1024 floats:1K floats:4M 32 32
__kernel void in_local(__global const float *table, __global float *out, int turns, int stride)
{
    __local float copy[1024];
    copy[get_local_id(0)] = table[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    LOOK_UP(copy, i * stride + k);
}

// Each place depends on the value before it.
//> chain/many 4M 256 ints:1K:1K floats:4M 32
//> chain/one_warp 32 32 ints:1K:1K floats:32 32K
//> chain/one_warp_far 32 32 ints:32M:32M floats:32 2K
__kernel void chain(__global const int *table, __global float *out, int turns)
{
    int place = get_global_id(0) & 1023;
    for (int k = 0; k < turns; k++)
        place = table[place];
    out[get_global_id(0)] = place;
}

//> in_private 4M 256 floats:1K floats:4M 32
__kernel void in_private(__global const float *table, __global float *out, int turns)
{
    float copy[32];
    for (int k = 0; k < 32; k++)
        copy[k] = table[k];
    LOOK_UP(copy, (i + k) & 31);
}

__constant float TABLE[1024] = {1, 2, 3, 4, 5};

//> program_table 4M 256 floats:1K floats:4M 32
__kernel void program_table(__global const float *unused, __global float *out, int turns)
{
    LOOK_UP(TABLE, i + k);
}
