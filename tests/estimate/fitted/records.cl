// Doubling the floats of records, or only one member of each.

//> one_member 16M 256 floats:64M floats:16M
__kernel void one_member(__global const float *in, __global float *out)
{
    out[get_global_id(0)] = 2 * in[4 * get_global_id(0)];
}

//> own_array 16M 256 floats:16M floats:16M
__kernel void own_array(__global const float *in, __global float *out)
{
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

//> in_pieces 16M 256 floats:64M floats:64M
__kernel void in_pieces(__global const float *in, __global float *out)
{
    vstore4(2 * vload4(get_global_id(0), in), get_global_id(0), out);
}

//> whole 16M 256 floats:64M floats:64M
__kernel void whole(__global const float4 *in, __global float4 *out)
{
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

//> long_in_pieces 4M 256 floats:64M floats:64M
__kernel void long_in_pieces(__global const float *in, __global float *out)
{
    vstore16(2 * vload16(get_global_id(0), in), get_global_id(0), out);
}
