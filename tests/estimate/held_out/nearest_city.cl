// For each of 4096 places on a globe, the nearest of 8192 cities. A point is latitude, longitude.

//> haversine 4K 64 floats:8K floats:16K ints:4K:1 8K
__kernel void haversine(__global const float2 *places, __global const float2 *cities,
                        __global int *out, int n)
{
    const float2 p = places[get_global_id(0)];
    float best = INFINITY;
    int which = 0;
    for (int i = 0; i < n; i++) {
        const float2 c = cities[i];
        const float h =
            pow(sin((c.x - p.x) / 2), 2.0f) + cos(p.x) * cos(c.x) * pow(sin((c.y - p.y) / 2), 2.0f);
        const float km = 12742 * asin(sqrt(h));
        if (km < best) {
            best = km;
            which = i;
        }
    }
    out[get_global_id(0)] = which;
}

float4 direction(float2 p)
{
    return (float4)(cos(p.x) * cos(p.y), cos(p.x) * sin(p.y), sin(p.x), 0);
}

// The shortest chord belongs to the shortest arc.
//> chords_in_tiles 4K 128 floats:8K floats:16K ints:4K:1 8K
__kernel void chords_in_tiles(__global const float2 *places, __global const float2 *cities,
                              __global int *out, int n)
{
    __local float4 tile[128];
    const float4 p = direction(places[get_global_id(0)]);
    float best = INFINITY;
    int which = 0;
    for (int first = 0; first < n; first += 128) {
        tile[get_local_id(0)] = direction(cities[first + get_local_id(0)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 128; i++) {
            const float3 d = tile[i].xyz - p.xyz;
            if (dot(d, d) < best) {
                best = dot(d, d);
                which = first + i;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = which;
}

//> group_per_place 512K 128 floats:8K floats:16K ints:4K:1 8K
__kernel void group_per_place(__global const float2 *places, __global const float2 *cities,
                              __global int *out, int n)
{
    __local float bests[128];
    __local int whiches[128];
    const int id = get_local_id(0);
    const float2 p = places[get_group_id(0)];
    const float scale = cos(p.x);
    float best = INFINITY;
    int which = 0;
    for (int i = id; i < n; i += 128) {
        const float2 c = cities[i], s = native_sin((c - p) * 0.5f);
        const float h = s.x * s.x + scale * native_cos(c.x) * s.y * s.y;
        if (h < best) {
            best = h;
            which = i;
        }
    }
    bests[id] = best;
    whiches[id] = which;
    for (int step = 64; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < step && bests[id + step] < bests[id]) {
            bests[id] = bests[id + step];
            whiches[id] = whiches[id + step];
        }
    }
    if (id == 0)
        out[get_group_id(0)] = whiches[0];
}
