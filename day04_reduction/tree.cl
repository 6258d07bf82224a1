// Each work-group finds the largest of its own elements. The group size is a power of two.

// Only for printing: the first group saves one level of its tree.
void record(__global uint *levels, int level, __local const uint *scratch)
{
    if (get_group_id(0) == 0)
        levels[level * get_local_size(0) + get_local_id(0)] = scratch[get_local_id(0)];
}

__kernel void tree_max(__global const uint *in, int n, __local uint *scratch,
                       __global uint *group_max, __global uint *levels)
{
    const int id = get_global_id(0);
    const int local_id = get_local_id(0);
    int level = 0;

    // An item past the end cannot just return: the others would wait for it at the barrier.
    // It uses 0 instead, which cannot change a maximum of unsigned numbers.
    scratch[local_id] = id < n ? in[id] : 0;
    record(levels, level++, scratch);

    for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // the level before must be complete
        if (local_id < gap)
            scratch[local_id] = max(scratch[local_id], scratch[local_id + gap]);
        record(levels, level++, scratch);
    }
    if (local_id == 0)
        group_max[get_group_id(0)] = scratch[0];
}
