// For each of 16384 bags of 16 random ids, the sum of those rows of a table of 256K x 64 floats.
#define WIDTH 64

//> item_per_bag 16K 128 floats:16M ints:256K:256K floats:1M 16
__kernel void item_per_bag(__global const float *table, __global const int *ids,
                           __global float *out, int length)
{
    const int bag = get_global_id(0);
    for (int j = 0; j < WIDTH; j++) {
        float sum = 0;
        for (int i = 0; i < length; i++)
            sum += table[ids[bag * length + i] * WIDTH + j];
        out[bag * WIDTH + j] = sum;
    }
}

//> private_row 16K 128 floats:16M ints:256K:256K floats:1M 16 64
__kernel void private_row(__global const float *table, __global const int *ids, __global float *out,
                          int length, int width)
{
    const int bag = get_global_id(0);
    float sums[WIDTH] = {0};
    for (int i = 0; i < length; i++) {
        const int row = ids[bag * length + i];
        for (int j = 0; j < width; j++)
            sums[j] += table[row * width + j];
    }
    for (int j = 0; j < width; j++)
        out[bag * width + j] = sums[j];
}

//> vectors 16x16K 16x16 floats:16M ints:256K:256K floats:1M 16
__kernel void vectors(__global const float4 *table, __global const int *ids, __global float4 *out,
                      int length)
{
    const int j = get_global_id(0), bag = get_global_id(1);
    float4 sum = 0;
    for (int i = 0; i < length; i++)
        sum += table[ids[bag * length + i] * (WIDTH / 4) + j];
    out[bag * (WIDTH / 4) + j] = sum;
}
