// Holds a kernel's parameters against what the exercise gives it.
#include "core.h"
#include "scan.h"

// Returns what the parameter should have been, or NULL if it fits.
static const char *wanted_kind(const SimParameter *parameter, const Argument *argument)
{
    const bool is_pointer = parameter->kind == SIM_POINTER;
    if (argument->role == ROLE_LOCAL)
        return is_pointer && parameter->space == SIM_LOCAL ? NULL : "a __local pointer";
    if (argument->role == ROLE_CONSTANT && is_pointer && parameter->space == SIM_CONSTANT)
        return NULL;
    if (argument->role != ROLE_SCALAR)
        return is_pointer && parameter->space == SIM_GLOBAL ? NULL : "a __global pointer";
    const bool is_value = parameter->kind == SIM_VALUE && parameter->size == byte_count(argument);
    const bool is_float = strcmp(parameter->type, "float") == 0;
    if (argument->type == FLOAT)
        return is_value && is_float ? NULL : "a float";
    return is_value && !is_float ? NULL : "an int";
}

Misfit check_parameters(const SimSignature *signature, const Case *item)
{
    if (signature->parameter_count != item->argument_count)
        return (Misfit){MISFIT_COUNT, .count = signature->parameter_count, .item = item};
    for (size_t i = 0; i < item->argument_count; i++) {
        const char *wanted = wanted_kind(&signature->parameters[i], &item->arguments[i]);
        if (wanted != NULL) {
            Misfit misfit = {MISFIT_KIND, .index = i, .item = item};
            snprintf(misfit.wanted, sizeof misfit.wanted, "%s", wanted);
            return misfit;
        }
    }
    return (Misfit){0};
}

// Finds a word such as float4 among those up to the next comma. A type of the kernel's own making
// could be anything, and an int's sign is rarely what went wrong.
static bool find_built_in_type(const char *words, char type[TYPE_NAME_SIZE])
{
    static const char *const scalars[] = {"char", "uchar", "short", "ushort", "int",   "uint",
                                          "long", "ulong", "half",  "float",  "double"};
    while (*words != '\0' && *words != ',') {
        const size_t length = strcspn(words, " *,)");
        for (size_t i = 0; i < COUNT(scalars); i++) {
            const size_t stem = strlen(scalars[i]);
            if (starts_with(words, scalars[i]) &&
                stem + strspn(words + stem, "0123456789") == length) {
                const size_t skipped = starts_with(words, "uint") ? strlen("u") : 0;
                snprintf(type, TYPE_NAME_SIZE, "%.*s", (int)(length - skipped), words + skipped);
                return true;
            }
        }
        words += length > 0 ? length : 1;
    }
    return false;
}

Misfit check_pointees(const SimSignature *signature, const Case *item, const char *wanted_signature)
{
    const char *wanted = after(wanted_signature, "(");
    for (size_t i = 0; i < signature->parameter_count && wanted != NULL; i++) {
        const SimParameter *parameter = &signature->parameters[i];
        Misfit misfit = {MISFIT_POINTEE, .index = i, .item = item};
        if (parameter->kind == SIM_POINTER && find_built_in_type(parameter->type, misfit.given) &&
            find_built_in_type(wanted, misfit.wanted) && strcmp(misfit.given, misfit.wanted) != 0)
            return misfit;
        wanted = after(wanted, ",");
    }
    return (Misfit){0};
}
