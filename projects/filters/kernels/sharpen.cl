// An unsharp mask: the picture minus its blur is the detail, and adding more of that sharpens. This
// kernel runs after blur_down, in place of blur_across.
__kernel void sharpen(__global const float4 *band, __global PIXEL *out, int width, int height,
                      __constant float *weights, int radius, __global const PIXEL *in, float amount)
{
    const int x = get_global_id(0), y = get_global_id(1), row = y - get_global_offset(1);
    if (x >= width || y >= height)
        return;

    float4 sum = 0.0f;
    for (int i = 0; i <= 2 * radius; i++)
        sum += weights[i] * band[row * width + clamp(x + i - radius, 0, width - 1)];

    const float4 pixel = convert_float4(in[y * width + x]);
    const float4 detail = pixel - sum / fmax(sum.w, FLT_MIN);
    const float4 amounts = (float4)(amount, amount, amount, 0.0f); // alpha stays as it is
    out[y * width + x] = CONVERT_PIXEL(pixel + amounts * detail);
}
