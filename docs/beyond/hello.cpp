// Day 1 in Khronos's C++ bindings. It needs nothing from the course:
//     c++ hello.cpp -o hello -lOpenCL
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS // a call that fails throws cl::Error, so none needs a CHECK
#include <CL/opencl.hpp>

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

static const char *const SOURCE = R"(
__constant char greeting[] = "Hello, World!";

__kernel void hello(__global char *message, const int capacity)
{
    const int length = sizeof greeting;
    for (int i = 0; i < length && i < capacity; i++)
        message[i] = greeting[i];
})";

// Steps 1 and 2: the first device that any platform has.
static cl::Device first_device()
{
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (const cl::Platform &platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        if (!devices.empty())
            return devices.front();
    }
    throw std::runtime_error("no platform has a device");
}

static std::string greeting_from(const cl::Device &device)
{
    const cl::Context context(device);       // 3. Context
    cl::CommandQueue queue(context, device); // 4. Queue

    // 5. Buffers: this one starts as a copy of the string, so that no leftover passes for a result.
    const cl_int capacity = 32;
    std::string message(capacity, '?');
    const cl::Buffer buffer(queue, message.begin(), message.end(), /*readOnly=*/false);

    // 6. Program and kernel
    const cl::Program program(context, SOURCE);
    try {
        program.build("-cl-std=CL1.2");
    } catch (const cl::BuildError &) {
        std::cerr << program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device) << '\n';
        throw;
    }
    cl::KernelFunctor<cl::Buffer, cl_int> hello(program, "hello");

    // 7. Arguments and 8. Enqueue, for a range of one work-item
    hello(cl::EnqueueArgs(queue, cl::NDRange(1)), buffer, capacity);

    // 9. Read back
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, message.size(), &message[0]);
    return message.substr(0, message.find('\0'));
} // 10. Release: the destructors do it

int main()
{
    try {
        const cl::Device device = first_device();
        std::cout << "Device: " << device.getInfo<CL_DEVICE_NAME>() << '\n';
        const std::string message = greeting_from(device);
        if (message != "Hello, World!")
            throw std::runtime_error("wrong result: the kernel wrote " + message);
        std::cout << "Checked: the kernel wrote \"" << message << "\".\n";
        if (!std::cout.flush())
            throw std::runtime_error("cannot write to standard output");
        return EXIT_SUCCESS;
    } catch (const cl::Error &error) {
        std::cerr << "error: " << error.what() << " returned " << error.err() << '\n';
    } catch (const std::exception &error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return EXIT_FAILURE;
}
