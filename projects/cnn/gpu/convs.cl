// For GPUs: both convolutions with their ReLU and pooling, as one forward and one backward kernel.
// A work-group keeps one image in local memory. A work-item computes a square of 2 x 2 pixels as a
// float4, row by row, so it can pool them by itself. fast.c defines the constants.

#define ACROSS1 (SIDE / 2) // squares in a row, in the first convolution and in the second
#define ACROSS2 (SIDE / 4)
#define SQUARES1 (ACROSS1 * ACROSS1)
#define SQUARES2 (ACROSS2 * ACROSS2)
#define NO_WINNER 4 // a square's winner is its largest pixel, 0 to 3, or this if none is positive

// Every plane is padded with a border of zeros, so the taps need no bounds check.
#define PITCH1 (SIDE + 2)                  // the distance between two rows, in floats
#define PITCH2 23                          // 16 would hold a row, but would cause bank conflicts
#define PLANE (PITCH2 * (ACROSS1 + 2) + 1) // odd, so that each plane starts in another bank

// In the second convolution, a team of two warps shares some filters. Each work-item has a square.
#define TEAM 64
#define TEAMS (GROUP / TEAM)

void load_image(__global const uchar *pixels, __local float *padded)
{
    for (int i = get_local_id(0); i < PITCH1 * PITCH1; i += GROUP) {
        const int y = i / PITCH1 - 1, x = i % PITCH1 - 1;
        const bool is_inside = y >= 0 && y < SIDE && x >= 0 && x < SIDE;
        padded[i] = is_inside ? (pixels[y * SIDE + x] / 255.0f - 0.286f) / 0.353f : 0.0f;
    }
}

// Returns the index, in a padded plane, of the first tap for a pixel (0 to 3) of a square.
int first_tap(int square, int pixel, int across, int pitch)
{
    return (square / across * 2 + pixel / 2 % 2) * pitch + square % across * 2 + pixel % 2;
}

// Returns the index, in conv2's padded input plane, of the pooled value of one of conv1's squares.
int pooled_at(int square)
{
    return (square / ACROSS1 + 1) * PITCH2 + square % ACROSS1 + 1;
}

// Loads the 4 x 4 inputs of a square. These 16 loads serve 36 products for every filter.
void load_patch(__local const float *first, int pitch, float patch[4][4])
{
#pragma unroll
    for (int i = 0; i < 16; i++)
        patch[i / 4][i % 4] = first[i / 4 * pitch + i % 4];
}

// Applies 3 x 3 taps, `step` apart, to a square. A whole warp reads the same weight: a broadcast.
float4 add_taps(float4 sum, float patch[4][4], __global const float *taps, int step)
{
#pragma unroll
    for (int tap = 0; tap < 9; tap++) {
        const int i = tap / 3, j = tap % 3;
        sum += taps[tap * step] *
               (float4)(patch[i][j], patch[i][j + 1], patch[i + 1][j], patch[i + 1][j + 1]);
    }
    return sum;
}

// Applies ReLU and max pooling, and records the winner, which is all that the backward pass needs.
float pool(float4 square, __global uchar *winner)
{
    const float best = fmax(fmax(square.s0, square.s1), fmax(square.s2, square.s3));
    const int pixel = square.s0 == best ? 0 : square.s1 == best ? 1 : square.s2 == best ? 2 : 3;
    *winner = best > 0.0f ? pixel : NO_WINNER;
    return fmax(best, 0.0f);
}

void store_square(float4 square, __local float *first)
{
    // A square lies one row and one column past its first tap.
    vstore2(square.lo, 0, first + PITCH2 + 1);
    vstore2(square.hi, 0, first + 2 * PITCH2 + 1);
}

