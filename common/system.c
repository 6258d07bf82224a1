// The few things that Linux, macOS and Windows each do differently. No lesson explains these.
#define _DEFAULT_SOURCE // NOLINT: asks the C library for more than standard C
#include "common.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define SEPARATOR '\\'
#else
#include <time.h>
#include <unistd.h>
#define SEPARATOR '/'
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

double now_seconds(void)
{
#ifdef _WIN32
    LARGE_INTEGER ticks, per_second;
    if (QueryPerformanceCounter(&ticks) && QueryPerformanceFrequency(&per_second))
        return (double)ticks.QuadPart / (double)per_second.QuadPart;
#else
    struct timespec time;
    if (clock_gettime(CLOCK_MONOTONIC, &time) == 0)
        return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
#endif
    fail(EXIT_FAILURE, "cannot read the system's clock");
}

double host_memory_bytes(void)
{
#ifdef _WIN32
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (double)status.ullTotalPhys : HUGE_VAL;
#else
    const long pages = sysconf(_SC_PHYS_PAGES);
    double bytes = pages > 0 ? (double)pages * (double)sysconf(_SC_PAGESIZE) : HUGE_VAL;
    FILE *container = fopen("/sys/fs/cgroup/memory.max", "r"); // a container may allow less
    if (container != NULL) {
        char text[32];
        if (fgets(text, sizeof text, container) != NULL && strtod(text, NULL) > 0)
            bytes = fmin(bytes, strtod(text, NULL));
        fclose(container);
    }
    return bytes;
#endif
}

bool program_folder(char folder[PATH_SIZE])
{
#if defined(_WIN32)
    const DWORD written = GetModuleFileNameA(NULL, folder, PATH_SIZE);
    const bool found = written > 0 && written < PATH_SIZE; // a full buffer means a cut-off path
#elif defined(__APPLE__)
    char link[PATH_SIZE];
    uint32_t size = sizeof link;
    const bool found = _NSGetExecutablePath(link, &size) == 0 && realpath(link, folder) != NULL;
#else
    const bool found = realpath("/proc/self/exe", folder) != NULL;
#endif
    char *last = found ? strrchr(folder, SEPARATOR) : NULL;
    if (last != NULL)
        *last = '\0';
    return last != NULL;
}

void absolute_path(const char *name, char path[PATH_SIZE])
{
#ifdef _WIN32
    if (_fullpath(path, name, PATH_SIZE) == NULL || _access(path, 0) != 0)
#else
    if (realpath(name, path) == NULL)
#endif
        fail(EXIT_USAGE, "cannot find '%s': %s", name, strerror(errno));
}
