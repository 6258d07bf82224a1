// The median of each channel in the square around a pixel. It is the largest number with less than
// half of the square below it, so a binary search finds it bit by bit, without sorting.
__kernel void median(__global const PIXEL *in, __global PIXEL *out, int width, int height,
                     int radius)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    int4 found = 0;
    for (int bit = (MAX_LEVEL + 1) / 2; bit > 0; bit /= 2) {
        const int4 guess = found + bit;
        int4 balance = 0; // the weight of the values below the guess, minus that of the others
        for (int j = -radius; j <= radius; j++)
            for (int i = -radius; i <= radius; i++) {
                const int4 pixel = convert_int4(
                    in[clamp(y + j, 0, height - 1) * width + clamp(x + i, 0, width - 1)]);
                const int4 weight = (int4)(pixel.w, pixel.w, pixel.w, 1); // colours count by alpha
                balance += pixel < guess ? weight : -weight; // selects for each channel separately
            }
        found = balance < 0 ? guess : found;
    }
    out[y * width + x] = CONVERT_PIXEL(found);
}
