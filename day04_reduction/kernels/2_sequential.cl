// Rung 2: the same tree, folded in half. Most warps are now wholly busy or wholly idle, so there
// is far less warp divergence.
__kernel void reduce_max(__global const uint *in, int n, __local uint *scratch,
                         __global uint *group_max)
{
    const int id = get_global_id(0);
    const int local_id = get_local_id(0);
    const int group_size = get_local_size(0); // a power of two

    // An item past the end uses 0, which cannot change a maximum of unsigned numbers.
    scratch[local_id] = id < n ? in[id] : 0;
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
