// Counting values in bins, and adding floats through compare-and-swap.
#define ARRAYS __global const int *in, __global int *bins

//> global_bins/1 16M 256 ints:16M:1 ints:1:1
//> global_bins/8 16M 256 ints:16M:8 ints:8:1
//> global_bins/64 16M 256 ints:16M:64 ints:64:1
//> global_bins/256 16M 256 ints:16M:256 ints:256:1
//> global_bins/4K 16M 256 ints:16M:4K ints:4K:1
//> global_bins/1M 16M 256 ints:16M:1M ints:1M:1
__kernel void global_bins(ARRAYS)
{
    atomic_inc(&bins[in[get_global_id(0)]]);
}

//> own_bins 16M 256 ints:16M:4 ints:16M:1
__kernel void own_bins(ARRAYS)
{
    atomic_add(&bins[get_global_id(0)], in[get_global_id(0)]);
}

//> local_bins/1 256K 256 ints:16M:1 ints:256:1 16M
//> local_bins/4 256K 256 ints:16M:4 ints:256:1 16M
//> local_bins/item_each 16M 256 ints:16M:256 ints:256:1 16M
//> local_bins/256 256K 256 ints:16M:256 ints:256:1 16M
__kernel void local_bins(ARRAYS, int n)
{
    __local int counts[256];
    counts[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_add(&counts[in[i]], i);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[get_local_id(0)], counts[get_local_id(0)]);
}

//> swapping/16K_in_1 16K 256 ints:16K:1 ints:1:1
//> swapping/1M_in_256 1M 256 ints:1M:256 ints:256:1
//> swapping/4M_in_1M 4M 256 ints:4M:1M ints:1M:1
__kernel void swapping(ARRAYS)
{
    volatile __global int *sum = &bins[in[get_global_id(0)]];
    int seen = *sum, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(sum, expected, as_int(as_float(expected) + 1));
    } while (seen != expected);
}

// As local_bins/1, but a work-item adds up the values that go to one bin in a row.
//> local_bins_in_runs 256K 256 ints:16M:1 ints:256:1 16M
__kernel void local_bins_in_runs(ARRAYS, int n)
{
    __local int counts[256];
    counts[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int bin = 0, sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        if (in[i] != bin) {
            atomic_add(&counts[bin], sum);
            bin = in[i];
            sum = 0;
        }
        sum += i;
    }
    atomic_add(&counts[bin], sum);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[get_local_id(0)], counts[get_local_id(0)]);
}
