// What differs between Linux and macOS.
#include <dlfcn.h>

#include "monitor.h"

#ifdef __APPLE__

bool find_module(const void *code, char path[PATH_SIZE], uint64_t *address)
{
    Dl_info module;
    if (dladdr(code, &module) == 0)
        return false;
    *address = (uintptr_t)code - (uintptr_t)module.dli_fbase;
    return realpath(module.dli_fname, path) != NULL;
}

void *set_watchpoints(const void *memory, size_t size)
{
    (void)memory;
    (void)size;
    return NULL;
}

bool end_watchpoints(void *watchpoints)
{
    (void)watchpoints;
    return false;
}

#else

#include <link.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

bool find_module(const void *code, char path[PATH_SIZE], uint64_t *address)
{
    Dl_info unused;
    void *found;
    if (dladdr1(code, &unused, &found, RTLD_DL_LINKMAP) == 0)
        return false;
    const struct link_map *module = found;
    *address = (uintptr_t)code - module->l_addr;
    return realpath(module->l_name[0] != '\0' ? module->l_name : "/proc/self/exe", path) != NULL;
}

// Linux lists the hits of a watchpoint in shared memory: a page of facts, and a page of these.
typedef struct {
    struct perf_event_header header;
    const void *instruction;
} Hit;

typedef struct perf_event_mmap_page Watchpoint;

// It returns NULL if the processor has none left, or the system does not allow it.
static Watchpoint *set_watchpoint(uintptr_t address)
{
    const struct perf_event_attr settings = {.type = PERF_TYPE_BREAKPOINT,
                                             .size = sizeof settings,
                                             .bp_type = HW_BREAKPOINT_RW,
                                             .bp_addr = address,
                                             .bp_len = HW_BREAKPOINT_LEN_4,
                                             .sample_period = 1,
                                             .sample_type = PERF_SAMPLE_IP,
                                             .exclude_kernel = 1,
                                             .exclude_hv = 1};
    const int file = (int)syscall(SYS_perf_event_open, &settings, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (file < 0)
        return NULL;
    const size_t size = 2 * page_size();
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return pages != MAP_FAILED ? pages : NULL;
}

// Functions such as strlen read past the end of a string, which may lie just before the memory. So
// a hit in the C library proves nothing.
static bool is_in_c_library(const void *code)
{
    Dl_info module, library;
    return dladdr(code, &module) != 0 &&
           dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &library) != 0 &&
           module.dli_fbase == library.dli_fbase;
}

static bool end_watchpoint(Watchpoint *watchpoint)
{
    if (watchpoint == NULL)
        return false;
    const char *records = (const char *)watchpoint + watchpoint->data_offset;
    bool is_hit = false;
    Hit hit;
    for (size_t at = 0; at + sizeof hit <= watchpoint->data_head; at += hit.header.size) {
        memcpy(&hit, records + at, sizeof hit);
        is_hit |= hit.header.type == PERF_RECORD_SAMPLE && !is_in_c_library(hit.instruction);
    }
    munmap(watchpoint, 2 * page_size());
    return is_hit;
}

void *set_watchpoints(const void *memory, size_t size)
{
    const uintptr_t first = round_up((uintptr_t)memory, 4),
                    end = ((uintptr_t)memory + size) / 4 * 4;
    Watchpoint **pair = allocate(2, sizeof(Watchpoint *));
    if (first < end)
        pair[0] = set_watchpoint(first);
    if (first + 4 < end)
        pair[1] = set_watchpoint(end - 4);
    return pair;
}

bool end_watchpoints(void *watchpoints)
{
    Watchpoint **pair = watchpoints;
    const bool is_first_hit = end_watchpoint(pair[0]), is_last_hit = end_watchpoint(pair[1]);
    free(pair);
    return is_first_hit || is_last_hit;
}

#endif
