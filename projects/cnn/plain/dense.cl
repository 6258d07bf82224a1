// A dense layer: every output is a weighted sum of all the inputs. Each kernel is a matrix product.
//   in       [images][inputs]
//   weights  [outputs][inputs]     and one bias for each output
//   out      [images][outputs]

// Range: outputs x images.
__kernel void dense_forward(__global const float *in, __global const float *weights,
                            __global const float *bias, __global float *out, int images, int inputs,
                            int outputs)
{
    const int output = get_global_id(0), image = get_global_id(1);
    if (output >= outputs || image >= images)
        return;
    float sum = bias[output];
    for (int input = 0; input < inputs; input++)
        sum += in[image * inputs + input] * weights[output * inputs + input];
    out[image * outputs + output] = sum;
}

// Range: inputs x images. An input's gradient is a sum over all outputs of its image.
__kernel void dense_backward_input(__global const float *d_out, __global const float *weights,
                                   __global float *d_in, int images, int inputs, int outputs)
{
    const int input = get_global_id(0), image = get_global_id(1);
    if (input >= inputs || image >= images)
        return;
    float sum = 0.0f;
    for (int output = 0; output < outputs; output++)
        sum += d_out[image * outputs + output] * weights[output * inputs + input];
    d_in[image * inputs + input] = sum;
}

// Range: inputs x outputs. A weight's gradient is a sum over all images.
__kernel void dense_backward_weights(__global const float *in, __global const float *d_out,
                                     __global float *d_weights, __global float *d_bias, int images,
                                     int inputs, int outputs)
{
    const int input = get_global_id(0), output = get_global_id(1);
    if (input >= inputs || output >= outputs)
        return;
    float sum = 0.0f, bias_sum = 0.0f;
    for (int image = 0; image < images; image++) {
        sum += d_out[image * outputs + output] * in[image * inputs + input];
        bias_sum += d_out[image * outputs + output];
    }
    d_weights[output * inputs + input] = sum;
    if (input == 0) // all of an output's work-items have this sum; one stores it
        d_bias[output] = bias_sum;
}
