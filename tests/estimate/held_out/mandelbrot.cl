// The Mandelbrot set at 2048x2048, with at most 256 steps a pixel.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

int escape(int column, int row, int limit)
{
    const float a = column * (3.0f / 2048) - 2, b = row * (3.0f / 2048) - 1.5f;
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < limit && x * x + y * y <= 4; steps++) {
        const float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
    }
    return steps;
}

//> row_each 2K 32 ints:4M:1 256
__kernel void row_each(__global int *out, int limit)
{
    const int row = get_global_id(0);
    for (int column = 0; column < 2048; column++)
        out[row * 2048 + column] = escape(column, row, limit);
}

//> double_and_sqrt 2Kx2K 16x16 ints:4M:1 256
__kernel void double_and_sqrt(__global int *out, int limit)
{
    const int column = get_global_id(0), row = get_global_id(1);
    const double a = column * 3.0 / 2048 - 2, b = row * 3.0 / 2048 - 1.5;
    double x = 0, y = 0;
    int steps = 0;
    for (; steps < limit && sqrt(x * x + y * y) <= 2; steps++) {
        const double next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
    }
    out[row * 2048 + column] = steps;
}

//> pixel_each/groups_of_2x2 2Kx2K 2x2 ints:4M:1 256
//> pixel_each 2Kx2K 16x16 ints:4M:1 256
__kernel void pixel_each(__global int *out, int limit)
{
    const int column = get_global_id(0), row = get_global_id(1);
    out[row * 2048 + column] = escape(column, row, limit);
}
