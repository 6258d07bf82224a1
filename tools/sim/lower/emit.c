// Adds registers, operations and blocks to the kernel.
#include <stdio.h>

#include "lowering.h"

enum { MAX_INSTRUCTIONS = 200000, MAX_VALUES = 1 << 20 };

void refuse_code(Lowering *lowering, SimRefusalKind kind, const char *name)
{
    const unsigned line = lowering->instruction != NULL ? lowering->instruction->line : 0;
    sim_refuse(&lowering->refusal, kind, name, line);
}

void begin_instruction(Lowering *lowering, const Instruction *instruction)
{
    SimKernel *kernel = lowering->kernel;
    lowering->instruction = instruction;
    // A switch becomes a branch for each case, which is two of its operands.
    lowering->instruction_total +=
        instruction->kind == IR_SWITCH ? instruction->operand_count / 2 : 1;
    if (lowering->instruction_total > MAX_INSTRUCTIONS)
        refuse_code(lowering, SIM_TOO_LARGE, "instructions, once all functions are inlined");

    char key[512];
    snprintf(key, sizeof key, "%u %s", instruction->line, instruction->file);
    uint32_t *index = name_find(&lowering->lines, key);
    if (index == NULL) {
        index = arena_allocate(lowering->arena, 1, sizeof *index);
        *index = (uint32_t)kernel->line_count;
        name_add(lowering->arena, &lowering->lines, arena_string(lowering->arena, key, strlen(key)),
                 index);
        const Line line = {instruction->file, instruction->line};
        APPEND(lowering->arena, kernel->lines, kernel->line_count, line);
    }
    lowering->line = *index;
}

// ---- registers ----

Register new_register(Lowering *lowering, Register shape)
{
    shape.first = lowering->kernel->value_count;
    lowering->kernel->value_count += shape.count;
    if (shape.first > MAX_VALUES)
        refuse_code(lowering, SIM_TOO_LARGE, "values");
    return shape;
}

Register shape_of(Lowering *lowering, const Type *type)
{
    if (fits_register(type))
        return (Register){0, (uint8_t)type->count, (uint8_t)type->width, holds_reals(type)};
    refuse_code(lowering, SIM_UNSUPPORTED, "a struct or an array as a single value");
    return SIZE_T_SHAPE;
}

// Returns the register, and in *values what the caller is to fill.
static Register add_constant(Lowering *lowering, Register shape, Value **values)
{
    SimKernel *kernel = lowering->kernel;
    *values = arena_allocate(lowering->arena, shape.count, sizeof **values);
    const Constant constant = {new_register(lowering, shape), *values};
    APPEND(lowering->arena, kernel->constants, kernel->constant_count, constant);
    return constant.place;
}

Register constant_register(Lowering *lowering, Register shape, Value value)
{
    Value *values;
    const Register place = add_constant(lowering, shape, &values);
    for (size_t i = 0; i < shape.count; i++)
        values[i] = value;
    return place;
}

Register number_register(Lowering *lowering, uint64_t number)
{
    return constant_register(lowering, SIZE_T_SHAPE, (Value){number, 0});
}

Register result_of(Lowering *lowering, const Instruction *instruction)
{
    Register *result = &lowering->frame->results[instruction->index];
    if (result->count == 0)
        *result = new_register(lowering, shape_of(lowering, instruction->type));
    return *result;
}

// A __local variable takes up memory only in the kernels that mention it.
static void note_address(Lowering *lowering, uint64_t pointer)
{
    const size_t region = region_of(pointer);
    if (region < 1 || region > lowering->module->global_count)
        return;
    Variable *variable = &lowering->kernel->variables[region];
    if (variable->space == SIM_LOCAL && variable->size == 0) {
        variable->size = lowering->module->globals[region - 1].type->size;
        variable->origin = add_origin(lowering, SIM_FROM_VARIABLE, variable->name, SIM_LOCAL);
    }
}

Register register_of(Lowering *lowering, Operand operand)
{
    if (operand.definition != NULL)
        return result_of(lowering, operand.definition);
    Value *values;
    const Register place = add_constant(lowering, shape_of(lowering, operand.type), &values);
    for (size_t i = 0; i < place.count; i++)
        values[i] = (Value){element_of(operand, i), operand.is_poison ? ORIGIN_OF_POISON : 0};
    if (operand.type->kind == TYPE_POINTER)
        note_address(lowering, values[0].bits);
    return place;
}

Register operand_register(Lowering *lowering, size_t index)
{
    const Instruction *instruction = lowering->instruction;
    if (index >= instruction->operand_count)
        return (Register){0};
    return register_of(lowering, instruction->operands[index]);
}

// ---- variables ----

// An origin has to fit in a byte. Those that come too late share one without a name.
uint8_t add_origin(Lowering *lowering, SimOrigin kind, const char *name, SimSpace space)
{
    SimKernel *kernel = lowering->kernel;
    Origin origin = {kind, name, space, space == SIM_PRIVATE ? lowering->line : 0};
    if (kernel->origin_count == MAX_ORIGINS - 1)
        origin = (Origin){SIM_FROM_VARIABLE, "", SIM_PRIVATE, 0};
    if (kernel->origin_count < MAX_ORIGINS)
        APPEND(lowering->arena, kernel->origins, kernel->origin_count, origin);
    return (uint8_t)(kernel->origin_count - 1);
}

