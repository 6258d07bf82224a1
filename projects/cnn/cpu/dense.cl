// For CPUs: both dense layers and the loss, in three kernels. The matrix products use register
// blocks of vectors, like day 3's simd rung. A work-group is one work-item. fast.c defines the
// constants; WIDE is 2 with AVX-512, else 1.

#define STRIP 32               // images, outputs or features for a work-item: two vectors
#define EDGE (2 * WIDE)        // the side of fc1_forward's register block
#define ROWS (WIDE * WIDE * 2) // the height of multiply's register block

// Without this, PoCL does not inline the functions, and their arrays cannot stay in registers.
#define INLINE __attribute__((always_inline))

INLINE float add_lanes(float16 vector)
{
    const float8 eight = vector.lo + vector.hi;
    const float4 four = eight.lo + eight.hi;
    return (four.s0 + four.s1) + (four.s2 + four.s3);
}

// An image's features and an output's weights are both rows, so each dot product uses vectors.
// Range: HIDDEN / STRIP x images / STRIP.       sums [images][HIDDEN]
__kernel void fc1_forward(__global const float16 *features, __global const float16 *weights,
                          __global float *sums, int images)
{
    enum { VECTORS = FEATURES / 16 };
    const int left = get_global_id(0) * STRIP, top = get_global_id(1) * STRIP;
    for (int image = top; image < top + STRIP && image < images; image += EDGE)
        for (int output = left; output < left + STRIP; output += EDGE) {
            // Beyond the last image, repeat that image. Those sums are never stored.
            __global const float16 *a[EDGE], *b = weights + FC1_WEIGHT / 16 + output * VECTORS;
#pragma unroll
            for (int r = 0; r < EDGE; r++)
                a[r] = features + min(image + r, images - 1) * VECTORS;
            float16 block[EDGE * EDGE] = {(float16)(0.0f)};
            for (int v = 0; v < VECTORS; v++) {
#pragma unroll
                for (int i = 0; i < EDGE * EDGE; i++)
                    block[i] += a[i / EDGE][v] * b[i % EDGE * VECTORS + v];
            }
#pragma unroll
            for (int i = 0; i < EDGE * EDGE; i++)
                if (image + i / EDGE < images)
                    sums[(image + i / EDGE) * HIDDEN + output + i % EDGE] = add_lanes(block[i]);
        }
}

// Finishes the forward pass from fc1's sums, and runs the backward pass back to them.
// Range: images.
__kernel void turn_round(__global const float16 *sums, __global const float *weights,
                         __global const int *labels, __global float16 *hidden,
                         __global float16 *d_hidden, __global float *d_scores,
                         __global float *all_scores, __global float *all_losses, int first,
                         int images)
{
    enum { VECTORS = HIDDEN / 16 };
    __global const float16 *fc2 = (__global const float16 *)(weights + FC2_WEIGHT);
    const int image = get_global_id(0), label = labels[image];
    __global float *scores = all_scores + (first + image) * CLASSES;
    hidden += image * VECTORS;
    d_scores += image * CLASSES;

    for (int v = 0; v < VECTORS; v++)
        hidden[v] = fmax(sums[image * VECTORS + v] + vload16(v, weights + FC1_BIAS), 0.0f);
    float top = -INFINITY, total = 0.0f;
    for (int c = 0; c < CLASSES; c++) {
        float16 sum = 0.0f;
        for (int v = 0; v < VECTORS; v++)
            sum += hidden[v] * fc2[c * VECTORS + v];
        scores[c] = weights[FC2_BIAS + c] + add_lanes(sum);
        top = fmax(top, scores[c]);
    }

    for (int c = 0; c < CLASSES; c++)
        total += exp(scores[c] - top);
    all_losses[first + image] = log(total) - (scores[label] - top);
    for (int c = 0; c < CLASSES; c++)
        d_scores[c] = (exp(scores[c] - top) / total - (c == label)) / images;

    for (int v = 0; v < VECTORS; v++) {
        float16 d_value = 0.0f;
        for (int c = 0; c < CLASSES; c++)
            d_value += d_scores[c] * fc2[c * VECTORS + v];
        d_hidden[image * VECTORS + v] = hidden[v] > 0.0f ? d_value : (float16)(0.0f);
    }
}

// Computes one strip of out = a * b, where out and b have `width` columns. Element t of a's row r
// is a[r * row_step + t * term_step], so swapping the steps transposes a without a copy.
INLINE void multiply(__global const float *a, int rows, int row_step, int term_step, int terms,
                     __global const float *b, __global float *out, int width)
{
    for (int top = 0; top < rows; top += ROWS) {
        float16 block[ROWS][2] = {{(float16)(0.0f)}};
        for (int term = 0; term < terms; term++) {
            __global const float16 *from_b = (__global const float16 *)(b + term * width);
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                const float from_a = (a + term * term_step)[min(top + r, rows - 1) * row_step];
                block[r][0] += from_a * from_b[0];
                block[r][1] += from_a * from_b[1];
            }
        }
#pragma unroll
        for (int i = 0; i < ROWS * 2; i++)
            if (top + i / 2 < rows)
                ((__global float16 *)(out + (top + i / 2) * width))[i % 2] = block[i / 2][i % 2];
    }
}

INLINE void column_sums(__global const float *cells, int rows, int width, __global float *sums)
{
    for (int col = 0; col < width; col++) {
        float sum = 0.0f;
        for (int row = 0; row < rows; row++)
            sum += cells[row * width + col];
        sums[col] = sum;
    }
}

// Range: FEATURES / STRIP. The first few work-items also compute the small gradients.
__kernel void fcs_backward(__global const float *features, __global const float *hidden,
                           __global const float *d_hidden, __global const float *d_scores,
                           __global const float *weights, __global float *d_features,
                           __global float *gradients, int images)
{
    const int left = get_global_id(0) * STRIP;
    multiply(d_hidden, HIDDEN, 1, HIDDEN, images, features + left, gradients + FC1_WEIGHT + left,
             FEATURES);
    multiply(d_hidden, images, HIDDEN, 1, HIDDEN, weights + FC1_WEIGHT + left, d_features + left,
             FEATURES);
    if (left < HIDDEN)
        multiply(d_scores, CLASSES, 1, CLASSES, images, hidden + left,
                 gradients + FC2_WEIGHT + left, HIDDEN);
    if (left == HIDDEN) {
        column_sums(d_hidden, images, HIDDEN, gradients + FC1_BIAS);
        column_sums(d_scores, images, CLASSES, gradients + FC2_BIAS);
    }
}