//   pooled    [images][FILTERS1][SQUARES1]
//   features  [images][FILTERS2][SQUARES2]
//   winners   [images][POOLED + FEATURES]     in the order of those two
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
convs_forward(__global const uchar *all_pixels, __global const uchar *all_labels,
              __global const int *order, __global const float *restrict weights,
              __global float *pooled, __global float *features, __global uchar *winners,
              __global int *labels, int first, int images)
{
    __local float padded[PITCH1 * PITCH1], planes[FILTERS1 * PLANE];
    const int image = get_group_id(0), item = get_local_id(0), chosen = order[first + image];
    pooled += image * POOLED;
    features += image * FEATURES;
    winners += image * (POOLED + FEATURES);
    float patch[4][4];

    if (item == 0)
        labels[image] = all_labels[chosen];
    load_image(all_pixels + chosen * PIXELS, padded);
    for (int i = item; i < FILTERS1 * PLANE; i += GROUP)
        planes[i] = 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < SQUARES1) {
        load_patch(padded + first_tap(item, 0, ACROSS1, PITCH1), PITCH1, patch);
#pragma unroll
        for (int f = 0; f < FILTERS1; f++) {
            const float4 bias = weights[CONV1_BIAS + f];
            const float4 sum = add_taps(bias, patch, weights + CONV1_WEIGHT + f * 9, 1);
            const float best = pool(sum, winners + f * SQUARES1 + item);
            planes[f * PLANE + pooled_at(item)] = best;
            pooled[f * SQUARES1 + item] = best;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    enum { EACH = FILTERS2 / TEAMS };
    const int square = item % TEAM, first_filter = item / TEAM * EACH;
    if (square >= SQUARES2)
        return;
    float4 sums[EACH];
#pragma unroll
    for (int f = 0; f < EACH; f++)
        sums[f] = weights[CONV2_BIAS + first_filter + f];
    for (int channel = 0; channel < FILTERS1; channel++) {
        __global const float *taps =
            weights + CONV2_WEIGHT + (first_filter * FILTERS1 + channel) * 9;
        load_patch(planes + channel * PLANE + first_tap(square, 0, ACROSS2, PITCH2), PITCH2, patch);
#pragma unroll
        for (int f = 0; f < EACH; f++)
            sums[f] = add_taps(sums[f], patch, taps + f * FILTERS1 * 9, 1);
    }
#pragma unroll
    for (int f = 0; f < EACH; f++) {
        const int feature = (first_filter + f) * SQUARES2 + square;
        features[feature] = pool(sums[f], winners + POOLED + feature);
    }
}

// Computes conv2's weight gradients, a filter and channel per work-item. It visits only winners.
void conv2_gradients(__local const float *planes, __global const float *d_features,
                     __global const uchar *winners, __global float *part)
{
    for (int pair = get_local_id(0); pair < FILTERS2 * FILTERS1; pair += GROUP) {
        const int filter = pair / FILTERS1, channel = pair % FILTERS1;
        float sums[9] = {0.0f}, bias_sum = 0.0f;
#pragma unroll 7
        for (int square = 0; square < SQUARES2; square++) {
            const int feature = filter * SQUARES2 + square, winner = winners[feature];
            const float d_out = d_features[feature] * (winner != NO_WINNER);
            __local const float *first =
                planes + channel * PLANE + first_tap(square, winner, ACROSS2, PITCH2);
            bias_sum += d_out;
#pragma unroll
            for (int tap = 0; tap < 9; tap++)
                sums[tap] += d_out * first[tap / 3 * PITCH2 + tap % 3];
        }
#pragma unroll
        for (int tap = 0; tap < 9; tap++)
            part[CONV2_WEIGHT + pair * 9 + tap] = sums[tap];
        if (channel == 0)
            part[CONV2_BIAS + filter] = bias_sum;
    }
}

// Stores the gradient of conv2's input in `planes`. That is a convolution of the output's gradient
// with the taps in reverse order. The planes hold half of the filters at a time.
void conv2_backward(__local float *planes, __global const float *d_features,
                    __global const uchar *winners, __global const float *weights)
{
    enum { EACH = FILTERS1 / TEAMS };
    const int item = get_local_id(0), square = item % TEAM, first_channel = item / TEAM * EACH;
    __local float *first = planes + first_tap(square % SQUARES2, 0, ACROSS2, PITCH2);
    float4 sums[EACH] = {(float4)(0.0f)};
    for (int first_filter = 0; first_filter < FILTERS2; first_filter += FILTERS1) {
        for (int i = item; i < FILTERS1 * SQUARES2; i += GROUP) {
            const int feature = first_filter * SQUARES2 + i;
            const int4 has_won = (int4)(0, 1, 2, 3) == (int4)(winners[feature]);
            store_square(select((float4)(0.0f), (float4)(d_features[feature]), has_won),
                         planes + i / SQUARES2 * PLANE +
                             first_tap(i % SQUARES2, 0, ACROSS2, PITCH2));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int f = 0; f < FILTERS1 && square < SQUARES2; f++) {
            const int pair = (first_filter + f) * FILTERS1 + first_channel;
            float patch[4][4];
            load_patch(first + f * PLANE, PITCH2, patch);
#pragma unroll
            for (int c = 0; c < EACH; c++)
                sums[c] = add_taps(sums[c], patch, weights + CONV2_WEIGHT + (pair + c) * 9 + 8, -1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int c = 0; c < EACH; c++)
        if (square < SQUARES2)
            store_square(sums[c], first + (first_channel + c) * PLANE);
}

// Computes conv1's gradients with ten work-items per filter: nine for taps, one for the bias.
void conv1_gradients(__local const float *padded, __local const float *d_planes,
                     __global const uchar *winners, __global float *part)
{
    const int filter = get_local_id(0) / 10, tap = get_local_id(0) % 10;
    if (filter >= FILTERS1)
        return;
    __local const float *under_tap = padded + tap % 9 / 3 * PITCH1 + tap % 3;
    float sum = 0.0f;
#pragma unroll 14
    for (int square = 0; square < SQUARES1; square++) {
        const int winner = winners[filter * SQUARES1 + square];
        const float d_out = d_planes[filter * PLANE + pooled_at(square)] * (winner != NO_WINNER);
        const float pixel = under_tap[first_tap(square, winner, ACROSS1, PITCH1)];
        sum += d_out * (tap < 9 ? pixel : 1.0f);
    }
    part[tap < 9 ? CONV1_WEIGHT + filter * 9 + tap : CONV1_BIAS + filter] = sum;
}

// Each work-group writes its image's partial sums of the gradients, as conv_backward_part does.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
convs_backward(__global const uchar *all_pixels, __global const int *order,
               __global const float *restrict weights, __global const float *restrict pooled,
               __global const float *restrict d_features, __global const uchar *restrict winners,
               __global float *parts, int first, int images)
{
    __local float padded[PITCH1 * PITCH1], planes[FILTERS1 * PLANE];
    const int image = get_group_id(0), item = get_local_id(0);
    pooled += image * POOLED;
    d_features += image * FEATURES;
    winners += image * (POOLED + FEATURES);
    __global float *part = parts + image * PART;

    load_image(all_pixels + order[first + image] * PIXELS, padded);
    for (int i = item; i < FILTERS1 * PLANE; i += GROUP)
        planes[i] = 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < SQUARES1) {
#pragma unroll
        for (int f = 0; f < FILTERS1; f++)
            planes[f * PLANE + pooled_at(item)] = pooled[f * SQUARES1 + item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    conv2_gradients(planes, d_features, winners + POOLED, part);
    barrier(CLK_LOCAL_MEM_FENCE);
    conv2_backward(planes, d_features, winners + POOLED, weights);
    barrier(CLK_LOCAL_MEM_FENCE);
    conv1_gradients(padded, planes, winners, part);
}
