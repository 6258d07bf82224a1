// The kernel that we measure today. Each work-item follows one savings account through some months.
// It always moves 8 bytes, and does 2 operations a month. So it is memory-bound with few months,
// and compute-bound with many.
__kernel void savings(__global const float *opening, __global float *closing, const int count,
                      const int months, const float rate, const float deposit)
{
    const int account = get_global_id(0);
    if (account >= count)
        return;

    float balance = opening[account];
    for (int month = 0; month < months; month++)
        balance = balance * rate + deposit;
    closing[account] = balance;
}
