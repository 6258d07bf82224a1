// For CPUs: both convolutions with their ReLU and pooling, as one forward and one backward kernel.
// A work-item takes ITEM_IMAGES images, one at a time, so that each stays in the cache. A float16
// holds one pixel of 16 channels. fast.c defines the constants; WIDE is 2 with AVX-512, else 1.

#define ACROSS1 (SIDE / 2) // squares of 2 x 2 pixels in a row, in each of the convolutions
#define ACROSS2 (SIDE / 4)
#define SQUARES1 (ACROSS1 * ACROSS1)
#define SQUARES2 (ACROSS2 * ACROSS2)
#define NO_WINNER 4 // a square's winner is its largest pixel, 0 to 3, or this if none is positive

// Every plane is padded with a border of zeros, so the taps need no bounds check.
#define PITCH1 (SIDE + 2)
#define PITCH2 (ACROSS1 + 2)
#define TAP(tap, pitch) ((tap) / 3 * (pitch) + (tap) % 3) // a tap's offset from the first tap
#define PIXEL(pixel, pitch) ((pixel) / 2 * (pitch) + (pixel) % 2) // a pixel's offset in its square

// Without this, PoCL does not inline the functions, and their arrays cannot stay in registers.
#define INLINE __attribute__((always_inline))

INLINE void load_image(__global const uchar *pixels, float padded[PITCH1 * PITCH1])
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            padded[(y + 1) * PITCH1 + x + 1] = (pixels[y * SIDE + x] / 255.0f - 0.286f) / 0.353f;
}

// Loads sixteen weights that lie `step` apart, since PyTorch's layout does not suit vectors.
INLINE float16 gather(__global const float *first, int step)
{
    float lanes[16];
    for (int i = 0; i < 16; i++)
        lanes[i] = first[i * step];
    return vload16(0, lanes);
}

INLINE void scatter(float16 vector, __global float *first, int step)
{
    float lanes[16];
    vstore16(vector, 0, lanes);
    for (int i = 0; i < 16; i++)
        first[i * step] = lanes[i];
}

// Applies ReLU and max pooling, and records the winner, which is all that the backward pass needs.
INLINE float16 pool(const float16 square[4], __global uchar16 *winners)
{
    float16 best = 0.0f;
    int16 winner = NO_WINNER;
#pragma unroll
    for (int pixel = 0; pixel < 4; pixel++) {
        winner = square[pixel] > best ? (int16)(pixel) : winner; // selects in each lane
        best = square[pixel] > best ? square[pixel] : best;
    }
    *winners = convert_uchar16(winner);
    return best;
}

// Computes one square for WIDE * 16 filters. The sums stay in registers for all 144 terms.
INLINE void conv2_square(const float16 *first, float16 taps[9][FILTERS1][WIDE],
                         float16 sums[WIDE][4])
{
    for (int tap = 0; tap < 9; tap++) {
        const float *under_tap = (const float *)(first + TAP(tap, PITCH2));
#pragma unroll
        for (int channel = 0; channel < FILTERS1; channel++) {
#pragma unroll
            for (int i = 0; i < 4 * WIDE; i++)
                sums[i % WIDE][i / WIDE] += taps[tap][channel][i % WIDE] *
                                            under_tap[PIXEL(i / WIDE, PITCH2) * 16 + channel];
        }
    }
}

//   pooled    [images][SQUARES1]                  vectors
//   features  [images][FILTERS2][SQUARES2]        as the dense layers want them
//   winners   [images][SQUARES1 + SQUARES2 * 2]   vectors
__kernel void convs_forward(__global const uchar *all_pixels, __global const uchar *all_labels,
                            __global const int *order, __global const float *weights,
                            __global float16 *pooled, __global float *features,
                            __global uchar16 *winners, __global int *labels, int first, int images)
{
    float16 taps1[9], taps2[2 / WIDE][9][FILTERS1][WIDE];
    for (int tap = 0; tap < 9; tap++) {
        taps1[tap] = gather(weights + CONV1_WEIGHT + tap, 9);
        for (int channel = 0; channel < FILTERS1; channel++)
            for (int v = 0; v < 2; v++)
                taps2[v / WIDE][tap][channel][v % WIDE] = gather(
                    weights + CONV2_WEIGHT + (v * 16 * FILTERS1 + channel) * 9 + tap, FILTERS1 * 9);
    }
    const float16 bias1 = vload16(0, weights + CONV1_BIAS);
    const float16 bias2[2] = {vload16(0, weights + CONV2_BIAS), vload16(1, weights + CONV2_BIAS)};
    float padded[PITCH1 * PITCH1] = {0.0f};
    float16 plane[PITCH2 * PITCH2] = {(float16)(0.0f)};

    const int start = get_global_id(0) * ITEM_IMAGES;
    for (int image = start; image < start + ITEM_IMAGES && image < images; image++) {
        __global uchar16 *winner = winners + image * (SQUARES1 + SQUARES2 * 2);
        labels[image] = all_labels[order[first + image]];
        load_image(all_pixels + order[first + image] * PIXELS, padded);

        for (int row = 0; row < ACROSS1; row++)
            for (int col = 0; col < ACROSS1; col++) {
                const float *corner = padded + 2 * (row * PITCH1 + col);
                float16 sums[4] = {bias1, bias1, bias1, bias1};
#pragma unroll
                for (int i = 0; i < 9 * 4; i++)
                    sums[i % 4] += taps1[i / 4] * corner[TAP(i / 4, PITCH1) + PIXEL(i % 4, PITCH1)];
                const float16 best = pool(sums, winner++);
                plane[(row + 1) * PITCH2 + col + 1] = best;
                pooled[image * SQUARES1 + row * ACROSS1 + col] = best;
            }

        for (int square = 0; square < SQUARES2; square++)
            for (int v = 0; v < 2; v += WIDE) {
                float16 sums[WIDE][4];
#pragma unroll
                for (int i = 0; i < 4 * WIDE; i++)
                    sums[i / 4][i % 4] = bias2[v + i / 4];
                conv2_square(plane + 2 * (square / ACROSS2 * PITCH2 + square % ACROSS2),
                             taps2[v / WIDE], sums);
#pragma unroll
                for (int w = 0; w < WIDE; w++)
                    scatter(pool(sums[w], winner++),
                            features + image * FEATURES + (v + w) * 16 * SQUARES2 + square,
                            SQUARES2);
            }
    }
}

