// fails: timeout: never takes the new value
void add_to(__global float *total, float amount)
{
    volatile __global uint *cell = (volatile __global uint *)total;
    uint expected = *cell, old;
    do {
        old = atomic_cmpxchg(cell, expected, as_uint(as_float(expected) + amount));
    } while (old != expected);
}
__kernel void float_add(__global const int *keys, __global const float *amounts, int n,
                        __global float *totals)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        add_to(&totals[keys[i]], amounts[i]);
}
