// The platforms and devices that the settings describe. All devices are the same simulator.
#include "objects.h"

typedef struct {
    cl_platform_id platforms[MAX_LISTED];
    cl_device_id devices[MAX_LISTED];
    cl_uint platform_count, device_count;
} Machine;

static Machine machine; // an object that is once in it stays in its place

static void add_platform(void)
{
    if (machine.platform_count == MAX_LISTED) // the last one stands for all the rest
        return;
    cl_platform_id *platform = &machine.platforms[machine.platform_count++];
    if (*platform == NULL)
        *platform = hand_out(new_object(sizeof **platform, PLATFORM, NULL));
}

static void add_device(cl_device_type type)
{
    if (machine.device_count == MAX_LISTED)
        return;
    cl_device_id *device = &machine.devices[machine.device_count++];
    if (*device == NULL)
        *device = hand_out(new_object(sizeof **device, DEVICE, NULL));
    (*device)->platform = machine.platforms[machine.platform_count - 1];
    (*device)->type = type;
}

// The settings may have changed since the last call.
static void list_machine(void)
{
    const DeviceSettings *settings = &device_settings;
    machine.platform_count = machine.device_count = 0;
    for (cl_uint i = 0; i <= settings->empty_platforms; i++)
        add_platform();
    if (!settings->hides_device)
        add_device(settings->device_type != 0 ? settings->device_type : CL_DEVICE_TYPE_GPU);
    for (const char *next = settings->further; next != NULL && *next != '\0'; next++) {
        if (*next == '|')
            add_platform();
        else if (*next == 'G')
            add_device(CL_DEVICE_TYPE_GPU);
        else
            add_device(*next == 'C' ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_ACCELERATOR);
    }
}

bool check_device_type(cl_device_type type)
{
    const cl_device_type known = 2 * CL_DEVICE_TYPE_CUSTOM - 1;
    return require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~known) == 0),
                   CL_INVALID_DEVICE_TYPE);
}

cl_uint find_devices(cl_platform_id platform, cl_device_type type, cl_device_id *found)
{
    list_machine();
    cl_uint count = 0;
    for (cl_uint i = 0; i < machine.device_count; i++) {
        cl_device_id device = machine.devices[i];
        cl_device_type types = device->type;
        if (count == 0)
            types |= CL_DEVICE_TYPE_DEFAULT;
        if (i == 0 && device_settings.device_type == 0) // or a program for CPUs could not run
            types |= CL_DEVICE_TYPE_CPU;
        if (device->platform == (platform != NULL ? platform : machine.platforms[0]) &&
            types & type)
            found[count++] = device;
    }
    return count;
}

// Returns how many of the handles it has stored.
static cl_uint answer_list(const void *handles, cl_uint count, cl_uint room, void *list,
                           cl_uint *count_ret)
{
    if (!require(list != NULL ? room > 0 : count_ret != NULL, CL_INVALID_VALUE))
        return 0;
    if (count_ret != NULL)
        *count_ret = count;
    if (!require(count > 0, CL_DEVICE_NOT_FOUND) || list == NULL)
        return 0;
    const cl_uint stored = count < room ? count : room;
    memcpy(list, handles, stored * sizeof(void *));
    return stored;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    BEGIN_MAKING(PLATFORM, NULL);
    list_machine();
    const cl_uint fetched = answer_list(machine.platforms, machine.platform_count, num_entries,
                                        platforms, num_platforms);
    NOTIFY(on_platform_list, fetched);
    return call.code;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    BEGIN_MAKING(DEVICE, NULL);
    cl_device_id found[MAX_LISTED];
    // What NULL means is left to each loader, so the settings' awkward machines refuse it.
    const bool may_be_null = device_settings.device_type == 0 && !device_settings.hides_device;
    if (((platform == NULL && may_be_null) || check_handle(platform, PLATFORM)) &&
        check_device_type(type))
        answer_list(found, find_devices(platform, type, found), num_entries, devices, num_devices);
    return call.code;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t value_size,
                         void *value, size_t *size_ret)
{
    BEGIN_CALL();
    const Query query = {value_size, value, size_ret};
    if (platform != NULL && !check_handle(platform, PLATFORM))
        return call.code;
    switch (name) {
    case CL_PLATFORM_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return answer_text(query, "OpenCL 1.2 " COURSE_VERSION);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
        return answer_text(query, "OpenCL in Five Days");
    case CL_PLATFORM_EXTENSIONS:
        return answer_text(query, "cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return answer_text(query, "FIVEDAYS");
    case CL_PLATFORM_NUMERIC_VERSION:
        return ANSWER(query, cl_version, CL_MAKE_VERSION(1, 2, 0));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
        return ANSWER(query, cl_ulong, 0);
    default:
        return answer_unknown();
    }
}

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties,
                          cl_uint num_devices, cl_device_id *devices, cl_uint *num_devices_ret)
{
    BEGIN_CALL();
    (void)properties, (void)num_devices, (void)devices, (void)num_devices_ret;
    return check_handle(device, DEVICE) ? report_unsupported(CL_INVALID_VALUE, "sub-devices")
                                        : call.code;
}

bool device_is_known(cl_device_id device)
{
    BEGIN_OWN_WORK();
    const Object *object = find_object(device);
    return object != NULL && object->type == DEVICE;
}

cl_int clRetainDevice(cl_device_id device)
{
    BEGIN_CALL();
    check_handle(device, DEVICE);
    return call.code;
}

cl_int clReleaseDevice(cl_device_id device)
{
    BEGIN_CALL();
    if (require(device != NULL, CL_INVALID_DEVICE))
        check_handle(device, DEVICE);
    return call.code;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    BEGIN_CALL();
    check_handle(platform, PLATFORM);
    return call.code;
}

cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}

// A loader asks for these two. No extension of this device has a function of its own.
void *clGetExtensionFunctionAddress(const char *name)
{
    union {
        void *address;
        __typeof__(clGetPlatformIDs) *list_platforms;
        __typeof__(clGetPlatformInfo) *describe_platform;
    } function = {NULL};
    if (name != NULL && strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        function.list_platforms = clGetPlatformIDs;
    if (name != NULL && strcmp(name, "clGetPlatformInfo") == 0)
        function.describe_platform = clGetPlatformInfo;
    return function.address;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    BEGIN_CALL();
    return find_object(platform) != NULL ? clGetExtensionFunctionAddress(name) : NULL;
}
