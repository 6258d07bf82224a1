// The code of one kernel, as lower/ leaves it and run/ takes it: blocks of simple operations on
// registers. Every helper function has been inlined, so there is no stack.
#ifndef SIM_CODE_H
#define SIM_CODE_H

#include "ir.h"

// One element of one register, for one work-item.
typedef struct {
    uint64_t bits;
    uint8_t unset; // 0, or the origin from which it comes without ever having been set
} Value;

// A register is a scalar or a vector. One that is all 0 stands for an operand that is not there,
// and reads as 0.
typedef struct {
    uint32_t first;       // of its values, among those of one work-item
    uint8_t count, width; // of its elements; the width is in bits
    bool is_real;
} Register;

static const Register SIZE_T_SHAPE = {.count = 1, .width = 64}; // a pointer has it too

static inline size_t element_bytes(Register place)
{
    return (place.width + 7U) / 8;
}

// The comments give the operands, where those are not plain.
typedef enum {
    // run/arithmetic.c: each element of the result comes from the same element of each operand
    OP_MOVE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_COMPARE,
    OP_RESIZE,     // an integer
    OP_SELECT,     // condition, value if true, value if false
    OP_BIT_SELECT, // bits where the mask has a 0, bits where it has a 1, mask
    OP_REAL_ADD,
    OP_REAL_SUBTRACT,
    OP_REAL_MULTIPLY,
    OP_REAL_DIVIDE,
    OP_MULTIPLY_ADD,
    OP_REAL_COMPARE,
    OP_CONVERT,
    OP_REAL_FORMULA,
    OP_INTEGER_FORMULA,
    OP_DIVIDE,
    OP_REMAINDER,
    LAST_ELEMENTWISE = OP_REMAINDER,

    // run/vectors.c
    OP_SHUFFLE, // vector, vector, which of their elements to take
    OP_INSERT,  // vector, element, index
    OP_REINTERPRET,
    OP_GEOMETRY,

    // run/memory.c
    OP_OFFSET,  // pointer, index
    OP_DECLARE, // pointer to a private array, which loses its value
    OP_LOAD,    // pointer
    OP_STORE,   // pointer, value
    OP_COPY,    // pointer to, pointer from
    OP_FILL,    // pointer, byte
    OP_ATOMIC,  // pointer, operand
    OP_SWAP,    // pointer, expected value, new value

    OP_READ_IMAGE,  // image, coordinates, and perhaps a sampler
    OP_WRITE_IMAGE, // image, coordinates, colour
    OP_IMAGE_QUERY,
    OP_ID_QUERY, // dimension
    OP_PRINT,
    OP_FENCE,
    OP_LANE_SHUFFLE, // value, and a number from which the formula gives a lane
    OP_ENTER_LOOP,   // the turn of the loop around this one; see lower/flow.c

    // Each of the rest ends a block.
    OP_JUMP,
    OP_BRANCH, // condition
    OP_END,
    OP_UNREACHABLE,
    // At each of these, the work-items wait for the rest of their group or their sub-group.
    OP_BARRIER,    // flags
    OP_ASYNC_COPY, // pointer to, pointer from, count, stride, event
    OP_WAIT,       // count, pointer to the events
    OP_SUB_GROUP_BARRIER,
    OP_COLLECTIVE,
} Opcode;

// ---- builtins.c ----

// The operands of an integer formula come extended to 64 bits.
typedef double RealFormula(double x, double y, double z, unsigned width);
typedef uint64_t IntegerFormula(uint64_t x, uint64_t y, uint64_t z, NumberType type);

typedef enum { // tells apart the built-ins that share an opcode, and have no formula
    PLAIN,
    // for lower/calls.c
    DOES_NOTHING,
    STRIDED,
    VECTOR_ACCESS,
    HALF_ACCESS,
    ALIGNED_HALF_ACCESS,
    // OP_REAL_FORMULA
    TRUTH,
    // OP_ATOMIC
    EXCHANGE,
    // OP_ID_QUERY
    GLOBAL_ID,
    LOCAL_ID,
    GROUP_ID,
    GLOBAL_SIZE,
    LOCAL_SIZE,
    GROUP_COUNT,
    GLOBAL_OFFSET,
    DIMENSIONS,
    SUB_GROUP_ID,
    SUB_GROUP_LOCAL_ID,
    SUB_GROUP_SIZE,
    MAX_SUB_GROUP_SIZE,
    SUB_GROUP_COUNT,
    // OP_GEOMETRY
    DOT,
    CROSS,
    LENGTH,
    DISTANCE,
    NORMALIZE,
    ANY,
    ALL,
    // OP_READ_IMAGE and OP_WRITE_IMAGE
    REAL_COLOUR,
    SIGNED_COLOUR,
    UNSIGNED_COLOUR,
    // OP_IMAGE_QUERY
    IMAGE_WIDTH,
    IMAGE_HEIGHT,
    IMAGE_DEPTH,
    IMAGE_SIZES,
    IMAGE_LAYERS,
    IMAGE_CHANNEL_ORDER,
    IMAGE_CHANNEL_TYPE,
    // OP_COLLECTIVE, which has ANY and ALL too
    BROADCAST,
    REDUCE,
    INCLUSIVE_SCAN,
    EXCLUSIVE_SCAN,
} Variant;

