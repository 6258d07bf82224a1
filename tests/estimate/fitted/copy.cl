// Copying floats, with more or fewer work-items, and in more or less orderly ways.

//> plain 16M 256 floats:16M floats:16M
//> plain/small 256K 256 floats:256K floats:256K
//> plain/tiny 1K 256 floats:1K floats:1K
//> plain/in_cache 2M 256 floats:2M floats:2M
//> plain/groups_of_1 4M 1 floats:4M floats:4M
//> plain/groups_of_4 16M 4 floats:16M floats:16M
//> plain/groups_of_32 16M 32 floats:16M floats:16M
__kernel void plain(__global const float *in, __global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}

//> vector 16M 256 floats:64M floats:64M
__kernel void vector(__global const float4 *in, __global float4 *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}

//> looping/one_item 1 1 floats:64K floats:64K 64K
//> looping/one_group 256 256 floats:16M floats:16M 16M
//> looping/16_groups 4K 256 floats:16M floats:16M 16M
//> looping/1024_groups 256K 256 floats:16M floats:16M 16M
__kernel void looping(__global const float *in, __global float *out, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = in[i];
}

//> chunks 256K 256 floats:16M floats:16M 64
__kernel void chunks(__global const float *in, __global float *out, int length)
{
    const int first = get_global_id(0) * length;
    for (int i = first; i < first + length; i++)
        out[i] = in[i];
}

//> strided/by_4 16M 256 floats:64M floats:16M 4
//> strided/by_32 2M 256 floats:64M floats:2M 32
__kernel void strided(__global const float *in, __global float *out, int stride)
{
    out[get_global_id(0)] = in[get_global_id(0) * stride];
}

//> gather/of_1K 16M 256 floats:1K ints:16M:1K floats:16M
//> gather/of_1M 16M 256 floats:1M ints:16M:1M floats:16M
//> gather/of_16M 16M 256 floats:16M ints:16M:16M floats:16M
//> gather/of_64M 16M 256 floats:64M ints:16M:64M floats:16M
__kernel void gather(__global const float *in, __global const int *places, __global float *out)
{
    out[get_global_id(0)] = in[places[get_global_id(0)]];
}

// An odd factor makes a permutation.
//> scatter/of_4M 4M 256 floats:4M floats:4M
//> scatter/of_32M 32M 256 floats:32M floats:32M
__kernel void scatter(__global const float *in, __global float *out)
{
    const uint i = get_global_id(0);
    out[i * 2654435761u & (get_global_size(0) - 1)] = in[i];
}

//> unaliased 4K 256 floats:16M floats:16M 16M
__kernel void unaliased(__global const float *restrict in, __global float *restrict out, int n)
{
    const int stride = get_global_size(0);
    for (int i = get_global_id(0); i < n; i += stride)
        out[i] = in[i];
}

//> in_2d/narrow_groups 4096x4096 1x256 floats:16M floats:16M
//> in_2d/wide_groups 4096x4096 32x8 floats:16M floats:16M
__kernel void in_2d(__global const float *in, __global float *out)
{
    const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    out[i] = in[i];
}

//> bytes 64M 256 floats:16M floats:16M
__kernel void bytes(__global const uchar *in, __global uchar *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
