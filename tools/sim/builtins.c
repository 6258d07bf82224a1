// The table of built-in functions. lower/names.c first takes off what only varies a name:
// native_sin is found as sin, vload4 as vload, and convert_int4_sat as convert.
#include <math.h>

#include "code.h"
#include "formulas.h"

// ---- the first reading of formulas.inc makes a function of each formula ----

#define REAL_FUNCTION(name, formula)                                 \
    static double name(double x, double y, double z, unsigned width) \
    {                                                                \
        (void)x, (void)y, (void)z, (void)width;                      \
        return formula;                                              \
    }
#define INTEGER(name, formula)                                                          \
    static uint64_t integer_##name(uint64_t x, uint64_t y, uint64_t z, NumberType type) \
    {                                                                                   \
        (void)x, (void)y, (void)z, (void)type;                                          \
        return formula;                                                                 \
    }
#define REAL(name, formula) REAL_FUNCTION(real_##name, formula)
#define TEST(name, formula) REAL_FUNCTION(real_##name, (formula) ? 1 : 0)
#define PAIR(name, formula, second, is_int) \
    REAL_FUNCTION(real_##name, formula) REAL_FUNCTION(stored_##name, second)
#define ATOMIC INTEGER
#define LANE INTEGER
#include "formulas.inc"
#undef REAL
#undef TEST
#undef PAIR
#undef INTEGER
#undef ATOMIC
#undef LANE

// ---- the second makes its row ----

#define REAL(name, formula) {#name, OP_REAL_FORMULA, .real = real_##name},
#define TEST(name, formula) {#name, OP_REAL_FORMULA, .variant = TRUTH, .real = real_##name},
#define PAIR(name, formula, second, is_int) \
    {#name, OP_REAL_FORMULA, .real = real_##name, .stored = stored_##name, .stores_int = (is_int)},
#define INTEGER(name, formula) {#name, OP_INTEGER_FORMULA, .integer = integer_##name},
#define ATOMIC(name, formula) {#name, OP_ATOMIC, .integer = integer_##name},
#define LANE(name, formula) {#name, OP_LANE_SHUFFLE, .integer = integer_##name},

static const Builtin BUILTINS[] = {
#include "formulas.inc" // NOLINT(readability-duplicate-include)

    {"get_global_id", OP_ID_QUERY, .variant = GLOBAL_ID},
    {"get_local_id", OP_ID_QUERY, .variant = LOCAL_ID},
    {"get_group_id", OP_ID_QUERY, .variant = GROUP_ID},
    {"get_global_size", OP_ID_QUERY, .variant = GLOBAL_SIZE},
    {"get_local_size", OP_ID_QUERY, .variant = LOCAL_SIZE},
    {"get_num_groups", OP_ID_QUERY, .variant = GROUP_COUNT},
    {"get_global_offset", OP_ID_QUERY, .variant = GLOBAL_OFFSET},
    {"get_work_dim", OP_ID_QUERY, .variant = DIMENSIONS},

    {"mad", OP_MULTIPLY_ADD, .variant = PLAIN},
    {"select", OP_SELECT, .variant = PLAIN},
    {"bitselect", OP_BIT_SELECT, .variant = PLAIN},
    {"convert", OP_CONVERT, .variant = PLAIN},
    {"shuffle", OP_SHUFFLE, .variant = PLAIN},
    {"shuffle2", OP_SHUFFLE, .variant = PLAIN},
    {"dot", OP_GEOMETRY, .variant = DOT},
    {"cross", OP_GEOMETRY, .variant = CROSS},
    {"length", OP_GEOMETRY, .variant = LENGTH},
    {"distance", OP_GEOMETRY, .variant = DISTANCE},
    {"normalize", OP_GEOMETRY, .variant = NORMALIZE},
    {"any", OP_GEOMETRY, .variant = ANY},
    {"all", OP_GEOMETRY, .variant = ALL},

    {"vload", OP_LOAD, .variant = VECTOR_ACCESS},
    {"vload_half", OP_LOAD, .variant = HALF_ACCESS},
    {"vloada_half", OP_LOAD, .variant = ALIGNED_HALF_ACCESS},
    {"vstore", OP_STORE, .variant = VECTOR_ACCESS},
    {"vstore_half", OP_STORE, .variant = HALF_ACCESS},
    {"vstorea_half", OP_STORE, .variant = ALIGNED_HALF_ACCESS},
    {"atomic_xchg", OP_ATOMIC, .variant = EXCHANGE},
    {"atomic_cmpxchg", OP_SWAP, .variant = PLAIN},
    {"prefetch", OP_MOVE, .variant = DOES_NOTHING},
    {"printf", OP_PRINT, .variant = PLAIN},

    {"barrier", OP_BARRIER, .variant = PLAIN},
    {"mem_fence", OP_FENCE, .variant = PLAIN},
    {"read_mem_fence", OP_FENCE, .variant = PLAIN},
    {"write_mem_fence", OP_FENCE, .variant = PLAIN},
    {"async_work_group_copy", OP_ASYNC_COPY, .variant = PLAIN},
    {"async_work_group_strided_copy", OP_ASYNC_COPY, .variant = STRIDED},
    {"wait_group_events", OP_WAIT, .variant = PLAIN},

    {"read_imagef", OP_READ_IMAGE, .variant = REAL_COLOUR},
    {"read_imageh", OP_READ_IMAGE, .variant = REAL_COLOUR},
    {"read_imagei", OP_READ_IMAGE, .variant = SIGNED_COLOUR},
    {"read_imageui", OP_READ_IMAGE, .variant = UNSIGNED_COLOUR},
    {"write_imagef", OP_WRITE_IMAGE, .variant = REAL_COLOUR},
    {"write_imageh", OP_WRITE_IMAGE, .variant = REAL_COLOUR},
    {"write_imagei", OP_WRITE_IMAGE, .variant = SIGNED_COLOUR},
    {"write_imageui", OP_WRITE_IMAGE, .variant = UNSIGNED_COLOUR},
    {"get_image_width", OP_IMAGE_QUERY, .variant = IMAGE_WIDTH},
    {"get_image_height", OP_IMAGE_QUERY, .variant = IMAGE_HEIGHT},
    {"get_image_depth", OP_IMAGE_QUERY, .variant = IMAGE_DEPTH},
    {"get_image_dim", OP_IMAGE_QUERY, .variant = IMAGE_SIZES},
    {"get_image_array_size", OP_IMAGE_QUERY, .variant = IMAGE_LAYERS},
    {"get_image_channel_order", OP_IMAGE_QUERY, .variant = IMAGE_CHANNEL_ORDER},
    {"get_image_channel_data_type", OP_IMAGE_QUERY, .variant = IMAGE_CHANNEL_TYPE},

    {"get_sub_group_id", OP_ID_QUERY, .variant = SUB_GROUP_ID},
    {"get_sub_group_local_id", OP_ID_QUERY, .variant = SUB_GROUP_LOCAL_ID},
    {"get_sub_group_size", OP_ID_QUERY, .variant = SUB_GROUP_SIZE},
    {"get_max_sub_group_size", OP_ID_QUERY, .variant = MAX_SUB_GROUP_SIZE},
    {"get_num_sub_groups", OP_ID_QUERY, .variant = SUB_GROUP_COUNT},
    {"get_enqueued_num_sub_groups", OP_ID_QUERY, .variant = SUB_GROUP_COUNT},
    {"sub_group_barrier", OP_SUB_GROUP_BARRIER, .variant = PLAIN},
    {"sub_group_any", OP_COLLECTIVE, .variant = ANY},
    {"sub_group_all", OP_COLLECTIVE, .variant = ALL},
    {"sub_group_broadcast", OP_COLLECTIVE, .variant = BROADCAST},
    {"sub_group_reduce_add", OP_COLLECTIVE, REDUCE, .combination = COMBINE_ADD},
    {"sub_group_reduce_min", OP_COLLECTIVE, REDUCE, .combination = COMBINE_MIN},
    {"sub_group_reduce_max", OP_COLLECTIVE, REDUCE, .combination = COMBINE_MAX},
    {"sub_group_scan_inclusive_add", OP_COLLECTIVE, INCLUSIVE_SCAN, .combination = COMBINE_ADD},
    {"sub_group_scan_inclusive_min", OP_COLLECTIVE, INCLUSIVE_SCAN, .combination = COMBINE_MIN},
    {"sub_group_scan_inclusive_max", OP_COLLECTIVE, INCLUSIVE_SCAN, .combination = COMBINE_MAX},
    {"sub_group_scan_exclusive_add", OP_COLLECTIVE, EXCLUSIVE_SCAN, .combination = COMBINE_ADD},
    {"sub_group_scan_exclusive_min", OP_COLLECTIVE, EXCLUSIVE_SCAN, .combination = COMBINE_MIN},
    {"sub_group_scan_exclusive_max", OP_COLLECTIVE, EXCLUSIVE_SCAN, .combination = COMBINE_MAX},

    // clang itself calls these: for a * b + c, to copy or clear a struct, and to make a sampler.
    {"fmuladd", OP_MULTIPLY_ADD, .variant = PLAIN},
    {"memcpy", OP_COPY, .variant = PLAIN},
    {"memmove", OP_COPY, .variant = PLAIN},
    {"memset", OP_FILL, .variant = PLAIN},
    {"__translate_sampler_initializer", OP_MOVE, .variant = PLAIN},
    {"assume", OP_MOVE, .variant = DOES_NOTHING},
};

const Builtin *find_builtin(const char *name, bool is_for_reals)
{
    const Builtin *found = NULL;
    for (const Builtin *row = BUILTINS; row < BUILTINS + COUNT(BUILTINS); row++)
        if (same_text(row->name, name) && (found == NULL || (row->real != NULL) == is_for_reals))
            found = row;
    return found;
}
