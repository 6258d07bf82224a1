// The softmax of each of 8K rows of 1024 floats.

//> row_each 8K 64 floats:8M floats:8M 1K
__kernel void row_each(__global const float *in, __global float *out, int n)
{
    const int row = get_global_id(0) * n;
    float top = -INFINITY, sum = 0;
    for (int i = 0; i < n; i++)
        top = fmax(top, in[row + i]);
    for (int i = 0; i < n; i++)
        sum += exp(in[row + i] - top);
    for (int i = 0; i < n; i++)
        out[row + i] = exp(in[row + i] - top) / sum;
}

float combine(__local float *part, float value, bool largest)
{
    const int l = get_local_id(0);
    part[l] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (l < step)
            part[l] = largest ? fmax(part[l], part[l + step]) : part[l] + part[l + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return part[0];
}

//> group_each/of_1024 8M 1K floats:8M floats:8M 1K local:4K local:4K
//> group_each/of_128 1M 128 floats:8M floats:8M 1K local:512 local:512
__kernel void group_each(__global const float *in, __global float *out, int n, __local float *tops,
                         __local float *sums)
{
    const int row = get_group_id(0) * n, l = get_local_id(0), step = get_local_size(0);
    float top = -INFINITY, sum = 0;
    for (int i = l; i < n; i += step)
        top = fmax(top, in[row + i]);
    top = combine(tops, top, true);
    for (int i = l; i < n; i += step)
        sum += exp(in[row + i] - top);
    sum = combine(sums, sum, false);
    for (int i = l; i < n; i += step)
        out[row + i] = exp(in[row + i] - top) / sum;
}

//> in_registers 512K 64 floats:8M floats:8M
__kernel void in_registers(__global const float4 *in, __global float4 *out)
{
    __local float tops[64], sums[64];
    const int first = get_group_id(0) * 256 + get_local_id(0);
    float4 v[4], top = -INFINITY, sum = 0;
    for (int k = 0; k < 4; k++) {
        v[k] = in[first + 64 * k];
        top = fmax(top, v[k]);
    }
    top = combine(tops, fmax(fmax(top.x, top.y), fmax(top.z, top.w)), true);
    for (int k = 0; k < 4; k++) {
        v[k] = native_exp(v[k] - top);
        sum += v[k];
    }
    const float scale = 1 / combine(sums, sum.x + sum.y + sum.z + sum.w, false);
    for (int k = 0; k < 4; k++)
        out[first + 64 * k] = v[k] * scale;
}
