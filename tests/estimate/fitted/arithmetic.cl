// One operation, 64 times over for each of 2^22 numbers.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define REPEAT(name, Type, next)                                                 \
    __kernel void name(__global const float *in, __global float *out, int turns) \
    {                                                                            \
        const Type y = 2 + 100 * in[get_global_id(0)];                           \
        Type x = y;                                                              \
        for (int i = 0; i < turns; i++)                                          \
            x = next;                                                            \
        out[get_global_id(0)] = x;                                               \
    }

//> product 4M 256 floats:4M floats:4M 64
//> product/long 1M 256 floats:1M floats:1M 4096
//> product/one_warp 32 32 floats:32 floats:32 256K
REPEAT(product, float, x * 0.5f + y)
//> square 4M 256 floats:4M floats:4M 64
REPEAT(square, float, (x * 0.001f) * (x * 0.001f) + y)
//> quotient 4M 256 floats:4M floats:4M 64
REPEAT(quotient, float, y / x + 1)
//> root 4M 256 floats:4M floats:4M 64
REPEAT(root, float, sqrt(x) + y)
//> exponential 4M 256 floats:4M floats:4M 64
REPEAT(exponential, float, exp(-x) + y)
//> logarithm 4M 256 floats:4M floats:4M 64
REPEAT(logarithm, float, log(x) + y)
//> sine 4M 256 floats:4M floats:4M 64
REPEAT(sine, float, sin(x) + y)
//> native_sine 4M 256 floats:4M floats:4M 64
REPEAT(native_sine, float, native_sin(x) + y)
//> tangent_h 4M 256 floats:4M floats:4M 64
REPEAT(tangent_h, float, tanh(x) + y)
//> arc_tangent 4M 256 floats:4M floats:4M 64
REPEAT(arc_tangent, float, atan2(x, y) + y)
//> modulo 4M 256 floats:4M floats:4M 64
REPEAT(modulo, float, fmod(x, 1.7f) + y)
//> power 4M 256 floats:4M floats:4M 64
//> power/one_warp 32 32 floats:32 floats:32 16K
REPEAT(power, float, pow(x * 0.001f, 2.0f) + y)
//> general_power 4M 256 floats:4M floats:4M 64
REPEAT(general_power, float, pow(x, 0.3f) + y)
//> native_power 4M 256 floats:4M floats:4M 64
REPEAT(native_power, float, native_powr(x, 0.3f) + y)
//> double_literals 4M 256 floats:4M floats:4M 64
REPEAT(double_literals, float, x * 0.3 + y)
//> double_product 4M 256 floats:4M floats:4M 64
//> double_product/long 1M 256 floats:1M floats:1M 4096
REPEAT(double_product, double, x * 0.5 + y)
//> double_quotient 4M 256 floats:4M floats:4M 64
REPEAT(double_quotient, double, y / x + 1)
//> double_sine 4M 256 floats:4M floats:4M 64
REPEAT(double_sine, double, sin(x) + y)
//> double_power 4M 256 floats:4M floats:4M 64
REPEAT(double_power, double, pow(x, 0.3) + y)
//> hash 4M 256 floats:4M floats:4M 64
REPEAT(hash, uint, (x ^ x >> 15) * 2246822519u + y)
//> long_hash 4M 256 floats:4M floats:4M 64
REPEAT(long_hash, ulong, (x ^ x >> 33) * 0xFF51AFD7ED558CCDul + y)
//> remainder_by_variable 4M 256 floats:4M floats:4M 64
REPEAT(remainder_by_variable, int, 1000003 % x + y)
//> remainder_by_constant 4M 256 floats:4M floats:4M 64
REPEAT(remainder_by_constant, int, x * 31 % 1009 + y)
//> long_remainder 4M 256 floats:4M floats:4M 64
REPEAT(long_remainder, ulong, 0xFF51AFD7ED558CCDul % x + y)
//> remainder_by_argument 4M 256 floats:4M floats:4M 64
REPEAT(remainder_by_argument, int, x * 31 % (turns + 945) + y)
