// The three OpenCL calls defined here take the place of the loader's, to make up a machine.
#define _POSIX_C_SOURCE 200809L
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#define MEBI (1024.0 * 1024.0)

struct _cl_device_id {
    const char *name;
    cl_device_type type;
    cl_ulong memory;
    cl_bool shares_memory;
    const char *api, *language;
};

struct _cl_platform_id {
    cl_int error;
    cl_uint count;
    cl_device_id devices[2];
};

#define VERSIONS "OpenCL 3.0 Vendor", "OpenCL C 1.2"
static struct _cl_device_id cpu = {"Xeon 1 Gold", CL_DEVICE_TYPE_CPU, 1ULL << 60, CL_TRUE,
                                   VERSIONS};
static struct _cl_device_id gpu = {"GeForce RTX 4090", CL_DEVICE_TYPE_GPU, 1 << 30, CL_FALSE,
                                   VERSIONS};
static struct _cl_device_id radeon = {"Radeon", CL_DEVICE_TYPE_GPU, 1ULL << 60, CL_FALSE, VERSIONS};
static struct _cl_platform_id machine[] = {{.error = CL_DEVICE_NOT_FOUND},
                                           {.error = CL_OUT_OF_HOST_MEMORY},
                                           {.count = 1, .devices = {&cpu}},
                                           {.count = 2, .devices = {&gpu, &radeon}}};
static cl_uint platform_count;

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    for (cl_uint i = 0; i < platform_count && i < num_entries; i++)
        platforms[i] = &machine[i];
    *num_platforms = platform_count;
    return platform_count > 0 ? CL_SUCCESS : -1001;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    assert_int_equal(device_type, CL_DEVICE_TYPE_ALL);
    for (cl_uint i = 0; i < platform->count && i < num_entries; i++)
        devices[i] = platform->devices[i];
    *num_devices = platform->count;
    return platform->error;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    const cl_uint units = 128;
    const cl_ulong largest_buffer = device->memory / 4;
    const struct {
        cl_device_info name;
        const void *value;
        size_t size;
    } answers[] = {{CL_DEVICE_NAME, device->name, strlen(device->name) + 1},
                   {CL_DEVICE_VERSION, device->api, strlen(device->api) + 1},
                   {CL_DEVICE_OPENCL_C_VERSION, device->language, strlen(device->language) + 1},
                   {CL_DEVICE_TYPE, &device->type, sizeof device->type},
                   {CL_DEVICE_MAX_COMPUTE_UNITS, &units, sizeof units},
                   {CL_DEVICE_GLOBAL_MEM_SIZE, &device->memory, sizeof device->memory},
                   {CL_DEVICE_MAX_MEM_ALLOC_SIZE, &largest_buffer, sizeof largest_buffer},
                   {CL_DEVICE_HOST_UNIFIED_MEMORY, &device->shares_memory, sizeof(cl_bool)}};
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i].name != param_name || (param_value && param_value_size < answers[i].size))
            continue;
        if (param_value != NULL)
            memcpy(param_value, answers[i].value, answers[i].size);
        if (param_value_size_ret != NULL)
            *param_value_size_ret = answers[i].size;
        return CL_SUCCESS;
    }
    return CL_INVALID_VALUE;
}

static int reset(void **state)
{
    (void)state;
    platform_count = COUNT(machine);
    return unsetenv("OPENCL_DEVICE");
}

static void choose_and_print(const void *wish)
{
    print_device(stdout, choose_device(wish));
}

static void a_gpu_is_preferred_past_empty_and_broken_platforms(void **state)
{
    (void)state;
    assert_string_equal(run_in_child(choose_and_print, NULL).out,
                        "Device: GeForce RTX 4090 (GPU, 128 compute units)\n");
    platform_count = 3;
    assert_ptr_equal(choose_device(NULL), &cpu);
}

static void a_device_below_1_2_is_taken_only_by_name_or_for_want_of_another(void **state)
{
    (void)state;
    gpu.api = "OpenCL 1.1 Mesa 22.3.6";
    assert_ptr_equal(choose_device(NULL), &radeon);
    assert_ptr_equal(choose_device("gpu"), &radeon);
    radeon.language = "OpenCL C 1.1 ";
    assert_ptr_equal(choose_device(NULL), &cpu);
    assert_ptr_equal(choose_device("gpu"), &gpu);
    assert_ptr_equal(choose_device("radeon"), &radeon);
    cpu.api = "OpenCL 1.0";
    assert_ptr_equal(choose_device(NULL), &gpu);
    cpu.api = gpu.api = "OpenCL 1.2";
    radeon.language = "OpenCL C 2.0";
    assert_true(speaks_opencl_1_2(&cpu) && speaks_opencl_1_2(&radeon));
}

