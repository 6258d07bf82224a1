// Stage 2 turns one kernel of a module into code that is quick to run. Each part names the file
// that holds its code. After a refusal, the current instruction is finished with harmless
// stand-ins, so only the loops over instructions and calls need to check for one.
#ifndef SIM_LOWERING_H
#define SIM_LOWERING_H

#include "code.h"

// OpenCL C has no recursion, so a work-item is in a function at most once at a time. All inlined
// copies of a function therefore share its registers and its private arrays.
typedef struct {
    Register *results; // by the index of the instruction
    Register *spares;  // likewise: a variable's unset value, or where a phi's next value waits
    Register returned;
    uint8_t dead_origin; // of its arrays once it has returned; 0 until that is needed
    bool is_being_lowered;
} Frame;

typedef uint32_t Label; // a place in the code, which may not have been reached yet

typedef struct {
    uint32_t block, uses;
} LabelState;

typedef struct OpenLoop OpenLoop;

typedef struct {
    const SimModule *module;
    SimKernel *kernel;
    Arena *arena; // the kernel's
    SimRefusal refusal;

    Frame *frames; // by the index of the function
    Frame *frame;  // of the function that is being lowered
    const Function *function;
    const Instruction *instruction;
    unsigned depth; // of calls
    size_t instruction_total;

    LabelState *labels;
    size_t label_count;
    OpenLoop *loop;  // the innermost; NULL outside any
    NameTable lines; // "NUMBER FILE" for each of the kernel's lines
    uint32_t line;   // of the instruction
} Lowering;

// ---- emit.c ----

void refuse_code(Lowering *lowering, SimRefusalKind kind, const char *name);
void begin_instruction(Lowering *lowering, const Instruction *instruction);

Register new_register(Lowering *lowering, Register shape);
Register shape_of(Lowering *lowering, const Type *type);
Register constant_register(Lowering *lowering, Register shape, Value value); // in every element
Register number_register(Lowering *lowering, uint64_t number);               // of 64 bits
Register result_of(Lowering *lowering, const Instruction *instruction);
Register operand_register(Lowering *lowering, size_t index); // of the instruction; perhaps none
Register register_of(Lowering *lowering, Operand operand);
uint8_t add_origin(Lowering *lowering, SimOrigin kind, const char *name, SimSpace space);
size_t add_variable(Lowering *lowering, Variable variable); // returns its region

void emit(Lowering *lowering, Op op);
void emit_move(Lowering *lowering, Register to, Register from);
// Counts the instruction as a step for each element, with so many float operations.
void count_step(Lowering *lowering, uint64_t flops);
void add_steps(Lowering *lowering, uint64_t steps, uint64_t flops);

Label new_label(Lowering *lowering);
void emit_jump(Lowering *lowering, Label target);
void begin_block(Lowering *lowering, Label label, uint32_t loop);
void finish_blocks(Lowering *lowering); // turns the labels in the operations into blocks

// ---- flow.c ----

// Inlines it, and leaves what it returns in its frame.
void lower_function(Lowering *lowering, const Function *function, const Register *arguments);
void place_label(Lowering *lowering, Label label); // at the end of the code so far
void emit_wait(Lowering *lowering, Op op);         // for an operation at which work-items wait

// ---- values.c ----

void lower_value_instruction(Lowering *lowering);
Register spread(Lowering *lowering, Register value, uint8_t count); // a scalar, over a vector

// ---- variables.c ----

void lower_variable(Lowering *lowering); // an alloca or a declaration
void forget_arrays(Lowering *lowering);  // of the function, since a pointer may outlive it
void receive_by_value(Lowering *lowering, Register pointer); // the instruction is a parameter

// ---- pointers.c ----

void lower_pointer_instruction(Lowering *lowering);
// Returns an access through the instruction's operand, which is yet to be emitted.
Op access_through(Lowering *lowering, Opcode opcode, size_t operand, uint64_t alignment);

// ---- names.c ----

typedef struct {               // all that the name of a built-in says
    char plain[SIM_NAME_SIZE]; // as the source has it
    const Builtin *builtin;    // NULL if there is none
    bool is_reserved;          // the compiler knows it, even if the simulator does not
    bool is_signed;            // its first parameter, or what that points to
    uint64_t pointee_size;     // of its first parameter
    bool is_native, gives_signed, saturates, has_rounding;
    Rounding rounding;
} BuiltinName;

BuiltinName read_builtin_name(const char *symbol, bool is_for_reals);

// ---- calls.c ----

void lower_builtin(Lowering *lowering);

// ---- swaps.c ----

void mark_swap_loops(SimKernel *kernel);

#endif
