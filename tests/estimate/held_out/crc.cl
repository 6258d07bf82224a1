// A table-driven or bitwise 32-bit CRC of each of 128K messages of 256 bytes.

uint shift_byte(uint crc)
{
    for (int bit = 0; bit < 8; bit++)
        crc = crc & 1 ? crc >> 1 ^ 0xedb88320u : crc >> 1;
    return crc;
}

//> bitwise 128K 256 ints:8M:2147483647 ints:128K:1 256
__kernel void bitwise(__global const uchar *in, __global uint *out, int length)
{
    uint crc = ~0u;
    for (int i = 0; i < length; i++)
        crc = shift_byte(crc ^ in[get_global_id(0) * length + i]);
    out[get_global_id(0)] = ~crc;
}

// The tables that are passed in hold random numbers, which cost the same as the real ones.
//> constant_table 128K 256 ints:8M:2147483647 ints:128K:1 256 ints:256:2147483647
__kernel void constant_table(__global const uchar *in, __global uint *out, int length,
                             __constant uint *table)
{
    uint crc = ~0u;
    for (int i = 0; i < length; i++)
        crc = table[(crc ^ in[get_global_id(0) * length + i]) & 255] ^ crc >> 8;
    out[get_global_id(0)] = ~crc;
}

//> global_table 128K 256 ints:8M:2147483647 ints:128K:1 64 ints:256:2147483647
__kernel void global_table(__global const uint *in, __global uint *out, int words,
                           __global const uint *table)
{
    uint crc = ~0u;
    for (int i = 0; i < words; i++) {
        crc ^= in[get_global_id(0) * words + i];
        for (int k = 0; k < 4; k++)
            crc = table[crc & 255] ^ crc >> 8;
    }
    out[get_global_id(0)] = ~crc;
}

//> local_table_interleaved 128K 256 ints:8M:2147483647 ints:128K:1 64
__kernel void local_table_interleaved(__global const uint *in, __global uint *out, int words)
{
    __local uint table[256];
    table[get_local_id(0)] = shift_byte(get_local_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    uint crc = ~0u;
    for (int i = 0; i < words; i++) {
        crc ^= in[i * get_global_size(0) + get_global_id(0)];
        for (int k = 0; k < 4; k++)
            crc = table[crc & 255] ^ crc >> 8;
    }
    out[get_global_id(0)] = ~crc;
}
