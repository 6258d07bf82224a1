// Chooses a device from all platforms, and asks it about itself.
#include "common.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

size_t list_devices(cl_device_id devices[MAX_DEVICES])
{
    cl_platform_id platforms[MAX_DEVICES];
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count));

    cl_uint count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_DEVICES && count < MAX_DEVICES; p++) {
        // A platform that is empty or broken must not hide the devices of the next one.
        const cl_uint room = MAX_DEVICES - count;
        cl_uint found;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, room, devices + count, &found) ==
            CL_SUCCESS)
            count += found < room ? found : room;
    }
    return count;
}

void device_text(cl_device_id device, cl_device_info what, char text[NAME_SIZE])
{
    size_t size;
    CHECK(clGetDeviceInfo(device, what, 0, NULL, &size));
    char *whole = allocate(size + 1, 1);
    CHECK(clGetDeviceInfo(device, what, size, whole, NULL));
    snprintf(text, NAME_SIZE, "%s", whole);
    free(whole);
}

cl_ulong device_number(cl_device_id device, cl_device_info what)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } answer; // some answers have 32 bits and some 64
    size_t size;
    CHECK(clGetDeviceInfo(device, what, sizeof answer, &answer, &size));
    return size == sizeof answer.narrow ? answer.narrow : answer.wide;
}

static bool has_type(cl_device_id device, cl_device_type type)
{
    return (device_number(device, CL_DEVICE_TYPE) & type) != 0;
}

bool is_cpu(cl_device_id device)
{
    return has_type(device, CL_DEVICE_TYPE_CPU);
}

bool speaks_opencl_1_2(cl_device_id device)
{
    char version[NAME_SIZE]; // "OpenCL 3.0 CUDA", and then "OpenCL C 1.2"
    device_text(device, CL_DEVICE_VERSION, version);
    if (strcmp(version, "OpenCL 1.2") < 0)
        return false; // and a 1.0 device would not understand the next question
    device_text(device, CL_DEVICE_OPENCL_C_VERSION, version);
    return strcmp(version, "OpenCL C 1.2") >= 0;
}

static void to_lower_case(char *text)
{
    for (; *text != '\0'; text++)
        *text = (char)tolower((unsigned char)*text);
}

static bool matches(cl_device_id device, size_t index, const char *device_name)
{
    char wanted[NAME_SIZE], name[NAME_SIZE];
    snprintf(wanted, sizeof wanted, "%s", device_name);
    to_lower_case(wanted);
    if (strcmp(wanted, "cpu") == 0)
        return has_type(device, CL_DEVICE_TYPE_CPU);
    if (strcmp(wanted, "gpu") == 0)
        return has_type(device, CL_DEVICE_TYPE_GPU);
    if (strspn(wanted, "0123456789") == strlen(wanted) && strlen(wanted) <= 2) // 4090 is a name
        return wanted[0] != '\0' && strtoul(wanted, NULL, 10) == index;
    device_text(device, CL_DEVICE_NAME, name);
    to_lower_case(name);
    return strstr(name, wanted) != NULL;
}

static const char *kind_of(cl_device_id device)
{
    return is_cpu(device) ? "CPU" : has_type(device, CL_DEVICE_TYPE_GPU) ? "GPU" : "accelerator";
}

cl_device_id choose_device(const char *device_name)
{
    cl_device_id devices[MAX_DEVICES] = {0};
    const size_t count = list_devices(devices);
    if (count == 0)
        CHECK(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");

    const char *from_environment = getenv("OPENCL_DEVICE");
    if (device_name == NULL && from_environment != NULL && from_environment[0] != '\0')
        device_name = from_environment;
    // With no name given, any device will do, but a GPU is better. One that is too old comes last.
    cl_device_id best = NULL;
    int best_rank = -1;
    char list[2048] = "", name[NAME_SIZE];
    for (size_t i = 0; i < count; i++) {
        device_text(devices[i], CL_DEVICE_NAME, name);
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%zu (%s, %s), ", i, kind_of(devices[i]), name);
        const bool is_match = matches(devices[i], i, device_name != NULL ? device_name : "gpu");
        const int rank = (speaks_opencl_1_2(devices[i]) ? 2 : 0) + (is_match ? 1 : 0);
        if ((is_match || device_name == NULL) && rank > best_rank) {
            best = devices[i];
            best_rank = rank;
        }
    }
    if (best == NULL)
        fail(EXIT_USAGE, "no device matches '%s'%s; allowed: %sor part of a name", device_name,
             device_name == from_environment ? " from OPENCL_DEVICE" : "", list);
    return best;
}

void print_device(FILE *stream, cl_device_id device)
{
    char name[NAME_SIZE];
    device_text(device, CL_DEVICE_NAME, name);
    const unsigned units = (unsigned)device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    fprintf(stream, "Device: %s (%s, %u compute unit%s)\n", name, kind_of(device), units,
            units == 1 ? "" : "s");
}

size_t group_limit(cl_kernel kernel, cl_device_id device)
{
    size_t limit, sides[16];
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    return limit < sides[0] ? limit : sides[0];
}

static void require_at_most(double elements, double limit_bytes, const char *where)
{
    if (elements * 4 > limit_bytes)
        fail(EXIT_USAGE, "this size needs %.0f MiB %s, but the limit is %.0f MiB",
             elements * 4 / (1 << 20), where, limit_bytes / (1 << 20));
}

void require_room(cl_device_id device, double largest, double on_device, double on_host)
{
    const int index_limit = INT_MAX - (1 << 24); // leaves room for rounding a range up
    if (largest > index_limit)
        fail(EXIT_USAGE, "this size needs %.0f elements, but the limit for int indexes is %d",
             largest, index_limit);
    require_at_most(largest, (double)device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                    "in one buffer of the device");
    require_at_most(on_device, (double)device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                    "of the device's memory");
    const bool shares_memory = device_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
    require_at_most(on_host + (shares_memory ? on_device : 0), host_memory_bytes(),
                    "of the host's memory");
}

size_t round_up(size_t value, size_t step)
{
    return (value + step - 1) / step * step;
}
