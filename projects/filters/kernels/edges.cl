// The Sobel filter: each pixel becomes the magnitude of the picture's gradient there.

// Returns the two values whose edges are wanted: the visible brightness, and alpha.
float2 brightness_and_alpha(PIXEL pixel)
{
    const float4 value = convert_float4(pixel);
    const float brightness = 0.299f * value.x + 0.587f * value.y + 0.114f * value.z;
    return (float2)(brightness * value.w / MAX_LEVEL, value.w);
}

__kernel void edges(__global const PIXEL *in, __global PIXEL *out, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float2 across = 0.0f, down = 0.0f;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            const float2 value = brightness_and_alpha(
                in[clamp(y + j, 0, height - 1) * width + clamp(x + i, 0, width - 1)]);
            across += (float)(i * (2 - j * j)) * value; // right minus left; middle row twice
            down += (float)(j * (2 - i * i)) * value;
        }
    const float2 magnitude = sqrt(across * across + down * down);
    const float grey = fmax(magnitude.x, magnitude.y);
    out[y * width + x] = CONVERT_PIXEL((float4)(grey, grey, grey, (float)MAX_LEVEL));
}
