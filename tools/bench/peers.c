// Which peers belong beside a device, and loading their libraries at run time.
#include "bench.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

size_t list_contenders(const Problem *problem, const RungOptions *wanted,
                       Contender contenders[MAX_CONTENDERS])
{
    const cl_uint nvidia = 0x10DE;
    const Op op = problem->op;
    cl_device_id device = problem->device;
    size_t count = list_rungs(problem, wanted, contenders);
    const size_t rungs = count;
    if (wanted->once != NULL)
        return count;
    if (is_cpu(device))
        contenders[count++] = op == MAX ? HOST_LOOP : OPENBLAS;
    else if (device_number(device, CL_DEVICE_VENDOR_ID) == nvidia)
        contenders[count++] = op == MAX ? CUB : CUBLAS;
    if (op != MAX && (wanted->kernel == NULL || count == rungs)) // it has no maximum of integers
        contenders[count++] = CLBLAST;
    return count;
}

// A library stays loaded until the program ends: some keep threads or caches that outlive a call.
void *open_library(Trial *trial, const char *const *names)
{
    for (const char *const *name = names; *name != NULL; name++) {
        void *library = dlopen(*name, RTLD_NOW);
        if (library != NULL)
            return library;
        if (name == names)
            snprintf(trial->note, sizeof trial->note, "not available (%.200s)", dlerror());
    }
    return NULL;
}

void load_function(void *library, const char *name, void *function_pointer)
{
    void *address = dlsym(library, name);
    if (address == NULL)
        fail(EXIT_FAILURE, "a peer's library lacks the function %s", name);
    memcpy(function_pointer, &address, sizeof address); // C has no cast from void * to a function
}
