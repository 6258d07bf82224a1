// The place of a greatest value in each of 512 rows of 32768 scores.

//> item_per_row 512 32 floats:16M ints:512:1 32K
__kernel void item_per_row(__global const float *in, __global int *out, int n)
{
    __global const float *row = in + get_global_id(0) * n;
    int best = 0;
    for (int i = 1; i < n; i++)
        if (row[i] > row[best])
            best = i;
    out[get_global_id(0)] = best;
}

//> chunks 128K 256 floats:16M ints:512:1 32K
__kernel void chunks(__global const float *in, __global int *out, int n)
{
    __local int places[256];
    __global const float *row = in + get_group_id(0) * n;
    const int id = get_local_id(0), length = n / 256;
    int best = id * length;
    float most = row[best];
    for (int i = id * length + 1; i < (id + 1) * length; i++)
        if (row[i] > most) {
            most = row[i];
            best = i;
        }
    places[id] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        for (int i = 1; i < 256; i++)
            if (row[places[i]] > row[best])
                best = places[i];
        out[get_group_id(0)] = best;
    }
}

//> tree/groups_of_32 16K 32 floats:16M ints:512:1 32K local:128 local:128
//> tree 256K 512 floats:16M ints:512:1 32K local:2048 local:2048
__kernel void tree(__global const float *in, __global int *out, int n, __local float *values,
                   __local int *places)
{
    __global const float *row = in + get_group_id(0) * n;
    const int id = get_local_id(0), size = get_local_size(0);
    float most = -INFINITY;
    int best = 0;
    for (int i = id; i < n; i += size)
        if (row[i] > most) {
            most = row[i];
            best = i;
        }
    values[id] = most;
    places[id] = best;
    for (int step = size / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < step && values[id + step] > values[id]) {
            values[id] = values[id + step];
            places[id] = places[id + step];
        }
    }
    if (id == 0)
        out[get_group_id(0)] = places[0];
}
