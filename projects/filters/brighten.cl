// One work-item for each pixel. A uchar4 is its four bytes: red, green, blue and alpha.
__kernel void brighten(__global const uchar4 *in, __global uchar4 *out, int width, float gain)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float4 pixel = convert_float4(in[y * width + x]);
    const float4 brighter = pixel * (float4)(gain, gain, gain, 1.0f);
    // _sat clamps each value to 0..255, and _rte rounds it to the nearest whole number.
    out[y * width + x] = convert_uchar4_sat_rte(brighter);
}
