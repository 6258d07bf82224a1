// A seven-point stencil on a grid of 256 x 256 x 128 floats, whose edges repeat outwards.
#define NX 256
#define NY 256
#define NZ 128
#define AT(x, y, z) (((z)*NY + (y)) * NX + (x))

float point(__global const float *in, int x, int y, int z)
{
    return 0.4f * in[AT(x, y, z)] +
           0.1f * (in[AT(max(x - 1, 0), y, z)] + in[AT(min(x + 1, NX - 1), y, z)] +
                   in[AT(x, max(y - 1, 0), z)] + in[AT(x, min(y + 1, NY - 1), z)] +
                   in[AT(x, y, max(z - 1, 0))] + in[AT(x, y, min(z + 1, NZ - 1))]);
}

//> item_per_row 256x128 16x16 floats:8M floats:8M
__kernel void item_per_row(__global const float *in, __global float *out)
{
    const int y = get_global_id(0), z = get_global_id(1);
    for (int x = 0; x < NX; x++)
        out[AT(x, y, z)] = point(in, x, y, z);
}

//> z_first 128x256x256 8x8x4 floats:8M floats:8M
__kernel void z_first(__global const float *in, __global float *out)
{
    const int z = get_global_id(0), y = get_global_id(1), x = get_global_id(2);
    out[AT(x, y, z)] = point(in, x, y, z);
}

//> x_first 256x256x128 32x4x2 floats:8M floats:8M
__kernel void x_first(__global const float *in, __global float *out)
{
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    out[AT(x, y, z)] = point(in, x, y, z);
}

// Each work-item climbs 16 planes, and keeps its own column in registers.
//> marching 256x256x8 64x4x1 floats:8M floats:8M
__kernel void marching(__global const float *restrict in, __global float *restrict out)
{
    const int x = get_global_id(0), y = get_global_id(1), first = get_global_id(2) * 16;
    float below = in[AT(x, y, max(first - 1, 0))], here = in[AT(x, y, first)];
    for (int z = first; z < first + 16; z++) {
        const float above = in[AT(x, y, min(z + 1, NZ - 1))];
        out[AT(x, y, z)] =
            0.4f * here +
            0.1f * (in[AT(max(x - 1, 0), y, z)] + in[AT(min(x + 1, NX - 1), y, z)] +
                    in[AT(x, max(y - 1, 0), z)] + in[AT(x, min(y + 1, NY - 1), z)] + below + above);
        below = here;
        here = above;
    }
}
