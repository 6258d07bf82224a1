// The nearest of 32 centres to each of 512K points of 16 features.

#define NEAREST(FEATURE)                                         \
    float best = INFINITY;                                       \
    int nearest = 0;                                             \
    for (int c = 0; c < k; c++) {                                \
        float sum = 0;                                           \
        for (int f = 0; f < features; f++) {                     \
            const float d = FEATURE - centres[c * features + f]; \
            sum += d * d;                                        \
        }                                                        \
        if (sum < best) {                                        \
            best = sum;                                          \
            nearest = c;                                         \
        }                                                        \
    }                                                            \
    out[i] = nearest

//> by_point 512K 256 floats:8M floats:512 ints:512K:1 32 16
__kernel void by_point(__global const float *points, __global const float *centres,
                       __global int *out, int k, int features)
{
    const int i = get_global_id(0);
    NEAREST(points[i * features + f]);
}

//> by_feature 512K 256 floats:8M floats:512 ints:512K:1 32 16
__kernel void by_feature(__global const float *points, __global const float *centres,
                         __global int *out, int k, int features)
{
    const int i = get_global_id(0), n = get_global_size(0);
    NEAREST(points[f * n + i]);
}

//> staged 512K 256 floats:8M floats:512 ints:512K:1 32 16 local:16K
__kernel void staged(__global const float *points, __constant float *centres, __global int *out,
                     int k, int features, __local float *tile)
{
    const int i = get_global_id(0), l = get_local_id(0);
    for (int j = l; j < 256 * features; j += 256)
        tile[j] = points[get_group_id(0) * 256 * features + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    NEAREST(tile[l * features + f]);
}

//> in_registers 512K 256 floats:8M floats:512 ints:512K:1 32
__kernel void in_registers(__global const float *points, __constant float *centres,
                           __global int *out, int k)
{
    const int i = get_global_id(0), n = get_global_size(0), features = 16;
    float point[16];
    for (int f = 0; f < features; f++)
        point[f] = points[f * n + i];
    NEAREST(point[f]);
}
