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

#else

#include <link.h>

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

#endif
