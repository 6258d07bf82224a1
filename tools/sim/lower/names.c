// Reads the name of a built-in. clang mangles it as C++ would, with the types of the parameters:
// _Z3maxDv4_jS_ is max(uint4, uint4). Only that tells an int from a uint.
#include <ctype.h>
#include <stdio.h>

#include "lowering.h"

static bool skip(const char **text, const char *prefix)
{
    if (!has_prefix(*text, prefix))
        return false;
    *text += strlen(prefix);
    return true;
}

static bool cut_ending(char *text, const char *ending)
{
    const size_t length = strlen(text), cut = strlen(ending);
    if (length < cut || !same_text(text + length - cut, ending))
        return false;
    text[length - cut] = '\0';
    return true;
}

// PU3AS1VDv4_i is a pointer (P) into address space 1 to a volatile (V) vector of 4 ints (i).
static void read_first_parameter(BuiltinName *name, const char *types)
{
    static const struct {
        const char *code;
        uint64_t size;
        bool is_signed;
    } scalars[] = {{"c", 1, true},  {"a", 1, true},  {"h", 1, false}, {"s", 2, true},
                   {"t", 2, false}, {"i", 4, true},  {"j", 4, false}, {"l", 8, true},
                   {"m", 8, false}, {"Dh", 2, true}, {"f", 4, true},  {"d", 8, true}};
    if (skip(&types, "PU3AS"))
        types += strspn(types, "0123456789");
    types += strspn(types, "PVK");
    uint64_t count = 1;
    if (skip(&types, "Dv")) {
        count = smaller(strtoull(types, NULL, 10), MAX_ELEMENTS_OF_VECTOR);
        types += strspn(types, "0123456789_");
    }
    for (size_t i = 0; i < COUNT(scalars); i++) {
        if (has_prefix(types, scalars[i].code)) {
            name->is_signed = scalars[i].is_signed;
            name->pointee_size = scalars[i].size * (count == 3 ? 4 : count);
        }
    }
}

// Leaves in `stem` the name of the table's row, and in `name` what the rest of it said.
static void find_stem(BuiltinName *name, char stem[SIM_NAME_SIZE])
{
    static const char *const roundings[] = {
        [TO_NEAREST] = "_rte", [TOWARD_ZERO] = "_rtz", [UPWARD] = "_rtp", [DOWNWARD] = "_rtn"};
    // The quick forms of a function may be less accurate, but need not be.
    const char *rest = name->plain;
    name->is_native = skip(&rest, "native_") || skip(&rest, "half_") || skip(&rest, "fast_");
    const bool is_old_atomic = skip(&rest, "atom_");
    snprintf(stem, SIM_NAME_SIZE, "%s%.100s", is_old_atomic ? "atomic_" : "", rest);

    for (Rounding rounding = TO_NEAREST; rounding <= DOWNWARD; rounding++) {
        if (cut_ending(stem, roundings[rounding])) {
            name->has_rounding = true;
            name->rounding = rounding;
        }
    }
    if (has_prefix(stem, "convert_")) {
        name->saturates = cut_ending(stem, "_sat");
        name->gives_signed = !has_prefix(stem, "convert_u");
        strcpy(stem, "convert");
    }
    if (has_prefix(stem, "vload") || has_prefix(stem, "vstore"))
        stem[strcspn(stem, "0123456789")] = '\0';
}

BuiltinName read_builtin_name(const char *symbol, bool is_for_reals)
{
    BuiltinName name = {0};
    const char *start = symbol;
    size_t length = strlen(symbol);
    if (skip(&start, "_Z") && isdigit((unsigned char)*start)) {
        length = strtoul(start, NULL, 10);
        start += strspn(start, "0123456789");
        length = (size_t)smaller(length, strlen(start));
        read_first_parameter(&name, start + length);
        name.is_reserved = true;
    } else if (skip(&start, "llvm.")) { // as in llvm.memcpy.p0.p1.i64
        length = strcspn(start, ".");
        name.is_reserved = true;
        name.is_signed = true; // for llvm.abs
    }
    snprintf(name.plain, sizeof name.plain, "%.*s", (int)length, start);

    char stem[SIM_NAME_SIZE];
    find_stem(&name, stem);
    if (name.is_reserved || same_text(symbol, "printf") || has_prefix(symbol, "__"))
        name.builtin = find_builtin(stem, is_for_reals);
    return name;
}
