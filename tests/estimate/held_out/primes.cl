// Counting the primes below 2^20. Each launch adds its count to a total.

//> every_divisor 1M 256 ints:1:1
__kernel void every_divisor(__global uint *total)
{
    const long n = get_global_id(0);
    for (long d = 2; d * d <= n; d++)
        if (n % d == 0)
            return;
    if (n >= 2)
        atomic_inc(total);
}

// The work-item of 1 stands in for 2, here and below.
//> odd_only 512K 256 ints:1:1
__kernel void odd_only(__global uint *total)
{
    const uint n = 2 * get_global_id(0) + 1;
    for (uint d = 3; d * d <= n; d += 2)
        if (n % d == 0)
            return;
    atomic_inc(total);
}

bool is_witness(uint base, uint n)
{
    uint odd = n - 1, twos = 0;
    for (; odd % 2 == 0; odd /= 2)
        twos++;
    ulong x = 1;
    for (ulong power = base; odd; odd /= 2, power = power * power % n)
        if (odd & 1)
            x = x * power % n;
    if (x == 1)
        return false;
    for (; twos; twos--, x = x * x % n)
        if (x == n - 1)
            return false;
    return true;
}

// The bases 2 and 3 are enough below 1373653.
//> miller_rabin 512K 256 ints:1:1
__kernel void miller_rabin(__global uint *total)
{
    const uint n = 2 * get_global_id(0) + 1;
    if (n <= 3 || (!is_witness(2, n) && !is_witness(3, n)))
        atomic_inc(total);
}

// A group sieves 4096 odd numbers, with a bit for each.
//> local_sieve 16K 128 ints:1:1
__kernel void local_sieve(__global uint *total)
{
    __local uint crossed[128];
    const uint id = get_local_id(0), first = get_group_id(0) * 8192, end = first + 8192;
    crossed[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 3 + 2 * id; d * d < end; d += 256)
        for (uint n = max(d, (first + d - 1) / d | 1) * d; n < end; n += 2 * d)
            atomic_or(&crossed[(n - first) / 64], 1u << (n / 2 % 32));
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(total, 32 - popcount(crossed[id]));
}
