// Measures memory bandwidth. It does the loads and stores of savings.cl with vectors, and no
// arithmetic. The host defines VECTOR, as float4 for example.
__kernel void copy(__global const VECTOR *from, __global VECTOR *to, const int vectors)
{
    const int i = get_global_id(0);
    if (i < vectors)
        to[i] = from[i];
}
