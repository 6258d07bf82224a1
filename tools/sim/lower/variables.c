// Gives each variable a register or a private region, and makes it unset wherever its life begins
// or ends.
#include "lowering.h"

static const char *name_of(const Instruction *alloca)
{
    return alloca->variable != NULL ? alloca->variable : "";
}

// Returns 0 for what is always set before its use: a parameter, or a temporary of the compiler's
// that holds a single value.
static uint8_t origin_of(Lowering *lowering, const Instruction *alloca)
{
    if (alloca->variable == NULL && same_text(alloca->name, "retval"))
        return add_origin(lowering, SIM_FROM_RETURN, lowering->function->name, SIM_PRIVATE);
    if (alloca->is_parameter || (alloca->variable == NULL && !alloca->needs_memory))
        return 0;
    return add_origin(lowering, SIM_FROM_VARIABLE, name_of(alloca), SIM_PRIVATE);
}

// Gives the instruction a private region, unless an earlier call of its function has done so.
static Register private_pointer(Lowering *lowering, const Instruction *instruction)
{
    Register *pointer = &lowering->frame->results[instruction->index];
    if (pointer->count == 0) {
        const Variable variable = {name_of(instruction), SIM_PRIVATE, instruction->pointee->size,
                                   .origin = origin_of(lowering, instruction)};
        *pointer = number_register(lowering, start_of_region(add_variable(lowering, variable)));
    }
    return *pointer;
}

// An origin of 0 stands for the variable's own.
static void emit_declare(Lowering *lowering, const Instruction *alloca, uint8_t origin)
{
    const Register pointer = private_pointer(lowering, alloca);
    emit(lowering,
         (Op){OP_DECLARE, .in = {pointer}, .size = alloca->pointee->size, .origin = origin});
}

// Makes the variable unset. One that lives in a register has that as its result, in place of a
// pointer.
static void forget_variable(Lowering *lowering, const Instruction *alloca)
{
    if (!is_register_variable(alloca)) {
        emit_declare(lowering, alloca, 0);
        return;
    }
    Register *variable = &lowering->frame->results[alloca->index];
    Register *unset = &lowering->frame->spares[alloca->index];
    if (variable->count == 0) {
        *variable = new_register(lowering, shape_of(lowering, alloca->pointee));
        const uint8_t origin = origin_of(lowering, alloca);
        if (origin != 0)
            *unset = constant_register(lowering, *variable, (Value){0, origin});
    }
    if (unset->count > 0)
        emit_move(lowering, *variable, *unset);
}

// All allocas stand at the start of their function, so a declaration adds something only in a loop.
void lower_variable(Lowering *lowering)
{
    const Instruction *instruction = lowering->instruction;
    if (instruction->kind == IR_ALLOCA)
        forget_variable(lowering, instruction);
    else if (lowering->loop != NULL)
        forget_variable(lowering, instruction->operands[0].definition);
}

void forget_arrays(Lowering *lowering)
{
    const Function *function = lowering->function;
    uint8_t *origin = &lowering->frame->dead_origin;
    for (size_t i = 0; i < function->instruction_count; i++) {
        if (!function->instructions[i]->needs_memory)
            continue;
        if (*origin == 0)
            *origin = add_origin(lowering, SIM_FROM_DEAD_VARIABLE, function->name, SIM_PRIVATE);
        emit_declare(lowering, function->instructions[i], *origin);
    }
}

void receive_by_value(Lowering *lowering, Register pointer)
{
    const Instruction *parameter = lowering->instruction;
    const Register copy = private_pointer(lowering, parameter);
    emit(lowering, (Op){OP_COPY, .in = {copy, pointer}, .size = parameter->pointee->size,
                        .alignment = 1, .element_size = 1});
}
