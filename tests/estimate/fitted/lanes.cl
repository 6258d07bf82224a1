// Work that the lanes of a warp share well or badly.
#define ARRAYS __global const float *in, __global float *out

float iterate(float x, int turns)
{
    for (int i = 0; i < turns; i++)
        x = x * x * 0.25f + 0.5f;
    return x;
}

// One work-item in 16 has a loop that is 100 times as long.
//> long_loops_apart 1M 256 floats:1M floats:1M 2000
__kernel void long_loops_apart(ARRAYS, int turns)
{
    const int i = get_global_id(0);
    out[i] = iterate(in[i], i % 16 == 0 ? turns : turns / 100);
}

//> long_loops_together 1M 256 floats:1M floats:1M 2000
__kernel void long_loops_together(ARRAYS, int turns)
{
    const int i = get_global_id(0);
    out[i] = iterate(in[i], i < get_global_size(0) / 16 ? turns : turns / 100);
}

// One work-item in four has work.
//> alternating 4M 256 floats:4M floats:4M 500
__kernel void alternating(ARRAYS, int turns)
{
    const int i = get_global_id(0);
    if (i % 4 == 0)
        out[i / 4] = iterate(in[i / 4], turns);
}

//> packed 1M 256 floats:1M floats:1M 500
//> packed/groups_of_8 1M 8 floats:1M floats:1M 500
__kernel void packed(ARRAYS, int turns)
{
    out[get_global_id(0)] = iterate(in[get_global_id(0)], turns);
}

// Each group adds up 4096 numbers.
//> first_item_loops 1M 256 floats:16M floats:1M 4096
__kernel void first_item_loops(ARRAYS, int length)
{
    float sum = 0;
    if (get_local_id(0) == 0)
        for (int i = 0; i < length; i++)
            sum += in[get_group_id(0) * length + i];
    out[get_global_id(0)] = sum;
}

//> all_items_loop 1M 256 floats:16M floats:1M 4096
__kernel void all_items_loop(ARRAYS, int length)
{
    float sum = 0;
    for (int i = get_local_id(0); i < length; i += 256)
        sum += in[get_group_id(0) * length + i];
    out[get_global_id(0)] = sum;
}