size_t add_variable(Lowering *lowering, Variable variable)
{
    SimKernel *kernel = lowering->kernel;
    if (kernel->variable_count == MAX_REGIONS)
        refuse_code(lowering, SIM_TOO_LARGE, "arrays");
    APPEND(lowering->arena, kernel->variables, kernel->variable_count, variable);
    return kernel->variable_count - 1;
}

// ---- operations ----

static bool has_open_block(const SimKernel *kernel)
{
    return kernel->op_count == kernel->blocks[kernel->block_count - 1].first_op ||
           kernel->ops[kernel->op_count - 1].opcode < OP_JUMP;
}

void emit(Lowering *lowering, Op op)
{
    SimKernel *kernel = lowering->kernel;
    if (!has_open_block(kernel))
        refuse_code(lowering, SIM_UNREADABLE, "a label");
    op.index = (uint32_t)kernel->op_count;
    op.line = lowering->line;
    APPEND(lowering->arena, kernel->ops, kernel->op_count, op);
    for (size_t i = 0; i < COUNT(op.targets); i++)
        lowering->labels[op.targets[i]].uses++;
}

void emit_move(Lowering *lowering, Register to, Register from)
{
    emit(lowering, (Op){OP_MOVE, to, .in = {from}});
}

void add_steps(Lowering *lowering, uint64_t steps, uint64_t flops)
{
    SimKernel *kernel = lowering->kernel;
    const Steps none = {.block = (uint32_t)kernel->block_count - 1, .line = lowering->line};
    const Steps *last = kernel->steps_count > 0 ? &kernel->steps[kernel->steps_count - 1] : NULL;
    if (last == NULL || last->block != none.block || last->line != none.line)
        APPEND(lowering->arena, kernel->steps, kernel->steps_count, none);
    Steps *sum = &kernel->steps[kernel->steps_count - 1];
    sum->steps += steps;
    sum->flops += flops;
    sum->uses_double |= flops > 0 && lowering->instruction->type->width == 64;
}

// A store or a dot product gives no vector, but takes one first.
void count_step(Lowering *lowering, uint64_t flops)
{
    const Instruction *instruction = lowering->instruction;
    uint64_t elements = larger(instruction->type->count, 1);
    if (elements == 1 && instruction->operand_count > 0)
        elements = larger(instruction->operands[0].type->count, 1);
    add_steps(lowering, elements, flops);
}

// ---- blocks ----

Label new_label(Lowering *lowering)
{
    const LabelState state = {0};
    APPEND(lowering->arena, lowering->labels, lowering->label_count, state);
    return (Label)lowering->label_count - 1;
}

void emit_jump(Lowering *lowering, Label target)
{
    emit(lowering, (Op){OP_JUMP, .targets = {target}});
}

// If the only way here is a jump from just before, that block simply goes on.
void begin_block(Lowering *lowering, Label label, uint32_t loop)
{
    SimKernel *kernel = lowering->kernel;
    if (has_open_block(kernel))
        emit_jump(lowering, label);
    const Op *last = &kernel->ops[kernel->op_count - 1];
    if (last->opcode == OP_JUMP && last->targets[0] == label && lowering->labels[label].uses == 1) {
        kernel->op_count--;
        return;
    }
    lowering->labels[label].block = (uint32_t)kernel->block_count;
    const Block block = {.first_op = (uint32_t)kernel->op_count, .loop = loop};
    APPEND(lowering->arena, kernel->blocks, kernel->block_count, block);
}

static int by_line(const void *one, const void *other)
{
    const Steps *a = one, *b = other;
    return (a->line > b->line) - (a->line < b->line);
}

static uint64_t extra_effort(const Op *op)
{
    if (op->opcode == OP_DECLARE || op->opcode == OP_COPY || op->opcode == OP_FILL)
        return smaller(op->size, SIM_PRIVATE_BYTES) / BYTES_FOR_ONE_EFFORT;
    return op->opcode == OP_REAL_FORMULA ? (uint64_t)op->out.count * EFFORT_OF_FORMULA : 0;
}

void finish_blocks(Lowering *lowering)
{
    SimKernel *kernel = lowering->kernel;
    for (Block *block = kernel->blocks; block < kernel->blocks + kernel->block_count; block++) {
        Op *first = &kernel->ops[block->first_op], *op = first;
        for (; op->opcode < OP_JUMP; op++)
            block->effort += extra_effort(op);
        block->effort += 1 + (uint64_t)(op - first) / OPS_FOR_ONE_EFFORT;
        for (size_t i = 0; i < COUNT(op->targets); i++)
            op->targets[i] = lowering->labels[op->targets[i]].block;
    }
    for (size_t i = 0; i < kernel->steps_count; i++)
        kernel->blocks[kernel->steps[i].block].effort += kernel->steps[i].steps;
    if (kernel->steps_count > 0)
        qsort(kernel->steps, kernel->steps_count, sizeof(Steps), by_line);
}