static void a_wish_is_an_index_a_kind_or_part_of_a_name(void **state)
{
    (void)state;
    assert_ptr_equal(choose_device("0"), &cpu);
    assert_ptr_equal(choose_device("1"), &gpu); // although the CPU's name holds a 1
    assert_ptr_equal(choose_device("2"), &radeon);
    assert_ptr_equal(choose_device("CPU"), &cpu);
    assert_ptr_equal(choose_device("gpu"), &gpu);
    assert_ptr_equal(choose_device("rADE"), &radeon);
    assert_ptr_equal(choose_device("4090"), &gpu);
}

static void the_option_overrules_the_environment(void **state)
{
    (void)state;
    assert_int_equal(setenv("OPENCL_DEVICE", "radeon", 1), 0);
    assert_ptr_equal(choose_device(NULL), &radeon);
    assert_ptr_equal(choose_device("cpu"), &cpu);
    assert_int_equal(setenv("OPENCL_DEVICE", "", 1), 0);
    assert_ptr_equal(choose_device(NULL), &gpu);
    assert_int_equal(setenv("OPENCL_DEVICE", "arc", 1), 0);
    assert_contains(run_in_child(choose_and_print, NULL).err, "'arc' from OPENCL_DEVICE");
}

static void an_unknown_device_gets_the_list(void **state)
{
    (void)state;
    const char *const wishes[] = {"3", "-1", "", "arc"};
    for (size_t i = 0; i < COUNT(wishes); i++) {
        const ChildResult result = run_in_child(choose_and_print, wishes[i]);
        assert_int_equal(result.status, EXIT_USAGE);
        assert_contains(
            result.err,
            "0 (CPU, Xeon 1 Gold), 1 (GPU, GeForce RTX 4090), 2 (GPU, Radeon), or part");
    }
    platform_count = 3;
    assert_int_equal(run_in_child(choose_and_print, "gpu").status, EXIT_USAGE);
}

static void a_machine_without_devices_gets_the_cure(void **state)
{
    (void)state;
    platform_count = 2;
    ChildResult result = run_in_child(choose_and_print, NULL);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "./doctor");
    platform_count = 0;
    result = run_in_child(choose_and_print, NULL);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "CL_PLATFORM_NOT_FOUND_KHR (-1001)");
    assert_contains(result.err, "./setup.sh");
}

static void answers_of_either_width_are_read(void **state)
{
    (void)state;
    assert_int_equal(device_number(&cpu, CL_DEVICE_MAX_COMPUTE_UNITS), 128);
    assert_int_equal(device_number(&cpu, CL_DEVICE_GLOBAL_MEM_SIZE), 1ULL << 60);
    assert_true(is_cpu(&cpu));
    assert_false(is_cpu(&gpu));
}

typedef struct {
    cl_device_id device;
    double largest, on_device, on_host;
    const char *refusal;
} Need;

static void ask_for_room(const void *argument)
{
    const Need *need = argument;
    require_room(need->device, need->largest, need->on_device, need->on_host);
}

static void a_size_that_does_not_fit_is_refused_with_the_limit(void **state)
{
    (void)state;
    const double host = host_memory_bytes() / 4;
    const Need needs[] = {
        {&gpu, 64 * MEBI, 256 * MEBI, 1, NULL},
        {&gpu, 64 * MEBI + 1, 1, 1, "in one buffer of the device, but the limit is 256 MiB"},
        {&gpu, 1, 256 * MEBI + 1, 1, "of the device's memory, but the limit is 1024 MiB"},
        {&radeon, 2048 * MEBI, 1, 1, "int indexes"},
        {&radeon, 1, 1, host + 1, "of the host's memory"},
        {&radeon, 1, 0.6 * host, 0.6 * host, NULL},
        {&cpu, 1, 0.6 * host, 0.6 * host, "of the host's memory"}, // one memory holds both
    };
    for (const Need *need = needs; need < needs + COUNT(needs); need++) {
        const ChildResult result = run_in_child(ask_for_room, need);
        assert_int_equal(result.status, need->refusal != NULL ? EXIT_USAGE : 0);
        assert_contains(result.err, need->refusal != NULL ? need->refusal : "");
    }
}

static void rounding_up_leaves_multiples_alone(void **state)
{
    (void)state;
    assert_int_equal(round_up(1, 48), 48);
    assert_int_equal(round_up(96, 48), 96);
    assert_int_equal(round_up(97, 48), 144);
    assert_int_equal(round_up(97, 1), 97);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_gpu_is_preferred_past_empty_and_broken_platforms, reset),
        cmocka_unit_test_setup(a_device_below_1_2_is_taken_only_by_name_or_for_want_of_another,
                               reset),
        cmocka_unit_test_setup(a_wish_is_an_index_a_kind_or_part_of_a_name, reset),
        cmocka_unit_test_setup(the_option_overrules_the_environment, reset),
        cmocka_unit_test_setup(an_unknown_device_gets_the_list, reset),
        cmocka_unit_test_setup(a_machine_without_devices_gets_the_cure, reset),
        cmocka_unit_test(answers_of_either_width_are_read),
        cmocka_unit_test(a_size_that_does_not_fit_is_refused_with_the_limit),
        cmocka_unit_test(rounding_up_leaves_multiples_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
