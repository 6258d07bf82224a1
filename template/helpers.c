// The chores of any OpenCL program.
#include "helpers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "error_names.h"

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64, EXIT_USAGE = 2 };

void check(cl_int code, const char *file, int line)
{
    if (code != CL_SUCCESS) {
        fprintf(stderr, "%s:%d: OpenCL failed: %s (%d)\n", file, line, error_name(code), code);
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    const long length = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    const size_t size = length > 0 ? (size_t)length : 0;
    char *text = allocate(size + 1, 1);
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0 || fread(text, 1, size, file) != size ||
        fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    if (strlen(text) != size) {
        fprintf(stderr, "%s holds a zero byte: save it as UTF-8\n", path);
        exit(EXIT_FAILURE);
    }
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) // a mark that some editors put first
        memmove(text, text + 3, size - 2);
    return text;
}

void print_build_log(cl_program program, cl_device_id device)
{
    size_t size;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = allocate(size + 1, 1);
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
    fprintf(stderr, "The kernel did not compile. The build log:\n%s\n", log);
    free(log);
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void print_usage(FILE *stream, const char *program, long usual_n, long largest_n)
{
    fprintf(stream,
            "Usage: %s [N] [--device DEVICE] [--once]\n"
            "  N                the number of elements, from 1 to %ld (default %ld)\n"
            "  --device DEVICE  gpu, cpu, a device's number or part of its name\n"
            "  --once           run once, with no warm-up and no repeats\n"
            "  --help           show this text\n",
            program, largest_n, usual_n);
}

Options parse_options(int argc, char **argv, long usual_n, long largest_n)
{
    Options options = {0};
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        char *rest;
        const long number = strtol(word, &rest, 10);
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_usage(stdout, argv[0], usual_n, largest_n);
            exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
        } else if (strcmp(word, "--once") == 0) {
            options.once = true;
        } else if (strcmp(word, "--device") == 0 && i + 1 < argc) {
            i++;
            options.device = argv[i];
        } else if (strncmp(word, "--device=", strlen("--device=")) == 0) {
            options.device = word + strlen("--device=");
        } else if (options.n == 0 && *rest == '\0' && number >= 1 && number <= largest_n) {
            options.n = (size_t)number;
        } else {
            fprintf(stderr, "The command line is wrong at '%s'.\n", word);
            print_usage(stderr, argv[0], usual_n, largest_n);
            exit(EXIT_USAGE);
        }
    }
    if (options.n == 0)
        options.n = (size_t)usual_n;
    return options;
}

// Fills `devices` with those of all platforms, and returns how many there are.
static cl_uint list_devices(cl_device_id devices[MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count;
    CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count));

    cl_uint count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && count < MAX_DEVICES; i++) {
        const cl_uint room = MAX_DEVICES - count;
        cl_uint found;
        const cl_int err =
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, &devices[count], &found);
        if (err == CL_SUCCESS) // an empty or broken platform must not hide the next one
            count += found < room ? found : room;
    }
    return count;
}

static const char *kind_of(cl_device_id device)
{
    cl_device_type type;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    return type & CL_DEVICE_TYPE_CPU ? "cpu" : "accelerator";
}

static void to_lower_case(char *text)
{
    for (size_t i = 0; text[i] != '\0'; i++)
        text[i] = (char)tolower((unsigned char)text[i]);
}

// Says whether `wanted` is the device's kind, its number, or part of its name.
static bool matches(cl_device_id device, cl_uint number, const char *wanted)
{
    char word[NAME_SIZE], name[NAME_SIZE];
    snprintf(word, sizeof word, "%s", wanted);
    to_lower_case(word);
    if (strcmp(word, "gpu") == 0 || strcmp(word, "cpu") == 0)
        return strcmp(word, kind_of(device)) == 0;
    const size_t length = strlen(word);
    if (length <= 2 && strspn(word, "0123456789") == length) // 4090 is part of a name
        return length > 0 && strtoul(word, NULL, 10) == number;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    to_lower_case(name);
    return strstr(name, word) != NULL;
}

cl_device_id choose_device(const char *wanted)
{
    cl_device_id devices[MAX_DEVICES] = {0};
    const cl_uint count = list_devices(devices);
    if (count == 0)
        CHECK(CL_DEVICE_NOT_FOUND);

    const char *from_environment = getenv("OPENCL_DEVICE");
    if (wanted == NULL && from_environment != NULL && from_environment[0] != '\0')
        wanted = from_environment;
    for (cl_uint i = 0; i < count; i++)
        if (matches(devices[i], i, wanted != NULL ? wanted : "gpu"))
            return devices[i];
    if (wanted == NULL)
        return devices[0];

    fprintf(stderr, "No device matches '%s'%s. Give a number, a kind or part of a name:\n", wanted,
            wanted == from_environment ? " from OPENCL_DEVICE" : "");
    for (cl_uint i = 0; i < count; i++) {
        char name[NAME_SIZE];
        CHECK(clGetDeviceInfo(devices[i], CL_DEVICE_NAME, sizeof name, name, NULL));
        fprintf(stderr, "  %u  %s  %s\n", i, kind_of(devices[i]), name);
    }
    exit(EXIT_USAGE);
}