// The backward pass for one filter and one image. Only winners have a gradient, so it visits only
// those, and scatters to their nine inputs. That is no race: one work-item owns the whole image.
INLINE float conv2_backward(__global const float *d_features, __global const uchar *winners,
                            const float16 *plane, float16 *d_plane, const float16 taps[9],
                            float16 d_taps[9])
{
    // List the winners first, without a branch that the processor could mispredict.
    int offsets[SQUARES2], count = 0;
    float d_winners[SQUARES2], bias_sum = 0.0f;
#pragma unroll
    for (int square = 0; square < SQUARES2; square++) {
        const uint winner = winners[square * FILTERS2];
        offsets[count] = 2 * (square / ACROSS2 * PITCH2 + square % ACROSS2) + PIXEL(winner, PITCH2);
        d_winners[count] = d_features[square];
        count += winner != NO_WINNER;
    }

    float16 sums[9];
#pragma unroll
    for (int tap = 0; tap < 9; tap++)
        sums[tap] = d_taps[tap];
    for (int i = 0; i < count; i++) {
        const float d_out = d_winners[i];
        const float16 *first = plane + offsets[i];
        float16 *d_first = d_plane + offsets[i];
        bias_sum += d_out;
#pragma unroll
        for (int tap = 0; tap < 9; tap++) {
            sums[tap] += d_out * first[TAP(tap, PITCH2)];
            d_first[TAP(tap, PITCH2)] += d_out * taps[tap];
        }
    }
#pragma unroll
    for (int tap = 0; tap < 9; tap++)
        d_taps[tap] = sums[tap];
    return bias_sum;
}

// Each work-item writes its partial sums of the gradients, which add_parts adds up.
__kernel void convs_backward(__global const uchar *all_pixels, __global const int *order,
                             __global const float *weights, __global const float16 *pooled,
                             __global const float *d_features, __global const uchar16 *winners,
                             __global float *parts, int first, int images)
{
    float16 taps2[FILTERS2][9], d_taps2[FILTERS2][9] = {{(float16)(0.0f)}};
    for (int f = 0; f < FILTERS2; f++)
        for (int tap = 0; tap < 9; tap++)
            taps2[f][tap] = gather(weights + CONV2_WEIGHT + f * FILTERS1 * 9 + tap, 9);
    float16 d_taps1[9] = {(float16)(0.0f)}, d_bias1 = 0.0f;
    float padded[PITCH1 * PITCH1] = {0.0f}, d_bias2[FILTERS2] = {0.0f};
    float16 plane[PITCH2 * PITCH2] = {(float16)(0.0f)};

    const int start = get_global_id(0) * ITEM_IMAGES;
    for (int image = start; image < start + ITEM_IMAGES && image < images; image++) {
        __global const uchar16 *winner = winners + image * (SQUARES1 + SQUARES2 * 2);
        load_image(all_pixels + order[first + image] * PIXELS, padded);
        for (int row = 0; row < ACROSS1; row++)
            for (int col = 0; col < ACROSS1; col++)
                plane[(row + 1) * PITCH2 + col + 1] =
                    pooled[image * SQUARES1 + row * ACROSS1 + col];

        float16 d_plane[PITCH2 * PITCH2] = {(float16)(0.0f)};
        for (int f = 0; f < FILTERS2; f++)
            d_bias2[f] += conv2_backward(d_features + image * FEATURES + f * SQUARES2,
                                         (__global const uchar *)(winner + SQUARES1) + f, plane,
                                         d_plane, taps2[f], d_taps2[f]);

        for (int row = 0; row < ACROSS1; row++)
            for (int col = 0; col < ACROSS1; col++) {
                const float *corner = padded + 2 * (row * PITCH1 + col);
                const int16 winners1 = convert_int16(*winner++);
                const float16 d_pooled = d_plane[(row + 1) * PITCH2 + col + 1];
#pragma unroll
                for (int pixel = 0; pixel < 4; pixel++) {
                    const float16 d_out = winners1 == pixel ? d_pooled : (float16)(0.0f);
                    d_bias1 += d_out;
#pragma unroll
                    for (int tap = 0; tap < 9; tap++)
                        d_taps1[tap] += d_out * corner[TAP(tap, PITCH1) + PIXEL(pixel, PITCH1)];
                }
            }
    }

    __global float *part = parts + get_global_id(0) * PART;
    vstore16(d_bias1, 0, part + CONV1_BIAS);
#pragma unroll
    for (int tap = 0; tap < 9; tap++)
        scatter(d_taps1[tap], part + CONV1_WEIGHT + tap, 9);
    for (int f = 0; f < FILTERS2; f++) {
        part[CONV2_BIAS + f] = d_bias2[f];
        for (int tap = 0; tap < 9; tap++)
            scatter(d_taps2[f][tap], part + CONV2_WEIGHT + f * FILTERS1 * 9 + tap, 9);
    }
}
