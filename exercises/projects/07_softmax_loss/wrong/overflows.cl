// fails: values: left the range of a float
__kernel void softmax_loss(__global const float *scores, __global const int *labels,
                           __global float *losses, __global float *d_scores, int images,
                           int classes)
{
    const int image = get_global_id(0);
    if (image >= images)
        return;
    __global const float *score = scores + image * classes;

    float total = 0.0f;
    for (int c = 0; c < classes; c++)
        total += exp(score[c]);

    losses[image] = -log(exp(score[labels[image]]) / total);
    for (int c = 0; c < classes; c++) {
        const float probability = exp(score[c]) / total;
        d_scores[image * classes + c] = (probability - (c == labels[image] ? 1.0f : 0.0f)) / images;
    }
}
