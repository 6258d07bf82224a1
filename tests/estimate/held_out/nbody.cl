// The pull of gravity on each of 16K bodies from all the others.

//> with_pow 16K 256 floats:64K floats:64K 16K
__kernel void with_pow(__global const float *body, __global float *out, int n)
{
    const int i = get_global_id(0);
    for (int k = 0; k < 4; k++)
        out[4 * i + k] = 0;
    for (int j = 0; j < n; j++) {
        const float dx = body[4 * j] - body[4 * i], dy = body[4 * j + 1] - body[4 * i + 1];
        const float dz = body[4 * j + 2] - body[4 * i + 2];
        const float f = body[4 * j + 3] / pow(dx * dx + dy * dy + dz * dz + 0.01f, 1.5f);
        out[4 * i] += f * dx;
        out[4 * i + 1] += f * dy;
        out[4 * i + 2] += f * dz;
    }
}

//> with_sqrt 16K 256 floats:64K floats:64K 16K
__kernel void with_sqrt(__global const float4 *body, __global float4 *out, int n)
{
    const float3 me = body[get_global_id(0)].xyz;
    float3 pull = 0;
    for (int j = 0; j < n; j++) {
        const float3 d = body[j].xyz - me;
        const float r = sqrt(dot(d, d) + 0.01f);
        pull += d * (body[j].w / (r * r * r));
    }
    out[get_global_id(0)] = (float4)(pull, 0);
}

float3 pull_of(float4 other, float3 me)
{
    const float3 d = other.xyz - me;
    const float inverse = native_rsqrt(dot(d, d) + 0.01f);
    return d * (other.w * inverse * inverse * inverse);
}

//> tiled 16K 128 floats:64K floats:64K 16K
__kernel void tiled(__global const float4 *body, __global float4 *out, int n)
{
    __local float4 tile[128];
    const float3 me = body[get_global_id(0)].xyz;
    float3 pull = 0;
    for (int first = 0; first < n; first += 128) {
        tile[get_local_id(0)] = body[first + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < 128; j++)
            pull += pull_of(tile[j], me);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = (float4)(pull, 0);
}

//> eight_per_body 16Kx8 32x8 floats:64K floats:64K 16K
__kernel void eight_per_body(__global const float4 *body, __global float4 *out, int n)
{
    __local float3 parts[8][32];
    const int x = get_local_id(0), y = get_local_id(1);
    const float3 me = body[get_global_id(0)].xyz;
    float3 pull = 0;
    for (int j = y; j < n; j += 8)
        pull += pull_of(body[j], me);
    parts[y][x] = pull;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (y == 0) {
        for (int k = 1; k < 8; k++)
            pull += parts[k][x];
        out[get_global_id(0)] = (float4)(pull, 0);
    }
}
