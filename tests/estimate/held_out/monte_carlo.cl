// Estimating pi by counting how many of 64M random points fall in a circle.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

uint seed(void)
{
    uint s = (get_global_id(0) + 1) * 2654435761u;
    s = (s ^ s >> 16) * 0x45d9f3bu;
    return s ^ s >> 16;
}

bool hit(uint *state)
{
    const float x = (*state = *state * 1664525u + 1013904223u) * 0x1p-32f;
    const float y = (*state = *state * 1664525u + 1013904223u) * 0x1p-32f;
    return x * x + y * y < 1;
}

//> atomic_per_hit 256K 256 ints:1:1 256
__kernel void atomic_per_hit(__global uint *total, int tries)
{
    uint state = seed();
    for (int i = 0; i < tries; i++)
        if (hit(&state))
            atomic_inc(total);
}

//> park_miller 64K 256 ints:1:1 1K 2147483647
__kernel void park_miller(__global uint *total, int tries, int modulus)
{
    ulong state = seed() % (modulus - 1) + 1;
    uint hits = 0;
    for (int i = 0; i < tries; i++) {
        const double x = (double)(state = state * 48271 % modulus) / modulus;
        const double y = (double)(state = state * 48271 % modulus) / modulus;
        hits += sqrt(x * x + y * y) < 1;
    }
    atomic_add(total, hits);
}

//> private_count/few_items 1K 64 ints:1:1 64K
//> private_count 256K 256 ints:1:1 256
__kernel void private_count(__global uint *total, int tries)
{
    uint state = seed(), hits = 0;
    for (int i = 0; i < tries; i++)
        hits += hit(&state);
    atomic_add(total, hits);
}
