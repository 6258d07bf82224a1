// Measures peak arithmetic speed, by computing the same balances as savings.cl. There, each
// multiply-add depends on the one before, which is called a dependency chain. Here a work-item has
// CHAINS independent chains, each on a vector of accounts. The host defines CHAINS and VECTOR.
__kernel void peak(__global const VECTOR *opening, __global VECTOR *closing, const int items,
                   const int months, const float rate, const float deposit)
{
    const int item = get_global_id(0);
    if (item >= items)
        return;

    // Unrolling gives every index a fixed value, so that the array can live in registers.
    VECTOR balance[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; chain++)
        balance[chain] = opening[chain * items + item];

#pragma unroll 16 // spend fewer instructions on the loop counter
    for (int month = 0; month < months; month++) {
#pragma unroll
        for (int chain = 0; chain < CHAINS; chain++)
            balance[chain] = balance[chain] * rate + deposit;
    }

#pragma unroll
    for (int chain = 0; chain < CHAINS; chain++)
        closing[chain * items + item] = balance[chain];
}
