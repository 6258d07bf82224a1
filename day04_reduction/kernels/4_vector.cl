// Rung 4: each load brings four elements. Memory has a long latency, so larger loads pay off.
__kernel void reduce_max(__global const uint *in, int n, __local uint *scratch,
                         __global uint *group_max)
{
    const int id = get_global_id(0);
    const int local_id = get_local_id(0);
    const int group_size = get_local_size(0); // a power of two
    const int item_count = get_global_size(0);

    // A uint4 must lie at a multiple of 16 bytes. The start of a buffer always does.
    __global const uint4 *in4 = (__global const uint4 *)in;
    uint4 best4 = 0;
    for (int i = id; i < n / 4; i += item_count)
        best4 = max(best4, in4[i]);
    uint best = max(max(best4.x, best4.y), max(best4.z, best4.w));

    // Up to three elements are left over.
    for (int i = n / 4 * 4 + id; i < n; i += item_count)
        best = max(best, in[i]);
    scratch[local_id] = best;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Fold the upper half onto the lower half, so that the busy items are neighbours.
    for (int gap = group_size / 2; gap > 0; gap /= 2) {
        if (local_id < gap)
            scratch[local_id] = max(scratch[local_id], scratch[local_id + gap]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (local_id == 0)
        group_max[get_group_id(0)] = scratch[0];
}
