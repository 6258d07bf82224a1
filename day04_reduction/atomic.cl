// Every item updates the same two cells, which the host has set to 0. No other item can come
// between an atomic function's read and its write. A uint is an unsigned int of 32 bits.
__kernel void max_and_count(__global const uint *in, int n, __global uint *cells)
{
    __global uint *largest = &cells[0], *count = &cells[1];
    const int id = get_global_id(0);
    if (id < n) {
        atomic_max(largest, in[id]);
        atomic_inc(count);
    }
}
