// The running totals within each of 16K rows of 512 ints.

//> sum_again 8M 256 ints:8M:100 ints:8M:1
__kernel void sum_again(__global const int *in, __global int *out)
{
    const int i = get_global_id(0);
    int sum = 0;
    for (int j = i / 512 * 512; j <= i; j++)
        sum += in[j];
    out[i] = sum;
}

//> row_each 16K 128 ints:8M:100 ints:8M:1 512
__kernel void row_each(__global const int *in, __global int *out, int n)
{
    const int first = get_global_id(0) * n;
    int sum = 0;
    for (int i = first; i < first + n; i++)
        out[i] = sum += in[i];
}

int scan_group(__local int *part, int value)
{
    const int l = get_local_id(0);
    for (int step = 1; step < get_local_size(0); step *= 2) {
        part[l] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l >= step)
            value += part[l - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return value;
}

//> hillis_steele 8M 512 ints:8M:100 ints:8M:1
__kernel void hillis_steele(__global const int *in, __global int *out)
{
    __local int part[512];
    out[get_global_id(0)] = scan_group(part, in[get_global_id(0)]);
}

//> brent_kung 4M 256 ints:8M:100 ints:8M:1
__kernel void brent_kung(__global const int *in, __global int *out)
{
    __local int part[512];
    const int l = get_local_id(0), i = get_group_id(0) * 512 + l;
    part[l] = in[i];
    part[l + 256] = in[i + 256];
    for (int step = 1; step < 512; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int j = (l + 1) * 2 * step - 1;
        if (j < 512)
            part[j] += part[j - step];
    }
    for (int step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int j = (l + 1) * 2 * step - 1;
        if (j + step < 512)
            part[j + step] += part[j];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = part[l];
    out[i + 256] = part[l + 256];
}

//> four_each 2M 128 ints:8M:100 ints:8M:1
__kernel void four_each(__global const int4 *in, __global int4 *out)
{
    __local int part[128];
    int4 v = in[get_global_id(0)];
    v.y += v.x;
    v.z += v.y;
    v.w += v.z;
    out[get_global_id(0)] = v + (scan_group(part, v.w) - v.w);
}
