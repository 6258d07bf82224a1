// Transposing 4096 x 4096 floats.
#define N 4096
#define ARRAYS __global const float *in, __global float *out

//> direct/rows_of_256 4096x4096 256x1 floats:16M floats:16M
//> direct/squares 4096x4096 16x16 floats:16M floats:16M
__kernel void direct(ARRAYS)
{
    const int x = get_global_id(0), y = get_global_id(1);
    out[x * N + y] = in[y * N + x];
}

//> reading_columns 4096x4096 256x1 floats:16M floats:16M
__kernel void reading_columns(ARRAYS)
{
    const int x = get_global_id(0), y = get_global_id(1);
    out[y * N + x] = in[x * N + y];
}

//> row_each 4096 64 floats:16M floats:16M
__kernel void row_each(ARRAYS)
{
    for (int x = 0; x < N; x++)
        out[x * N + get_global_id(0)] = in[get_global_id(0) * N + x];
}

//> tiled/unpadded 4096x1024 32x8 floats:16M floats:16M local:4096 32
//> tiled/padded 4096x1024 32x8 floats:16M floats:16M local:4224 33
__kernel void tiled(ARRAYS, __local float *tile, int pitch)
{
    const int x = get_local_id(0), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int y = get_local_id(1); y < 32; y += 8)
        tile[y * pitch + x] = in[(top + y) * N + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = get_local_id(1); y < 32; y += 8)
        out[(left + y) * N + top + x] = tile[x * pitch + y];
}
