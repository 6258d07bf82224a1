// The input layer: gathers a batch of images from the data set, and converts bytes to floats.
// Range: size x images.
__kernel void take_batch(__global const uchar *all_pixels, __global const uchar *all_labels,
                         __global const int *order, __global float *pixels, __global int *labels,
                         int first, int size)
{
    const int i = get_global_id(0), image = get_global_id(1);
    if (i >= size)
        return;
    const int chosen = order[first + image];
    // This normalises Fashion-MNIST's pixels to a mean of 0 and a standard deviation of 1.
    pixels[image * size + i] = (all_pixels[chosen * size + i] / 255.0f - 0.286f) / 0.353f;
    if (i == 0)
        labels[image] = all_labels[chosen];
}
