// Rung 5, for CPUs: each item reads one contiguous chunk. A core runs a group's items one after
// another, so a tree gains nothing: groups have one item here, and scratch is not used.
// The host defines STREAMS.

uint largest_of(uint8 eight) // uint8 is a vector of eight uints, not C's uint8_t
{
    const uint4 four = max(eight.lo, eight.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
}

__kernel void reduce_max(__global const uint *in, int n, __local uint *scratch,
                         __global uint *group_max)
{
    const int id = get_global_id(0);
    const int item_count = get_global_size(0);

    // A core prefetches for a loop that reads in order, and can do so in several places at
    // once. So the chunk is read as STREAMS parts, side by side.
    const int part = n / (item_count * STREAMS * 8); // in vectors
    const int first = id * STREAMS * part;
    uint8 best8 = 0;
    for (int i = first; i < first + part; i++) {
#pragma unroll
        for (int stream = 0; stream < STREAMS; stream++)
            best8 = max(best8, vload8(i + stream * part, in));
    }
    uint best = largest_of(best8);

    // The few elements after the last chunk are shared out one by one.
    for (int i = item_count * STREAMS * part * 8 + id; i < n; i += item_count)
        best = max(best, in[i]);
    group_max[id] = best;
}
