// Turning a 4096 x 4096 picture of RGB bytes into grey bytes.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

uint grey(uint r, uint g, uint b)
{
    return (77 * r + 150 * g + 29 * b) >> 8;
}

//> item_per_row 4K 64 ints:12M:2147483647 ints:4M:1 4096
__kernel void item_per_row(__global const uchar *rgb, __global uchar *out, int width)
{
    for (int x = 0; x < width; x++) {
        const int i = get_global_id(0) * width + x;
        out[i] = grey(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
    }
}

//> double_constants 4096x4096 16x16 ints:12M:2147483647 ints:4M:1 4096
__kernel void double_constants(__global const uchar *rgb, __global uchar *out, int width)
{
    const int i = get_global_id(1) * width + get_global_id(0);
    out[i] = 0.299 * rgb[3 * i] + 0.587 * rgb[3 * i + 1] + 0.114 * rgb[3 * i + 2];
}

//> fixed_point 16M 256 ints:12M:2147483647 ints:4M:1
__kernel void fixed_point(__global const uchar *rgb, __global uchar *out)
{
    const int i = get_global_id(0);
    out[i] = grey(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}

//> four_pixels 4M 256 ints:12M:2147483647 ints:4M:1
__kernel void four_pixels(__global const uchar4 *rgb, __global uchar4 *out)
{
    const int i = get_global_id(0);
    const uchar4 a = rgb[3 * i], b = rgb[3 * i + 1], c = rgb[3 * i + 2];
    out[i] = (uchar4)(grey(a.x, a.y, a.z), grey(a.w, b.x, b.y), grey(b.z, b.w, c.x),
                      grey(c.y, c.z, c.w));
}
