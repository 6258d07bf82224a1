// Adding a bias to each column of 4096 rows of 3072 floats, and then the GELU activation.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

//> in_double 12M 256 floats:12M floats:3K floats:12M 3072
__kernel void in_double(__global const float *in, __global const float *bias, __global float *out,
                        int width)
{
    const size_t i = get_global_id(0);
    const double x = in[i] + bias[i % width];
    out[i] = 0.5 * x * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * pow(x, 3.0))));
}

//> in_float/groups_of_8 12M 8 floats:12M floats:3K floats:12M 3072
//> in_float 12M 256 floats:12M floats:3K floats:12M 3072
__kernel void in_float(__global const float *in, __global const float *bias, __global float *out,
                       int width)
{
    const int i = get_global_id(0);
    const float x = in[i] + bias[i % width];
    out[i] = 0.5f * x * (1 + tanh(0.7978846f * (x + 0.044715f * x * x * x)));
}

//> native_vectors 768x4096 256x1 floats:12M floats:3K floats:12M
__kernel void native_vectors(__global const float4 *in, __global const float4 *bias,
                             __global float4 *out)
{
    const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    const float4 x = in[i] + bias[get_global_id(0)];
    out[i] = x * native_recip(1 + native_exp(-1.5957692f * (x + 0.044715f * x * x * x)));
}
