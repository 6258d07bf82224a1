// What to do about the build errors that C programmers meet in their first kernels. Every OpenCL
// compiler that is known to us is built on Clang, and so words them alike.
#include <fnmatch.h>

#include "feedback.h"

// The built-ins whose C twins for float end in f.
#define MATH                                                                                   \
    "acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 fabs floor fma fmax fmin fmod " \
    "hypot "                                                                                   \
    "log log10 log2 pow rint round sin sinh sqrt tan tanh trunc"

#define COMMON_NAMES                                                                               \
    MATH " get_global_id get_local_id get_group_id get_global_size get_local_size get_num_groups " \
         "get_global_offset barrier CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE atomic_add "          \
         "atomic_inc "                                                                             \
         "atomic_max atomic_cmpxchg vload4 vstore4 __kernel __global __local __constant float4 "   \
         "INFINITY"
#define ONE_TYPE                                                                     \
    "Both arguments must have one type. Write 0.0f for a float, and (int) before a " \
    "get_global_id()."
#define CONVERT "A vector changes its type only through a built-in, such as convert_float4(v)."

static const struct {
    const char *names, *cure;
} FOREIGN_NAMES[] = {
    {"malloc calloc realloc free",
     "A kernel cannot allocate memory. Use an array of a fixed size, or one of the parameters."},
    {"memcpy memmove memset", "A kernel has no C library. Write the loop yourself."},
    {"threadIdx blockIdx blockDim gridDim",
     "That is CUDA. In OpenCL, get_global_id(0) is blockIdx.x * blockDim.x + threadIdx.x."},
    {"__syncthreads", "That is CUDA. In OpenCL: barrier(CLK_LOCAL_MEM_FENCE)."},
    {"__shared__ __global__",
     "That is CUDA. In OpenCL, __shared__ is __local, and __global__ is __kernel."},
    {"atomicAdd atomicMax atomicCAS",
     "That is CUDA. OpenCL has atomic_add, atomic_max and atomic_cmpxchg."},
    {"int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t",
     "A kernel's types have fixed sizes: char, short, int and long have 8, 16, 32 and 64 bits, and "
     "uchar, ushort, uint and ulong are unsigned."},
};

static const struct {
    const char *pattern, *cure;
} MESSAGES[] = {
    {"*.h' file not found*", "A kernel has no C library and no headers. Delete the #include: "
                             "sqrt, fmax, printf and the other built-ins are always there."},
    {"*changes address space of*pointer*",
     "A pointer's type says which memory it points into, and without that it means private memory. "
     "Give it the __global, __local or __constant of what it points to."},
    {"*pointer arguments to kernel functions must reside*",
     "A kernel's pointer parameter needs its address space: __global, __local or __constant."},
    {"*invalid conversion between*(vector of*(vector of*", CONVERT},
    {"*implicit conversions between vector types*", CONVERT},
    {"*(vector of*incompatible type*(vector of*", CONVERT},
    {"*call to 'atom*' is ambiguous*",
     "OpenCL 1.2's atomic functions take a pointer to int or uint only, so there is no atomic add "
     "for floats. Add them in a tree in local memory, or loop on atomic_cmpxchg with as_int and "
     "as_float."},
    {"*no matching function for call to 'atom*",
     "An atomic function takes the address of an int or "
     "a uint in __global or __local memory: &bins[i]."},
    {"*call to 'min' is ambiguous*", ONE_TYPE},
    {"*call to 'max' is ambiguous*", ONE_TYPE},
    {"*variables in the local address space can only be declared in the outermost*",
     "Declare a __local array at the top of the kernel, and give a helper function a pointer to "
     "it."},
    {"*taking address of function*",
     "A function needs its parentheses and arguments, as in get_global_id(0)."},
    {"*variable length arrays*", "An array in a kernel needs a size that the compiler knows. Use a "
                                 "constant, or a __local parameter."},
    {"*'double*requires*_fp64*",
     "This device has no double. Use float, and write constants as 0.5f."},
};

static bool is_among(const char *words, const char *name, size_t length)
{
    for (; *words != '\0'; words += strcspn(words, " "), words += *words == ' ')
        if (strcspn(words, " ") == length && strncmp(words, name, length) == 0)
            return true;
    return false;
}

static void say_cure_for_name(Text *text, const char *message)
{
    char name[WORD_SIZE], meant[WORD_SIZE];
    if (sscanf(message, "%*[^']'%255[^']", name) != 1)
        return;
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT(FOREIGN_NAMES); i++)
        if (is_among(FOREIGN_NAMES[i].names, name, length)) {
            say(text, "Try: %s", FOREIGN_NAMES[i].cure);
            return;
        }
    if (name[length - 1] == 'f' && is_among(MATH, name, length - 1))
        say(text, "Try: Write %.*s. A built-in has one name for every type.", (int)length - 1,
            name);
    // A short name is close to too many, and is more likely a variable that was never declared.
    else if (length > 6 && !strstr(message, "did you mean") &&
             find_closest(name, COMMON_NAMES, meant))
        say(text, "Did you mean %s?", meant);
}

bool say_kernel_cure(Text *text, const char *message)
{
    if (starts_with(message, "use of undeclared identifier") ||
        starts_with(message, "implicit declaration of function") ||
        starts_with(message, "unknown type name"))
        say_cure_for_name(text, message);
    for (size_t i = 0; i < COUNT(MESSAGES); i++)
        if (fnmatch(MESSAGES[i].pattern, message, 0) == 0)
            say(text, "Try: %s", MESSAGES[i].cure);
    return false;
}
