// The greatest common divisor of each of 4M pairs of numbers from 1 to 2048.

//> try_all 4M 256 ints:4M:2K ints:4M:2K ints:4M:1
__kernel void try_all(__global const int *as, __global const int *bs, __global int *out)
{
    const int i = get_global_id(0), a = as[i] + 1, b = bs[i] + 1;
    int d = min(a, b);
    while (a % d != 0 || b % d != 0)
        d--;
    out[i] = d;
}

//> subtracting 4M 256 ints:4M:2K ints:4M:2K ints:4M:1
__kernel void subtracting(__global const int *as, __global const int *bs, __global int *out)
{
    const int i = get_global_id(0);
    int a = as[i] + 1, b = bs[i] + 1;
    while (a != b) {
        if (a > b)
            a -= b;
        else
            b -= a;
    }
    out[i] = a;
}

//> euclid 4M 256 ints:4M:2K ints:4M:2K ints:4M:1
__kernel void euclid(__global const int *as, __global const int *bs, __global int *out)
{
    const int i = get_global_id(0);
    int a = as[i] + 1, b = bs[i] + 1;
    while (b != 0) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    out[i] = a;
}

int trailing_zeros(int x)
{
    return 31 - clz(x & -x);
}

//> stein 4M 256 ints:4M:2K ints:4M:2K ints:4M:1
__kernel void stein(__global const int *as, __global const int *bs, __global int *out)
{
    const int i = get_global_id(0);
    int a = as[i] + 1, b = bs[i] + 1;
    const int twos = trailing_zeros(a | b);
    a >>= trailing_zeros(a);
    while (b != 0) {
        b >>= trailing_zeros(b);
        const int low = min(a, b);
        b = max(a, b) - low;
        a = low;
    }
    out[i] = a << twos;
}
