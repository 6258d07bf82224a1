// Test data. All ones or all zeros would hide a wrong index; random numbers do not.
#include "common.h"

uint32_t next_random(uint64_t *state)
{
    // The SplitMix64 generator. Unlike rand(), it gives the same numbers on every system.
    *state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = *state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

float *random_floats(size_t count, uint64_t seed)
{
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(next_random(&seed) / 2147483648.0 - 1.0);
    return values;
}

void poison_buffer(cl_command_queue queue, cl_mem buffer)
{
    size_t bytes;
    CHECK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL));
    const cl_uchar poison = 0xFF;
    CHECK(clEnqueueFillBuffer(queue, buffer, &poison, sizeof poison, 0, bytes, 0, NULL, NULL));
    CHECK(clFinish(queue)); // so that the filling is no part of a time that is taken next
}
