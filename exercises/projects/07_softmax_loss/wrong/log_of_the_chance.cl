// fails: values: rounded to 0
__kernel void softmax_loss(__global const float *scores, __global const int *labels,
                           __global float *losses, __global float *d_scores, int images,
                           int classes)
{
    const int image = get_global_id(0);
    if (image >= images)
        return;
    __global const float *score = scores + image * classes;

    float top = score[0], total = 0.0f;
    for (int c = 1; c < classes; c++)
        top = fmax(top, score[c]);
    for (int c = 0; c < classes; c++)
        total += exp(score[c] - top);

    losses[image] = -log(exp(score[labels[image]] - top) / total);
    for (int c = 0; c < classes; c++) {
        const float probability = exp(score[c] - top) / total;
        d_scores[image * classes + c] = (probability - (c == labels[image] ? 1.0f : 0.0f)) / images;
    }
}
