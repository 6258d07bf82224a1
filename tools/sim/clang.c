// How clang has to be run, so that its IR suits the simulator.
#include "sim.h"

const char SIM_CLANG_FLAGS[] =
    // The IR is for a device with 64-bit addresses, which has no C library.
    "-x cl -cl-std=CL1.2 -target spir64 -S -emit-llvm -nostdlibinc "
    // The kernel stays as it is written: not even an always_inline function is inlined.
    "-O0 -Xclang -disable-llvm-passes "
    // Without this, a function that is just `inline` would get no body.
    "-fgnu89-inline "
    // Findings need lines and names.
    "-g -fno-discard-value-names -cl-kernel-arg-info "
    "-D__OPENCL_VERSION__=120 -include " SIM_HEADER_NAME " "
    "-Xclang -cl-ext=-all,+cl_khr_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_khr_3d_image_writes";

// clang declares the functions of sub-groups only from OpenCL C 2.0 on. The extensions' macros come
// last, or it would try to add its own declarations to these.
const char SIM_HEADER[] =
    "#pragma clang system_header\n"
    "#define __DECLARE __attribute__((overloadable))\n"
    "__DECLARE uint get_sub_group_size(void);\n"
    "__DECLARE uint get_max_sub_group_size(void);\n"
    "__DECLARE uint get_num_sub_groups(void);\n"
    "__DECLARE uint get_enqueued_num_sub_groups(void);\n"
    "__DECLARE uint get_sub_group_id(void);\n"
    "__DECLARE uint get_sub_group_local_id(void);\n"
    "__DECLARE void sub_group_barrier(cl_mem_fence_flags);\n"
    "__DECLARE int sub_group_all(int);\n"
    "__DECLARE int sub_group_any(int);\n"
    "#define __COMBINING(T, op) \\\n"
    "    __DECLARE T sub_group_reduce_##op(T); \\\n"
    "    __DECLARE T sub_group_scan_inclusive_##op(T); \\\n"
    "    __DECLARE T sub_group_scan_exclusive_##op(T);\n"
    "#define __SHUFFLES(T) \\\n"
    "    __DECLARE T sub_group_shuffle(T, uint); \\\n"
    "    __DECLARE T sub_group_shuffle_xor(T, uint); \\\n"
    "    __DECLARE T sub_group_shuffle_up(T, uint); \\\n"
    "    __DECLARE T sub_group_shuffle_down(T, uint);\n"
    "#define __ALL(T) \\\n"
    "    __COMBINING(T, add) __COMBINING(T, min) __COMBINING(T, max) __SHUFFLES(T) \\\n"
    "    __DECLARE T sub_group_broadcast(T, uint);\n"
    "__ALL(int) __ALL(uint) __ALL(long) __ALL(ulong) __ALL(float) __ALL(double)\n"
    "__SHUFFLES(char) __SHUFFLES(uchar) __SHUFFLES(short) __SHUFFLES(ushort)\n"
    "#define cl_khr_subgroups 1\n"
    "#define cl_khr_subgroup_shuffle 1\n"
    "#define cl_khr_subgroup_shuffle_relative 1\n"
    "#undef __DECLARE\n"
    "#undef __COMBINING\n"
    "#undef __SHUFFLES\n"
    "#undef __ALL\n";
