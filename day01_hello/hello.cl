// This file is OpenCL C, and runs on the device. It is compiled each time ./day01 runs.

__constant char greeting[] = "Hello, World!";

// A kernel is a function that the host can start. It returns nothing: its results go to a buffer.
__kernel void hello(__global char *message, const int capacity)
{
    const int length = sizeof greeting; // counts the '\0' at the end

    // A pointer does not know where its buffer ends, so the host passes the size.
    for (int i = 0; i < length && i < capacity; i++)
        message[i] = greeting[i];
}
