// Adding up 2^24 ints, as far as one sum for each group.
#define ARRAYS __global const int *in, __global int *out

void finish_in_a_tree(int value, __local int *sums, __global int *out)
{
    const int me = get_local_id(0);
    sums[me] = value;
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step)
            sums[me] += sums[me + step];
    }
    if (me == 0)
        out[get_group_id(0)] = sums[0];
}

//> one_counter 16M 256 ints:16M:4 ints:1:1
__kernel void one_counter(ARRAYS)
{
    atomic_add(out, in[get_global_id(0)]);
}

//> local_counter 16M 256 ints:16M:4 ints:1:1
__kernel void local_counter(ARRAYS)
{
    __local int sum;
    if (get_local_id(0) == 0)
        sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&sum, in[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(out, sum);
}

//> first_item_adds 16M 256 ints:16M:4 ints:64K:1
__kernel void first_item_adds(ARRAYS)
{
    __local int values[256];
    values[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        int sum = 0;
        for (int i = 0; i < get_local_size(0); i++)
            sum += values[i];
        out[get_group_id(0)] = sum;
    }
}

//> interleaved 16M 256 ints:16M:4 ints:64K:1
__kernel void interleaved(ARRAYS)
{
    __local int sums[256];
    const int me = get_local_id(0);
    sums[me] = in[get_global_id(0)];
    for (int step = 1; step < get_local_size(0); step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me % (2 * step) == 0)
            sums[me] += sums[me + step];
    }
    if (me == 0)
        out[get_group_id(0)] = sums[0];
}

//> sequential 16M 256 ints:16M:4 ints:64K:1
//> sequential/groups_of_1024 16M 1024 ints:16M:4 ints:64K:1
__kernel void sequential(ARRAYS)
{
    __local int sums[1024];
    finish_in_a_tree(in[get_global_id(0)], sums, out);
}

//> looping/one_group 256 256 ints:16M:4 ints:1:1 16M
//> looping/32_groups 8K 256 ints:16M:4 ints:32:1 16M
//> looping/1024_groups 256K 256 ints:16M:4 ints:1024:1 16M
__kernel void looping(ARRAYS, int n)
{
    __local int sums[256];
    int sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += in[i];
    finish_in_a_tree(sum, sums, out);
}

//> chunks 64K 256 ints:16M:4 ints:256:1 256
__kernel void chunks(ARRAYS, int length)
{
    __local int sums[256];
    int sum = 0;
    for (int i = 0; i < length; i++)
        sum += in[get_global_id(0) * length + i];
    finish_in_a_tree(sum, sums, out);
}

//> int_stride 8K 256 ints:16M:4 ints:32:1 16M
__kernel void int_stride(ARRAYS, int n)
{
    __local int sums[256];
    const int stride = get_global_size(0);
    int sum = 0;
    for (int i = get_global_id(0); i < n; i += stride)
        sum += in[i];
    finish_in_a_tree(sum, sums, out);
}

//> wide_counter 8K 256 ints:16M:4 ints:32:1 16M
__kernel void wide_counter(ARRAYS, int n)
{
    __local int sums[256];
    int sum = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        sum += in[i];
    finish_in_a_tree(sum, sums, out);
}

//> unsigned_stride 8K 256 ints:16M:4 ints:32:1 16M
__kernel void unsigned_stride(ARRAYS, uint n)
{
    __local int sums[256];
    const uint stride = get_global_size(0);
    int sum = 0;
    for (uint i = get_global_id(0); i < n; i += stride)
        sum += in[i];
    finish_in_a_tree(sum, sums, out);
}
