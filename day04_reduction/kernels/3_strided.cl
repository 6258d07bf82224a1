// Rung 3: many elements for each item. The host starts only enough items to fill the device, so
// one tree, with its barriers, serves thousands of elements.
__kernel void reduce_max(__global const uint *in, int n, __local uint *scratch,
                         __global uint *group_max)
{
    const int id = get_global_id(0);
    const int local_id = get_local_id(0);
    const int group_size = get_local_size(0); // a power of two
    const int item_count = get_global_size(0);

    // In each iteration, neighbouring items read neighbouring elements.
    uint best = 0;
    for (int i = id; i < n; i += item_count)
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
