// What the device says of itself. The limits are those of an NVIDIA H100, where it has the same.
#include "objects.h"

#define EXTENSIONS                                                                  \
    "cl_khr_fp64 cl_khr_fp16 cl_khr_byte_addressable_store cl_khr_3d_image_writes " \
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "        \
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "          \
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"

enum {
    ARITHMETIC = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
                 CL_FP_ROUND_TO_INF | CL_FP_FMA
};

static const struct {
    cl_device_info name;
    const char *text;
} TEXTS[] = {
    {CL_DEVICE_NAME, DEVICE_NAME},
    {CL_DEVICE_VENDOR, "OpenCL in Five Days"},
    {CL_DRIVER_VERSION, COURSE_VERSION},
    {CL_DEVICE_PROFILE, "FULL_PROFILE"},
    {CL_DEVICE_VERSION, "OpenCL 1.2 simulator"},
    {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 clang"},
    {CL_DEVICE_EXTENSIONS, EXTENSIONS},
    {CL_DEVICE_BUILT_IN_KERNELS, ""},
    {CL_DEVICE_IL_VERSION, ""},
};

// A size_t is answered as a cl_ulong, since the device needs a 64-bit host.
static const struct {
    cl_device_info name;
    cl_uint size; // 4 or 8 bytes, or 0 for an empty list
    cl_ulong number;
} NUMBERS[] = {
    {CL_DEVICE_VENDOR_ID, 4, 0},
    {CL_DEVICE_MAX_COMPUTE_UNITS, 4, 132},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, 4, 1980},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 4, 3},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, 8, SIM_MAX_GROUP_SIZE},
    {CL_DEVICE_ADDRESS_BITS, 4, 64},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, 8, MAX_BUFFER_BYTES},
    {CL_DEVICE_GLOBAL_MEM_SIZE, 8, 4ULL * MAX_BUFFER_BYTES},
    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, 4, CL_READ_WRITE_CACHE},
    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 4, 128},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 8, 4 << 20},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 8, SIM_CONSTANT_BYTES},
    {CL_DEVICE_MAX_CONSTANT_ARGS, 4, 9},
    {CL_DEVICE_LOCAL_MEM_TYPE, 4, CL_LOCAL},
    {CL_DEVICE_LOCAL_MEM_SIZE, 8, SIM_LOCAL_BYTES},
    {CL_DEVICE_MAX_PARAMETER_SIZE, 8, MAX_VALUE_BYTES},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 4, 8 * BUFFER_ALIGNMENT},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 4, BUFFER_ALIGNMENT},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, 8, SIM_PRINTED_BYTES},
    {CL_DEVICE_IMAGE_SUPPORT, 4, CL_TRUE},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 4, 128},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 4, 32},
    {CL_DEVICE_MAX_SAMPLERS, 4, 32},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, 8, MAX_IMAGE_SIDE},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 8, MAX_IMAGE_SIDE},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, 8, MAX_IMAGE_LAYERS},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 8, MAX_IMAGE_LAYERS},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, 8, MAX_IMAGE_LAYERS},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 8, MAX_IMAGE_LAYERS},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 8, MAX_BUFFER_BYTES / 16},
    {CL_DEVICE_SINGLE_FP_CONFIG, 8, ARITHMETIC | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
    {CL_DEVICE_DOUBLE_FP_CONFIG, 8, ARITHMETIC},
    {CL_DEVICE_HALF_FP_CONFIG, 8, ARITHMETIC},
    {CL_DEVICE_ERROR_CORRECTION_SUPPORT, 4, CL_FALSE},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, 4, CL_FALSE},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, 8, 1000},
    {CL_DEVICE_ENDIAN_LITTLE, 4, CL_TRUE},
    {CL_DEVICE_AVAILABLE, 4, CL_TRUE},
    {CL_DEVICE_COMPILER_AVAILABLE, 4, CL_TRUE},
    {CL_DEVICE_LINKER_AVAILABLE, 4, CL_TRUE},
    {CL_DEVICE_EXECUTION_CAPABILITIES, 8, CL_EXEC_KERNEL},
    {CL_DEVICE_QUEUE_PROPERTIES, 8,
     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
    {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, 4, CL_TRUE},
    {CL_DEVICE_PARENT_DEVICE, 8, 0},
    {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 4, 0},
    {CL_DEVICE_PARTITION_PROPERTIES, 8, 0},
    {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 8, 0},
    {CL_DEVICE_PARTITION_TYPE, 0, 0},
    {CL_DEVICE_REFERENCE_COUNT, 4, 1},
    // A program for a later OpenCL asks these to find out what it can use.
    {CL_DEVICE_NUMERIC_VERSION, 4, CL_MAKE_VERSION(1, 2, 0)},
    {CL_DEVICE_SVM_CAPABILITIES, 8, 0},
    {CL_DEVICE_PIPE_SUPPORT, 4, CL_FALSE},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, 4, 0},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 4, 0},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, 8, 0},
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, 8, 0},
    {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 4, CL_FALSE},
    {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, 4, CL_FALSE},
    {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 4, CL_FALSE},
    {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 8, DEFAULT_WARP},
    {CL_DEVICE_OPENCL_C_FEATURES, 0, 0},
};

static const cl_name_version C_VERSIONS[] = {{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                             {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                             {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                             {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"}};

static bool is_vector_width(cl_device_info name)
{
    return (name >= CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR &&
            name <= CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE) ||
           (name >= CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR &&
            name <= CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF) ||
           name == CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF;
}

size_t kernel_group_limit(void)
{
    const size_t limit = device_settings.group_limit;
    return limit > 0 && limit < SIM_MAX_GROUP_SIZE ? limit : SIM_MAX_GROUP_SIZE;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t value_size, void *value,
                       size_t *size_ret)
{
    static const size_t box[] = {SIM_MAX_GROUP_SIZE, SIM_MAX_GROUP_SIZE, SIM_MAX_GROUP_SIZE};
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (!check_handle(device, DEVICE))
        return call.code;
    for (size_t i = 0; i < COUNT(TEXTS); i++)
        if (TEXTS[i].name == name)
            return answer_text(query, TEXTS[i].text);
    for (size_t i = 0; i < COUNT(NUMBERS); i++) // on a little-endian host, the low half comes first
        if (NUMBERS[i].name == name)
            return answer(query, &NUMBERS[i].number, NUMBERS[i].size);
    switch (name) {
    case CL_DEVICE_TYPE:
        return ANSWER(query, cl_device_type, device->type);
    case CL_DEVICE_PLATFORM:
        return answer_handle(query, device->platform);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer(query, box, sizeof box);
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return answer(query, C_VERSIONS, sizeof C_VERSIONS);
    default:
        return is_vector_width(name) ? ANSWER(query, cl_uint, 1) : answer_unknown();
    }
}
