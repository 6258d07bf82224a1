// One 7-point Jacobi step for the inside of a 256x256x128 grid of doubles.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

enum { ROW = 256, PLANE = 256 * 256, DEPTH = 128 };

void update(__global const double *in, __global double *out, int x, int y, int z)
{
    const int i = z * PLANE + y * ROW + x;
    if (x > 0 && x < ROW - 1 && y > 0 && y < ROW - 1 && z > 0 && z < DEPTH - 1)
        out[i] = (in[i] + in[i - 1] + in[i + 1] + in[i - ROW] + in[i + ROW] + in[i - PLANE] +
                  in[i + PLANE]) /
                 7;
}

//> line_each 256x128 16x16 doubles:8M doubles:8M
__kernel void line_each(__global const double *in, __global double *out)
{
    for (int x = 0; x < ROW; x++)
        update(in, out, x, get_global_id(0), get_global_id(1));
}

//> cell_each/cubes 256x256x128 4x4x4 doubles:8M doubles:8M
//> cell_each/slabs 256x256x128 64x4x1 doubles:8M doubles:8M
__kernel void cell_each(__global const double *in, __global double *out)
{
    update(in, out, get_global_id(0), get_global_id(1), get_global_id(2));
}

//> marching 256x256 32x4 doubles:8M doubles:8M
__kernel void marching(__global const double *restrict in, __global double *restrict out)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x == 0 || x == ROW - 1 || y == 0 || y == ROW - 1)
        return;
    int i = PLANE + y * ROW + x;
    double below = in[i - PLANE], here = in[i];
    for (int z = 1; z < DEPTH - 1; z++, i += PLANE) {
        const double above = in[i + PLANE];
        out[i] =
            (here + in[i - 1] + in[i + 1] + in[i - ROW] + in[i + ROW] + below + above) * (1.0 / 7);
        below = here;
        here = above;
    }
}
