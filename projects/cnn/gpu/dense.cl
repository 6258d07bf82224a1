// For GPUs: both dense layers and the loss, with day 3's tiles. fast.c defines the constants.

#define TILE 32          // a group computes TILE x TILE cells, and a work-item four of one column
#define PITCH (TILE + 4) // a tile's row: a multiple of 4 for float4, but not of the 32 banks

// A strided matrix. A line is a row of A or a column of B, and term t of line l is
// cells[l * line_step + t * term_step]. Swapping the steps transposes it without a copy.
typedef struct {
    __global const float *cells;
    int lines, line_step, term_step;
} Matrix;

void load_tile(__local float *tile, Matrix from, int first_line, int start, int terms)
{
#pragma unroll
    for (int i = 0; i < TILE * TILE; i += GROUP) {
        // Neighbouring work-items read neighbouring addresses, so that the loads are coalesced.
        const int near = get_local_id(0) % TILE, far = (i + get_local_id(0)) / TILE;
        const int line = from.term_step == 1 ? far : near, term = from.term_step == 1 ? near : far;
        const int at = (first_line + line) * from.line_step + (start + term) * from.term_step;
        const bool exists = first_line + line < from.lines && start + term < terms;
        tile[term * PITCH + line] = exists ? from.cells[at] : 0.0f;
    }
}

// Computes one tile of out[a.lines][b.lines]. Each cell is the dot product of two lines.
void multiply(Matrix a, Matrix b, int terms, __global float *out, int top, int left,
              __local float4 *tile_a, __local float *tile_b)
{
    const int x = get_local_id(0) % TILE, y = get_local_id(0) / TILE;
    float4 sum = 0.0f;
    for (int start = 0; start < terms; start += TILE) {
        load_tile((__local float *)tile_a, a, top, start, terms);
        load_tile(tile_b, b, left, start, terms);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int term = 0; term < TILE; term++)
            sum += tile_a[term * (PITCH / 4) + y] * tile_b[term * PITCH + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const float cells[4] = {sum.s0, sum.s1, sum.s2, sum.s3};
#pragma unroll
    for (int r = 0; r < 4; r++)
        if (top + 4 * y + r < a.lines)
            out[(top + 4 * y + r) * b.lines + left + x] = cells[r];
}

// 16 tiles would leave most of a GPU idle, so the long sum is split into slices ("split-K").
// Groups: HIDDEN / TILE x images / TILE x SLICES.       slices [SLICES][images][HIDDEN]
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
fc1_forward(__global const float *features, __global const float *weights, __global float *slices,
            int images)
{
    __local float4 tile_a[TILE * PITCH / 4];
    __local float tile_b[TILE * PITCH];
    const int slice = get_group_id(2), terms = FEATURES / SLICES;
    const Matrix a = {features + slice * terms, images, FEATURES, 1};
    const Matrix b = {weights + FC1_WEIGHT + slice * terms, HIDDEN, FEATURES, 1};
    multiply(a, b, terms, slices + slice * images * HIDDEN, get_group_id(1) * TILE,
             get_group_id(0) * TILE, tile_a, tile_b);
}

// Finishes the forward pass from fc1's sums, and runs the backward pass back to them. A work-group
// takes one image, and a work-item one hidden unit.
__kernel __attribute__((reqd_work_group_size(HIDDEN, 1, 1))) void
turn_round(__global const float *slices, __global const float *weights, __global const int *labels,
           __global float *hidden, __global float *d_hidden, __global float *d_scores,
           __global float *all_scores, __global float *all_losses, int first, int images)
{
    __local float terms[CLASSES][HIDDEN + 1], scores[CLASSES];
    const int image = get_group_id(0), item = get_local_id(0), label = labels[image];

    float sum = weights[FC1_BIAS + item], own_weights[CLASSES];
    for (int slice = 0; slice < SLICES; slice++)
        sum += slices[(slice * images + image) * HIDDEN + item];
    const float value = fmax(sum, 0.0f);
    for (int c = 0; c < CLASSES; c++) {
        own_weights[c] = weights[FC2_WEIGHT + c * HIDDEN + item];
        terms[c][item] = value * own_weights[c];
    }
    hidden[image * HIDDEN + item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item < CLASSES) {
        float score = weights[FC2_BIAS + item];
        for (int i = 0; i < HIDDEN; i++)
            score += terms[item][i];
        scores[item] = score;
        all_scores[(first + image) * CLASSES + item] = score;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Every work-item computes the same softmax, which is faster than waiting for one to do it.
    float top = scores[0], total = 0.0f, d_value = 0.0f;
    for (int c = 1; c < CLASSES; c++)
        top = fmax(top, scores[c]);
    for (int c = 0; c < CLASSES; c++)
        total += exp(scores[c] - top);
    for (int c = 0; c < CLASSES; c++) {
        const float d_score = (exp(scores[c] - top) / total - (c == label)) / images;
        d_value += d_score * own_weights[c];
        if (item == c)
            d_scores[image * CLASSES + c] = d_score;
    }
    d_hidden[image * HIDDEN + item] = value > 0.0f ? d_value : 0.0f;
    if (item == 0)
        all_losses[first + image] = log(total) - (scores[label] - top);
}

float column_sum(__global const float *column, int rows, int step)
{
    float sum = 0.0f;
#pragma unroll 16
    for (int row = 0; row < rows; row++)
        sum += column[row * step];
    return sum;
}

// Computes three independent matrix products in one launch; dimension 2 selects which. The third is
// small, so one of its idle work-groups sums the biases' gradients.
// Groups: FEATURES / TILE x HIDDEN / TILE x 3.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
fcs_backward(__global const float *features, __global const float *hidden,
             __global const float *d_hidden, __global const float *d_scores,
             __global const float *weights, __global float *d_features, __global float *gradients,
             int images)
{
    __local float4 tile_a[TILE * PITCH / 4];
    __local float tile_b[TILE * PITCH];
    const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    const int product = get_group_id(2), item = get_local_id(0);
    if (product == 2 && top == 0 && left == HIDDEN) {
        if (item < HIDDEN)
            gradients[FC1_BIAS + item] = column_sum(d_hidden + item, images, HIDDEN);
        else if (item < HIDDEN + CLASSES)
            gradients[FC2_BIAS + item - HIDDEN] =
                column_sum(d_scores + item - HIDDEN, images, CLASSES);
    }

    Matrix a = {d_hidden, HIDDEN, 1, HIDDEN}, b = {features, FEATURES, 1, FEATURES};
    __global float *out = gradients + FC1_WEIGHT;
    if (product == 1) {
        a = (Matrix){d_hidden, images, HIDDEN, 1};
        b.cells = weights + FC1_WEIGHT;
        out = d_features;
    } else if (product == 2) {
        a = (Matrix){d_scores, CLASSES, 1, CLASSES};
        b = (Matrix){hidden, HIDDEN, 1, HIDDEN};
        out = gradients + FC2_WEIGHT;
    }
    if (top < a.lines && left < b.lines) // the same for a whole group, so the barriers are safe
        multiply(a, b, product == 1 ? HIDDEN : images, out, top, left, tile_a, tile_b);
}
