// For each of 2M keys, the last place in a sorted list of 4M ints that is not above it.

int bisect(__global const int *list, int low, int high, int key)
{
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (list[middle] == key)
            return middle;
        if (list[middle] < key)
            low = middle;
        else
            high = middle;
    }
    return low;
}

//> binary/groups_of_4 2M 4 ramp:4M:3 ints:2M:12M ints:2M:1 4M
//> binary 2M 256 ramp:4M:3 ints:2M:12M ints:2M:1 4M
__kernel void binary(__global const int *list, __global const int *keys, __global int *out, int n)
{
    out[get_global_id(0)] = bisect(list, 0, n, keys[get_global_id(0)]);
}

//> jumping 2M 256 ramp:4M:3 ints:2M:12M ints:2M:1 4M
__kernel void jumping(__global const int *list, __global const int *keys, __global int *out, int n)
{
    const int key = keys[get_global_id(0)];
    int place = 0;
    for (int jump = n / 128; jump > 0; jump /= 32)
        while (place + jump < n && list[place + jump] <= key)
            place += jump;
    out[get_global_id(0)] = place;
}

//> local_top 256K 256 ramp:4M:3 ints:2M:12M ints:2M:1 4M 2M
__kernel void local_top(__global const int *list, __global const int *keys, __global int *out,
                        int n, int count)
{
    __local int top[1024];
    const int gap = n / 1024;
    for (int i = get_local_id(0); i < 1024; i += get_local_size(0))
        top[i] = list[i * gap];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < count; i += get_global_size(0)) {
        const int key = keys[i];
        int place = 0;
        for (int step = 512; step > 0; step /= 2)
            place += top[place + step] <= key ? step : 0;
        out[i] = bisect(list, place * gap, (place + 1) * gap, key);
    }
}