typedef enum { COMBINE_ADD, COMBINE_MIN, COMBINE_MAX } Combination;

typedef struct {
    const char *name;
    Opcode opcode;
    Variant variant;
    Combination combination; // of a reduction or a scan
    bool stores_int;         // and not a real; see `stored`
    RealFormula *real;
    RealFormula *stored; // a second result, which goes where the last argument points
    IntegerFormula *integer;
} Builtin;

// A name such as max has one row for reals and one for integers. NULL if there is none.
const Builtin *find_builtin(const char *name, bool is_for_reals);

// ---- operations ----

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 }; // the outcomes of a comparison
enum { MAX_OPERANDS = 5 };

typedef struct {
    Opcode opcode;
    Register out, in[MAX_OPERANDS];
    uint32_t index;      // among the kernel's
    uint32_t line;       // an index into the kernel's lines
    uint32_t targets[2]; // the next block; for a branch, if the condition holds and if not
    bool is_signed;      // its integer operands are

    // What the opcode needs of these:
    uint64_t size;           // bytes: the step of an offset, or the size of a copy or a fill
    uint64_t length;         // of the array that an offset must stay within; 0 if it need not
    SimSpace space;          // of a load or a store; for a copy, SIM_LOCAL if it writes there
    uint64_t alignment;      // that an access needs
    uint64_t element_size;   // for the finding, if an access is at fault; 0 for its own size
    bool is_three_wide;      // likewise
    uint64_t used_elements;  // a bit for each, if only part of a loaded vector is used; else 0
    bool is_guess, is_blind; // of a load and of a swap; see lower/swaps.c
    unsigned outcomes;       // for which a comparison is true
    bool gives_signed, saturates;
    bool is_assignment; // its result goes into a variable that may have a value already
    bool is_native;     // a function's quick form, such as native_sin
    Rounding rounding;
    const Builtin *builtin;
    RealFormula *formula;
    const Register *arguments; // printf's
    size_t argument_count;
    uint8_t origin; // of a declared array, or of what a shuffle takes from an absent lane
    uint32_t loop;  // that is entered
    Register turn;  // of the innermost loop around an operation that waits
} Op;

// A launch is limited by its effort, which is roughly the time that it takes the simulator. A step
// is one unit of that. So that every loop reaches the limit soon, these count too.
enum {
    OPS_FOR_ONE_EFFORT = 8,    // most operations that move values about are no step
    BYTES_FOR_ONE_EFFORT = 16, // of an array or a struct that is declared, copied or filled
    EFFORT_OF_FORMULA = 4,     // for each element of sin(v) and the like
    EFFORT_OF_FINDING = 16,
    EFFORT_OF_PIXEL = 16,
    EFFORT_OF_PRINTED_VALUE = 64,
};

// All lanes that enter a block run all of it. Blocks are in the order of the source.
typedef struct {
    uint32_t first_op;
    uint32_t loop;   // the innermost around it, or 0
    uint64_t effort; // of one work-item's pass through it
} Block;

typedef struct {
    uint32_t line, outer; // loop 0 stands for the whole kernel
} Loop;

typedef struct {
    const char *file;
    unsigned number;
} Line;

typedef struct { // what one work-item does on one line, in one pass through one block
    uint32_t block, line;
    uint64_t steps, flops;
    bool uses_double;
} Steps;

typedef struct { // where an unset value comes from
    SimOrigin kind;
    const char *name;
    SimSpace space;
    uint32_t line;
} Origin;

enum { ORIGIN_OF_POISON = 1, MAX_ORIGINS = UINT8_MAX + 1 };

// What is known of a region before a launch. One that an argument fills has no size yet.
typedef struct {
    const char *name;
    SimSpace space;
    uint64_t size;
    const uint8_t *bytes; // of a __constant variable; NULL for zeros
    uint8_t origin;
    bool is_generated; // by the compiler, so its accesses are not counted
    const Type *type;  // of a __local or __constant variable; else NULL
} Variable;

typedef struct {
    Register place;
    const Value *values;
} Constant;

typedef struct {
    Register place;
    size_t region; // 0 if it needs none
} Parameter;

struct SimKernel {
    Arena arena;
    const char *name;
    SimSignature signature;
    Parameter *parameters;
    uint32_t value_count; // of one work-item
    bool has_barrier;     // or anything else at which a whole group waits
    bool cooperates;      // through barriers, local memory, atomics or sub-groups

    Op *ops;
    Block *blocks;
    Loop *loops;
    Line *lines;
    Steps *steps;
    Origin *origins;
    Variable *variables; // by region
    Constant *constants;
    size_t op_count, block_count, loop_count, line_count, steps_count, origin_count, variable_count,
        constant_count;
};

#endif
